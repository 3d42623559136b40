"""The vocabulary, the settings and the errors that every other package shares."""
