"""The HTTP client for Dispositive."""
