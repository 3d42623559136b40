"""The values of a JSON or JSON Lines stream, one at a time, each with its line."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits
from dispositive.indexer.sources.streams import HEAD_BYTES, bounded_lines

# Not strict: a raw tab in an opinion's text is no reason to lose it.
_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,\[\]\ufeff]*")
_ONE_A_LINE = re.compile(r"\s*\{[^\n]+\n\s*\{")
_LAID_OUT = re.compile(r"\s*(\[|\{[ \t]*\n)\s*[{\"]")


def read_values(stream: io.BufferedReader, named_lines: bool) -> Iterator[tuple[int, Any]]:
    """Yield (line, value). A value that cannot be read is a `DispositiveError`."""
    head = stream.peek()
    encoding = json.detect_encoding(head)
    opening = head.decode(encoding, "ignore").replace("\r", "\n").replace("\n\n", "\n")
    text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    if _ONE_A_LINE.match(opening) or (named_lines and not _LAID_OUT.match(opening)):
        return _lines(text)
    return _sequence(text)


def _too_large() -> DispositiveError:
    return limits.too_large("The record", limits.MAX_RECORD_BYTES // limits.MB, "MB")


def _not_json(error: Exception, remedy: str) -> DispositiveError:
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    else:
        cause = "nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
    return DispositiveError(
        Problem.unreadable_document, f"It is not valid JSON ({cause}). {remedy}"
    )


def _lines(text: IO[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(bounded_lines(text), 1):
        if line is None:
            yield number, _too_large()
        elif line := line.lstrip("\ufeff").rstrip().removesuffix(","):
            try:
                yield number, _DECODER.decode(line)
            except (ValueError, RecursionError) as error:
                yield number, _not_json(error, "Each line must hold one whole record.")


def _sequence(text: IO[str]) -> Iterator[tuple[int, Any]]:
    """Values one after another or in an array, which may be far larger than memory."""
    window, position, line, open_arrays = "", 0, 1, 0
    while True:
        gap = _BETWEEN_VALUES.match(window, position)
        assert gap
        line += gap[0].count("\n")
        open_arrays += gap[0].count("[") - gap[0].count("]")
        position = gap.end()
        try:
            value, end = _DECODER.raw_decode(window, position)
        except (ValueError, RecursionError) as error:
            held = len(window) - position
            if held >= limits.MAX_RECORD_BYTES:
                yield line, _broken(error, line, position) if _is_early(error) else _too_large()
                return
            if more := text.read(max(held, HEAD_BYTES)):
                window, position = window[position:] + more, 0
                continue
            if held or open_arrays:
                yield line, _broken(error, line, position)
            return
        yield line, value
        line += window.count("\n", position, end)
        position = end


def _is_early(error: Exception) -> bool:
    """Whether more of the stream could not have mended the value."""
    return not isinstance(error, json.JSONDecodeError) or (
        not error.msg.startswith("Unterminated") and error.pos < len(error.doc) - 10
    )


def _broken(error: Exception, line: int, position: int) -> DispositiveError:
    if isinstance(error, json.JSONDecodeError):
        line += error.doc.count("\n", position, error.pos)
    return _not_json(error, f"Nothing after it was read. Mend line {line} and load the file again.")
