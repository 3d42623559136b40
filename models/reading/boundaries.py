"""Where the sentences of a paragraph end."""

import re
from collections.abc import Iterator
from functools import cache

from dispositive.models.reading.lines import BLANK, Span

LONGEST_SENTENCE = 2000
_LONGEST_ASIDE = 600

_STOP = re.compile(
    r"[.?!](?:[\"'”’)\]]| [”’](?!\w)|(?<=['’]) \"(?= )){0,6}\0*"
    r"(?:(?P<space>\s[\s\0]*)"
    r"(?=(?:\* ?\* ?\* )?(?P<opening>[\"'`“‘(\[ ]{0,4})(?P<next>[\w§¶][\w’'\]]{0,30}\.?))"
    r"|(?<![A-Z]\.)(?=[A-Z]{3}|[A-Z]\. ?[A-Z][a-z]{2})|(?<=[A-Z]{3}ED\.)(?=[A-Z]{2})"
    r"|(?<=”)(?=[A-Z][a-z])|(?=(?:See|Cf\.|The|This|In|We) ))"
)
# A byline or a title that shares its line with the first sentence.
_RUN_IN_HEADING = re.compile(
    r"(?:[A-Z][^:]{0,60}?(?:, (?:[A-Z][a-z]+ ){0,2}(?:Judge|Justice|J\.)|Curiam|CURIAM):\0*|"
    r"[A-Z]{3,20}, (?:[CP]\. ?)?J\.) (?=\s*[A-Z][a-z]* [a-zA-Z])"
    r"|[^a-z]{0,150}\b(?:ORDER|OPINION|JUDGMENT|INTRODUCTION|BACKGROUND|DISCUSSION|CONCLUSION) "
    r"(?=(?:The|This|On|In|We|For|Before|Plaintiffs?|Defendants?) )"
)
_BRACKET = re.compile(r"[()]")
_ENUMERATOR = re.compile(
    r"\W?(?:[IVXivx]{1,5}|[A-Za-z]|\d{1,3}|First|Second|Third|Fourth|Fifth|Sixth)"
)
_VOLUME = re.compile(r"\d+,? [A-Z][\w.]*[.A-Z] ?[\d§A-Z]")

_PAGE_AND_YEAR = re.compile(r"\d+(?:, [\d–-]+)? \(\d{4}\)")  # after a journal's short title
# Lower-case abbreviations are few. Capitalised ones are legion, and come from nupunkt.
_LOWER_CASE = {
    "&c", "al", "amend", "ann", "app", "approx", "art", "arts", "cc", "cert", "cf", "ch", "chs",
    "cl", "cls", "cmt", "col", "cols", "con", "decl", "den", "dep", "doc", "ed", "eds", "eff",
    "esp", "et", "etc", "ex", "exh", "fig", "fn", "ft", "ibid", "id", "illus", "lbs", "ll", "mem",
    "mot", "nn", "nom", "nos", "op", "oz", "par", "para", "paras", "pars", "pet", "pg", "pgs", "pp",
    "pt", "pts", "pub", "reh", "rel", "rev", "sec", "secs", "seq", "ser", "sess", "stat", "sub",
    "subch", "subd", "subdiv", "subds", "subpar", "subsec", "supp", "tit", "viz", "vol", "vols",
    "vs",
}  # fmt: skip
# These lead into what follows, whatever it is.
_NEVER_LAST = {
    "v", "vs", "mr", "mrs", "ms", "messrs", "dr", "hon", "cf", "e.g", "i.e", "viz", "rel", "nom",
    "prof", "sgt",
}  # fmt: skip
_LETTERED = {"app", "art", "ch", "ex", "exh", "fig", "pt", "tit", "vol"}
_NOT_ABBREVIATIONS = {
    "act", "add", "all", "bank", "black", "board", "bond", "book", "case", "chase", "city", "code",
    "cold", "court", "day", "fair", "free", "hall", "hill", "house", "idaho", "iowa", "john", "law",
    "life", "may", "more", "now", "ohio", "order", "park", "plan", "poland", "reporter", "rule",
    "smith", "state", "stock", "story", "tax", "test", "trust", "union", "utah", "west", "will",
    "wood", "works", "york",
}  # fmt: skip
_OPENERS = {
    "A", "About", "Absent", "Accord", "According", "Accordingly", "Additionally", "After", "Again",
    "Against", "All", "Also", "Although", "Among", "An", "And", "Another", "Any", "Appellant",
    "Appellants", "Appellee", "Appellees", "Applying", "As", "At", "Based", "Because", "Before",
    "Both", "But", "By", "Cf.", "Compare", "Consequently", "Defendant", "Defendants", "Despite",
    "During", "Each", "Even", "Finally", "For", "From", "Further", "Furthermore", "Given", "Having",
    "He", "Hence", "Her", "Here", "His", "How", "However", "I", "Ibid.", "Id.", "If", "In",
    "Indeed", "Instead", "It", "Its", "Later", "Likewise", "Many", "Moreover", "Most", "Much", "My",
    "Neither", "Nevertheless", "Nonetheless", "Nor", "Not", "Nothing", "On", "Once", "One", "Only",
    "Our", "Petitioner", "Petitioners", "Plaintiff", "Plaintiffs", "Pursuant", "Rather",
    "Respondent", "Respondents", "See", "She", "Similarly", "Since", "So", "Some", "Specifically",
    "Such", "That", "The", "Their", "Then", "There", "Thereafter", "Therefore", "These", "They",
    "This", "Those", "Though", "Thus", "To", "Under", "Unless", "Unlike", "Upon", "We", "What",
    "When", "Where", "Whether", "Which", "While", "Why", "With", "Without", "Yet", "You",
}  # fmt: skip


