"""From files, folders and archives to the documents in them."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import IO

from dispositive.core.case import Decision
from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import containers, limits
from dispositive.indexer.sources.containers import Expansion, ExpansionError, Member
from dispositive.indexer.sources.formats import is_office_file, office_text, read_document
from dispositive.indexer.sources.joining import join_pieces
from dispositive.indexer.sources.records import decision_from_record
from dispositive.indexer.sources.results import Found, Read, Words, attempt, failed, refused
from dispositive.indexer.sources.screening import require_decision
from dispositive.indexer.sources.streams import buffered

_COMPRESSED_SUFFIX = re.compile(r"\.(gz|xz|bz2)$", re.IGNORECASE)


def read_decisions(name: str, stream: IO[bytes]) -> Iterator[Read]:
    """Every document of a stream, as a decision or an error. It never raises for a bad one."""
    return join_pieces(_read_file(name, stream))


def read_paths(paths: Iterable[str | Path]) -> Iterator[Read]:
    """The same for files, folders and - for standard input. A case may span several files."""
    return join_pieces(found for path in paths for found in _read_path(Path(path)))


def read_text(name: str, stream: IO[bytes]) -> str:
    """The words of one document of any kind, such as a brief. A fault is raised."""
    match list(islice(_documents(_printable(name), stream), 2)):
        case [Words(text=text)]:
            return decision_from_record({"text": text}).text if text.strip() else ""
        case [Read(error=DispositiveError() as error)]:
            raise error
    raise DispositiveError(
        Problem.unsupported_format, "It is not one document. Send a PDF, DOCX, RTF or text file."
    )


def _read_path(path: Path) -> Iterator[Found]:
    found = _read_file("stdin", sys.stdin.buffer) if path == Path("-") else _walk(path, frozenset())
    yield from _or_else(found, _printable(path), "The folder has no documents.")


def _printable(name: object) -> str:
    """A name that is safe in JSON and in a terminal, whatever bytes it had."""
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in str(name))


def _or_else(found: Iterator[Found], origin: str, detail: str) -> Iterator[Found]:
    yield next(found, None) or refused(origin, Problem.not_a_decision, f"{detail} Check the path.")
    yield from found


def _walk(path: Path, above: frozenset[Path]) -> Iterator[Found]:
    origin = _printable(path)
    try:
        if path.is_dir():
            if (real := path.resolve()) not in above:  # a link may lead back up
                for child in sorted(path.iterdir()):
                    if not containers.is_litter(child.name):
                        yield from _walk(child, above | {real})
        elif above and path.exists() and not path.is_file():  # a pipe would never end
            yield refused(origin, Problem.unsupported_format, "It is not a file. Move it away.")
        else:
            with path.open("rb") as stream:
                yield from _read_file(origin, stream)
    except FileNotFoundError:
        yield refused(origin, Problem.not_found, "There is no such file or folder. Check the path.")
    except OSError as error:
        detail = f"It cannot be opened ({error.strerror}). Check the path and its permissions."
        yield refused(origin, Problem.unreadable_document, detail)


def _read_file(name: str, stream: IO[bytes]) -> Iterator[Found]:
    found = (
        attempt(item.origin, _as_decision, item) if isinstance(item, Words) else item
        for item in _documents(_printable(name), stream)
    )
    return _or_else(found, _printable(name), "It has no documents.")


def _documents(name: str, stream: IO[bytes]) -> Iterator[Found | Words]:
    try:
        yield from _read(name, name, stream, Expansion(), 0)
    except Exception as error:
        yield failed(name, error)


def _as_decision(words: Words) -> Decision:
    require_decision(words.text)
    return decision_from_record(asdict(words))


def _read(
    origin: str, name: str, source: IO[bytes], expansion: Expansion, depth: int
) -> Iterator[Found | Words]:
    """`name` is `origin` less the suffixes of the compression undone so far."""
    if depth > limits.MAX_NESTING:
        raise DispositiveError(
            Problem.too_large,
            f"It lies inside more than {limits.MAX_NESTING} archives. Unpack it and load that.",
        )
    stream = buffered(source, expansion.unpacked if depth else expansion.packed)
    head = stream.peek()
    if decompress := containers.decompressor(head):
        with decompress(stream) as inner:
            yield from _read(origin, _COMPRESSED_SUFFIX.sub("", name), inner, expansion, depth + 1)
    elif containers.is_tar(head):
        yield from _read_members(origin, containers.tar_members(stream), expansion, depth)
    elif containers.is_zip(head):
        in_place = not depth and hasattr(source, "seekable") and source.seekable()
        if in_place:
            expansion.packed(source.seek(0, os.SEEK_END) - len(head))
        with containers.open_zip(source if in_place else stream) as archive:
            expansion.expect(sum(entry.file_size for entry in archive.infolist()))
            if is_office_file(archive):
                yield Words(origin, office_text(origin, archive, expansion.unpacked))
            else:
                yield from _read_members(origin, containers.zip_members(archive), expansion, depth)
    else:
        yield from read_document(origin, name, stream)


def _read_members(
    archive: str, members: Iterator[Member], expansion: Expansion, depth: int
) -> Iterator[Found | Words]:
    for name, open_member in members:
        if containers.is_litter(name):
            continue
        origin = f"{archive}/{_printable(name)}"
        try:
            with open_member() as stream:
                yield from _read(origin, origin, stream, expansion, depth + 1)
        except ExpansionError:
            raise
        except Exception as error:
            yield failed(origin, error)
