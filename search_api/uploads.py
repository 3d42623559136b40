"""The documents in a request's body."""

import io
from collections.abc import Iterator
from typing import IO, Any

import flask

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import Read, read_decisions


class _Body(io.RawIOBase):
    """Notices a body that ends early, which the server would pass off as a shorter one."""

    def __init__(self, stream: IO[bytes], length: int | None) -> None:
        self._stream, self._left = stream, length or 0
        self.cut_short = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.cut_short = True  # and so it stays if the read raises
        data = self._stream.read(len(buffer))
        if not data and self._left > 0:
            raise EOFError
        self.cut_short = False
        self._left -= len(data)
        buffer[: len(data)] = data
        return len(data)


def uploaded(name: str) -> Iterator[Read]:
    """From the files of a form, or else from the body itself, as it arrives."""
    request = flask.request
    if request.mimetype != "multipart/form-data":
        return _streamed(name, _Body(request.stream, request.content_length))
    # Ignoring a `collection` here would put private documents into the usual, perhaps shared, one.
    if stray := next(iter(request.form), None):
        raise DispositiveError(
            Problem.invalid_request,
            f"The form's part {stray[:60]!r} is not a file. Give each file a name, and put options "
            "in the URL: /uploads?collection=NAME.",
        )
    files = [file for _, file in request.files.items(multi=True)]
    if not files:
        raise DispositiveError(
            Problem.invalid_request, "The form has no whole file. Send each as a part named `file`."
        )
    return (read for file in files for read in read_decisions(file.filename or name, file.stream))


def _streamed(name: str, body: _Body) -> Iterator[Read]:
    for read in read_decisions(name, io.BufferedReader(body)):
        if body.cut_short:
            break
        yield read
    if body.cut_short:
        raise DispositiveError(
            Problem.invalid_request,
            "The upload was cut short. Send it again: what is stored already is not loaded twice.",
        )
