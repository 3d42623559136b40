"""Plain functions that find the structure of a decision in its raw text."""
