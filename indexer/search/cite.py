"""Citations in standard form. A pin is given only where the source has one."""

import re
from functools import lru_cache

from dispositive.core.case import Caption, Case, Sentence
from dispositive.models.citations.reporters import Citation, find_citations
from dispositive.models.reading.courts import resolve_court

_MONTHS = (
    "Jan.", "Feb.", "Mar.", "Apr.", "May", "June", "July", "Aug.", "Sept.", "Oct.", "Nov.", "Dec.",
)  # fmt: skip
_WHOSE = {
    "head": "syllabus or caption",
    "concurrence": "concurring opinion",
    "dissent": "dissenting opinion",
    "mixed": "separate opinion",
}
_LONGEST_REPORT = 700  # pages
_reports = lru_cache(4096)(find_citations)  # a case is cited once for each sentence shown


def cite(case: Case, sentence: Sentence | None = None) -> str:
    """Such as "Marsh v. Tolliver, 712 F.3d 455, 460 n.3 (9th Cir. 2013) (dissenting opinion)"."""
    caption = case.caption
    reports = _reports(caption.citation or "")
    if reports:
        where = _reported(reports, sentence, case.last_page)
    else:
        where = [caption.citation or _docket(caption.docket), _unreported_pin(sentence)]
    when = (caption.date or "")[:4] if caption.citation else _long_date(caption.date)
    asides = [" ".join(filter(None, (_court(caption, bool(reports)), when)))]
    if sentence and sentence.part != "majority":
        asides.append(_WHOSE[sentence.part])
    elif "plurality" in caption.cautions:
        asides.append("plurality opinion")
    if "recommendation" in caption.cautions:
        asides.append("report and recommendation")
    if "unpublished" in caption.cautions:
        asides.append("unpublished")
    name = caption.cited_name
    opening = ", ".join(filter(None, (name if name or where[0] else case.id, *where)))
    return opening + "".join(f" ({aside})" for aside in asides if aside)


def _reported(reports: list[Citation], sentence: Sentence | None, last: str | None) -> list[str]:
    """Each parallel citation, with the page after the one reporter that it can belong to."""
    written = list(map(str, reports))
    if sentence is None:
        return written
    page = int(sentence.page) if sentence.page and sentence.page.isdecimal() else -1
    lasts = [int(last) if last and last.isdecimal() else None, *[None] * len(reports)]
    within = [
        number
        for number, report in enumerate(reports)
        if not report.is_neutral
        and int(report.page) <= page <= (lasts[number] or int(report.page) + _LONGEST_REPORT)
    ]
    if within:
        nearest = max(within, key=lambda number: int(reports[number].page))
        written[nearest] += f", {page}{_note(sentence)}"
    elif sentence.paragraph_number:
        written[0] += f", ¶ {sentence.paragraph_number}{_note(sentence)}"
    return written


def _unreported_pin(sentence: Sentence | None) -> str:
    if sentence and sentence.paragraph_number:
        return f"¶ {sentence.paragraph_number}{_note(sentence)}"
    if sentence and sentence.slip_page:
        return f"slip op. at {sentence.slip_page}{_note(sentence)}"
    return ""


def _note(sentence: Sentence) -> str:
    return f" n.{sentence.footnote}" if sentence.footnote else ""


def _docket(docket: str | None) -> str:
    if not docket or re.search(r"(?i)\bnos?\b", docket):
        return docket or ""
    return f"No. {docket}"


def _court(caption: Caption, reported: bool) -> str:
    court = resolve_court(caption.court_id) if caption.court_id else None
    if court and court.id == "scotus":
        return "" if reported else "U.S."
    return (court and court.abbreviation) or caption.court or ""


def _long_date(date: str | None) -> str:
    year, *rest = (date or "").split("-")
    month = f"{_MONTHS[int(rest[0]) - 1]} " if rest else ""
    day = f"{int(rest[1])}, " if len(rest) > 1 else ""
    return f"{month}{day}{year}"
