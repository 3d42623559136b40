"""Choose the sentences to show of a case, and mark what matched in them."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from dispositive.core.case import Sentence
from dispositive.core.vocabulary import ROLES
from dispositive.indexer.search.connectors.matches import Matches, Span
from dispositive.indexer.search.evidence import Evidence, Flags
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.search.ranker import Ranker
from dispositive.indexer.search.results import Effect, Quote
from dispositive.indexer.search.voices import voice
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases_packing import KINDS, UNSEARCHED_ROLES, StoredCase
from dispositive.models.neighbours import Floats

# These are in the ranker's units, log-odds.
_SURE_OF_SIDE = 6.0  # times the log of the chance that a sentence helps the side sought
_WORTH_SHOWING = 3.0  # how far below a case's best sentence another may be
_FIRST = 100.0

_OFF_THE_SUBJECT = 0.18  # a cosine this far below that of the nearest sentence

_IS_COURT = np.array([voice(p, r) == "court" and r not in UNSEARCHED_ROLES for p, r, _ in KINDS])
_BOILERPLATE = ROLES.index("boilerplate")


class Quotable:
    """The sentences of a page's cases, scored."""

    def __init__(
        self, plan: Plan, ranker: Ranker, evidence: Evidence, numbers: Sequence[int]
    ) -> None:
        self._plan, self._evidence = plan, evidence
        self._scores = ranker.sentence_scores(evidence, numbers)
        if plan.viewpoint.takes_sides:
            sided = np.array([situation.side is not None for situation in evidence.situations])
            doubt = np.log(evidence.sureness.clip(0) + 1e-3)
            self._scores += _SURE_OF_SIDE * doubt * evidence.spread(sided)
        # Whoever pastes a sentence wants that sentence, even if it is only an argument.
        is_sentence = plan.query.reading.kind == "sentence" and len(plan.stems) >= 5
        self._leads = _IS_COURT.take(evidence.kind)
        if is_sentence:
            pasted = evidence.pairs > 0.8
            self._scores[pasted] += _FIRST
            self._leads |= pasted
        # However quotable another sentence is, it is not shown.
        self._on_the_subject = evidence.has_word
        if plan.query.by_meaning:
            least = evidence.spread(evidence.best_cosine - _OFF_THE_SUBJECT)
            self._on_the_subject = evidence.has_word | (evidence.cosines >= least)
        in_words = plan.query.reading.kind != "connectors" and not plan.is_reference
        self._stems = frozenset(plan.stems if in_words else ())

    def choose(self, number: int) -> tuple[Quote, ...]:
        """A case's best sentences, the court's own words first."""
        plan, evidence = self._plan, self._evidence
        text, part = evidence.cases[number].stored, evidence.part(number)
        scores, eligible = self._scores[part], evidence.eligible[part]
        spans: dict[int, set[Span]] = {}
        if plan.is_reference and text.key in plan.lookup.notes:
            scores, answering = _key_sentences(text, plan.lookup.page), eligible
        elif plan.tree:
            spans = _exact_matches(plan, text, eligible)
            answering = np.isin(np.arange(len(scores)), list(spans))
        else:
            answering = self._on_the_subject[part]
        (among,) = (eligible & answering).nonzero()
        among = among if len(among) else eligible.nonzero()[0]
        leads, side = self._leads[part], evidence.situations[number].side
        best = _best(scores, among, text, plan.request.sentences)
        best.sort(key=lambda sentence: not leads[sentence.index])
        return tuple(_quote(text, one, spans.get(one.index, ()), self._stems, side) for one in best)


def _exact_matches(plan: Plan, text: StoredCase, eligible: Flags) -> dict[int, set[Span]]:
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


def _best(scores: Floats, among: NDArray[np.intp], text: StoredCase, most: int) -> list[Sentence]:
    """The best few that differ, of which one is in the court's own words if any is."""
    ranked = among[(-scores[among]).argsort(kind="stable")]
    leading = ranked[: 2 * most]
    worth = scores[leading].tolist()
    by_text: dict[str, Sentence] = {}
    for index, score in zip(leading.tolist(), worth, strict=True):
        if len(by_text) < most and score >= worth[0] - _WORTH_SHOWING:
            sentence = text.sentence(index)
            by_text.setdefault(sentence.text, sentence)
    best, kind = list(by_text.values()), text.table.kind
    if not any(_IS_COURT[kind[sentence.index]] for sentence in best):
        own = ranked[_IS_COURT[kind[ranked]]]
        if len(own) and scores[own[0]] > worth[0] - _FIRST / 2:
            return [text.sentence(own[0]), *best][:most]
    return best


def _quote(
    text: StoredCase,
    sentence: Sentence,
    spans: Iterable[Span],
    stems: frozenset[str],
    side: str | None,
) -> Quote:
    return Quote(
        sentence,
        _merged(sentence.text, [*spans, *terms.spans_of(stems, sentence.text)]),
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
    words, footnote = text.text_and_footnote(index)
    same = table.part[index] == table.part[sentence.index] and footnote == sentence.footnote
    return words if same else None
