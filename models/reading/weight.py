"""How much a decision weighs, from what it says of itself and never of the cases that it cites."""

import re
from collections.abc import Sequence

from dispositive.core.case import Passage
from dispositive.core.vocabulary import Caution, Part, Publication
from dispositive.models.reading.head import is_prose

_OPENING = 6
_CLOSING = 12
_FIRST_NOTES = 8
_ABOVE_NOTICE = 40  # a report ends with a long notice of the right to object

_DENIAL = (
    r"(?:not (?:(?:to be|for|intended for|designated for|recommended for|approved for|selected for|"
    r"certified for|appropriate for|be) (?:full.text |official )?(?:publi(?:shed|cation)|reported)|"
    r"(?:a |an |binding |citable as |constitute |have )*preceden(?:t|tial))|non-? ?precedential|"
    r"unpublished|unreported|do not publish|no precedential)"
)
_BANNER = re.compile(rf"\b{_DENIAL}|^summary order\W*$", re.IGNORECASE)
_SAYS_UNPUBLISHED = re.compile(
    r"^\W*(?:[^“\"]{0,110}(?:determined that|directs that|,|:) )?(?:this|rulings by|an unpublished)"
    r" (?:\w+ ){0,3}?(?:is an? |opinion|order|disposition|decision|memorandum)"
    rf"(?: [\w,]+){{0,14}}? ?{_DENIAL}|^unpublished opinions are not binding precedent in this",
    re.IGNORECASE,
)
_ABOUT_ANOTHER = re.compile(r"\d [A-Z][\w. ]{1,12} \d|\b(?:appeal from|review of|affirm|revers)")
_PUBLISHED = re.compile(
    r"\W*(?:(?:certified |recommended |approved )?for (?:partial |full.text )?publication|"
    r"publish(?:ed)?(?: opinion)?|(?:precedential status: )?precedential|"
    r"to be published)\b(?! [a-z])",
    re.IGNORECASE,
)
_UNREPORTED = re.compile(r"F(?:ed)?\. ?App['’]?x|\d ?\(U\)|\d-UB?\b|\(Table\)", re.IGNORECASE)
# A reporter's volume and page, as opposed to a database's or a court's own serial number.
_REPORTED = re.compile(r"\b\d{1,4} (?!T\.C\.M)[A-Z][A-Za-z. ]{0,20}\. ?(?:\d[a-z]{1,2})? \d")
_PLURALITY = re.compile(
    r"^[^(“\"]{0,160}\bannounc(?:ed|ing) the judgment of the court|^\W*plurality opinion\b",
    re.IGNORECASE,
)
_REPORT = re.compile(
    r"\b(?:(?:report|findings?(?: of fact)?|memorandum|conclusions?|order),? (?:and|"
    r"&) recommendations?|"
    r"recommended (?:decision|ruling|disposition))\b",
    re.IGNORECASE,
)
_RULES_ON_REPORT = re.compile(
    r"(?i)adopt|accept|approv|overrul|reject|affirm|objection|modif|review|order (?:on|re)\b|Dkt|"
    r"ECF"
)
_RECOMMENDS = re.compile(
    r"^(?:[^“\":]{0,90}, )?(?:(?i:it is) (?:\w+ ){0,2}(?:RECOMMENDED|recommended)|"
    r"(?:I|[Tt]he undersigned(?: [Mm]agistrate [Jj]udge)?) (?:\w+ )?(?i:recommends?)|"
    r"[Tt]h(?:e|is) [Cc]ourt (?:respectfully recommends|(?:\w+ )?RECOMMENDS)) (?i:that)\b"
)


def read_publication(
    passages: Sequence[Passage], parts: Sequence[Part], citation: str | None
) -> Publication:
    banners = _titles(passages, parts)
    notes = [passage for passage in passages if passage.footnote is not None][:_FIRST_NOTES]
    head = [passage for passage, part in zip(passages, parts, strict=True) if part == "head"]
    edges = [*passages[: len(head) + _OPENING], *notes, *passages[-3:]]
    if (
        any(_BANNER.search(text) and not _ABOUT_ANOTHER.search(text) for text in banners)
        or any(_SAYS_UNPUBLISHED.search(passage.text) for passage in edges)
        or any(p.text.lower().startswith("do not publish") for p in passages[-_CLOSING:])
        or _UNREPORTED.search(citation or "")
    ):
        return "unpublished"
    if any(map(_PUBLISHED.match, banners)) or _REPORTED.search(citation or ""):
        return "published"
    return "unknown"


def read_cautions(
    passages: Sequence[Passage], parts: Sequence[Part], publication: Publication, on_appeal: bool
) -> tuple[Caution, ...]:
    majority = [
        passage.text
        for passage, part in zip(passages, parts, strict=True)
        if part == "majority" and passage.footnote is None
    ]
    titles = _titles(passages, parts)
    cautions: list[Caution] = ["unpublished"] if publication == "unpublished" else []
    if any(map(_PLURALITY.search, [*titles, *majority[:2]])):
        cautions.append("plurality")
    reports = [title for title in titles if _REPORT.search(title)]
    rules = any(map(_RULES_ON_REPORT.search, reports))
    recommends = any(map(_RECOMMENDS.match, majority[:_CLOSING] + majority[-_ABOVE_NOTICE:]))
    if not on_appeal and not rules and (reports or recommends):
        cautions.append("recommendation")
    return tuple(cautions)


def _titles(passages: Sequence[Passage], parts: Sequence[Part]) -> list[str]:
    """The banners, captions and headings above the first sentence of the opinion."""
    titles = []
    for passage, part in zip(passages, parts, strict=True):
        if passage.footnote is None:
            if not is_prose(passage.text):
                titles.append(passage.text)
            elif part != "head":
                break
    return titles
