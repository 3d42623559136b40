"""JSON, JSON Lines and CSV: each bad record is named, and the rest go on."""

import csv
import io
import json

import pytest

from dispositive.core.case import Decision
from dispositive.indexer.sources import limits, read_decisions
from tests.sources.opinion import outcomes, reads, refusal

RECORDS = [
    {"id": "a", "name": 'In re "Gull"; Inc.', "text": "Renée’s lien, § 9\\2.\nAffirmed."},
    {"id": "b", "name": "B v. C", "text": "Reversed — with costs."},
]
EXPECTED = [Decision(**record) for record in RECORDS]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]


def table(delimiter=",", above="", header=("id", "name", "text")) -> str:
    file = io.StringIO(above)
    file.seek(len(above))
    csv.writer(file, delimiter=delimiter).writerows(
        [header, [], *map(dict.values, RECORDS), [""] * 3]
    )
    return file.getvalue()


FILES = {
    "lines.jsonl": "\n".join(LINES).encode(),
    "windows.JSONL": ("\r\n\r\n".join(LINES) + "\r\n").encode("utf-8-sig"),
    "powershell.jsonl": "\r\n".join(LINES).encode("utf-16"),
    "mac.ndjson": "\r".join(LINES).encode(),
    "lines.json": "\n".join(LINES).encode(),
    "stdin": "\n".join(LINES).encode(),
    "array.json": json.dumps(RECORDS, indent=2).encode(),
    "array.jsonl": json.dumps(RECORDS).encode(),
    "laid-out.jsonl": "\n".join(json.dumps(record, indent=1) for record in RECORDS).encode(),
    "page.json": json.dumps({"next": None, "results": RECORDS}).encode(),
    "plain.csv": table().encode(),
    "excel.csv": table(";", "sep=;\r\n").encode("cp1252"),
    "titled.csv": table(",", "Our cases, 2021\r\n\r\n", ("ID", "Case name", " Text")).encode(),
    "marked.csv": table().encode("utf-8-sig"),
    "unicode.tsv": table("\t").encode("utf-16"),
    "unicode.txt": table("\t").encode("utf-16"),
}


@pytest.mark.parametrize("name", FILES)
def test_records_are_the_same_however_they_are_saved(name):
    assert [read.decision for read in reads(name, FILES[name])] == EXPECTED


def test_each_bad_line_is_named_and_the_rest_go_on(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORD_BYTES", 200_000)
    lines = [
        b'{"id": "cut", "text": "The',
        LINES[0].encode(),
        b"",
        b'"words"',
        b'{"id": "empty"}',
        LINES[0].encode("cp1252"),
        b"[" * 100_000,
        b'{"text": "' + b"a" * 500_000 + b'"}',
        LINES[1].encode(),
    ]
    assert outcomes(reads("c.jsonl", b"\n".join(lines))) == [
        ("c.jsonl, line 1", "unreadable_document"),
        ("c.jsonl, line 2", "a"),
        ("c.jsonl, line 4", "invalid_metadata"),
        ("c.jsonl, line 5", "not_a_decision"),
        ("c.jsonl, line 6", "unreadable_document"),
        ("c.jsonl, line 7", "unreadable_document"),
        ("c.jsonl, line 8", "too_large"),
        ("c.jsonl, line 9", "b"),
    ]


@pytest.mark.parametrize("ending", ["", ',\n{"text": "The'])
def test_an_array_cut_short_gives_what_it_has_and_says_so(ending):
    first, last = reads("c.json", f"[\n{LINES[0]}{ending}")
    assert first.decision == EXPECTED[0]
    assert "Nothing after it was read" in last.error.detail


@pytest.mark.parametrize(
    ("name", "opening", "row"),
    [
        ("c.jsonl", b"", b'{"text": "%b"}\n'),
        ("c.json", b"[", b'{"text": "%b"},'),
        ("c.csv", b"text\n", b"%b\n"),
    ],
)
def test_records_come_before_their_file_has_been_read(name, opening, row):
    stream = io.BytesIO(opening + row % (b"Affirmed. " * 1000) * 1000)
    found = read_decisions(name, stream)
    assert all(next(found).decision for _ in range(100))
    assert stream.tell() < 2_000_000


def test_a_bad_row_is_named_by_the_line_on_which_it_begins():
    rows = f'id,text\na,"One\ntwo."\nb,One, two\nc,{"x" * 32_767}\nd,Fine.\ne,"Open\nf,Lost.'
    found = reads("c.csv", rows)
    assert outcomes(found) == [
        ("c.csv, line 2", "a"),
        ("c.csv, line 4", "unreadable_document"),
        ("c.csv, line 5", "unreadable_document"),
        ("c.csv, line 6", "d"),
        ("c.csv, line 7", "unreadable_document"),
    ]
    assert "a spreadsheet has cut off its end" in found[2].error.detail
    assert "lines 7 to 8 were not read" in found[4].error.detail


@pytest.mark.parametrize(
    ("rows", "message"),
    [("id,body\n1,Affirmed.", "no column named `text`"), ("text,Text\na,b", "two columns named")],
)
def test_a_table_needs_one_column_of_text(rows, message):
    assert message in refusal("c.csv", rows)


@pytest.mark.parametrize(
    "row",
    [
        '"He said "stop" twice.",Ohio',
        '"First.\nHe said "stop" twice.",Ohio',
        '"He said "stop."\nThen, he left, twice.",Ohio',
        '"A 5" pipe burst.\nThen, "he left", twice.\nStop," he said, twice.",Ohio',
        '"It was never closed.\nThen, he left, twice.',
    ],
)
def test_a_row_with_a_stray_quote_fails_alone_and_no_part_of_it_passes_for_a_row(row):
    rows = f'id,text,court\na,{row}\nb,"We affirm,\nwith costs.",Iowa\nc,Reversed.,Utah\n'
    after = 3 + row.count("\n")
    assert outcomes(reads("c.csv", rows)) == [
        ("c.csv, line 2", "unreadable_document"),
        (f"c.csv, line {after}", "b"),
        (f"c.csv, line {after + 2}", "c"),
    ]


def test_where_no_row_plainly_begins_the_lines_passed_over_are_named():
    [bad] = reads("c.csv", 'text\n"A 5" pipe burst.\n"Stop."\nAffirmed."\n')
    assert "lines 2 to 4 were not read" in bad.error.detail
