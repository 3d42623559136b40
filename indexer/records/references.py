"""What becomes of pins and alerts when the case that they quote is withdrawn."""

from typing import Any

from dispositive.indexer.records.shelf import RECORDS, delete_records, exactly
from dispositive.indexer.store.cluster import Cluster
from dispositive.indexer.store.identity import case_key
from dispositive.indexer.store.originals import read_originals


def follow_withdrawal(cluster: Cluster, collection: str, case_id: str) -> None:
    """They move to the revision that replaced it under another id, or else lose its words."""
    naming = {"collection": collection, "case_id": case_id}
    cluster.refresh(RECORDS)
    if not cluster.count(RECORDS, exactly(naming)):
        return
    (original,) = read_originals(cluster, [case_key(collection, case_id)]).values()
    successor = original.duplicate_of if original.state == "duplicate" else None
    if successor is None:
        for shelf in ("alert", "delivery", "arrival"):
            delete_records(cluster, shelf=shelf, **naming)

    def follow(_: str, record: dict[str, Any] | None) -> dict[str, Any] | None:
        if record is None:
            return None
        if successor is None:
            return record | {"quotation": ""}
        shown = {"case": record["case"] | {"id": successor}} if "case" in record else {}
        return record | {"case_id": successor} | shown

    ids = [hit["_id"] for hit in cluster.scan(RECORDS, exactly(naming), source=False)]
    cluster.change(RECORDS, ids, follow, refresh=True)
