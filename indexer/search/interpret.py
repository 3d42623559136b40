"""Decide what was typed into the one search box."""

import re
from dataclasses import dataclass

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.search.connectors.lexer import PROXIMITY, QUOTES
from dispositive.indexer.search.connectors.parser import MOST_WORDS, parse
from dispositive.indexer.search.connectors.tree import And, Node, literal, phrases
from dispositive.indexer.search.request import Mode
from dispositive.indexer.search.results import QueryKind, Reading
from dispositive.indexer.store import terms
from dispositive.models.citations.reporters import Citation, read_citation
from dispositive.models.reading.case_name import CAPTION_VERSUS

_ADVANCED = re.compile(r"\s*adv(?:anced)?:", re.IGNORECASE)
_QUOTED = re.compile(rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]")
_INCHES = re.compile(r'(?<=\d)"(?=\s)')
_ALONE = r"(?<![^\s()])(?:{})(?![^\s()])".format
_NEAR = re.compile(_ALONE(PROXIMITY), re.IGNORECASE)
_LOGIC = re.compile(_ALONE("&|%|AND|OR|NOT"))
_WILD = re.compile(r"[^\W\d]!|[^\W\d]\*|(?<!\w)[*!#][^\W\d]")
_TERM = r"[(\s]*+[^\s()]++[)\s]*+"
_SPELT_OUT = re.compile(rf"{_TERM}(?:(?:or|and not|but not|and)(?=[\s(]){_TERM})+", re.IGNORECASE)
_IN_RE = re.compile(r"(?:in re|ex parte|(?:in the )?matter of|estate of):?\s", re.IGNORECASE)
_DOCKET = re.compile(
    r"(?:(?:(?:civil|criminal) action|case|docket|appeal)\s*)?(?:nos?\b\.?|number|#)"
    r"[\s:]*(?:[a-z.]{1,5}[-\s]?){0,2}\d[\w\s:.,()/–-]{0,24}"
    r"|(?=.*\d{2})(?=.*[-–:])[a-z]{0,4}[-–\s]?\d[\w:–-]{3,30}|[a-z]{0,2}\d{2,}[a-z]{1,3}\d{2,}"
    r"|[a-z]\d{6}",
    re.IGNORECASE,
)
_CODE = re.compile(r"\d+ (?:usc[as]?|cfr) \d\w*(?: \w{1,4}){0,4}")
_ASKING = frozenset(
    """are can could did do does how is may must should was what when where whether which who why
    will would""".split()  # noqa: SIM905
)
_LONGEST_NAME = 24  # words
_SHORTEST_SENTENCE = 8
_LONG_SENTENCE = 16  # in which quotation marks are the writer's own, and ask for nothing

_EXPLANATIONS: dict[QueryKind, str] = {
    "question": "Read as a question, and searched by its words and its meaning.",
    "keywords": "Read as keywords, and searched by the words and their meaning.",
    "sentence": "Read as a sentence, and searched for its words and for sentences like it.",
    "name": "Read as a case's name. Cases of that name come first, then those that mention it.",
    "citation": "Read as a citation. The case comes first, then those that cite it.",
    "docket": "Read as a docket number.",
    "connectors": "Read as terms and connectors. Every result matches exactly.",
}


@dataclass(frozen=True, slots=True)
class Interpretation:
    reading: Reading
    text: str  # the words by which sentences are ranked
    tree: Node | None = None  # what every result must match
    by_meaning: bool = False  # a case may answer without having every word
    citation: Citation | None = None
    parties: tuple[str, ...] = ()  # of a case's name


def interpret(query: str, mode: Mode = "auto") -> Interpretation:
    """Reads the query alone. Whether a name or a docket is one that is loaded is seen later."""
    text = " ".join(query.split())
    if advanced := _ADVANCED.match(query):
        return exactly(parse(query, advanced.end()))
    if mode == "connectors":
        return exactly(parse(query))
    if not terms.words(text):
        raise DispositiveError(
            Problem.invalid_query, "The query has no words. Type some to search for.", position=0
        )
    if mode != "auto":
        return in_plain_words(text, by_meaning=mode == "meaning")
    unquoted = _QUOTED.sub(" _ ", text)
    if not (_NEAR.search(unquoted) or _WILD.search(unquoted)) and (found := _reference(text)):
        return found
    if _has_connectors(unquoted):
        return exactly(parse(query))
    if _CODE.fullmatch(" ".join(terms.words(text))) and unquoted == text:
        return exactly(literal(terms.words(text)))
    return in_plain_words(text, _required_phrases(query))


