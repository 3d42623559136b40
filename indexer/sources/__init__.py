"""Files and records in; decisions out, or the reason why a document is none."""

from dispositive.indexer.sources.files import read_decisions, read_paths, read_text
from dispositive.indexer.sources.records import (
    decision_from_record,
    read_record,
    record_from_decision,
)
from dispositive.indexer.sources.results import Read

__all__ = [
    "Read",
    "decision_from_record",
    "read_decisions",
    "read_paths",
    "read_record",
    "read_text",
    "record_from_decision",
]
