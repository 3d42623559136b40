"""Bytes as they arrive: looked at before they are read, counted, and turned into text."""

import io
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

HEAD_BYTES = 256 * 1024
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]


class _Counted(io.RawIOBase):
    """Fills each request if it can, and hands over what it got before reporting damage."""

    def __init__(self, stream: IO[bytes], count: Callable[[int], None]) -> None:
        self._read: Callable[[int], bytes] = getattr(stream, "read1", stream.read)
        self._count = count
        self._damage: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view, filled = memoryview(buffer), 0
        try:
            while not self._damage and filled < len(view):
                if not (chunk := self._read(len(view) - filled)):
                    break
                view[filled : filled + len(chunk)] = chunk
                filled += len(chunk)
        except Exception as error:
            self._damage = error
        if self._damage and not filled:
            raise self._damage
        self._count(filled)
        return filled


def buffered(stream: IO[bytes], count: Callable[[int], None]) -> io.BufferedReader:
    """A stream whose first `peek` shows `HEAD_BYTES`, and which reports its bytes to `count`."""
    return io.BufferedReader(_Counted(stream, count), HEAD_BYTES)


def read_whole(stream: IO[bytes], limit: int) -> bytes:
    whole = io.BytesIO()
    while chunk := stream.read(limits.MB):
        if whole.tell() + len(chunk) > limit:
            raise limits.too_large("The file", limit // limits.MB, "MB")
        whole.write(chunk)
    return whole.getvalue()


def bounded_lines(text: IO[str]) -> Iterator[str | None]:
    """Each line, or None for one that is over the limit."""
    while line := text.readline(limits.MAX_RECORD_BYTES):
        if len(line) < limits.MAX_RECORD_BYTES or line.endswith("\n"):
            yield line
            continue
        yield None
        while line and not line.endswith("\n"):
            line = text.readline(limits.MB)


def encoding_of(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)[
        "encoding"
    ]
    if encoding is None:
        raise DispositiveError(
            Problem.unsupported_format, "It is not text. Convert it to PDF, DOCX or plain text."
        )
    return encoding
