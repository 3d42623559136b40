"""Gives each firm a private copy of the cases that its corrections change.

The original is never altered, since other firms may read it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from dispositive.core.case import Case
from dispositive.indexer.records.shelf import delete_records
from dispositive.indexer.research.corrections import amending
from dispositive.indexer.research.corrections.records import (
    CORRECTIONS,
    Correction,
    keep_places,
    of_cases,
)
from dispositive.indexer.research.corrections.teaching import Datastore
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.analyzer import Analyzer
from dispositive.workers.hooks import Loaded


def amend(cluster: Cluster, analyzer: Analyzer, cases: Sequence[Loaded]) -> list[Loaded]:
    # Those of a text that is being replaced still name its id.
    heirs = {(c.collection, id): c.key for c in cases for id in (c.analysis.case.id, *c.replaces)}
    by_case: dict[str | None, dict[str, list[Correction]]] = defaultdict(dict)
    for found in of_cases(cluster, {id for _, id in heirs}):
        heir = heirs.get((found.collection, found.case_id))
        by_case[heir].setdefault(found.firm, []).append(found)
    datastores = {firm: Datastore.of_firm(cluster, firm) for firm in {c.firm for c in cases}}
    amended = []
    for loaded in cases:
        original, copies = loaded.analysis.case, {}
        for firm, own in {loaded.firm: [], **by_case[loaded.key]}.items():
            case = _with_winner(analyzer, loaded, own)
            keep_places(cluster, own, case)
            if firm == loaded.firm:
                case = datastores[firm].teach(case)
            if (case := amending.amend(case, own)) != original:
                copies[firm] = case
        amended.append(replace(loaded, copies=copies))
    return amended


def deleted(cluster: Cluster, collection: str, case_id: str) -> None:
    delete_records(cluster, shelf=CORRECTIONS.name, collection=collection, case_id=case_id)


def _with_winner(analyzer: Analyzer, loaded: Loaded, corrections: Sequence[Correction]) -> Case:
    """Whom a sentence helps is read in the light of who won, so a new winner needs a new pass."""
    winner = amending.corrected_winner(corrections)
    if winner in (None, loaded.analysis.case.dispute.winner):
        return loaded.analysis.case
    return analyzer.analyze(replace(loaded.decision, winner=winner)).case