def split_sentences(paragraph: str) -> Iterator[Span]:
    """The spans of a paragraph's sentences. None is longer than `LONGEST_SENTENCE`."""
    start = 0
    if run_in := _RUN_IN_HEADING.match(paragraph):
        start = run_in.end()
        yield 0, start - 1
    for stop in _STOP.finditer(paragraph, start):
        if _is_boundary(paragraph, start, stop):
            end = stop.start("space") if stop["space"] else stop.end()
            yield from _within_limit(paragraph, start, end)
            start = stop.end()
    yield from _within_limit(paragraph, start, len(paragraph))


def is_abbreviation(word: str) -> bool:
    """Whether a full stop after this word may be the word's own."""
    if "." in word:
        return (
            word[-1].isalpha()
            and len(word.rpartition(".")[2]) < 6
            and not word.endswith((".com", ".org", ".gov", ".pdf", ".html"))
        )
    if len(word) == 1:
        return word.isalpha()
    if word.islower():
        return word in _LOWER_CASE
    if "'" in word or "’" in word:
        return not word.endswith(("'s", "’s")) and word[-1].isalpha()
    return word.lower() in _capitalised_abbreviations()


def ends_in_abbreviation(text: str) -> bool:
    if not text.endswith("."):
        return False
    word = _word_before(text, len(text) - 1)
    return is_abbreviation(word) and word.lower() not in ("id", "ibid")


@cache
def _capitalised_abbreviations() -> frozenset[str]:
    import nupunkt

    learned = frozenset(nupunkt.load("default").abbreviations)
    return (learned | _LOWER_CASE | _NEVER_LAST) - _NOT_ABBREVIATIONS


def _word_before(text: str, stop: int) -> str:
    word = text[max(stop - 30, 0) : stop].rpartition(" ")[2]
    return (
        word
        if word.isalpha()
        else re.split(r"[(\[“\"—–/§,\0-]|(?<=\d)(?=[A-Z][a-z])", word)[-1].lstrip("'‘")
    )


def _is_boundary(text: str, start: int, stop: re.Match[str]) -> bool:
    at = stop.start()
    word = _word_before(text, at)
    following = stop["next"]
    if following is None:  # the source lost the space or line break after the stop
        return (len(word) > 3 and not is_abbreviation(word)) or word.endswith(")")
    opening = stop["opening"]
    if following[0].islower() and not opening.endswith("["):
        return False
    if at - start < 8 and _ENUMERATOR.fullmatch(text, start, at):
        return False
    if _in_brackets(text, start, stop.end()):
        return False
    closed = text[at + 1] not in " " + BLANK
    if "(" in opening and following[0].islower():
        return False
    if text[at] != ".":
        return following[0].isupper() or closed
    if not word or word.endswith("."):  # an ellipsis ends a sentence only with a fourth stop
        dots = text[max(at - 7, 0) : at + 1].replace(" ", "")
        return (closed or dots.endswith("....") or not dots.endswith("..")) and (
            closed or following[0].isupper() or bool(opening)
        )
    if not is_abbreviation(word):
        return closed or not (
            _in_citation(text[start:at], word, following) or _PAGE_AND_YEAR.match(text, stop.end())
        )
    if word.lower() in _NEVER_LAST and not closed:
        return False
    if following in _OPENERS:
        if len(following) == 1:  # "Art. I, § 4", "Ex. A)"
            after = text[stop.end("next") : stop.end("next") + 2]
            return after.lstrip(" ").islower() and word.lower() not in _LETTERED
        return "(" not in opening
    if closed and text[at + 1] != ")" and text[at - 1 : at + 3] not in ("s.' ", "s.’ "):
        return following[0].isupper() or bool(_VOLUME.match(text, stop.end()))
    if word.lower() in ("id", "ibid"):
        return following[0].isupper() and "(" not in opening and not following.endswith(".")
    return text[at + 1] == BLANK or (closed and text[start] == "(")


def _in_citation(sentence: str, word: str, following: str) -> bool:
    """Whether an unfamiliar word is an abbreviation after all: "Food & Agr. Code", "Okl. 1970"."""
    if not word.istitle() or len(word) > 6 or len(sentence) > 40 or following in _OPENERS:
        return False
    cites = following[0].isdigit() or following[0] in "§¶" or following.endswith(".")
    return (cites or sentence[0] == "(") and not any(map(str.islower, sentence.split()))


def _in_brackets(text: str, start: int, position: int) -> bool:
    """Whether a parenthesis opened in the course of this sentence is about to be closed."""
    lower = max(start + 1, position - _LONGEST_ASIDE)
    if text.count("(", lower, position) <= text.count(")", lower, position):
        return False
    ahead = text[position : position + _LONGEST_ASIDE]
    depth = 1
    for bracket in _BRACKET.findall(ahead):
        depth += 1 if bracket == "(" else -1
        if depth == 0:
            return True
    return False


def _within_limit(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST_SENTENCE:
        limit = start + LONGEST_SENTENCE
        places = (text.rfind(mark, start + LONGEST_SENTENCE // 4, limit) for mark in ("; ", " "))
        cut = next((place + 1 for place in places if place > 0), limit)
        yield start, cut
        start = cut
    yield start, end
