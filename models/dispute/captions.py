"""The two sides as a caption gives them, on one line or laid out in columns."""

import re
from dataclasses import replace
from itertools import takewhile

from dispositive.models.dispute.names import DESIGNATION, Litigant, designations, first_party

Sides = tuple[Litigant, Litigant]

_VERSUS = re.compile(
    r"(?<![\w.])(?:- ?[vV][sS]?\.? ?-|vs?\b\.?|V[Ssv]\b\.?|(?<=  )V\.(?=\s\s|\s*[)\n])"
    r"|(?m:^ *V\.?(?= *$|  ))"
    r"|versus\b|VERSUS\b|- ?against ?-|(?m:^ *against *$))"
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|June?|July?|Aug|Sept?|Oct|Nov|Dec)[a-z]*\.? \d"
_NOT_A_NAME = re.compile(
    r"\b(?:(?:supreme|district|superior|circuit|bankruptcy|tax|appellate|commonwealth) court"
    r"|courts? of\b|in the court|for the .{0,20}circuit|district of (?!columbia)"
    r"|(?:ern|middle|central|appellate|judicial|for the) district\b|(?:ern|appellate) division"
    r"|^division \w+$|^\d{4}-[a-z]+-\d+$|division\W*$|nos?\. ?:? ?[a-z]{0,4}[- ]?\d+[-–:.]"
    r"|\d-?c[vr]-?\d|\d civ\. \d|appeals? from"
    r"|(?:case|civil|action|docket|criminal) (?:no|action|number)|certiorari|on (?:appeal|petition)"
    rf"|{_MONTH}|(?:un)?published|publication|precedential|cite as|term,? \d|honorable|presiding)"
    r"|\b(?:motion|granting|denying|per curiam|section [“\"]|\d{4} term"
    r"|(?:amended|substitute) opinion|^(?:affirmed|reversed|vacated)|crim\. no)"
    r"|^\W*(?:nos?\b|\d+\W*\d*\W*$|\d+ [a-z.]+ ?[a-z.]* ?\d|opinion|order|memorandum|syllabus"
    r"|before\b|filed|argued|submitted|decided|hon\b|judge\b|present\b|\w+ county\.?$(?<=\.))",
    re.I,
)
_RULE = re.compile(r"[-_=*—─]{4,}(?: ?[xX]\b|oo0oo)?")
_COLUMN = re.compile(r"\s{2,}|[)§|│]+|\s[:*]+(?:\s|$)|^\s*:")
_DOCKET_FIRST = re.compile(r"^(?i:case no)\W{1,3}\d\S+ (?=[A-Z]+ [A-Z.]+)")
_CONTINUES = re.compile(r"(?i)(?:\band|\bof|&)\s*$")
_TITLE_GLUE = re.compile(r"(?i)\b(?:and|below|counterclaim\w*|in error|pro se)\b")
_BRACKETED = re.compile(r"\([^()\n]{0,120}\)")
_PROSE = re.compile(r"\b(?:was|were|is|that|[Ww]e|[Tt]his|has|had|which|[Ss]ee)\b")
_REPORTED = re.compile(r", \d+ [A-Z][\w. ]{1,16} \d")
_IN_RE = re.compile(
    r"^\W*(?:in re|(?:in the )?matter of|in the interest of|interest of|ex parte"
    r"|(?:guardianship|adoption|estate) of(?= .*\w\.?$))\b:?\s*"
    r"(?:(?:the |a )?(?:matter|petition|application|appeal|complaint|claim|marriage"
    r"|extradition) of\b:?\s*)?",
    re.I | re.M,
)
_SUBJECT = re.compile(r"(?i:debtors?(?:\(s\))?|deceased|litigation|bankrupts?|minor)\. (?=\w)")
_TITLE_STOP = re.compile(r"(?i:(?<=ant|lee|iff|ner|ent)|(?<=ants|lees|iffs|ners|ents))\. ")
_AFTER_CAPTION = re.compile(
    rf"\b(?:for|FOR(?! THE))\b|(?i:before|argued|opinion|counsel|attorney)\b|{_PROSE.pattern}"
)
_BETWEEN_SPOUSES = re.compile(r"(?i)(?<=ant|lee|ner|ent), and ")
# A loose-leaf citation before the names, or a summary after them.
_NOT_PART_OF_NAME = re.compile(
    r"^.{0,40}\b(?:Rep|Cas|Serv)\.(?: P|2d)? [\d,]+ | (?:Affirmed|Reversed|Vacated)\b.*"
)
_APPEAL_OF = re.compile(
    r"(?<!Court of )(?<!COURT OF )\b(?:Appeal of|APPEAL OF):? +([A-Z][^\n]{1,150})"
)


