"""One opinion reads alike in every format, and what is no decision is refused."""

import io
import unicodedata

import pytest

from dispositive.core.errors import DispositiveError
from dispositive.indexer.sources import read_paths, read_text
from tests.sources import opinion
from tests.sources.analysis import read_case
from tests.sources.opinion import ORDER, TEXT, as_docx, as_zip, decision, refusal, run

FORMATTED = {
    "a.pdf": opinion.as_pdf(),
    "pleading.pdf": opinion.as_pdf(numbered=True),
    "a.docx": as_docx(),
    "a.rtf": opinion.as_rtf(),
    "rtf-called.doc": opinion.as_rtf(),
    "a.html": opinion.as_html().encode(),
    "windows.htm": opinion.as_html().replace("\n", "\r\n").encode("cp1252"),
    "page-called.pdf": opinion.as_html().encode(),
    "windows.txt": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "notepad.TXT": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "marked.txt": TEXT.encode("utf-8-sig"),
    "mac.txt": unicodedata.normalize("NFD", TEXT).replace("\n", "\r").encode(),
    "old-mac.txt": TEXT.replace("\n", "\r").encode("mac_roman"),
}


@pytest.mark.parametrize("name", FORMATTED)
def test_every_format_gives_the_very_same_text(name):
    assert decision(name, FORMATTED[name]).text == TEXT


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.html"])
def test_every_format_has_the_winner_and_the_sentences_of_hard_wrapped_text(name):
    expected = read_case(decision("a.txt", opinion.as_wrapped_text()))
    case = read_case(decision(name, FORMATTED[name]))
    assert case.dispute.winner == expected.dispute.winner == "petitioner"
    assert case.caption == expected.caption
    assert case.opinions == expected.opinions
    assert case.opinions["dissent"][-1] == "I would affirm."
    assert opinion.NOTE in case.opinions["majority"]


def test_word_shows_tracked_changes_accepted_and_hides_hidden_text():
    edited = (
        f"{run('The judgment is ')}<w:del><w:r><w:delText>affirmed</w:delText></w:r></w:del>"
        f"<w:ins>{run('reversed.')}</w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>Check!</w:t></w:r>"
    )
    assert decision("a.docx", as_docx([edited])).text == "The judgment is reversed."


def test_a_docket_that_is_only_in_the_page_header_is_kept():
    file = as_docx([run("The petition is denied.")], header="Docket No. 21-99001")
    assert decision("a.docx", file).text == "Docket No. 21-99001\n\nThe petition is denied."


def test_a_link_in_rich_text_keeps_its_words_and_not_its_address():
    link = r'{\field{\*\fldinst{HYPERLINK "http://example.test/a"}}{\fldrslt{Ash v. Elm}}}'
    file = rf"{{\rtf1 See {link} and {link}. The motion is denied.}}"
    assert decision("a.rtf", file).text == "See Ash v. Elm and Ash v. Elm. The motion is denied."


@pytest.mark.parametrize(
    "file",
    [
        rb"{\rtf1\mac\ansicpg10000{\fonttbl\f0\fcharset77 Times;}\f0 Ren\'8ee's motion is denied.}",
        rb"{\rtf1\ansi\uc1 Ren\u233?e's motion is denied.}",
        "{\\rtf1\\ansi Renée's motion is denied.}".encode("cp1252"),
    ],
)
def test_rich_text_keeps_its_accents(file):
    assert decision("a.rtf", file).text == "Renée's motion is denied."


def test_unclosed_tags_lose_no_words():
    assert decision("a.html", "<font><p>Yes." * 400 + "</html><p>" + ORDER * 9).text.endswith(
        "So ordered."
    )
    assert "nested over" in refusal("a.html", "<div>" * 3000 + ORDER)


def test_xml_does_not_read_other_files(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    file = f'<!DOCTYPE o [<!ENTITY e SYSTEM "{secret}">]><opinion><p>Affirmed.&e;</p></opinion>'
    assert decision("a.xml", file).text == "Affirmed."


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as DOCX, PDF or CSV"),
        ("a.wpd", b"\xffWPC\x16", "WordPerfect"),
        ("a.tif", b"II*\0\x08", "Convert it to PDF"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c", "pack it as zip or tar"),
        ("a.odt", as_zip({"mimetype": "text"}), "save it as DOCX or PDF"),
        ("a.xlsx", as_zip({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "Save it as CSV"),
        ("a.xml", b"<feed/>", "Convert it to HTML or text"),
        ("a.bin", bytes(range(256)) * 9, "Convert it to PDF, DOCX or plain text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_told_what_to_become(name, data, advice):
    message = refusal(name, data)
    assert message.startswith("unsupported_format") and advice in message


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.rtf"])
def test_half_a_file_is_not_passed_off_as_a_decision(name):
    assert "cut short" in refusal(name, FORMATTED[name][: len(FORMATTED[name]) // 2])


BRIEF = (
    "Ash v. Elm\nAPPELLANT'S OPENING BRIEF\nThe trial court erred, and its judgment should be "
    "reversed.\nRespectfully submitted,\nI. Birch, Attorney for Appellant"
)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Buy flour and eggs. Wishes are granted on Fridays.", "does not speak of a court"),
        (BRIEF, "a party's filing"),
        (BRIEF.partition("Respectfully")[0], "a party's filing"),
        (BRIEF.replace("and its ", "and\nits "), "a party's filing"),
        (BRIEF.replace("The trial", "OPINION BELOW\nThe trial"), "a party's filing"),
        (
            "Ash v. Elm\nDear Counsel:\nPay the fee or the appeal may end.\nA. Oak, Clerk",
            "a letter",
        ),
        ("Ash v. Elm\nORDER\nThe court will hear argument on May 3.", "a procedural order"),
        ("The court is closed on Monday.", "no caption and no ruling"),
    ],
)
def test_what_is_no_decision_is_refused_with_a_reason(text, reason):
    message = refusal("a.txt", text)
    assert message.startswith("not_a_decision") and reason in message


@pytest.mark.parametrize(
    "text",
    [
        ORDER,
        "PER CURIAM. Affirmed.",
        "Certiorari denied.",
        "Dear Counsel:\nThe motion is denied.\nVery truly yours,\nA. Oak, Vice Chancellor",
        "Motion to Dismiss\nREPORT AND RECOMMENDATION\nGrant it.\nRespectfully submitted",
        "Motion to Dismiss\nMemorandum opinion\nGrant it.\nRespectfully submitted",
        "Ash v. Elm\nBRIEF FOR APPELLANT: I. Birch\nThe court did not err.\nAFFIRMED.",
        "Ash v. Elm\nBRIEF FOR APPELLANT: I. Birch\nThe court's decree is, therefore, reversed.",
    ],
)
def test_a_short_ruling_goes_in(text):
    assert decision("a.txt", text).text == text


def test_the_words_of_a_brief_can_be_had_without_loading_it():
    assert read_text("a.txt", io.BytesIO(BRIEF.encode())) == BRIEF
    with pytest.raises(DispositiveError, match="not one document"):
        read_text("a.zip", io.BytesIO(as_zip({"a.txt": BRIEF, "b.txt": BRIEF})))


def test_a_dash_is_standard_input_even_among_other_paths(monkeypatch, tmp_path):
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO(b'{"id": "a", "text": "Denied."}'))
    )
    piped, missing = read_paths(["-", tmp_path / "none"])
    assert (piped.decision.id, missing.error.problem.name) == ("a", "not_found")
