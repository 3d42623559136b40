"""What identifies a decision: what its sender gave, and for the rest what its caption says."""

import re
from collections.abc import Sequence
from itertools import pairwise
from unicodedata import normalize

from dispositive.core.case import Caption, Decision, Passage
from dispositive.core.vocabulary import Part
from dispositive.models.reading.bylines import author, delivers_opinion
from dispositive.models.reading.case_name import proper_case, read_name
from dispositive.models.reading.court_list import Court
from dispositive.models.reading.courts import resolve_court, state_named_in
from dispositive.models.reading.furniture import is_stamp, remove_line_numbers
from dispositive.models.reading.head import is_prose
from dispositive.models.reading.identifiers import read_citation, read_court, read_date, read_docket
from dispositive.models.reading.lines import split_lines
from dispositive.models.reading.short_names import short_name
from dispositive.models.reading.weight import read_cautions, read_publication

_LONGEST_CAPTION = 12_000
_LONGEST_LINE = 400
_ABOVE_THE_PARTIES = 12
_CLOSING = 12
# Until then, "Court of Appeals of the District of Columbia" was the federal circuit's name.
_LOCAL_DC_COURT_FOUNDED = "1942"

_TRIAL_JUDGE = re.compile(
    r"(?:^|/s/ ?|\d{4}\.? )(?i:(?:the )?hon(?:\.|"
    r"orable) )?(?P<name>(?:[A-Z][\w'’.-]{0,24},? ){2,5}?)"
    r"(?i:(?:chief |senior )?(?:united states|u\.s\.) (?:senior )?(?:district|magistrate|"
    r"bankruptcy) "
    r"(?:court )?judge)"
)


def read_caption(decision: Decision, passages: Sequence[Passage], parts: Sequence[Part]) -> Caption:
    opinion = [
        passage
        for passage, part in zip(passages, parts, strict=True)
        if part == "majority" and passage.footnote is None
    ]
    lines = _caption_lines(decision.text, opinion)
    citation = decision.citation or read_citation(lines[:_ABOVE_THE_PARTIES])
    closing = [passage.text for passage in opinion[-_CLOSING:]]
    date = decision.date or read_date(lines, closing)
    court = resolve_court(decision.court) if decision.court else _court(lines, citation)
    if court and court.id == "dc" and date and date < _LOCAL_DC_COURT_FOUNDED:
        court = resolve_court("cadc")
    publication = decision.publication or read_publication(passages, parts, citation)
    if publication == "unknown" and court and court.id == "scotus":
        publication = "published"
    on_appeal = court is not None and court.level in ("appellate", "supreme")
    name = decision.name or read_name(lines)
    jurisdiction = court.jurisdiction if court else state_named_in(decision.court or "")
    return Caption(
        name=name,
        short_name=name and short_name(name, jurisdiction, decision.text[:_LONGEST_CAPTION]),
        court=court.name if court else decision.court,
        court_id=court.id if court else None,
        court_level=court.level if court else "unknown",
        jurisdiction=jurisdiction,
        date=date,
        citation=citation,
        docket=decision.docket or read_docket(lines),
        judge=decision.judge or _judge(opinion, closing, court),
        publication=publication,
        cautions=read_cautions(passages, parts, publication, on_appeal),
    )


def _caption_lines(text: str, opinion: Sequence[Passage]) -> list[str]:
    """The lines above the opinion's first sentence, as they are laid out."""
    end = next((passage.start for passage in opinion if is_prose(passage.text)), len(text))
    lines = remove_line_numbers(split_lines(text[:_LONGEST_CAPTION]))
    return [
        normalize("NFKC", line.text[: min(end - line.start, _LONGEST_LINE)])
        for line in lines
        if line.start < end
        and not line.text.isdecimal()
        and not is_stamp(line.text[:_LONGEST_LINE])
    ]


def _court(lines: list[str], citation: str | None) -> Court | None:
    if citation and re.match(r"\d+ U\. ?S\. \d", citation):
        return resolve_court("scotus")
    if citation and "NY Slip Op" in citation:  # the state's reporter leaves the state unsaid
        named = (resolve_court(f"New York {line}") for line in lines[:_ABOVE_THE_PARTIES])
        return next(filter(None, named), None) or read_court(lines)
    return read_court(lines)


def _judge(opinion: Sequence[Passage], closing: list[str], court: Court | None) -> str | None:
    """The writer named in the byline, or the trial judge who signs at the end."""
    for passage in opinion[:4]:
        name = author(passage.text)
        # On appeal, a full name in ordinary type is a member of the panel or the judge below.
        listed = name and " " in name and not name.isupper() and not delivers_opinion(passage.text)
        if name and (not listed or (court and court.level == "trial")):
            return proper_case(name)
    if court and court.level in ("appellate", "supreme"):
        return None
    for above, text in pairwise(closing):
        signed = _TRIAL_JUDGE.search(text[:200]) or _TRIAL_JUDGE.match(f"{above} {text}"[:200])
        if signed and not is_prose(text):
            return proper_case(signed["name"].strip(" ,"))
    return None
