"""Takes stored originals through analysis into the index. Any step may run twice."""

import contextlib
import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dispositive.core.case import Decision
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import DEFAULT_COLLECTION, DEFAULT_FIRM
from dispositive.indexer.sources import Read
from dispositive.indexer.store.cases import case_document
from dispositive.indexer.store.cluster import Cluster
from dispositive.indexer.store.generations import Generation, writable
from dispositive.indexer.store.identity import case_key, check_collection, copy_key
from dispositive.indexer.store.jobs import open_job, update_job
from dispositive.indexer.store.originals import (
    WAITING,
    WITHDRAWN,
    Original,
    no_such_case,
    update_originals,
)
from dispositive.indexer.store.progress import Progress, progress
from dispositive.indexer.store.writes import Write, apply_writes, encode
from dispositive.workers.deletion import purge
from dispositive.workers.hooks import Loaded, hooks
from dispositive.workers.intake import accept, batches
from dispositive.workers.queues import into_tasks
from dispositive.workers.rebuilding import queue_again
from dispositive.workers.twins import Twins

if TYPE_CHECKING:
    from dispositive.models.analyzer import Analyzer

log = logging.getLogger(__name__)


def load(cluster: Cluster, analyzer: "Analyzer", keys: Sequence[str], lease: str = "") -> None:
    """Loads those of these originals that still wait for a worker."""
    targets = writable(cluster, analyzer.info)
    due = time.time() + cluster.settings.lease_seconds

    def claim(original: Original) -> Original | None:
        if original.state != "queued":
            return None
        attempts = original.attempts + 1
        return replace(original, state="running", attempts=attempts, lease=lease, due=due)

    claimed = {original.key: original for original in update_originals(cluster, keys, claim)}
    try:
        _Batch(cluster, analyzer, claimed, lease).load(targets)
    except DispositiveError as error:
        if error.problem is Problem.unavailable:
            with contextlib.suppress(DispositiveError):
                update_originals(cluster, claimed, lambda original: _released(original, lease))
        raise


def _released(original: Original, lease: str) -> Original | None:
    """An outage is not the document's fault, so it costs no attempt."""
    if original.state != "running" or original.lease != lease:
        return None
    return replace(original, state="queued", attempts=original.attempts - 1, lease=None)


class _Batch:
    def __init__(
        self, cluster: Cluster, analyzer: "Analyzer", claimed: dict[str, Original], lease: str
    ) -> None:
        self.cluster, self.analyzer, self.claimed, self.lease = cluster, analyzer, claimed, lease
        self.errors: dict[str, DispositiveError] = {}
        self.now = time.time()

    def load(self, targets: Sequence[Generation]) -> None:
        cluster = self.cluster
        twins = Twins(cluster, self.claimed)
        cases = twins.sift(self._analyse())
        for amend in hooks("amend"):
            cases = amend(cluster, self.analyzer, cases) if cases else cases
        self.now = time.time()
        writes = [write for case in cases for write in self._writes(case)]
        self.errors |= apply_writes(cluster, targets, writes)
        written = {case.key: case for case in cases if case.key not in self.errors}
        for hook in hooks("written") if written else ():
            hook(cluster, list(written.values()))
        purge(cluster, self.analyzer.info, twins.retire_replaced(written))
        if twins.revised:
            load(cluster, self.analyzer, twins.revised, self.lease)
        self._finish(written, twins, targets[-1])
        if any(self.claimed[key].urgent for key in written):
            cluster.refresh()

    @contextlib.contextmanager
    def _alone(self, key: str) -> Iterator[None]:
        """A fault here fails this document and no other."""
        try:
            yield
        except DispositiveError as error:
            self.errors[key] = error
        except Exception as error:
            log.exception("Could not analyse %r", key)
            self.errors[key] = DispositiveError(
                Problem.analysis_failed,
                f"Analysis stopped with {type(error).__name__}. The worker's log has the details.",
            )

    def _analyse(self) -> list[Loaded]:
        cases = []
        for key, original in self.claimed.items():
            with self._alone(key):
                decision = original.decision
                analysis = self.analyzer.analyze(decision)
                cases.append(
                    Loaded(
                        original.collection,
                        decision,
                        analysis,
                        original.revision,
                        original.change,
                        original.received,
                        original.firm,
                    )
                )
        return cases

    def _writes(self, case: Loaded) -> list[Write]:
        original = self.claimed[case.key]
        loaded_at = int((original.loaded or self.now) * 1000)
        copies = {firm: copy for firm, copy in case.copies.items() if copy}
        documents: dict[str, bytes | None] = {
            copy_key(case.key, firm): None for firm in (*original.copies, *case.copies)
        }
        with self._alone(case.key):
            for firm, copy in copies.items():
                analysis = replace(case.analysis, case=copy)
                documents[copy_key(case.key, firm)] = encode(
                    case_document(case.collection, analysis, loaded_at=loaded_at, firm=firm)
                )
            documents[case.key] = encode(
                case_document(
                    case.collection, case.analysis, loaded_at=loaded_at, hidden_from=list(copies)
                )
            )
            return [Write(case.key, id, case.revision, body) for id, body in documents.items()]
        return []

    def _finish(self, written: dict[str, Loaded], twins: Twins, newest: Generation) -> None:
        withdrawn: dict[str, Original] = {}

        def finish(original: Original) -> Original | None:
            key = original.key
            case = written.get(key)
            copies = [firm for firm, copy in case.copies.items() if copy] if case else []
            if original.state in WITHDRAWN and case:  # while we worked on it
                withdrawn[key] = replace(original, copies=[*original.copies, *copies])
            if original.state in WITHDRAWN:
                return None
            if original.revision != self.claimed[key].revision:
                # Whoever loads the newer revision must know of the copies that we wrote.
                known = sorted({*original.copies, *copies})
                return None if known == original.copies else replace(original, copies=known)
            if key in self.errors:
                return original.failed(self.errors[key]) if original.state in WAITING else None
            if case is None:
                return twins.set_aside(original)
            return original.ended(
                "done",
                "revised" if case.change == "revised" else "loaded",
                loaded=original.loaded or self.now,
                generation=newest.id,
                copies=copies,
                error=None,
            )

        update_originals(self.cluster, self.claimed, finish)
        purge(self.cluster, self.analyzer.info, list(withdrawn.values()))


def load_now(
    cluster: Cluster,
    analyzer: "Analyzer",
    decisions: Iterable[Decision],
    collection: str = DEFAULT_COLLECTION,
    firm: str = DEFAULT_FIRM,
) -> Progress:
    """A whole job in this process, with no queue. The cases can be found when it returns."""
    job = open_job(cluster, firm, check_collection(collection))
    reads = (Read(f"decision {n}", decision) for n, decision in enumerate(decisions, 1))
    for batch in batches(reads):
        for task in into_tasks(accept(cluster, job, batch, urgent=False)):
            load(cluster, analyzer, [original.key for original in task])
    return progress(cluster, update_job(cluster, job.id, lambda job: replace(job, open=False)))


def reanalyse_now(cluster: Cluster, analyzer: "Analyzer", collection: str, case_id: str) -> None:
    """Analyses a stored case again in this process. If we die, the sweeper finishes it."""
    key = case_key(collection, case_id)
    if not queue_again(cluster, [key], urgent=True):
        raise no_such_case(collection, case_id)
    load(cluster, analyzer, [key])
