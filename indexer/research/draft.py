"""Check a draft: the best authority for and against each of its propositions."""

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
from dispositive.indexer.store.cases_packing import UNSEARCHED_ROLES, StoredCase
from dispositive.models.analyzer import Analyzer
from dispositive.models.citations.matching import refers_to
from dispositive.models.citations.references import Reference, find_references
from dispositive.models.dispute.perspective import read_party

MOST_PROPOSITIONS = 20
MOST_CITED = 500
_LEAST_WORDS = 6
_NARRATIVE = ("fact", "history", "disposition")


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

    def authority(sentence: Sentence, stance: Stance) -> list[Authority]:
        request = SearchRequest(
            query=_without_references(sentence.text)[:LONGEST_QUERY],
            party=party,
            stance=stance,
            forum=forum,
            mode="meaning",
            limit=limit,
            sentences=1,
        )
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
    """What a court could agree or disagree with. The story is checked only if there is room."""
    full = [s for s in sentences if len(_without_references(s.text).split()) >= _LEAST_WORDS]
    said = [sentence for sentence in full if sentence.role not in UNSEARCHED_ROLES] or full
    said = list({sentence.text: sentence for sentence in reversed(said)}.values())
    argued = [sentence for sentence in said if sentence.role not in _NARRATIVE]
    return argued if len(argued) >= MOST_PROPOSITIONS // 2 else said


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
