"""Cursors. One carries the ranked list itself, so any process can go on from it, at any time.

Nothing is stored and no index snapshot is held open: a case that has since been deleted, or that
the caller may no longer see, simply drops out.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.search.request import SearchRequest

Long = Annotated[int, Field(ge=0, lt=1 << 63)]


class Cursor(BaseModel):
    search: int  # a check that the same search goes on
    keys: list[Long] = Field(exclude=True, default=[])  # the cases that were ranked, best first
    shown: int = Field(default=0, ge=0)  # how many of them have been shown
    after: list[Long] | None = None  # the last shown of the rest, which go by date
    began: Long  # what is loaded later is left out
    unknown_outcomes: int = 0

    def write(self) -> str:
        keys = np.array(self.keys, "<i8").tobytes()
        return urlsafe_b64encode(self.model_dump_json().encode() + b"\n" + keys).decode()


def fingerprint(request: SearchRequest) -> int:
    same = request.model_dump_json(exclude={"cursor", "limit", "counts", "sentences"})
    return zlib.crc32(same.encode()) & 0xFFFF


def read_cursor(written: str, request: SearchRequest) -> Cursor:
    try:
        fields, keys = urlsafe_b64decode(written).split(b"\n", 1)
        cursor = Cursor.model_validate_json(fields)
        cursor.keys = np.frombuffer(keys, "<i8").tolist()
    except ValueError:
        raise invalid_cursor() from None
    if cursor.search != fingerprint(request):
        raise invalid_cursor()
    return cursor


def invalid_cursor() -> DispositiveError:
    return DispositiveError(
        Problem.invalid_cursor,
        "The cursor is not from this search. Send `next_cursor` unchanged, with the same query and "
        "filters, or leave it out to start again.",
    )