def read_caption_sides(text: str) -> Sides | None:
    """The first-named side and the second-named, which is nameless in a matter "In re"."""
    sides = _around_versus(text) or _by_titles(text) or _in_re(text)
    return _with_appellant(sides, text) if sides else None


def _cell(line: str) -> str:
    """A caption's line without the docket number or title that is printed beside it."""
    cells = [cell.strip() for cell in _COLUMN.split(_BRACKETED.sub("", _RULE.sub("    ", line)))]
    cells = [_DOCKET_FIRST.sub("", cell) for cell in cells if re.search(r"\w\w|\w\.", cell)]
    titled = [
        DESIGNATION.search(cell) and not re.search(r"(?i)motion|['’]s? ", cell + " ")
        for cell in cells
    ]
    return " ".join(
        c for c, kept in zip(cells, titled, strict=True) if kept or not _NOT_A_NAME.search(c)
    )


def _around_versus(text: str) -> Sides | None:
    found = None
    for match in list(_VERSUS.finditer(text))[:4]:
        before, after = text[: match.start()].split("\n"), text[match.end() :].split("\n")
        cited = _REPORTED.search(" ".join(text[match.end() :][:90].split("\n\n")[0].split()))
        in_prose = _PROSE.search(before[-1][-200:]) or _PROSE.search(after[0][:150])
        if in_prose or (cited and not DESIGNATION.search(after[0][:90])):
            continue
        ends_line = DESIGNATION.search(after[0]) or len(after) < 2 or not after[1].strip()
        above = next((line for line in reversed(before[:-1]) if line.strip()), "")
        whole = not _CONTINUES.search(above) and not _CONTINUES.search(after[0])
        if ends_line and whole and _has_name(before[-1]) and _has_name(after[0]):
            left, right = before[-1], after[0]
        else:
            left = " ".join(reversed(_block(before[::-1], backwards=True)))
            right = " ".join(_block(after, backwards=False))
        # "In re Lee, Debtor." comes before an adversary proceeding's own parties.
        first, second = _litigant(_SUBJECT.split(left)[-1]), _litigant(right)
        if first.name and second.name:
            # A caption with titles is better than a running head before it.
            if (first.designations or second.designations) and (not found or match.start() < 1200):
                return first, second
            found = found or (first, second)
    return found


def _has_name(line: str) -> bool:
    words = _TITLE_GLUE.sub("", DESIGNATION.sub("", _COLUMN.split(line.strip())[0]))
    return bool(re.search(r"[A-Za-z][A-Za-z.]", words))


def _block(lines: list[str], *, backwards: bool) -> list[str]:
    """The lines of one side, walking away from the "v."."""
    block: list[str] = []
    named = False
    ruled = False
    for line in [line for line in lines if line.strip()][:25]:
        cell = _cell(line)
        # The column of brackets beside a caption begins where the caption does.
        if backwards and named and ruled and not re.search("[)§:]", line):
            break
        ruled = ruled or line.strip() in (")", "§", ":")
        if _PROSE.search(cell) or (block and _VERSUS.search(cell)):
            break
        if not cell:
            beside = re.search(r"[)§:]", line) and (not backwards or line.lstrip()[0] in ")§:")
            if named and (re.search(r"\w\w", line) or _RULE.search(line)) and not beside:
                break
            continue
        if backwards and named and re.search(r"(?i:debtors?|deceased)\W*$", cell):
            break
        block.append(cell)
        named = named or _has_name(cell)
        if not backwards and named and DESIGNATION.search(cell) and not cell.endswith(("-", "/")):
            break
    return block


