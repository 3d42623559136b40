from dataclasses import replace

import pytest

from dispositive.core.errors import DispositiveError
from dispositive.core.scope import Scope
from dispositive.indexer.store import writes
from dispositive.indexer.store.identity import case_key
from dispositive.indexer.store.originals import read_decision, read_originals
from dispositive.workers import pipeline
from dispositive.workers.deletion import delete_case
from dispositive.workers.pipeline import load_now, reanalyse_now
from tests.support.opinions import decision, indexed, opinion


def original(cluster, collection, id):
    return read_originals(cluster, [case_key(collection, id)])[case_key(collection, id)]


def hooked(monkeypatch, **functions):
    monkeypatch.setattr(
        pipeline, "hooks", lambda name: [functions[name]] if name in functions else []
    )


class Interrupting:
    """An analyser during whose first case something else happens."""

    def __init__(self, analyzer, event):
        self.info, self._analyzer, self._events = analyzer.info, analyzer, [event]

    def analyze(self, *arguments):
        if self._events:
            self._events.pop()()
        return self._analyzer.analyze(*arguments)


def test_loading_twice_changes_nothing(load, module_cluster, collection):
    assert load(decision("a"), decision("b")) == {"loaded": 2}
    before = original(module_cluster, collection, "a")
    assert load(decision("a"), decision("b")) == {"unchanged": 2}
    assert original(module_cluster, collection, "a") == before
    assert indexed(module_cluster, collection) == ["a", "b"]


def test_a_revision_replaces_the_case_whole(load, module_cluster, collection):
    load(decision("a", text=opinion(1) + " The walrus escaped."))
    first = original(module_cluster, collection, "a")
    assert load(decision("a", text=opinion(1) + " The narwhal escaped.")) == {"revised": 1}
    assert indexed(module_cluster, collection, "walrus") == []
    assert indexed(module_cluster, collection, "narwhal") == ["a"]
    assert original(module_cluster, collection, "a").loaded == first.loaded


def test_the_last_of_one_id_in_a_job_wins(load, module_cluster, collection):
    walrus, narwhal = (decision("a", text=f"The {word} won.") for word in ("walrus", "narwhal"))
    counts = load(walrus, narwhal, narwhal)
    assert (sum(counts.values()), counts["unchanged"]) == (3, 1)
    assert indexed(module_cluster, collection, "narwhal") == indexed(module_cluster, collection)


def test_the_original_is_kept_as_sent_and_only_its_collection_reads_it(
    load, module_cluster, collection
):
    sent = decision("a/b 1", name="Roe v. Doe (fictional)", date="2021-03", winner="mixed")
    load(sent)
    assert read_decision(module_cluster, Scope((collection,)), collection, sent.id) == sent
    with pytest.raises(DispositiveError, match="not_found"):
        read_decision(module_cluster, Scope(("another",)), collection, sent.id)


def test_a_document_that_breaks_analysis_fails_alone(module_cluster, analyzer, collection):
    breaking = Interrupting(analyzer, lambda: 1 / 0)
    done = load_now(module_cluster, breaking, [decision("bad"), decision("good")], collection)
    assert (done.counts["failed"], done.counts["loaded"]) == (1, 1)
    assert original(module_cluster, collection, "bad").error["code"] == "analysis_failed"
    assert indexed(module_cluster, collection) == ["good"]


def test_a_case_too_large_to_index_fails_alone(load, module_cluster, collection, monkeypatch):
    monkeypatch.setattr(writes, "MAX_DOCUMENT_BYTES", 100_000)
    counts = load(decision("long", text=opinion(1, 600)), decision("short"))
    assert counts == {"failed": 1, "loaded": 1}
    assert original(module_cluster, collection, "long").error["code"] == "too_large"


def test_a_deleted_case_is_erased_and_stays_deleted(load, module_cluster, analyzer, collection):
    load(decision("a"), decision("b"))
    for _ in range(2):
        delete_case(module_cluster, analyzer.info, collection, "a")
    assert indexed(module_cluster, collection) == ["b"]
    assert original(module_cluster, collection, "a").body is None
    assert load(decision("a"), decision("a", text=opinion(2))) == {"deleted": 2}
    with pytest.raises(DispositiveError, match="not_found"):
        reanalyse_now(module_cluster, analyzer, collection, "a")
    assert indexed(module_cluster, collection) == ["b"]


def test_a_late_write_cannot_revive_a_deleted_case(module_cluster, analyzer, collection):
    slow = Interrupting(
        analyzer, lambda: delete_case(module_cluster, analyzer.info, collection, "a")
    )
    assert load_now(module_cluster, slow, [decision("a")], collection).counts["deleted"] == 1
    assert indexed(module_cluster, collection) == []


def test_a_late_write_cannot_undo_a_newer_revision(load, module_cluster, analyzer, collection):
    slow = Interrupting(analyzer, lambda: load(decision("a", text="The narwhal won.")))
    first = load_now(module_cluster, slow, [decision("a", text="The walrus won.")], collection)
    assert (first.state, first.total) == ("done", 1)
    assert indexed(module_cluster, collection, "narwhal") == ["a"]


def test_a_hook_can_tell_a_new_ruling_from_a_reload_or_a_rebuild(
    load, module_cluster, analyzer, collection, monkeypatch
):
    seen = []
    hooked(monkeypatch, written=lambda _, cases: seen.extend(case.change for case in cases))
    load(decision("a"))
    load(decision("a"))
    load(decision("a", judge="Okafor"))
    reanalyse_now(module_cluster, analyzer, collection, "a")
    assert seen == ["new", "revised", "rebuilt"]


def test_a_firms_copy_comes_and_goes_with_its_case(
    load, module_cluster, analyzer, collection, monkeypatch
):
    firms = ["north", "south"]

    def amend(cluster, analyzer, cases):
        return [replace(case, copies=dict.fromkeys(firms, case.analysis.case)) for case in cases]

    hooked(monkeypatch, amend=amend)
    load(decision("a"))
    assert indexed(module_cluster, collection) == ["a"] * 3
    firms.pop()
    reanalyse_now(module_cluster, analyzer, collection, "a")
    assert indexed(module_cluster, collection) == ["a"] * 2
    delete_case(module_cluster, analyzer.info, collection, "a")
    assert indexed(module_cluster, collection) == []
