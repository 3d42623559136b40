"""The cases nearest to some facts or to a case, and how sentences like each of them fared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dispositive.core.case import Sentence
from dispositive.core.scope import Scope
from dispositive.indexer.research import pool
from dispositive.indexer.research.given import Given
from dispositive.indexer.research.pool import SIDED, Member
from dispositive.indexer.research.votes import Vote, Voters, Voting, model_distribution
from dispositive.indexer.search.request import PartyResult
from dispositive.indexer.search.viewpoint import Viewpoint
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases_index import CaseIndex, Query
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.models.dispute.perspective import PartySide, Perspective
from dispositive.models.neighbours import Floats, interpolate

PETITIONER = Perspective("petitioner", side="petitioner")
PAIRS = 3
VOTING_CASES = 36
WORDS_SHARE = 0.15  # of a case's rank; the rest is how near its sentences lie
LEAST_SIMILARITY = 0.45  # even nonsense lies almost this near to some sentence
_MOST_STEMS = 200


@dataclass(frozen=True, slots=True)
class Pair:
    given: Sentence
    found: Sentence
    similarity: float


@dataclass(frozen=True, slots=True)
class Precedent:
    stored: StoredCase
    result: PartyResult
    similarity: float
    pairs: list[Pair]


@dataclass(frozen=True, slots=True)
class Forecast:
    sentence: Sentence
    model: Floats
    vote: Vote
    interpolated: Floats


@dataclass(frozen=True, slots=True)
class Precedents:
    cases: list[Precedent]
    forecasts: list[Forecast]
    prior: float  # how often the party won, among all the loaded cases with one winner


@dataclass(frozen=True)
class Neighbourhood:
    """All that Elasticsearch is asked for."""

    members: list[Member]
    word_scores: dict[int, float]
    prior: float


def find_precedents(
    index: CaseIndex, scope: Scope, given: Given, party: Perspective | None, limit: int, how: Voting
) -> Precedents:
    near = neighbourhood(index, scope, given, party, limit, how.k)
    votes = Voters(near.members, party).vote(given.sentences, given.vectors, how)
    models = model_distribution(given.sides, near.prior)
    forecasts = [
        Forecast(sentence, model, vote, _mixed(model, vote, how.lam))
        for sentence, model, vote in zip(given.sentences, models, votes, strict=True)
    ]
    return Precedents(nearest_cases(near, given, party)[:limit], forecasts, near.prior)


def neighbourhood(
    index: CaseIndex, scope: Scope, given: Given, party: Perspective | None, limit: int, k: int
) -> Neighbourhood:
    filters = [pool.other_than(given.case)] if given.case else []
    if party:  # a case whose parties we could not read stays in, with an unknown result
        filters.append({"bool": {"must_not": Viewpoint(party).placed("absent")}})
    if not given.sentences:
        return Neighbourhood([], {}, _prior(index.search(scope, _results(party))))
    candidates, voting = limit + 10, max(VOTING_CASES, k * 3 // 4)
    counted, by_words, by_meaning, *probed = index.search_many(
        scope,
        [
            _results(party),
            pool.keys_of({"bool": {"must": _words(given), "filter": filters}}, 100),
            pool.case_probe(scope, given.vectors.mean(0), filters, candidates),
            *pool.neighbour_probes(scope, given.sentences, given.vectors, filters, voting),
        ],
    )
    keys = pool.in_turn([by_words, by_meaning], candidates) + pool.in_turn(probed, voting)
    return Neighbourhood(
        pool.fetch_pool(index, scope, keys), pool.scores(by_words), _prior(counted)
    )


def nearest_cases(near: Neighbourhood, given: Given, party: Perspective | None) -> list[Precedent]:
    """A case is as near as its best match for each given sentence, on average."""
    best_words = max(near.word_scores.values(), default=1.0)
    client, ranked = Viewpoint(party or PETITIONER), []
    for member in near.members:
        cosines = given.vectors @ member.vectors.T
        meaning = float(cosines.max(1).mean())
        words = near.word_scores.get(member.stored.key, 0.0) / best_words
        if pairs := _pairs(given.sentences, member, cosines):
            result = client.situation(member.stored.header.dispute).result
            similarity = (1 - WORDS_SHARE) * meaning + WORDS_SHARE * words
            ranked.append(Precedent(member.stored, result, similarity, pairs))
    return sorted(ranked, key=lambda precedent: (-precedent.similarity, precedent.stored.key))


def _pairs(given: Sequence[Sentence], member: Member, cosines: Floats) -> list[Pair]:
    """The closest pairs, with no sentence in two of them."""
    pairs = []
    left = cosines.copy()
    for _ in range(min(PAIRS, *cosines.shape)):
        row, column = divmod(int(left.argmax()), left.shape[1])
        found = member.stored.sentence(member.sentences[column])
        pairs.append(Pair(given[row], found, float(left[row, column])))
        left[row], left[:, column] = -1, -1
    return [pair for pair in pairs if pair.similarity >= LEAST_SIMILARITY]


def _mixed(model: Floats, vote: Vote, lam: float) -> Floats:
    return model if vote.distribution is None else interpolate(model, vote.distribution, lam)


def _words(given: Given) -> Query:
    counts = Counter(stem for sentence in given.sentences for stem in terms.stems(sentence.text))
    return {"match": {"stems": " ".join(stem for stem, _ in counts.most_common(_MOST_STEMS))}}


def _results(party: Perspective | None) -> Query:
    """Counts the party's wins and losses."""

    def won_by(winners: Sequence[PartySide]) -> Query:
        either = [
            {"bool": {"filter": [client.placed(side), {"term": {"winner": winner}}]}}
            for side, winner in zip(SIDED, winners, strict=True)
        ]
        return {"bool": {"should": either}}

    client = Viewpoint(party or PETITIONER)
    filters = {"won": won_by(SIDED), "lost": won_by(SIDED[::-1])}
    return {"size": 0, "aggs": {"results": {"filters": {"filters": filters}}}}


def _prior(reply: dict[str, Any]) -> float:
    buckets = reply["aggregations"]["results"]["buckets"]
    won, lost = buckets["won"]["doc_count"], buckets["lost"]["doc_count"]
    return float((won + 1) / (won + lost + 2))
