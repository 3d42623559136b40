"""Index schemas and writes."""
