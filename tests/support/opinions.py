"""Fictional opinions of any length, and a plain view of what the index holds."""

import random
from typing import Any

from dispositive.core.case import Decision
from dispositive.indexer.store.cluster import Cluster

_WHO = ("The tenant", "The landlord", "The inspector", "A neighbour", "The clerk", "The plumber")
_DID = ("repaired", "photographed", "ignored", "measured", "reported", "locked", "painted", "sold")
_WHAT = ("the boiler", "the stairwell", "the cellar door", "the roof", "the meter", "the gate")
_WHEN = ("before dawn", "after the storm", "that winter", "without notice", "at trial", "twice")


def opinion(seed: int | str, sentences: int = 12, order: str = "The judgment is affirmed.") -> str:
    choose = random.Random(seed).choice
    facts = [
        f"{choose(_WHO)} {choose(_DID)} {choose(_WHAT)} at {choose(range(999))} {choose(_WHEN)}."
        for _ in range(sentences)
    ]
    paragraphs = [" ".join(facts[start : start + 6]) for start in range(0, sentences, 6)]
    return "\n\n".join(["The defendant appeals in this fictional case.", *paragraphs, order])


def decision(id: str, **fields: Any) -> Decision:
    return Decision(**{"id": id, "text": opinion(id)} | fields)


def record(id: str, **fields: Any) -> dict[str, Any]:
    return {"id": id, "text": opinion(id)} | fields


def indexed(cluster: Cluster, collection: str, word: str | None = None) -> list[str]:
    """The id of each searchable document, or of those with this word. It refreshes nothing."""
    filters: list[dict[str, Any]] = [{"term": {"collection": collection}}]
    if word:
        filters.append({"match": {"words": word}})
    reply = cluster.es.search(
        index=cluster.name("cases"), query={"bool": {"filter": filters}}, size=10_000, source=["id"]
    )
    return sorted(hit["_source"]["id"] for hit in reply["hits"]["hits"])
