"""A case's name, from the parties in its caption."""

import re
from collections.abc import Iterable

_COLUMN = re.compile(r"(?:^|\s)[):§*|](?:\s|$)|\S\s{5,}")
_VERSUS = re.compile(
    r"(?:^|[\s,])[-–—]? ?(?:vs?\.?|versus|(?<=[-–—] )against|(?<=[-–—])against|V\.(?=$)|VS\.?|VERSUS)(?: ?[-–—]|(?=\s|$))"
)
_IN_RE = re.compile(
    r"(?i:(in re|in the matter of|matter of|ex parte|in the interest of)\b:? ?)(.*)"
)
_ROLE = re.compile(
    r"(?i)[,;]? ?\(?\b(?:(?:cross|counter|third)[- ]\w*|plaintiff|defendant|appell(?:ant|ee)|"
    r"petitioner|respondent|claimant|debtor|intervenor|et\.? (?:al|ux)\b|[adfn]/[bk]/a|"
    r"individually|on behalf of|in (?:his|her|its|their) |(?:case|civil action) (?:no|number)\b).*"
)
_NOT_A_PARTY = re.compile(
    r"(?i)\bcourts?\b|\bcircuit\b|district of (?!columbia,)|\bdivision\W*$|^\W*(?:nos?\b|case\b|docket|"
    r"filed|decided|argued|before\b|present|note:|syllabus|opinion\b|(?:on )?appeal|(?:on )?cert)|"
    r"publi(?:sh|cation)|preceden|^[^a-z]*\d{3}|\d{4}\W*$|^\W*$|term\W*$|judges?\W*$|^in the$|clerk"
)
_SUFFIX = re.compile(
    r"(?i)(?:inc|ltd|co|corp|jr|sr|l\.?l\.?[cp]|l\.?p|n\.?a|p\.?[ac]|s\.?a|pllc|plc|iii?)\b\.?"
)
_DESCRIPTION = re.compile(
    r"(?<=[A-Z.]{2}) (?:and|an?|as|by) .*| (?:Reversed|Affirmed|Vacated).*| No\. .*"
)
_SMALL = frozenset("of the and for in on ex rel. de".split())
_CAPITALS = re.compile(
    r"LL[CP]|L?P[CA]?|PLLC|USA?|II+|IV|AG|[B-DF-HJ-NP-TV-XZ&]{2,5}|(?:[A-Z]\.){2,}\w?"
)
_SHORTENED = frozenset("inc co corp ltd jr sr bros ass'n dept al".split())
_LONGEST_PARTY = 150
_PARTY_LINES = 14


def read_name(lines: list[str]) -> str | None:
    """ "First party v. First party", or "In re Someone", from the lines of a caption."""
    lines = [_left_column(line) for line in lines]
    for index, line in enumerate(lines):
        if in_re := _IN_RE.match(line):
            subject = _party(_until_role([in_re[2], *lines[index + 1 : index + 4]]))
            opening = "Ex parte" if in_re[1].lower() == "ex parte" else "In re"
            if subject:
                return f"{opening} {subject}"
        if (versus := _VERSUS.search(line)) and not re.match(r"(?i)see |\[?cite as|NOTE:", line):
            above = lines[max(index - _PARTY_LINES, 0) : index]
            first = _party(line[: versus.start()]) or _party(_party_above(above))
            second = _party(_until_role([line[versus.end() :], *lines[index + 1 : index + 8]]))
            if first and second:
                return f"{first} v. {second}"
    return None


def proper_case(name: str) -> str:
    """Undo a caption's capitals, keeping those of "LLC" and "U.S."."""
    words = [_proper_word(word) for word in name.split()]
    return " ".join(
        word.lower() if index and word.lower() in _SMALL else word
        for index, word in enumerate(words)
    )


def _proper_word(word: str) -> str:
    bare = word.strip(",()")
    if _CAPITALS.fullmatch(bare) or not re.sub(r"^(?:Mc|Mac|De|Di|La|Le)", "", bare).isupper():
        return word
    titled = re.sub(r"(?<=\w\w['’])\w", lambda match: match[0].lower(), word.title())
    return re.sub(r"^Mc(\w)", lambda match: f"Mc{match[1].upper()}", titled)


def _left_column(line: str) -> str:
    """Many captions set the docket number beside the parties, behind a rule of brackets."""
    column = _COLUMN.search(line)
    return " ".join((line[: column.start() + 1] if column else line).split()).strip(" ):§*|_") + (
        ")" if not column and line.endswith(")") and "(" in line else ""
    )


def _party_above(lines: list[str]) -> str:
    block: list[str] = []
    for line in reversed(lines):
        if _NOT_A_PARTY.search(line) and line:
            if any(_ROLE.sub("", kept).strip(" ,") for kept in block):
                break
        elif line:
            block.insert(0, line)
    return _until_role(block)


def _until_role(lines: Iterable[str]) -> str:
    """The lines that name one side, joined."""
    block: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if not block and (
            not _ROLE.sub("", line) or re.match(r"(?i)nos?\. |civil |\W*\d+[:-]", line)
        ):
            continue
        if block and (
            _NOT_A_PARTY.search(line)
            or block[-1].endswith((".", ")"))
            or not (line.isupper() or block[-1].endswith(","))
        ):
            break
        block.append(line)
    return " ".join(block)


def _party(words: str) -> str | None:
    """The first party named, without its role or description."""
    names = _DESCRIPTION.sub("", _ROLE.sub("", words[:400])).partition(";")[0]
    name, *rest = (piece.strip() for piece in re.sub(r"\[\W?\d*\]|[*†]", "", names).split(","))
    if rest and (suffix := _SUFFIX.match(rest[0])):
        name += f", {suffix[0]}"
        if rest[0].endswith(")"):
            name += rest[0][suffix.end() :]
    last = name.rpartition(" ")[2]
    if last.count(".") == 1 and len(last) > 2 and last[:-1].lower() not in _SHORTENED:
        name = name.rstrip(".")
    if not re.search(r"[A-Z]", name) or len(name) > _LONGEST_PARTY:
        return None
    return proper_case(name)
