import pytest

from dispositive.core.errors import DispositiveError
from dispositive.indexer.store import backups
from dispositive.indexer.store.cluster import Index
from dispositive.indexer.store.originals import ORIGINALS
from dispositive.workers.deletion import delete_case
from dispositive.workers.pipeline import load_now
from dispositive.workers.restoring import restore
from tests.support.opinions import decision, indexed

EARLY, LATE = Index("early", {}), Index("late", {})


def test_a_restore_brings_back_everything_as_it_was(module_cluster, analyzer):
    cluster = module_cluster
    load_now(cluster, analyzer, map(decision, "abc"))
    delete_case(cluster, analyzer.info, "default", "c")
    cluster.put(EARLY, "note", {"said": "before"})
    backups.back_up(cluster, "monday")
    with pytest.raises(DispositiveError, match="conflict"):
        backups.back_up(cluster, "monday")

    delete_case(cluster, analyzer.info, "default", "a")
    load_now(cluster, analyzer, [decision("b", text="The narwhal won."), decision("d")])
    for index in (EARLY, LATE):
        cluster.put(index, "note", {"said": "after"})
    restore(cluster, analyzer.info, "monday")

    assert indexed(cluster, "default") == ["a", "b"]
    assert indexed(cluster, "default", "narwhal") == []
    assert (cluster.get(EARLY, "note"), cluster.get(LATE, "note")) == ({"said": "before"}, None)
    counts = load_now(cluster, analyzer, map(decision, "abcd")).counts
    assert (counts["unchanged"], counts["deleted"], counts["loaded"]) == (2, 1, 1)

    assert [backup.name for backup in backups.list_backups(cluster)] == ["monday"]
    backups.delete_backup(cluster, "monday")
    with pytest.raises(DispositiveError, match="not_found"):
        restore(cluster, analyzer.info, "monday")
    assert indexed(cluster, "default") == ["a", "b", "d"]


def test_a_case_that_a_backup_caught_without_its_original_is_dropped(
    module_cluster, analyzer, monkeypatch
):
    cluster = module_cluster
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: 4e9)  # as if loaded after the backup began
        load_now(cluster, analyzer, [decision("caught")], "torn")
    cluster.delete(ORIGINALS, "torn/caught")
    backups.back_up(cluster, "torn")
    restore(cluster, analyzer.info, "torn")
    assert indexed(cluster, "torn") == []


def test_a_backup_in_a_newer_format_is_refused(module_cluster, analyzer, monkeypatch):
    module_cluster.put(EARLY, "note", {})
    monkeypatch.setattr(backups, "FORMAT_VERSION", 99)
    backups.back_up(module_cluster, "future")
    with pytest.raises(DispositiveError, match="format_mismatch"):
        restore(module_cluster, analyzer.info, "future")
