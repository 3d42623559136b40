"""One fictional opinion, and the ways in which a court or a user might save it."""

import io
import re
import textwrap
import zipfile
from html import escape

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from dispositive.core.case import Decision
from dispositive.indexer.sources import Read, read_decisions

CAPTION = [
    "UNITED STATES COURT OF APPEALS FOR THE NINTH CIRCUIT",
    "No. 21-99417",
    "RENÉE OKONKWO, Plaintiff-Appellant,",
    "v.",
    "TIDEWATER LENDING CO. (Fictional), Defendant-Appellee.",
    "Filed March 15, 2022",
]
MAJORITY = [
    "HALVORSEN, Circuit Judge.",
    "Renée Okonkwo borrowed $84,000 from Tidewater Lending Co. to repair the café that her "
    "family has run for thirty years. When a flood closed the café for a second time, she missed "
    "three payments, and Tidewater began a foreclosure without writing to her.[1] She sued under "
    "12 U.S.C. § 2605, and the district court granted summary judgment to Tidewater.",
    "We review a summary judgment de novo. A lender that means to foreclose must first tell the "
    "borrower what she owes and how she may cure the default, and the lender bears the burden of "
    "proof on that point. See Marlowe v. Quill Savings Bank, 9001 F.3d 12, 17 (9th Cir. 2004). "
    "The rule is well-settled, and Tidewater does not ask us to revisit it.",
    "Tidewater argues that its computer “would have” sent the notice. But its only witness had "
    "never seen the notice, could not say who ran the computer, and admitted that the address in "
    "the file was that of a house which Okonkwo had sold years before. A jury could find that no "
    "notice was ever sent. We hold that the district court erred in deciding otherwise.",
    "The judgment of the district court is reversed, and the case is remanded for trial.",
]
NOTE = "The loan’s servicer is not a party to this appeal."
DISSENT = [
    "PRYCE, Circuit Judge, dissenting.",
    "A business that sends thousands of letters may prove one of them by its routine. Okonkwo "
    "offered nothing but her own failure to remember, and that has never been enough to reach a "
    "jury. I would affirm.",
]
PARAGRAPHS = [*CAPTION, *MAJORITY, f"[1] {NOTE}", *DISSENT]
TEXT = "\n\n".join(PARAGRAPHS)
BODY = [*CAPTION, *MAJORITY, *DISSENT]
ORDER = "The motion to dismiss the appeal is granted.\nSo ordered."


def reads(name: str, data: bytes | str) -> list[Read]:
    return list(read_decisions(name, io.BytesIO(data.encode() if isinstance(data, str) else data)))


def decision(name: str, data: bytes | str) -> Decision:
    [read] = reads(name, data)
    assert read.decision, read.error
    return read.decision


def refusal(name: str, data: bytes | str) -> str:
    [read] = reads(name, data)
    assert read.error
    return str(read.error)


def outcomes(found: list[Read]) -> list[tuple[str, str | None]]:
    """Each origin, with the code of its error or else its decision's id."""
    return [(r.origin, r.error.problem.name if r.error else r.decision.id) for r in found]


def as_zip(members: dict[str, bytes | str]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def as_wrapped_text() -> str:
    return "\n\n".join(textwrap.fill(paragraph, 72) for paragraph in PARAGRAPHS)


def as_html() -> str:
    def paragraphs(texts: list[str]) -> str:
        return "".join(
            f"<p>{textwrap.fill(escape(text), break_on_hyphens=False)}" for text in texts
        )

    mark = '<sup><a href="#fn1">1</a></sup>'
    return (
        "<!doctype html><title>Opinions</title><script>track()</script><nav>Home | Search</nav>"
        f"{paragraphs(CAPTION + MAJORITY).replace('[1]', mark)}"
        f'<div id="fn1"><p><a href="#back1">1</a> {NOTE}</div>{paragraphs(DISSENT)}'
        '<div class="footer">Contact the clerk</div>'
    )


def as_rtf() -> bytes:
    def escaped(text: str) -> str:
        return re.sub(r"[^ -~]", lambda match: f"\\'{match[0].encode('cp1252').hex()}", text)

    note = rf"{{\super\chftn}}{{\footnote\pard{{\super\chftn}} {escaped(NOTE)}\par}}"
    body = "\\par\n".join(escaped(text).replace("[1]", note) for text in BODY)
    return (
        rf"{{\rtf1\ansi\ansicpg1252{{\fonttbl{{\f0 Times;}}}}{{\header Slip op.}}{body}}}".encode()
    )


def run(text: str) -> str:
    return f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def as_docx(paragraphs: list[str] | None = None, header: str = "Slip op.") -> bytes:
    """`paragraphs` are the XML inside each."""
    call = '<w:r><w:footnoteReference w:id="7"/></w:r>'
    paragraphs = paragraphs or [call.join(map(run, text.split("[1]"))) for text in BODY]
    parts = {
        "document": "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs),
        "footnotes": f'<w:footnote w:id="7"><w:p>{run(NOTE)}</w:p></w:footnote>',
        "header1": f"<w:p>{run(header)}</w:p>",
    }
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    members = {f"word/{n}.xml": f'<w:{n} xmlns:w="{space}">{x}</w:{n}>' for n, x in parts.items()}
    return as_zip({"[Content_Types].xml": "<Types/>", **members})


def pdf_of_lines(
    pages: list[list[str]], stamp: str = "", numbered: bool = False, **options
) -> bytes:
    """A line that starts with a tab is indented, and one with ^ is a footnote. "[1]" is raised."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(612, 792), **options)
    for number, lines in enumerate(pages, 1):
        canvas.setFont("Times-Roman", 12)
        if number > 1:
            canvas.drawCentredString(306, 745, "Okonkwo v. Tidewater Lending")
        canvas.drawCentredString(306, 30, f"- {number} -")
        notes = 0
        for row, line in enumerate(lines):
            if numbered:
                canvas.setFont("Times-Roman", 12)
                canvas.drawRightString(60, 700 - 22 * row, str(row + 1))
            notes += line.startswith("^")
            size, y = (10, 120 - 12 * notes) if notes else (12, 700 - 22 * row)
            text = canvas.beginText(72 + 36 * line.startswith("\t"), y)
            for place, words in enumerate(re.split(r"\[(\d)\]", line.lstrip("\t^"))):
                text.setFont("Times-Roman", 7 if place % 2 else size)
                text.setRise(4 if place % 2 else 0)
                text.textOut(words)
            canvas.drawText(text)
        canvas.setFont("Helvetica", 10)
        canvas.drawString(72, 772, stamp.format(page=number))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def as_pdf(stamp: str = "", numbered: bool = False) -> bytes:
    lines = []
    for paragraph in BODY:
        first = simpleSplit(paragraph, "Times-Roman", 12, 430)[0]
        lines += [f"\t{first}", *simpleSplit(paragraph[len(first) :], "Times-Roman", 12, 466)]
    # Pages turn in the middle of sentences, one of them just above the footnote.
    pages = [[*lines[:10], f"^[1] {NOTE}"], lines[10:20], lines[20:]]
    return pdf_of_lines(pages, stamp, numbered)
