"""A firm's corrected sentences, kept as a datastore of neighbours with true labels."""

from base64 import b64decode, b64encode
from collections.abc import Sequence

import numpy as np

from dispositive.core.vocabulary import ROLES, SIDES
from dispositive.indexer.research.corrections.records import CORRECTIONS, Correction
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.analyzer import Analysis
from dispositive.models.neighbours import Datastore

NEWEST = 2000


def firm_datastore(cluster: Cluster, firm: str, encoder_id: str) -> Datastore | None:
    taught = [
        correction
        for correction in CORRECTIONS.first(cluster, NEWEST, newest=True, firm=firm)
        if correction.encoder_id == encoder_id and not correction.undone
    ]
    if not taught:
        return None
    keys = [np.frombuffer(b64decode(correction.context or ""), "<f2") for correction in taught]
    return Datastore(
        np.array(keys, np.float32),
        [ROLES.index(correction.role) if correction.role else -1 for correction in taught],
        [SIDES.index(correction.side) if correction.side else -1 for correction in taught],
    )


def keep_contexts(
    cluster: Cluster, corrections: Sequence[Correction], analysis: Analysis, encoder_id: str
) -> None:
    """Note where each corrected sentence now stands, and its key under the present model."""
    found: dict[str, dict[str, object]] = {}
    for correction in corrections:
        if sentence := correction.sentence_in(analysis.case):
            context = b64encode(analysis.contexts[sentence.index].astype("<f2").tobytes()).decode()
            place = {"sentence": sentence.index, "lapsed": False}
            found[correction.id] = place | {"context": context, "encoder_id": encoder_id}
        elif correction.text is not None:
            found[correction.id] = {"lapsed": True}
    CORRECTIONS.change(
        cluster,
        [c for c in corrections if c != c.model_copy(update=found.get(c.id))],
        lambda stored, _: stored and stored.model_copy(update=found[stored.id]),
    )
