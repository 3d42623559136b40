"""The index: the only code that speaks to Elasticsearch."""
