"""A matter's pins as a Word memo or as CSV."""

import csv
import io
import re
from collections.abc import Sequence

import docx
from docx.document import Document
from docx.shared import Inches

from dispositive.indexer.records.matters import Matter
from dispositive.indexer.records.pins import CheckedPin
from dispositive.indexer.research.standing import NOT_A_CITATOR

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HEADINGS = {"helps": "For us", "hurts": "Against us", "neutral": "Other authority"}
_CHANGES = {
    "revised": "The court has since revised these words. Check them before you quote them.",
    "withdrawn": "This case has been deleted, and its words with it.",
}


def _cautions(pin: CheckedPin) -> list[str]:
    found = (pin.caution, _CHANGES.get(pin.status), *pin.warnings)
    return [caution for caution in found if caution]


def _cell(text: str | None) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = text or ""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def pins_csv(pins: Sequence[CheckedPin]) -> bytes:
    output = io.StringIO()
    writer = csv.writer(output)
    named = ("quotation", "citation", "case_name", "result", "effect", "note", "status")
    writer.writerow([*named, "cautions", "collection", "case_id"])
    for pin in pins:
        row = [getattr(pin, name) for name in named]
        writer.writerow(map(_cell, [*row, "; ".join(_cautions(pin)), pin.collection, pin.case_id]))
    # Without the byte order mark, Excel garbles § and curly quotes.
    return output.getvalue().encode("utf-8-sig")


def memo(matter: Matter, pins: Sequence[CheckedPin]) -> bytes:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    _add(document, f"Authority: {matter.name or matter.id}", "Title")
    facts = {"Matter": matter.id, "We act for": matter.party, "Forum": matter.forum}
    _add(document, "\n".join(f"{label}: {fact}" for label, fact in facts.items() if fact))
    _add(document, "Issues", "Heading 1")
    for issue in matter.issues:
        _add(document, issue, "List Number")
    for effect, heading in _HEADINGS.items():
        if group := [pin for pin in pins if pin.effect == effect]:
            _add(document, heading, "Heading 1")
        for pin in group:
            _add_pin(document, pin)
    _add(document, NOT_A_CITATOR if pins else "Nothing has been pinned to this matter.")
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _add_pin(document: Document, pin: CheckedPin) -> None:
    if pin.quotation:
        document.add_paragraph(_xml(f"“{pin.quotation}”")).paragraph_format.left_indent = Inches(
            0.5
        )
    name = pin.case_name or ""
    name = name if pin.citation.startswith(name) else ""
    source = ". ".join(part.rstrip(".") for part in (pin.citation, pin.result) if part) + "."
    citation = document.add_paragraph()
    citation.add_run(_xml(name)).italic = True
    citation.add_run(_xml(source.removeprefix(name)))
    for caution in _cautions(pin):
        document.add_paragraph().add_run(_xml(caution)).bold = True
    if pin.note:
        _add(document, f"Note: {pin.note}")


def _add(document: Document, text: str, style: str | None = None) -> None:
    document.add_paragraph(_xml(text), style)


def _xml(text: str) -> str:
    return _NOT_XML.sub(" ", text)
