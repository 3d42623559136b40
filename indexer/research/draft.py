"""Check a draft: the best authority for and against each of its propositions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dispositive.core.case import Caption, Sentence
from dispositive.core.scope import Scope
from dispositive.indexer.research.given import most_salient, read_argument
from dispositive.indexer.research.standing import Standing, standings
from dispositive.indexer.search import SearchRequest, search
from dispositive.indexer.search.request import LONGEST_QUERY, Stance
from dispositive.indexer.search.results import Result
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.models.analyzer import Analyzer
from dispositive.models.citations.matching import refers_to
from dispositive.models.citations.references import Reference, find_references
from dispositive.models.dispute.perspective import read_party

MOST_PROPOSITIONS = 20
MOST_CITED = 500
_LEAST_WORDS = 6
_ARGUED = ("issue", "argument", "law", "reasoning", "holding")
_CLOSING = re.compile(r"(?i)wherefore\b|respectfully submitted|for (?:\w+ ){1,3}reasons\b")


@dataclass(frozen=True, slots=True)
class Authority:
    result: Result
    cited: bool  # anywhere in the draft


@dataclass(frozen=True, slots=True)
class Proposition:
    sentence: Sentence
    supporting: list[Authority]
    adverse: list[Authority]


@dataclass(frozen=True, slots=True)
class Cited:
    """A case that the draft cites, and the loaded case that it is, if any."""

    citation: str
    stored: StoredCase | None
    standing: Standing


@dataclass(frozen=True, slots=True)
class DraftCheck:
    propositions: list[Proposition]
    cited: list[Cited]
    unchecked: int  # less salient propositions, past the limit


def check_draft(
    index: CaseIndex,
    analyzer: Analyzer,
    scope: Scope,
    text: str,
    party: str,
    forum: str | None,
    limit: int,
) -> DraftCheck:
    sentences = read_argument(analyzer, text, read_party(party)).case.sentences
    joined = "\n".join(sentence.text for sentence in sentences)
    references = find_references(joined)
    asked = {"party": party, "forum": forum, "mode": "meaning", "limit": limit, "sentences": 1}

    def authority(sentence: Sentence, stance: Stance) -> list[Authority]:
        query = _without_references(sentence.text)[:LONGEST_QUERY]
        request = SearchRequest.model_validate(asked | {"query": query, "stance": stance})
        results = search(index, analyzer.embed, scope, request).results
        return [Authority(r, _cites(references, r.case.caption)) for r in results if r.quotes]

    candidates = _propositions(sentences)
    chosen = most_salient(candidates, MOST_PROPOSITIONS)
    return DraftCheck(
        [Proposition(s, authority(s, "for"), authority(s, "against")) for s in chosen],
        _cited(index, scope, joined, references),
        len(candidates) - len(chosen),
    )


def _propositions(sentences: Sequence[Sentence]) -> list[Sentence]:
    """What a court could agree or disagree with: not the client's story, or the closing request."""
    full: dict[str, Sentence] = {}
    for sentence in sentences:
        words = len(_without_references(sentence.text).split())
        if words >= _LEAST_WORDS and not _CLOSING.match(sentence.text):
            full.setdefault(sentence.text, sentence)

    def has_authority(sentence: Sentence) -> bool:
        following = sentences[sentence.index : sentence.index + 2]
        return any(find_references(each.text) for each in following)

    argued = [s for s in full.values() if s.role in _ARGUED or has_authority(s)]
    return argued or list(full.values())


def _without_references(text: str) -> str:
    for reference in reversed(find_references(text)):
        text = text[: reference.start] + text[reference.end :]
    return text


def _cites(references: Sequence[Reference], caption: Caption) -> bool:
    return any(refers_to(references, caption))


def _cited(
    index: CaseIndex, scope: Scope, text: str, references: Sequence[Reference]
) -> list[Cited]:
    first: dict[str, Reference] = {}
    for reference in references:
        if reference.keys:
            first.setdefault(reference.keys[0], reference)
    full = list(first.values())[:MOST_CITED]
    known = {"terms": {"links.known_as": [key for reference in full for key in reference.keys]}}
    loaded = index.read(scope, {"query": known, "size": 4 * MOST_CITED}, sentences=False)
    found: dict[Reference, tuple[StoredCase, Standing]] = {}
    for stored, standing in zip(loaded, standings(index, scope, loaded), strict=True):
        found |= dict.fromkeys(refers_to(full, stored.header.caption), (stored, standing))
    return [
        Cited(text[reference.start : reference.end], *found.get(reference, (None, Standing())))
        for reference in full
    ]
