"""The cases index that is searched, and the one that a rebuild is filling beside it."""

import secrets
import time
from dataclasses import dataclass, replace
from functools import lru_cache

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.store.cases import cases_index
from dispositive.indexer.store.cluster import Cluster, check_format
from dispositive.models.info import ModelInfo

NEXT = "cases-next"
_TRUSTED_SECONDS = 2


@dataclass(frozen=True)
class Generation:
    id: str
    alias: str
    index: str
    encoder_id: str


def generations(cluster: Cluster, info: ModelInfo) -> list[Generation]:
    """The live one, then the next if a rebuild is under way."""
    aliases = [cluster.alias(cases_index(info)), cluster.name(NEXT)]
    indices = cluster.es.indices.get(
        index=aliases, ignore_unavailable=True, filter_path="*.aliases,*.mappings._meta"
    )
    found = []
    for alias in aliases:
        for name, index in indices.items():
            if alias in index["aliases"]:
                check_format(meta := index["mappings"]["_meta"])
                found.append(
                    Generation(meta.get("generation", "0"), alias, name, meta["encoder_id"])
                )
    return found


def _mismatch(info: ModelInfo) -> DispositiveError:
    return DispositiveError(
        Problem.model_mismatch,
        f"The index holds another model's vectors, not those of {info.name}. Run "
        "`dispositive reindex`, which rebuilds it from the stored originals.",
    )


def writable(cluster: Cluster, info: ModelInfo) -> list[Generation]:
    """Those that take this model's vectors. The newest must."""
    found = generations(cluster, info)
    if found[-1].encoder_id != info.encoder_id:
        raise _mismatch(info)
    return [generation for generation in found if generation.encoder_id == info.encoder_id]


def require_encoder(cluster: Cluster, info: ModelInfo) -> None:
    """Raises unless the live index can be searched with this model's vectors."""
    _require_encoder(cluster, info, time.monotonic() // _TRUSTED_SECONDS)


@lru_cache(maxsize=8)
def _require_encoder(cluster: Cluster, info: ModelInfo, period: float) -> None:
    if generations(cluster, info)[0].encoder_id != info.encoder_id:
        raise _mismatch(info)


def begin_generation(cluster: Cluster, info: ModelInfo) -> None:
    """Creates the next index, unless one for this model is being filled already."""
    live, *unfinished = generations(cluster, info)
    if any(generation.encoder_id == info.encoder_id for generation in unfinished):
        return
    for generation in unfinished:
        cluster.es.indices.delete(index=generation.index)
    index = cases_index(info)
    index = replace(index, meta={**index.meta, "generation": secrets.token_hex(6)})
    # Two callers at once choose the same name, so only one index is made.
    cluster.create(index, f"{live.alias}.after-{live.id}", cluster.name(NEXT))


def promote(cluster: Cluster, live: Generation, following: Generation) -> None:
    """Searches move to the new index in one step."""
    cluster.es.indices.refresh(index=following.index)
    cluster.es.indices.update_aliases(
        actions=[
            {"add": {"index": following.index, "alias": live.alias}},
            {"remove": {"index": following.index, "alias": following.alias}},
            {"remove_index": {"index": live.index}},
        ]
    )
