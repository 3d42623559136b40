"""The main search: reading a query, ranking cases, and choosing their sentences."""

from dispositive.indexer.search.engine import search
from dispositive.indexer.search.request import SearchRequest

__all__ = ["SearchRequest", "search"]
