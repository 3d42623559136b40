"""The local stack: Elasticsearch, Redis, the workers and the API, run without Docker or root."""
