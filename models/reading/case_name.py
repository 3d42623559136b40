"""A case's name, from the parties in its caption."""

import re
from collections.abc import Iterable

from dispositive.models.reading.dates import MONTH
from dispositive.models.reading.states import STATES

# Between the sides of a name on one line. A capital "V." may be an initial.
CAPTION_VERSUS = re.compile(r"\s(?:vs?\.?|versus|VS\.?|V\.?(?!.*\sv\.?\s))\s")
_LONGEST_PARTY = 150
_PARTY_LINES = 14

# Many captions set the docket number beside the parties, behind a column of brackets or colons.
_COLUMN = re.compile(r"(?:^|\s)[):§*|}\]](?:\s|$)|(?<=\S)\s{5}")
_VERSUS = re.compile(
    r"(?:^|(?<=[\s,]))(?:[-–—]? ?(?:vs?\.?|versus|VS\.?|VERSUS)(?: ?[-–—]|(?=\s|$))"
    r"|[-–—] ?against ?[-–—])|^(?:against|V\.)$"
)
_IN_RE = re.compile(r"(?i)(in re|(?:in the )?matter of|ex parte|in the interest of)\b:? ?(.*)")
_ROLE = re.compile(
    r"(?i)[,;]? ?\(?\b(?:(?:cross|counter|third)[- ](?:app|claim|def|pl|party|pet|res)|plaintiff|"
    r"defendant|appell(?:ant|ee)|petitioner|respondent|claimant|debtor|intervenor|et\.? (?:al|"
    r"ux)\b|"
    r"[adfn]/[bk]/a|dba\b|individually|on behalf of|in (?:his|her|its|their) |"
    r"(?:case|civil action) (?:no|number)\b).*"
)
_BESIDE_THE_PARTIES = re.compile(
    r"(?i)nos?\. |civil |\W*\d+[:-]\w+\W*$|(?:opinion )?(?:filed|decided)\b|.* \d{4} term$"
)
_ENDS_IN_ROLE = re.compile(r"(?i), (?:plaintiff|defendant|appell(?:ant|ee)|petitioner|respondent)")
_NOT_A_PARTY = re.compile(
    r"(?i)\bcourts?\b|\bcircuit\b|district of (?!columbia,)|\b(?:division|term|judges?)\W*$|"
    r"^\W*(?:nos?\b|case\b|docket|filed|decided|argued|before\b|present|note:|syllabus|opinion\b|"
    r"(?:on )?(?:appeal|cert)|on (?:writ|pet|exc|bill|appl)|\d{4}-\w|non-argument|"
    r"division \w+$|in the$|for the\b|at \w+$|$|\d+ \w+\.|[a-z]\d*-\w+\d)|"
    rf"publi(?:sh|cation)|preceden|clerk|board$|\d{{4}}\W*$|{MONTH} \d|\w+ (?:appellate )?district$"
)
# What stands before the first party where a caption's lines were run together.
_LEAD_IN = re.compile(
    rf"(?i)^.*\b(?:(?:court|district) of (?:the state of )?(?:{'|'.join(STATES)})|division|"
    r"(?<=[thd] )circuit|"
    rf"appeals board|{MONTH} (?:\d\d?, )?\d{{4}}) (?!(?:[a-z]+ )?(?:division|district)\b|\w+$)"
    r"(?=[a-z])"
)
_PROSE = re.compile(r"\b[a-z]{3,} (?:[a-z]+ ){2}[a-z]|^(?:See|Cf\.|NOTE|\[?Cite as)")
_SUFFIX = re.compile(
    r"(?i)(?:inc|ltd|co|corp|jr|sr|l\.?l\.?[cp]|l\.?p|n\.?a|p\.?[ac]|s\.?a|pllc|plc|iii?)\b\.?"
)
_DESCRIPTION = re.compile(
    r"(?<=[A-Z.]{2}) (?:and|an?|as|by) .*| (?:Reversed|Affirmed|Vacated|No\.) ?.*|\[\W?\d*\]|[*†]"
)
_LABEL = re.compile(r" ?\([A-Z][a-z]+\)")  # "(Fictional)", "(Delaware)"
_SMALL = re.compile(r"of|the|and|for|in|on|at|ex|rel\.|de")
_CAPITALS = re.compile(
    r"L?PA|USA?|II+|IV|AG|[B-DF-HJ-NP-TV-XZ&]{2,5}|(?:[A-Z]\.){2,}\w?"
    r"|ACLU|AT&T|EEOC|EPA|FBI|FDA|FDIC|FERC|IBM|INS|IRS|NAACP|SEC"
)
_SHORTENED = re.compile(r"(?i)\b(?:inc|co|corp|ltd|jr|sr|bros|dept|[a-z]|\w+\.\w+)\.$")


