"""Gives each firm a private copy of the cases that its corrections change.

The original is never altered, since other firms may read it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from dispositive.core.case import Case
from dispositive.indexer.records.shelf import delete_records
from dispositive.indexer.research.corrections import amending
from dispositive.indexer.research.corrections.datastore import firm_datastore, keep_contexts
from dispositive.indexer.research.corrections.records import CORRECTIONS, Correction, of_cases
from dispositive.indexer.research.corrections.teaching import taught
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.analyzer import Analyzer
from dispositive.models.neighbours import Datastore
from dispositive.workers.hooks import Loaded


def amend(cluster: Cluster, analyzer: Analyzer, cases: Sequence[Loaded]) -> list[Loaded]:
    by_case: dict[tuple[str, str], dict[str, list[Correction]]] = defaultdict(dict)
    for found in of_cases(cluster, {loaded.analysis.case.id for loaded in cases}):
        by_case[found.collection, found.case_id].setdefault(found.firm, []).append(found)
    datastores = {
        firm: firm_datastore(cluster, firm, analyzer.info.encoder_id)
        for firm in {loaded.firm for loaded in cases}
    }
    amended = []
    for loaded in cases:
        firms = {loaded.firm: [], **by_case[loaded.collection, loaded.analysis.case.id]}
        copies = {
            firm: _copy(
                cluster, analyzer, loaded, own, datastores[firm] if firm == loaded.firm else None
            )
            for firm, own in firms.items()
        }
        changed = {firm: copy for firm, copy in copies.items() if copy != loaded.analysis.case}
        amended.append(replace(loaded, copies=changed))
    return amended


def deleted(cluster: Cluster, collection: str, case_id: str) -> None:
    delete_records(cluster, shelf=CORRECTIONS.name, collection=collection, case_id=case_id)


def _copy(
    cluster: Cluster,
    analyzer: Analyzer,
    loaded: Loaded,
    corrections: Sequence[Correction],
    datastore: Datastore | None,
) -> Case:
    analysis = loaded.analysis
    winner = amending.corrected_winner(corrections)
    if winner and winner != analysis.case.dispute.winner:
        # Whom a sentence helps is read in the light of who won.
        analysis = analyzer.analyze(replace(loaded.decision, winner=winner))
    keep_contexts(cluster, corrections, analysis, analyzer.info.encoder_id)
    case = taught(analysis, datastore) if datastore else analysis.case
    return amending.amend(case, corrections)