def exactly(tree: Node) -> Interpretation:
    text = " ".join(
        word.root if word.is_wild else word.text for p in phrases(tree) for word in p.words
    )
    return Interpretation(_reading("connectors", str(tree)), text, tree)


def in_plain_words(text: str, tree: Node | None = None, by_meaning: bool = True) -> Interpretation:
    words, stems = terms.words(text), terms.stems(text)
    if not stems:  # "to be or not to be"
        return exactly(literal(words[:MOST_WORDS]))
    if not by_meaning or len(set(stems)) == 1:
        explanation = "Read as keywords. Every result has some form of each word."
        return Interpretation(Reading("keywords", text, explanation), text, tree)
    kind: QueryKind = "keywords"
    if text.endswith("?") or (words[0] in _ASKING and len(words) > 3):
        kind = "question"
    elif len(words) >= _SHORTEST_SENTENCE and _is_prose(words):
        kind = "sentence"
    required = f" Every result has {tree}." if tree else ""
    return Interpretation(Reading(kind, text, _EXPLANATIONS[kind] + required), text, tree, True)


def _reading(kind: QueryKind, normalized: str) -> Reading:
    return Reading(kind, normalized, _EXPLANATIONS[kind])


def _reference(text: str) -> Interpretation | None:
    """The query as a citation, a docket number or a case's name."""
    bare = text.strip(QUOTES) if _QUOTED.fullmatch(text) else text
    is_application = re.fullmatch(r"\d\dA\d+", bare)  # to the Supreme Court; not 22 A. 310
    if not is_application and (citation := read_citation(bare)):
        return Interpretation(_reading("citation", str(citation)), bare, citation=citation)
    if _DOCKET.fullmatch(bare):
        return Interpretation(_reading("docket", bare), bare)
    words = terms.words(bare)
    if len(words) > _LONGEST_NAME or words[0] in _ASKING - {"may", "will", "do"}:
        return None
    if any(mark in bare for mark in QUOTES):
        return None
    bare = re.sub(r"[,\s]*\([^()]*\d{4}\)\.?$", "", bare)  # the court and year
    parties = CAPTION_VERSUS.split(bare, maxsplit=1)
    if opening := _IN_RE.match(bare):
        parties = [bare[opening.end() :]]
    if (opening or len(parties) == 2) and all(map(terms.words, parties)):
        return Interpretation(_reading("name", bare), bare, parties=tuple(parties))
    return None


def _is_prose(words: list[str]) -> bool:
    return sum(word in terms.STOP_WORDS for word in words if word not in ("and", "or", "not")) >= 3


def _has_connectors(unquoted: str) -> bool:
    """Prose may hold an ampersand or an exclamation mark, but hardly a /s."""
    if _NEAR.search(unquoted):
        return True
    if _is_prose(terms.words(unquoted)):
        return False
    marked = _LOGIC.search(unquoted) or _WILD.search(unquoted)
    return bool(marked or unquoted.strip() == "_" or _SPELT_OUT.fullmatch(unquoted))


def _required_phrases(query: str) -> Node | None:
    """Among plain words, what is in quotes must be found as it is."""
    if len(terms.words(query)) >= _LONG_SENTENCE:
        return None
    if sum(map(query.count, QUOTES)) % 2 and _INCHES.search(query):
        query = _INCHES.sub(" ", query, count=1)
    if unclosed := re.search(rf"[{QUOTES}]", _QUOTED.sub(lambda m: " " * len(m[0]), query)):
        parse(query, unclosed.start())  # raises, with the position
    tree = None
    for quoted in _QUOTED.finditer(query):
        phrase = parse(query[: quoted.end()], quoted.start())
        tree = And(tree, phrase) if tree else phrase
    return tree
