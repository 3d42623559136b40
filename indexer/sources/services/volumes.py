"""A volume of a reporter, from the Caselaw Access Project's static files."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import httpx

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits
from dispositive.indexer.sources.containers import is_zip


def volume_path(name: str) -> str:
    """From "f3d/49", "F.3d 49" or "49 F.3d" to "f3d/49.zip"."""
    words = name.strip().removesuffix(".zip").replace("/", " ").split()
    places = [place for place, word in enumerate(words) if re.fullmatch(r"[0-9]+(-[0-9]+)?", word)]
    if places in ([0], [len(words) - 1]):
        volume = words.pop(places[0])
        if slug := "-".join(re.sub(r"[^a-z0-9 -]", "", " ".join(words).lower()).split()):
            return f"{slug}/{volume}.zip"
    raise DispositiveError(
        Problem.invalid_request,
        f"{name[:80]!r} is not a volume. Give its number and reporter, as in `347 U.S.` or us/347.",
    )


@contextmanager
def downloaded_volume(site: str, path: str) -> Iterator[IO[bytes]]:
    """The whole zip, in a temporary file, so that a broken download loads nothing."""
    url = f"{site.rstrip('/')}/{path}"
    with tempfile.TemporaryFile() as file:
        try:
            with httpx.stream("GET", url, timeout=60, follow_redirects=True) as reply:
                if reply.status_code == httpx.codes.NOT_FOUND:
                    detail = f"There is no {url}. {site} lists the reporters and their volumes."
                    raise DispositiveError(Problem.not_found, detail)
                if not reply.is_success:
                    raise _unavailable(url, f"status {reply.status_code}")
                for chunk in reply.iter_bytes():
                    if file.tell() + len(chunk) > limits.MAX_VOLUME_BYTES:
                        raise limits.too_large(url, limits.MAX_VOLUME_BYTES // limits.MB, "MB")
                    file.write(chunk)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise _unavailable(url, str(error) or type(error).__name__) from error
        file.seek(0)
        if not is_zip(file.read(4)):
            raise _unavailable(url, "the answer is not a zip file")
        file.seek(0)
        yield file


def _unavailable(url: str, cause: str) -> DispositiveError:
    return DispositiveError(
        Problem.source_unavailable,
        f"{url} could not be downloaded ({cause}). Try again, or download it and use `ingest`.",
    )
