"""What a court's PDF does to its text, undone."""

import io
import shutil

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

from dispositive.indexer.sources import limits
from tests.sources.analysis import read_case
from tests.sources.opinion import MAJORITY, ORDER, TEXT, as_pdf, decision, pdf_of_lines, refusal

STAMP = "Case 2:21-cv-99417-AB Document 31 Filed 03/15/22 Page {page} of 3 Page ID #:40{page}"
FULL = "The court has weighed each of the arguments that the parties made at the hearing, and it"
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is absent")


def text_of(*pages: list[str], **options) -> str:
    return decision(
        "a.pdf", pdf_of_lines([*pages[:-1], [*pages[-1], "\tAffirmed."]], **options)
    ).text


def scanned(pdf: bytes) -> bytes:
    """Pictures of the pages, with a filing stamp as the only text."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(612, 792))
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        canvas.drawImage(ImageReader(page.render(2, grayscale=True).to_pil()), 0, 0, 612, 792)
        canvas.drawString(40, 772, STAMP.format(page=number))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(
    ("end", "start", "whole"),
    [
        ("indem-", "nity", "indemnity"),
        ("third-", "party", "third-party"),
        ("Ash-", "Elm", "Ash-Elm"),
        ("pre-", "and post-trial", "pre- and post-trial"),
    ],
)
def test_a_word_split_at_a_line_end_or_a_page_end_is_whole(end, start, whole):
    above, below = f"{FULL} {end}", f"{start} is the point."
    assert f"it {whole} is the point." in text_of([above, below])
    assert f"it {whole} is the point." in text_of([above], [below])


def test_line_numbers_go_and_the_numbers_of_the_text_stay():
    lines = [*[FULL] * 8, f"{FULL} gives", "10 days to answer, under", "11 U.S.C. § 362."]
    text = " ".join(text_of(lines, numbered=True).split())
    assert text == " ".join([*lines, "Affirmed."])


@pytest.mark.parametrize("stamp", [STAMP, "Downloaded from the clerk on 04/01/2024 at 09:1{page}"])
def test_a_stamp_changes_neither_the_text_nor_the_id(stamp):
    assert decision("a.pdf", as_pdf(stamp)) == decision("b.pdf", as_pdf())


def test_each_sentence_has_the_page_on_which_it_begins():
    pages = {p.text[:18]: p.slip_page for p in read_case(decision("a.pdf", as_pdf())).passages}
    assert pages["Renée Okonkwo borr"] == pages["The loan’s service"] == "1"
    assert pages["We review a summar"] == "2"
    assert pages["I would affirm."] == "3"


def test_a_footnote_that_runs_over_stays_out_of_the_sentence_above_it():
    first = [f"{FULL}[1] finds", f"{FULL} agrees", "^[1] This note is so long that it must be"]
    second = [f"{FULL} rules", f"{FULL} says", "^finished on the next page."]
    assert text_of(first, second, ["no more."]).split("\n\n") == [
        f"{FULL}[1] finds {FULL} agrees {FULL} rules {FULL} says no more.",
        "Affirmed.",
        "[1] This note is so long that it must be finished on the next page.",
    ]


@pytest.mark.parametrize("turned", [False, True])
def test_two_columns_are_read_one_after_the_other_however_the_page_is_turned(turned):
    paragraphs = MAJORITY[2:4] * 2
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(792, 792))
    if turned:
        canvas.transform(0, 1, -1, 0, 792, 0)
    canvas.setFont("Times-Roman", 10)
    rows = [
        row for text in paragraphs for row in enumerate(simpleSplit(text, "Times-Roman", 10, 220))
    ]
    for place, (row, words) in enumerate(rows):
        canvas.drawString(60 + 250 * (place // 15) + 12 * (not row), 700 - 12 * (place % 15), words)
    canvas.rotate(45)
    canvas.drawString(600, 200, "UNOFFICIAL COPY")
    canvas.save()
    assert decision("a.pdf", file.getvalue()).text.split("\n\n") == paragraphs


def test_lost_ligatures_are_restored_and_real_words_are_left():
    text = text_of(["The offcer fled. We fnd the frst certifcate suffcient to modify, and affrm."])
    assert (
        "The officer fled. We find the first certificate sufficient to modify, and affirm." in text
    )


def test_bytes_before_the_header_do_no_harm():
    assert decision("a", b"\r\n%%EOF\n" + as_pdf()).text == TEXT


def test_a_password_is_asked_for():
    assert "needs a password" in refusal("a.pdf", pdf_of_lines([[ORDER]], encrypt="secret"))


def test_a_thousand_pages_go_in_and_more_than_the_limit_do_not(monkeypatch):
    file = pdf_of_lines(
        [[f"{FULL} holds", f"that the appeal is denied on count {n}."] * 2 for n in range(1000)]
    )
    whole = decision("a.pdf", file)
    assert [page.number for page in whole.pages] == [str(n) for n in range(1, 1001)]
    assert whole.text.count(FULL) == 2000
    monkeypatch.setattr(limits, "MAX_PAGES", 999)
    assert "limit of 999 pages" in refusal("a.pdf", file)


def test_a_stamped_scan_is_reported_as_a_scan_without_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert refusal("a.pdf", scanned(as_pdf())).startswith("needs_ocr: 3 of its 3 page(s)")


def test_one_scanned_page_among_others_is_not_passed_over(monkeypatch):
    monkeypatch.setenv("PATH", "")
    mixed, file = pypdfium2.PdfDocument(as_pdf()), io.BytesIO()
    mixed.del_page(2)
    mixed.import_pages(pypdfium2.PdfDocument(scanned(as_pdf())), [2])
    mixed.save(file)
    assert "1 of its 3 page(s), from page 3" in refusal("a.pdf", file.getvalue())


@needs_tesseract
def test_a_stamped_scan_is_read_by_tesseract():
    read = decision("a.pdf", scanned(as_pdf()))
    assert "bears the burden of proof on that point" in read.text
    assert "Page ID" not in read.text
    assert read_case(read).dispute.winner == "petitioner"