def read_name(lines: list[str]) -> str | None:
    """The first party on each side with "v." between them, or "In re" and the subject."""
    lines = [piece for line in lines for piece in _parted(_left_column(line))]
    for index, line in enumerate(lines):
        below = lines[index + 1 : index + _PARTY_LINES]
        if in_re := _IN_RE.match(line):
            opening = "Ex parte" if in_re[1].lower() == "ex parte" else "In re"
            if subject := _party(_one_side([in_re[2], *below])):
                return f"{opening} {subject}"
        versus = _VERSUS.search(line)
        if versus and not _PROSE.search(line[: versus.start()].partition(",")[0]):
            above = lines[max(index - _PARTY_LINES, 0) : index]
            first = _party(line[: versus.start()]) or _party(_side_above(above))
            second = _party(_one_side([line[versus.end() :], *below]))
            if first and second:
                return f"{first} v. {second}"
    return None


def proper_case(name: str) -> str:
    """Undo a caption's capitals, keeping those of "LLC" and "U.S."."""
    words = [_proper_word(word) for word in name.split()]
    return " ".join(
        word.lower() if index and _SMALL.fullmatch(word.lower()) else word
        for index, word in enumerate(words)
    )


def _proper_word(word: str) -> str:
    bare = word.strip(",()")
    rest = re.sub(r"^(?:M[cC]|Mac|De|Di|La|Le)", "", word)
    if _CAPITALS.fullmatch(bare) or not rest.isupper():
        return word
    titled = re.sub(r"(?<=\w\w['’])\w", lambda match: match[0].lower(), rest.title())
    return word.removesuffix(rest).title() + titled


def _left_column(line: str) -> str:
    words = " ".join(_COLUMN.split(line, maxsplit=1)[0].split()).strip(" :§*|_")
    return words if "(" in words else words.rstrip(")")


def _parted(line: str) -> list[str]:
    lead_in = _LEAD_IN.match(line)
    return [lead_in[0].strip(), line[lead_in.end() :]] if lead_in else [line]


def _side_above(lines: list[str]) -> str:
    side: list[str] = []
    for line in filter(None, reversed(lines)):
        if not _NOT_A_PARTY.search(line) or _ENDS_IN_ROLE.search(line):
            side.insert(0, line)
        elif any(_ROLE.sub("", kept).strip(" ,") for kept in side):
            break
    return _one_side(side)


def _one_side(lines: Iterable[str]) -> str:
    """The lines that name one side, joined."""
    side: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if not side:
            if _ROLE.sub("", line) and not _BESIDE_THE_PARTIES.match(line):
                side.append(line)
        elif _NOT_A_PARTY.search(line) or side[-1].endswith((".", ")")):
            break
        elif line.isupper() or line.endswith(",") or side[-1].endswith(","):
            side.append(line)
        else:
            break
    return " ".join(side)


def _party(words: str) -> str | None:
    """The first party named, without its role or description."""
    names = _DESCRIPTION.sub("", _ROLE.sub("", words[: 3 * _LONGEST_PARTY])).partition(";")[0]
    name, *rest = (piece.strip() for piece in names.split(","))
    if rest and (suffix := _SUFFIX.match(rest[0])):
        name += f", {suffix[0]}"
    if not _SHORTENED.search(name):
        name = name.rstrip(".")
    if (label := _LABEL.search(names.title())) and label[0].lower() not in name.lower():
        name += label[0]
    if not re.search(r"[A-Z]", name) or len(name) > _LONGEST_PARTY:
        return None
    return proper_case(name)
