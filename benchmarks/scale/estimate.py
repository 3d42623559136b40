"""What all US case law would need, worked out from the measured cost of a sentence."""

import math
import warnings

from benchmarks.scale.bench import Bench

DECISIONS = 10_000_000
CORES = 16  # of a machine that loads
CACHE_GB = 96  # of a node with 128 GB, beside its heap
SHARD_GB = 40
COPIES = 2
_LUCENE_DOCUMENTS = 2**31  # of a shard, where each sentence's vector is one
_LOADING_MACHINES = (1, 4, 16)


def estimate(bench: Bench) -> None:
    stages = [finding.figures for finding in bench.findings.values() if "disk" in finding.figures]
    whole = max(stages, key=lambda stage: stage["cases"])
    timed = max((stage for stage in stages if "cpu" in stage), key=lambda stage: stage["cases"])
    each, cpu = whole["sentences"] / whole["cases"], timed["cpu"] / timed["added"]
    vector_bytes, disk_bytes = _vector_bytes(bench), whole["disk"]
    times = DECISIONS / whole["cases"]
    sentences, disk, vectors = (
        DECISIONS * each,
        disk_bytes * times / 1e9,
        vector_bytes * times / 1e9,
    )
    hours = sentences * cpu / 3600
    shards = math.ceil(max(disk / SHARD_GB, 2 * sentences / _LUCENE_DOCUMENTS))
    bench.say(
        f"measured: {each:,.0f} sentences a case; for a sentence {1000 * cpu:.2f} ms of CPU, "
        f"{disk_bytes / whole['sentences']:,.0f} bytes of disk and "
        f"{vector_bytes / whole['sentences']:,.0f} bytes of vector index"
    )
    bench.say(f"ESTIMATE for {DECISIONS:,} such decisions, if every cost stays linear:")
    spans = (f"{hours / CORES / count:,.1f} h on {count}" for count in _LOADING_MACHINES)
    bench.say(f"  {sentences / 1e9:.1f} billion sentences, {hours:,.0f} core-hours for one copy")
    bench.say(f"  loading, on machines of {CORES} cores: {', '.join(spans)}")
    bench.say(f"  disk: {disk:,.0f} GB in {shards} shards; {COPIES * disk:,.0f} GB with a replica")
    bench.say(
        f"  memory for the vector index: {vectors:,.0f} GB; with a replica, "
        f"{max(math.ceil(COPIES * vectors / CACHE_GB), 3)} nodes with {CACHE_GB} GB of file cache"
    )


def _vector_bytes(bench: Bench) -> int:
    """Of the corpus's index: what a search reads at random, and so what must stay in memory."""
    es = bench.cluster.es.options(request_timeout=600)
    with warnings.catch_warnings(action="ignore"):  # that the call is a preview
        reply = es.indices.disk_usage(index=bench.cluster.name("cases"), run_expensive_tasks=True)
    (usage,) = (found for name, found in reply.items() if name != "_shards")
    return int(usage["all_fields"]["knn_vectors_in_bytes"])
