"""Choose the sentences to show of a case, and mark what matched in them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from dispositive.core.case import Sentence
from dispositive.core.vocabulary import ROLES, SIDES
from dispositive.indexer.search.connectors.matches import Matches, Span
from dispositive.indexer.search.evidence import Floats
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.search.ranker import Ranker
from dispositive.indexer.search.ranking import Candidate
from dispositive.indexer.search.results import Effect, Quote
from dispositive.indexer.search.voices import voice
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases_packing import KINDS, UNSEARCHED_ROLES, StoredCase

# These are in the ranker's units, log-odds.
_SURE_OF_SIDE = 3.0  # times the log of the chance that a sentence helps the side sought
_WORTH_SHOWING = 3.0  # how far below a case's best sentence another may be
_FIRST = 100.0

_OFF_THE_SUBJECT = 0.18  # a cosine this far below that of the nearest sentence

_IS_COURT = np.array([voice(p, r) == "court" and r not in UNSEARCHED_ROLES for p, r, _ in KINDS])
_BOILERPLATE = ROLES.index("boilerplate")


def choose_quotes(
    plan: Plan, ranker: Ranker, candidate: Candidate, text: StoredCase
) -> tuple[Quote, ...]:
    """The best sentences, the court's own words first. `text` is the case with its sentences."""
    situation = plan.viewpoint.situation(text.header.dispute)
    shown = candidate.eligible
    spans: dict[int, set[Span]] = {}
    if plan.is_reference and text.key in plan.lookup.notes:
        scores = _key_sentences(text, plan.lookup.page)
    else:
        scores = ranker.sentence_scores(candidate.evidence)
        spans = _exact_matches(plan, text, shown)
        answering = shown & _answering(plan, candidate, spans)
        shown = answering if answering.any() else shown
    if side := plan.viewpoint.favoured(situation):
        sureness = text.table.side_probabilities[:, SIDES.index(side)].astype(np.float32)
        scores = scores + _SURE_OF_SIDE * np.log(sureness + 1e-3)
    pasted = _pasted(plan, candidate)
    best = _best(scores + _FIRST * pasted, np.flatnonzero(shown), text, plan.request.sentences)
    best.sort(key=lambda index: not (pasted[index] or _IS_COURT[text.table.kind[index]]))
    in_words = plan.query.reading.kind != "connectors" and not plan.is_reference
    stems = set(plan.stems if in_words else ())
    return tuple(_quote(text, index, spans.get(index, ()), stems, situation.side) for index in best)


def _answering(plan: Plan, candidate: Candidate, matched: Iterable[int]) -> NDArray[np.bool_]:
    """The sentences that are on the subject. However quotable another is, it is not shown."""
    evidence = candidate.evidence
    if plan.tree:
        return np.isin(np.arange(len(evidence.table)), list(matched))
    least = evidence.cosines[candidate.eligible].max() - _OFF_THE_SUBJECT
    alike = plan.query.by_meaning & (evidence.cosines >= least)
    return np.asarray(alike | (evidence.cover > 0), np.bool_)


def _pasted(plan: Plan, candidate: Candidate) -> NDArray[np.bool_]:
    """Whoever pastes a sentence wants that sentence, even if it is only an argument."""
    is_sentence = plan.query.reading.kind == "sentence" and len(plan.stems) >= 5
    return np.asarray(is_sentence & (candidate.evidence.pairs.mean(axis=1) > 0.8), np.bool_)


def _exact_matches(
    plan: Plan, text: StoredCase, eligible: NDArray[np.bool_]
) -> dict[int, set[Span]]:
    if plan.tree is None:
        return {}
    matches = Matches(plan.tree, text)
    whole = matches.whole()
    return whole if eligible[list(whole)].any() else matches.in_one_sentence()


def _key_sentences(text: StoredCase, page: str | None) -> Floats:
    """With no subject to go by, what a lawyer would quote: from the cited page, if there is one."""
    scores: Floats = np.log(text.table.salience + 1e-3)
    if page:
        scores += _FIRST * np.array([sentence.page == page for sentence in text.case.sentences])
    return scores


def _best(scores: Floats, among: NDArray[np.intp], text: StoredCase, most: int) -> list[int]:
    """The best few that differ, of which one is in the court's own words if any is."""
    ranked: list[int] = among[np.argsort(-scores[among], kind="stable")].tolist()
    by_text: dict[str, int] = {}
    for index in ranked[: 2 * most]:
        if scores[index] >= scores[ranked[0]] - _WORTH_SHOWING:
            by_text.setdefault(text.sentence(index).text, index)
    best = list(by_text.values())[:most]
    is_court = _IS_COURT[text.table.kind]
    own = next((index for index in ranked if is_court[index]), None)
    if (
        own is not None
        and not is_court[best].any()
        and scores[own] > scores[ranked[0]] - _FIRST / 2
    ):
        return [own, *best][:most]
    return best


def _quote(
    text: StoredCase, index: int, spans: Iterable[Span], stems: set[str], side: str | None
) -> Quote:
    sentence = text.sentence(index)
    located = terms.located_words(sentence.text)
    words = [(start, end) for word, start, end in located if terms.stem_of(word) in stems]
    return Quote(
        sentence,
        _merged(sentence.text, [*spans, *words]),
        _effect(sentence, side),
        _neighbour(text, sentence, -1),
        _neighbour(text, sentence, 1),
    )


def _merged(text: str, spans: list[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip():
            start, reached = merged.pop()
            end = max(end, reached)
        merged.append((start, end))
    return tuple(merged)


def _effect(sentence: Sentence, side: str | None) -> Effect | None:
    if side is None:
        return None
    if sentence.side == "neutral":
        return "neutral"
    return "helps" if sentence.side == side else "hurts"


def _neighbour(text: StoredCase, sentence: Sentence, step: int) -> str | None:
    """The next sentence of the same opinion or footnote, never the start of a dissent."""
    table = text.table
    index = sentence.index + step
    while sentence.footnote is None and 0 <= index < len(table) and table.footnote[index]:
        index += step
    if not 0 <= index < len(table) or table.role[index] == _BOILERPLATE:
        return None
    other = text.sentence(index)
    return (
        other.text if (other.part, other.footnote) == (sentence.part, sentence.footnote) else None
    )
