"""Alerts and pins, as cases come and go."""

from dispositive.indexer.records import references
from dispositive.indexer.store.cluster import Cluster
from dispositive.workers import alerts, webhooks
from dispositive.workers.hooks import Loaded


def written(cluster: Cluster, cases: list[Loaded]) -> None:
    new = [(case.collection, case.analysis.case.id) for case in cases if case.change == "new"]
    alerts.note_arrivals(cluster, new)


def deleted(cluster: Cluster, collection: str, case_id: str) -> None:
    references.follow_withdrawal(cluster, collection, case_id)


def swept(cluster: Cluster) -> None:
    alerts.raise_alerts(cluster)
    webhooks.deliver_in_background(cluster)
