"""Archives and compressed files, opened within the limits on nesting and expansion."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, Self

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits

Member = tuple[str, Callable[[], IO[bytes]]]

_COMPRESSION: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b\x08": gzip.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
}
_LITTER = re.compile(
    r"(^|[/\\])(\.[^./\\]|~\$|(__MACOSX|Thumbs\.db|desktop\.ini|Icon\r|\$RECYCLE\.BIN)($|[/\\]))",
    re.IGNORECASE,
)


class ExpansionError(DispositiveError):
    """Ends the reading of the whole file, not just of the member at hand."""


class Expansion:
    """The bytes that a file has taken up, against those that it has unpacked to."""

    def __init__(self) -> None:
        self._packed = 0
        self._unpacked = 0

    def packed(self, count: int) -> None:
        self._packed += count

    def unpacked(self, count: int) -> None:
        self._unpacked += count
        self.expect(0)

    def expect(self, count: int) -> None:
        allowed = limits.EXPANSION_ALLOWANCE + limits.MAX_EXPANSION * self._packed
        if self._unpacked + count > allowed:
            raise ExpansionError(
                Problem.too_large,
                f"It unpacks to over {limits.MAX_EXPANSION} times its size, so the rest was not "
                "read. If you trust it, unpack it and load its files.",
            )


def is_litter(path: str) -> bool:
    """Hidden files, and what Windows, macOS and Word leave beside documents."""
    return bool(_LITTER.search(path))


def decompressor(head: bytes) -> Callable[[IO[bytes]], IO[bytes]] | None:
    return next((opener for magic, opener in _COMPRESSION.items() if re.match(magic, head)), None)


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar" and b"\0" in head[:257]


@contextmanager
def open_zip(stream: IO[bytes]) -> Iterator[zipfile.ZipFile]:
    """A zip's directory is at its end, so one that cannot be sought in goes to disk first."""
    with tempfile.SpooledTemporaryFile(8 * limits.MB) as copy:
        if not stream.seekable():
            shutil.copyfileobj(stream, copy)
            stream = copy
        with zipfile.ZipFile(stream) as archive:
            yield archive


def zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        if not entry.is_dir():
            yield entry.filename.replace("\\", "/"), partial(_open_entry, archive, entry)


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & 1:
        raise DispositiveError(
            Problem.unreadable_document, "It needs a password. Unpack it and load its files."
        )
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # The standard library unpacks the other methods with no bound on memory, or not at all.
        raise DispositiveError(
            Problem.unsupported_format,
            "It is packed by a method other than Deflate. Unpack it and load its files.",
        )
    return archive.open(entry)


class _WholeHeader(tarfile.TarInfo):
    """The standard library takes a missing or damaged header for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise EOFError(str(error)) from error


def tar_members(stream: io.BufferedReader) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, mode="r|", tarinfo=_WholeHeader) as archive:
        while entry := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # or it keeps every header
            if not entry.isdir():
                yield entry.name.removeprefix("./"), partial(_open_file, archive, entry)


def _open_file(archive: tarfile.TarFile, entry: tarfile.TarInfo) -> IO[bytes]:
    if entry.isfile() and (stream := archive.extractfile(entry)):
        return stream
    raise DispositiveError(
        Problem.unsupported_format, "It is a link or a device. Put the file itself in the archive."
    )
