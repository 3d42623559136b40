"""Folders, archives and compression, and the limits on them."""

import bz2
import gzip
import io
import json
import lzma
import os
import random
import subprocess
import sys
import tarfile

import pytest

from dispositive.indexer.sources import limits, read_decisions, read_paths
from tests.sources.opinion import ORDER, TEXT, as_docx, as_pdf, as_zip, outcomes, reads, refusal

LINE = b'{"id": "a", "text": "Affirmed."}\n'


def as_tar(members: dict[str, bytes], mode: str = "w:gz") -> bytes:
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=mode) as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return file.getvalue()


class Upload:
    """A stream that cannot be sought in, and gives a few bytes at a time."""

    def __init__(self, data: bytes) -> None:
        self._data = io.BytesIO(data)

    def read(self, size: int) -> bytes:
        return self._data.read(min(size, 7))


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_a_compressed_file_is_read_as_the_file_inside(suffix, module):
    name = f"c.csv.{suffix}"
    assert outcomes(reads(name, module.compress(b"id,text\na,Yes."))) == [(f"{name}, line 2", "a")]


@pytest.mark.parametrize("pack", [as_zip, as_tar])
@pytest.mark.parametrize("stream", [io.BytesIO, Upload])
def test_an_archive_gives_each_member_but_its_litter(pack, stream):
    members = {
        ".DS_Store": b"\0\0",
        "__MACOSX/._a.docx": b"\0\5",
        "a.docx": as_docx(),
        "b.pdf": as_pdf()[:300],
        "in/c.zip": as_zip({"c.jsonl": LINE}),
        "in/Thumbs.db": b"\0",
        "in/~$a.docx": b"\0",
    }
    assert outcomes(list(read_decisions("x", stream(pack(members))))) == [
        ("x/a.docx", None),
        ("x/b.pdf", "unreadable_document"),
        ("x/in/c.zip/c.jsonl, line 1", "a"),
    ]


def test_a_download_cut_short_gives_its_records_and_then_an_error():
    noise = random.Random(1)
    lines = "".join(json.dumps({"text": f"No. {noise.random()}"}) + "\n" for _ in range(2000))
    packed = gzip.compress(lines.encode())
    *whole, last = reads("c.jsonl.gz", packed[: len(packed) // 2])
    assert len(whole) > 900 and all(read.decision for read in whole)
    assert "cut short" in last.error.detail


@pytest.mark.parametrize("end", [1024, 1100, 1540])
def test_a_tar_cut_short_is_not_taken_for_a_whole_one(end):
    packed = as_tar({"a.jsonl": LINE, "b.jsonl": LINE}, "w")
    found = reads("c.tar", packed[:end])
    assert found[0].decision and "cut short" in found[-1].error.detail


def test_a_folder_is_read_in_order_and_what_is_wrong_is_listed(tmp_path):
    for name, text in {"b/order.txt": ORDER, "a/order.txt": TEXT, "a/.DS_Store": "\0"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "a/up").symlink_to(tmp_path)
    (tmp_path / "empty").mkdir()
    os.mkfifo(tmp_path / "pipe")
    found = list(read_paths([tmp_path, tmp_path / "empty", str(tmp_path / "gone.pdf")]))
    assert [(origin.removeprefix(str(tmp_path)), code) for origin, code in outcomes(found)] == [
        ("/a/order.txt", None),
        ("/b/order.txt", None),
        ("/pipe", "unsupported_format"),
        ("/empty", "not_a_decision"),
        ("/gone.pdf", "not_found"),
    ]
    assert found[0].decision.case_id != found[1].decision.case_id


@pytest.mark.parametrize(("name", "data"), [("a.txt", b""), ("a.jsonl", b"\n"), ("a", as_zip({}))])
def test_a_file_with_nothing_in_it_is_reported(name, data):
    assert refusal(name, data).startswith("not_a_decision")


def test_nesting_is_limited():
    packed = LINE
    for _ in range(limits.MAX_NESTING):
        packed = gzip.compress(packed)
    assert reads("c", packed)[0].decision
    assert "inside more than 5 archives" in refusal("c", gzip.compress(packed))


@pytest.mark.parametrize("pack", [as_zip, as_tar])
def test_expansion_past_the_limit_ends_the_whole_file(pack, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE", 0)
    packed = pack({f"{number}.jsonl": b" " * 2_000_000 for number in range(5)})
    assert "unpacks to over 100 times its size" in refusal("c", packed)


def test_a_document_past_the_size_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORD_BYTES", limits.MB)
    stream = io.BytesIO(b"Affirmed. " * limits.MB)
    [read] = read_decisions("a.txt", stream)
    assert "over the limit of 1 MB" in read.error.detail
    assert stream.tell() < 3 * limits.MB


def test_importing_the_readers_loads_no_parser_and_no_server_library():
    program = "import sys, dispositive.indexer.sources; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "dispositive.indexer.sources.files" in loaded.split()
    heavy = {"elasticsearch", "celery", "pydantic", "httpx", "numpy", "lxml", "pypdfium2"}
    assert not heavy & set(loaded.split())
