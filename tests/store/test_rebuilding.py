from dataclasses import replace

import pytest

from dispositive.core.errors import DispositiveError
from dispositive.indexer.store.generations import begin_generation, generations, require_encoder
from dispositive.workers.deletion import delete_case
from dispositive.workers.pipeline import load, load_now
from dispositive.workers.queues import into_tasks
from dispositive.workers.rebuilding import advance, begin_rebuild, queue_again, rebuild_status
from tests.support.opinions import decision, indexed


class Retrained:
    def __init__(self, analyzer):
        self.info = replace(analyzer.info, name="retrained", encoder_id="retrained")
        self.analyze = analyzer.analyze


class Faulty:
    """Cannot analyse the case "b"."""

    def __init__(self, analyzer):
        self.info, self._analyzer = analyzer.info, analyzer

    def analyze(self, decision):
        if decision.id == "b":
            raise RuntimeError
        return self._analyzer.analyze(decision)


def rebuild_some(cluster, analyzer, limit):
    behind = advance(cluster, analyzer.info, limit)
    assert len(list(into_tasks(behind))) <= 1
    keys = [original.key for original in behind]
    load(cluster, analyzer, [original.key for original in queue_again(cluster, keys)])


def test_a_new_model_is_refused_until_the_index_is_rebuilt_while_work_goes_on(cluster, analyzer):
    load_now(cluster, analyzer, map(decision, "abcd"))
    retrained = Retrained(analyzer)
    for attempt in (
        lambda: require_encoder(cluster, retrained.info),
        lambda: load_now(cluster, retrained, [decision("refused")], "other"),
    ):
        with pytest.raises(DispositiveError, match=r"model_mismatch.*dispositive reindex"):
            attempt()

    for _ in range(2):
        begin_generation(cluster, retrained.info)
    rebuild_some(cluster, retrained, limit=2)
    assert rebuild_status(cluster, retrained.info).remaining == 2
    assert indexed(cluster, "default") == ["a", "b", "c", "d"]
    with pytest.raises(DispositiveError, match="model_mismatch"):
        load_now(cluster, analyzer, [decision("from an old worker")], "other")

    load_now(cluster, retrained, [decision("e"), decision("b", text="The narwhal won.")])
    delete_case(cluster, retrained.info, "default", "a")
    for _ in range(2):
        rebuild_some(cluster, retrained, limit=10)
    assert not rebuild_status(cluster, retrained.info).running
    assert [each.encoder_id for each in generations(cluster, retrained.info)] == ["retrained"]
    assert indexed(cluster, "default") == ["b", "c", "d", "e"]
    assert indexed(cluster, "default", "narwhal") == ["b"]


@pytest.mark.parametrize(("drop_failed", "left"), [(False, ["a", "b"]), (True, ["a"])])
def test_a_case_that_fails_holds_back_the_new_index(cluster, analyzer, drop_failed, left):
    load_now(cluster, analyzer, map(decision, "ab"))
    begin_rebuild(cluster, analyzer.info)
    for _ in range(2):
        rebuild_some(cluster, Faulty(analyzer), limit=10)
    status = rebuild_status(cluster, analyzer.info)
    assert (status.running, status.held, status.failed) == (False, True, 1)
    assert indexed(cluster, "default") == ["a", "b"]

    begin_rebuild(cluster, analyzer.info, drop_failed)
    load(cluster, analyzer, ["default/b"])
    rebuild_some(cluster, analyzer, limit=10)
    assert len(generations(cluster, analyzer.info)) == 1
    assert indexed(cluster, "default") == left
