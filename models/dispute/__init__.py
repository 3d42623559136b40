"""Who fought over what, and how it ended."""
