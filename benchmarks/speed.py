"""Ingestion, analysis and search, each beside its peer on the same cases and cores."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from pydantic import SecretStr

from benchmarks import peer_encoders
from benchmarks.peer import INDEX, Loader
from benchmarks.search_speed import compare_search, loaded_cases
from benchmarks.vectors import measure_vectors
from dispositive.core.case import Decision
from dispositive.core.settings import Settings
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.analyzer import Analyzer
from dispositive.models.reading.sentences import read_sentences
from dispositive.models.training.labelled import read_labelled
from dispositive.models.training.records import Record, records
from dispositive.stack import control
from dispositive.stack.state import State
from dispositive_client import Client

WARM_UP = 40  # cases that each side loads before the clock starts


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _report(what: str, unit: str, ours: float, peer: float) -> None:
    print(
        f"{what}: {ours:,.0f} {unit} against the peer's {peer:,.1f}: {ours / peer:.2f}x", flush=True
    )


def _ingest(cases: Sequence[Record], settings: Settings) -> float:
    path = settings.home / "cases.jsonl"
    path.write_text("".join(json.dumps(case) + "\n" for case in cases))
    command = [sys.executable, "-m", "dispositive.cli", "ingest", str(path)]
    environment = os.environ | settings.as_environment()
    return _seconds(
        lambda: subprocess.run(command, env=environment, check=True, capture_output=True)
    )


def compare_analysis(cases: Sequence[Record], sentences: Sequence[str]) -> None:
    """On one core, against the first paper's pipeline: BERT-base, padded to 128 tokens."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    from dispositive.models.training.papers.critical_sentences import Run

    torch.set_num_threads(1)
    tokenizer, bert = (
        AutoTokenizer.from_pretrained(Run.encoder),
        AutoModel.from_pretrained(Run.encoder),
    )
    batch = tokenizer(
        sentences[:32], padding="max_length", max_length=128, truncation=True, return_tensors="pt"
    )
    with torch.inference_mode():
        paper = 32 / min(_seconds(lambda: bert(**batch)) for _ in range(2))
    analyzer, counts = Analyzer(), list[int]()
    analyses = (len(analyzer.analyze(Decision(case["text"])).vectors) for case in cases)
    next(analyses)
    took = _seconds(lambda: counts.extend(analyses))
    _report("Analysis", "sentences a second", sum(counts) / took, paper)


def compare(shared: Path, count: int) -> None:
    corpus = list(records(shared / "corpus"))
    unseen = [case for case in corpus if case["split"] != "train"]
    chosen = random.Random(0).sample(unseen, WARM_UP + count)
    warm_up, cases = chosen[:WARM_UP], chosen[WARM_UP:]
    sentences = [p.text for case in warm_up for p in read_sentences(case["text"])[20:45]]
    dev, train = (
        read_labelled(shared / "labels" / f"{n}.jsonl.xz", corpus) for n in ("dev", "train")
    )
    wanted = loaded_cases(dev, train) - {case["id"] for case in chosen}
    labelled = [case for case in corpus if case["id"] in wanted]
    del corpus, unseen
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(home=Path(folder), elasticsearch_url=None, redis_url=None)
        peer_encoders.export(settings.home)
        speeds = peer_encoders.speeds(settings.home, sentences)
        for name, speed in speeds.items():
            print(f"Peer's encoder on {name}: {speed:,.0f} sentences a second on one core")
        try:
            control.up(settings)
            state = State.read(settings.home)
            url = f"http://elastic:{state.elasticsearch_password}@127.0.0.1:{state.ports['elasticsearch']}"
            peer = Loader(url, settings.home, max(speeds, key=speeds.__getitem__), settings.workers)
            with peer.pool:
                peer.ingest(warm_up)
                _ingest(warm_up, settings)
                # Ours goes first, so that it is the peer which meets the warmer server.
                ours, loaded = _ingest(cases, settings), list[int]()
                theirs = _seconds(lambda: loaded.append(peer.ingest(cases)))
                print(f"{count:,} cases, {loaded[0]:,} sentences, {settings.workers} cores")
                _report("Ingestion", "sentences a second", loaded[0] / ours, loaded[0] / theirs)
                _ingest(labelled, settings)
                peer.ingest(labelled)
            count = peer.client.count(index=INDEX)["count"]
            print(f"Searching {len(chosen) + len(labelled):,} cases, {count:,} sentences")
            served = settings.model_copy(update={"elasticsearch_url": SecretStr(url)})
            compare_search(served, Client(state.url, state.api_key), dev, train)
            measure_vectors(CaseIndex(Cluster(served)), shared, beside_peer=True)
        finally:
            control.down(settings.home)
    compare_analysis(warm_up, sentences)
