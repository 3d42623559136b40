"""The stored corrections. A case is rebuilt from its original and these, so they outlast it."""

from collections.abc import Iterable
from dataclasses import replace

from dispositive.core.case import Case, Party, Sentence
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.core.vocabulary import Role, Side, Winner
from dispositive.indexer.records.shelf import Record, Shelf, derived_id
from dispositive.indexer.store.cases_packing import UNSEARCHED_ROLES, StoredCase
from dispositive.indexer.store.cluster import Cluster

_MOST = 10_000  # read at once; one case is held to far fewer
MOST_OF_A_CASE = 500
_SHORTEST_PART = 40  # characters by which a sentence is recognised after being split or joined


class Correction(Record):
    """Either the winner of a case, or the role or side of one of its sentences."""

    collection: str
    case_id: str
    user: str | None = None
    winner: Winner | None = None
    sentence: int | None = None
    text: str | None = None  # finds the sentence again when a revision has moved it
    role: Role | None = None
    side: Side | None = None
    helps: Party | None = None  # the party on that side, to know its like in another case
    lapsed: bool = False  # the court has since revised those words away
    undone: bool = False  # kept only until the case is indexed without it

    def sentence_in(self, case: Case) -> Sentence | None:
        """The sentence with the corrected words; of several, the nearest to where it stood."""
        text, place = self.text, self.sentence
        if text is None or place is None:
            return None
        same = [sentence for sentence in case.sentences if sentence.text == text] or [
            sentence
            for sentence in case.sentences
            if min(len(text), len(sentence.text)) >= _SHORTEST_PART
            and (text in sentence.text or sentence.text in text)
        ]
        return min(same, key=lambda sentence: abs(sentence.index - place), default=None)


CORRECTIONS = Shelf("correction", Correction)


def firm_wide(scope: Scope) -> Scope:
    """A correction belongs to no matter, so it stands behind no ethical wall."""
    return replace(scope, matters=None)


def of_cases(
    cluster: Cluster,
    case_ids: Iterable[str],
    collection: str | None = None,
    firm: str | None = None,
) -> list[Correction]:
    """The corrections in force for cases with these ids, oldest first."""
    ids = {"terms": {"case_id": list(case_ids)}}
    found = CORRECTIONS.first(cluster, _MOST, ids, collection=collection, firm=firm)
    return [correction for correction in found if not correction.undone]


def correct_winner(
    cluster: Cluster, scope: Scope, stored: StoredCase, winner: Winner, user: str | None
) -> Correction:
    others = of_cases(cluster, [stored.header.id], stored.collection, scope.firm)
    earlier = next((c for c in others if c.winner), _blank(scope, stored, "winner", user))
    correction = earlier.model_copy(update={"winner": winner, "user": user})
    CORRECTIONS.put(cluster, [correction])
    return correction


def correct_sentence(
    cluster: Cluster,
    scope: Scope,
    stored: StoredCase,
    sentence: Sentence,
    role: Role | None,
    side: Side | None,
    user: str | None,
) -> Correction:
    """A second correction of one sentence adds to the first, and they are undone together."""
    if side not in (None, "neutral") and (role or sentence.role) in UNSEARCHED_ROLES:
        raise DispositiveError(
            Problem.invalid_request,
            "A heading or a bare citation helps neither side. Give the sentence another role too.",
        )
    others = of_cases(cluster, [stored.header.id], stored.collection, scope.firm)
    earlier = next((c for c in others if c.sentence_in(stored.case) == sentence), None)
    if not earlier and len(others) >= MOST_OF_A_CASE:
        raise DispositiveError(
            Problem.too_large,
            f"A case can have {MOST_OF_A_CASE} corrections. Undo one that is no longer needed.",
        )
    correction = earlier or _blank(scope, stored, f"{sentence.index} {sentence.text}", user)
    side = side or correction.side
    helps = stored.header.dispute.parties[side] if side and side != "neutral" else None
    given = {"role": role or correction.role, "side": side, "helps": helps, "user": user}
    place = {"sentence": sentence.index, "text": sentence.text}
    correction = correction.model_copy(update=given | place)
    CORRECTIONS.put(cluster, [correction])
    return correction


def keep_places(cluster: Cluster, corrections: Iterable[Correction], case: Case) -> None:
    """Note where each corrected sentence stands in this version of the case, or that it is gone."""
    places: dict[str, dict[str, object]] = {}
    moved = []
    for correction in corrections:
        found = correction.sentence_in(case)
        place = {"sentence": found.index, "lapsed": False} if found else {"lapsed": True}
        if correction.text and correction.model_copy(update=place) != correction:
            places[correction.id] = dict(place)
            moved.append(correction)
    CORRECTIONS.change(
        cluster, moved, lambda stored, _: stored and stored.model_copy(update=places[stored.id])
    )


def _blank(scope: Scope, stored: StoredCase, target: str, user: str | None) -> Correction:
    collection, case_id = stored.collection, stored.header.id
    return Correction(
        id=derived_id(collection, case_id, target),
        firm=scope.firm,
        collection=collection,
        case_id=case_id,
        user=user,
    )
