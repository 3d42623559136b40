"""JSON Lines files of labels and opinions."""

import gzip
import json
import lzma
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from dispositive.core.errors import DispositiveError, Problem

Record = dict[str, Any]
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}


def numbered_records(path: Path) -> Iterator[tuple[int, Record]]:
    """Each record of a file, with its line number."""
    number = 0
    try:
        with _OPENERS.get(path.suffix, open)(path, "rb") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield number, dict(json.loads(line))
    except (OSError, EOFError, ValueError, TypeError, lzma.LZMAError) as error:
        where = f"{path}, line {number}" if number else path
        raise DispositiveError(
            Problem.invalid_labels, f"{where}: {error}. Give a file with one JSON object a line."
        ) from error


def records(path: Path) -> Iterator[Record]:
    """The records of a file, or of every JSON Lines file in a folder."""
    files = sorted(path.glob("*.jsonl*")) if path.is_dir() else [path]
    return (record for file in files for _, record in numbered_records(file))
