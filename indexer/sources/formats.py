"""Which reader a document needs. Its first bytes decide, and its name only where they cannot.

The readers of formatted documents are imported when one is met, to keep start-up quick.
"""

import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from zipfile import ZipFile

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits
from dispositive.indexer.sources.caselaw import decision_from_case, place_in_volume
from dispositive.indexer.sources.json_values import read_values
from dispositive.indexer.sources.publishers import read_value
from dispositive.indexer.sources.results import Found, Piece, Words, attempt
from dispositive.indexer.sources.streams import encoding_of, read_whole
from dispositive.indexer.sources.tables import read_rows

_TO_DOCX = "Open it in a word processor and save it as DOCX or PDF."
_TO_CSV = "Save it as CSV or JSON Lines, with each decision's words in a column `text`."
_REPACK = "Unpack it, or pack it as zip or tar."
_FOREIGN_BYTES = {
    rb"\xd0\xcf\x11\xe0": "It is an old or password-protected Office file (.doc, .xls). "
    "Save it as DOCX, PDF or CSV, with no password.",
    rb"\xffWPC": f"It is a WordPerfect file. {_TO_DOCX}",
    rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a": "It is a picture. Convert it to PDF.",
    rb"Rar!\x1a|7z\xbc\xaf|\x28\xb5\x2f\xfd": f"It is a RAR, 7-Zip or Zstandard file. {_REPACK}",
    rb"PAR1|SQLite format 3": f"It is a Parquet or SQLite file. {_TO_CSV}",
    rb"(?:MIME-Version|Received|Return-Path|Delivered-To): ": "It is an e-mail or a web archive. "
    "Save the decision in it as PDF or HTML.",
}
_JSON_LINES = (".jsonl", ".ndjson")
_PDF = re.compile(rb"%PDF-\d\.\d")
_JSON = re.compile(rb"\W{0,3}\s*(\[\s*)?\{\s*\"")
_TABLE = re.compile(rb'(?i)\W{0,4}(?:[\w "]{1,30}[,;\t])+"?text"?(?:[,;\t][\w "]{1,30})*[\r\n]')
_HTML = re.compile(r"<(?:!doctype html|html|body|section|article|div|p|pre|h1|center)[\s>]", re.I)


def is_office_file(archive: ZipFile) -> bool:
    """Whether a zip is one document, and not an archive of them."""
    return not {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}.isdisjoint(
        archive.namelist()
    )


def office_text(origin: str, archive: ZipFile, count: Callable[[int], None]) -> str:
    from dispositive.indexer.sources.word import word_text

    names = archive.namelist()
    if any(name.startswith("word/document") for name in names):
        return word_text(archive, count)
    if "xl/workbook.xml" in names or origin.lower().endswith((".ods", ".numbers")):
        raise DispositiveError(Problem.unsupported_format, f"It is a spreadsheet. {_TO_CSV}")
    raise DispositiveError(Problem.unsupported_format, f"It is not a Word document. {_TO_DOCX}")


def read_document(origin: str, name: str, stream: io.BufferedReader) -> Iterator[Found | Words]:
    """A fault of the whole file is raised; one of a single record is yielded."""
    head, suffix = stream.peek(), PurePosixPath(name).suffix.lower()
    for magic, advice in _FOREIGN_BYTES.items():
        if re.match(magic, head):
            raise DispositiveError(Problem.unsupported_format, advice)
    is_json = suffix in (".json", *_JSON_LINES) or _JSON.match(head)
    if not is_json and _PDF.search(head, 0, 1024):
        from dispositive.indexer.sources.pdf import pdf_text

        yield Words(origin, *pdf_text(read_whole(stream, limits.MAX_FILE_BYTES)))
    elif head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        from dispositive.indexer.sources.rich_text import rtf_text

        yield Words(origin, rtf_text(read_whole(stream, limits.MAX_FILE_BYTES)))
    elif is_json or suffix in (".csv", ".tsv") or _TABLE.match(head[:2000].replace(b"\0", b"")):
        values = read_values(stream, suffix in _JSON_LINES) if is_json else read_rows(stream)
        for line, value in values:
            yield from read_value(origin, f"{origin}, line {line}", value)
    else:
        yield _read_text(origin, suffix, read_whole(stream, limits.MAX_RECORD_BYTES))


def _read_text(origin: str, suffix: str, data: bytes) -> Found | Words:
    text = data.decode(encoding_of(data), "surrogateescape").removeprefix("\ufeff")
    opening = text[:2000].lstrip()
    is_html = suffix in (".html", ".htm") or (opening.startswith("<") and _HTML.search(opening))
    if is_html or suffix == ".xml" or opening.startswith("<?xml"):
        from dispositive.indexer.sources import casebody, markup

        if not is_html or re.search("<(?:casebody|opinion)[ >]", opening):
            case = casebody.case_from_xml(markup.parse_xml(data))
            return attempt(origin, decision_from_case, *case)
        root = markup.parse_html(text)
        if casebody.is_casebody(root):
            fields = {"text": casebody.casebody_text(root)}
            return Piece(origin, origin, "cap_html", place_in_volume(origin)[1], fields)
        text = markup.page_text(root)
    return Words(origin, unicodedata.normalize("NFC", text))  # a Mac may write accents apart
