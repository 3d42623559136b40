"""Name the two sides: from the caption, the case's name, or else the opinion's opening words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dispositive.core.case import Decision
from dispositive.models.dispute.captions import Sides, read_caption_sides
from dispositive.models.dispute.names import TITLES, Litigant, designations, in_mixed_case
from dispositive.models.dispute.opinion import Opinion, mend

_TITLE = "|".join(TITLES)
_WORD = (
    rf"(?!(?i:{_TITLE})|(?:The|Here|Under|Although|While|If|In|On|We|After|When|But|And|As|Both"
    r"|Because|OPINION\w*)\b)"
    r"(?:(?:[A-Z]\.){1,4}|(?:Inc|Co|Corp|Ltd|Jr|Dr|St)\.|[A-Z][\w-]{0,30}(?:['’][A-Z]\w+)?)"
)
_NAME = rf"(?P<name>{_WORD}(?:(?: of the | of | & | de | |, (?=Inc|LLC|Ltd|Jr)){_WORD}){{0,7}})"
_TITLE_RUN = rf"(?P<title>(?i:(?:{_TITLE})s?(?:[-/](?:{_TITLE})s?)?))"
_NAME_AFTER = re.compile(rf",? (?:the )?{_NAME}")
_NAME_BEFORE = re.compile(rf"\b{_NAME}(?:['’]s)?(?: \([^()]{{1,40}}\))?,?$")
# Each of these is found first, and the name beside it afterwards, which is far quicker.
_TITLED = re.compile(rf"\b{_TITLE_RUN}(?=,? (?:the )?[A-Z])")
_APPELLATE_TITLE = re.compile(
    r"(?:(?P<role>[Pp]laintiff|[Dd]efendant)s?(?:[-/ ]| and ))?(?P<title>[Aa]ppell(?:ant|ee))s?\b"
)
_DEFINED = re.compile(
    r" \((?:the |hereinafter |collectively,? )*[\"“]?(?P<title>[\w -]{2,25})[\"”’]?\)"
)
_ACTS = re.compile(
    r" (?:(?P<appellant>(?:now )?(?:appeals|petitions for|seeks review))"
    r"|(?P<plaintiff>sued|(?:brought|filed) (?:this |an? )?(?:suit|action|complaint))"
    r"|(?P<defendant>was (?:convicted|indicted|charged))|(?P<movant>moves|has moved))\b"
)
_NOT_A_PARTY = re.compile(
    r"\b(?:Motion|Court|This|Exhibit|He|She|It|They|Section|Rule|Act|Code|Agreement|Order|That"
    r"|Judge"
    r"|Justice|JUSTICE|Congress|Law|Plan|Complaint|Chapter)\b"
)
_OPPOSED = [{"plaintiff", "defendant"}, {"appellant", "appellee"}, {"petitioner", "respondent"}]


def read_litigants(decision: Decision, opinion: Opinion) -> tuple[Sides, bool]:
    """The first-named side and the second-named, either of which may be nameless, and whether a
    caption put them in that order."""
    top = decision.text[: min(max(opinion.start + 200, 1200), 8000)]
    captions = [
        read_caption_sides(mend(text).replace("\r", "").replace("\xa0", " "))
        for text in (top, (decision.name or "")[:1000])
    ]
    whole = [sides for sides in captions if sides and sides[1].name]
    first, second = next(filter(None, whole + captions), (Litigant(), Litigant()))
    captioned = bool(first.name)
    opening = opinion.beginning(4000).replace("OPINION", "opinion")
    if not second.name:
        first, second = _from_prose(first, opening)
    elif (
        first.designations & second.designations >= {"appellee"}
        and "appellant" not in first.designations | second.designations
    ):
        # Neither side as first named appeals: a claimant or an intervenor does.
        later = (party for _, party in _introductions(opening) if "appellant" in party.designations)
        second = next(later, second)
    elif not (first.designations | second.designations) & {"appellant", "appellee"}:
        first, second = _titled_below(
            (first, second), "\n".join(opinion.head)[:3000] + "\n" + opening
        )
    first, second = (
        replace(side, name=in_mixed_case(side.name, opening)) if side.name else side
        for side in (first, second)
    )
    return (first, second), captioned


def _introductions(opening: str) -> Iterator[tuple[int, Litigant]]:
    """From "Appellant Ann Lee", "Ann Lee (Defendant)", "Ann Lee appeals", "Acme Bank (Acme)"."""
    for pattern in _TITLED, _DEFINED, _ACTS:
        for cue in pattern.finditer(opening):
            if pattern is _TITLED:
                match = _NAME_AFTER.match(opening, cue.end())
            else:
                match = _NAME_BEFORE.search(opening, max(cue.start() - 120, 0), cue.start())
            if (
                match
                and len(match["name"]) > 2
                and not _NOT_A_PARTY.search(match["name"])
                and not opening.endswith("v. ", 0, match.start("name"))
            ):
                titles = designations(cue.groupdict().get("title") or cue.lastgroup or "")
                yield cue.start(), Litigant(match["name"], match["name"], titles)


def _titled_below(sides: Sides, text: str) -> Sides:
    """Mark the appellant where only counsel's lines or the opinion say which side that is."""
    votes = set()
    for match in _APPELLATE_TITLE.finditer(text):
        named = _NAME_AFTER.match(text, match.end())
        role = (match["role"] or "").lower()
        fits = [
            (role in side.designations, side.shares(named["name"]) if named else 0)
            for side in sides
        ]
        if (
            fits[0] != fits[1]
            and "cross" not in text[max(match.start() - 8, 0) : match.start()].lower()
        ):
            votes.add((fits[0] > fits[1]) == (match["title"].lower() == "appellant"))
    if len(votes) != 1:
        return sides
    titles = ("appellant", "appellee") if True in votes else ("appellee", "appellant")
    first, second = (
        replace(s, designations=s.designations | {t}) for s, t in zip(sides, titles, strict=True)
    )
    return first, second


def _from_prose(first: Litigant, opening: str) -> Sides:
    sides = [first] if first.name else []
    introduced = sorted(
        _introductions(opening), key=lambda item: (not item[1].designations, item[0])
    )
    for _, party in introduced:
        same = next((i for i, side in enumerate(sides) if side.shares(party.name)), None)
        # With no title to go by, only a firm is likely to be a party.
        likely = party.designations or party.nature in ("lender", "insurer", "firm")
        if same is not None:
            titles = sides[same].designations | party.designations
            if not any(pair <= titles for pair in _OPPOSED):
                sides[same] = replace(sides[same], designations=titles)
        elif (
            len(sides) < 2
            and likely
            and not any(party.designations & s.designations for s in sides)
        ):
            sides.append(party)
    one, other, *_ = *sides, Litigant(), Litigant()
    return one, other
