"""Which reader a document needs."""

import io
from collections.abc import Callable, Iterator
from zipfile import ZipFile

from dispositive.core.errors import Problem
from dispositive.indexer.sources import limits
from dispositive.indexer.sources.json_values import read_values
from dispositive.indexer.sources.records import decision_from_record
from dispositive.indexer.sources.results import Found, Read, attempt, failed, refused
from dispositive.indexer.sources.streams import as_text, read_whole


def is_office_file(archive: ZipFile) -> bool:
    return "[Content_Types].xml" in archive.namelist()


def read_office_file(origin: str, archive: ZipFile, count: Callable[[int], None]) -> Read:
    return refused(origin, Problem.unsupported_format, "Save it as text.")


def read_document(origin: str, name: str, stream: io.BufferedReader) -> Iterator[Found]:
    if name.endswith((".json", ".jsonl")):
        for line, value in read_values(stream, name.endswith("l")):
            place = f"{origin}, line {line}"
            if isinstance(value, Exception):
                yield failed(place, value)
            else:
                yield attempt(place, decision_from_record, value)
    else:
        text = str(as_text(read_whole(stream, limits.MAX_RECORD_BYTES)))
        yield attempt(origin, decision_from_record, {"text": text})