def _litigant(side: str) -> Litigant:
    # What follows a full stop after a title is a cross-appeal or a second case.
    side = _TITLE_STOP.split(" ".join(_BRACKETED.sub("", side).split()))[0]
    side = _NOT_PART_OF_NAME.sub("", _APPEAL_OF.split(side)[0] or side)
    pieces = (piece for piece in DESIGNATION.split(side)[::4] if _has_name(piece))
    names = _IN_RE.sub("", next(pieces, "")).strip(" ,;:-/[]")
    return Litigant(first_party(names), names[:300], designations(side))


def _by_titles(text: str) -> Sides | None:
    """For a caption whose "v." was lost or misread by a scanner."""
    lines = text[:1500].split("\n")
    for i, line in enumerate(lines):
        if re.fullmatch(r"\W*plaintiffs?\W*", _cell(line), re.I):
            first = _litigant(" ".join(reversed(_block(lines[i::-1], backwards=True))))
            rest = [line for line in lines[i + 1 :] if len(_cell(line)) > 3]
            second = _litigant(" ".join(_block(rest, backwards=False)))
            return (first, second) if first.name and "defendant" in second.designations else None
    return None


def _in_re(text: str) -> Sides | None:
    match = _IN_RE.search(text[:1500])
    if not match:
        return None
    block = _block(text[match.end() :].split("\n")[:6], backwards=False)
    # "In re Marriage of Ann Lee, Respondent, and Bob Lee, Appellant."
    both = [_litigant(side) for side in _BETWEEN_SPOUSES.split(" ".join(block[:1]))]
    if len(both) == 2 and all(side.name and side.designations for side in both):
        return both[0], both[1]
    whole = 0 < len(block) < 4 and DESIGNATION.search(block[-1]) and " for " not in block[-1]
    subject = _litigant(_SUBJECT.split(" ".join(block if whole else block[:1]))[0])
    titles = {"in re"} | (designations(" ".join(block[:1])) & {"debtor"})
    return replace(subject, designations=subject.designations | titles), Litigant()


def _later_appellant(text: str) -> Litigant | None:
    if match := _APPEAL_OF.search(text):
        return _litigant(match[1])
    if not re.search(r"Appellant|APPELLANT", text[:2000]):
        return None
    lines = takewhile(lambda line: not _AFTER_CAPTION.search(line), text[:2000].split("\n"))
    caption = " ".join(filter(None, map(_cell, lines)))
    match = re.search(
        r"(?:\w+[-, ]+)?(?<!Cross-)(?<!for )(?:Appellant|APPELLANT)[sS]?[.,;]", caption
    )
    if not match:
        return None
    before = re.split(rf"(?i:{DESIGNATION.pattern}|\bv\.|deceased\.)", caption[: match.start()])
    whole = f"{before[-1]}{match[0]}".lstrip(" .,;")
    return None if len(before) < 2 or re.search(r"\d{4}", whole) else _litigant(whole)


def _with_appellant(sides: Sides, text: str) -> Sides:
    """Put in an appellant that is named after the two sides: "Appeal of Ann Lee"."""
    if any(side.designations & {"appellant"} for side in sides):
        return sides
    appellant = _later_appellant(text)
    if not appellant or not appellant.name:
        return sides
    titles = appellant.designations & {"plaintiff", "defendant"}
    fit = [
        (
            side.shares(appellant.name),
            bool(titles & side.designations),
            "appellee" not in side.designations,
        )
        for side in sides
    ]
    at = 0 if fit[0] > fit[1] else 1
    kept = sides[at].designations - {"appellee"} if any(fit[at][:2]) else frozenset()
    appellant = replace(appellant, designations=appellant.designations | kept | {"appellant"})
    return (sides[0], appellant) if at else (appellant, sides[1])
