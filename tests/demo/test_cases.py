"""The product reads each demo opinion as its author meant it."""

import csv
from pathlib import Path

import pytest

from dispositive.core.case import Case, Decision
from dispositive.demo import CASES
from dispositive.indexer.search.cite import cite
from dispositive.models.analyzer import Analyzer

with Path(__file__).with_name("expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = {row.pop("file"): row for row in csv.DictReader(table, delimiter="\t")}


@pytest.fixture(scope="module")
def cases(analyzer: Analyzer) -> dict[str, Case]:
    return {
        path.stem: analyzer.analyze(Decision(path.read_text(encoding="utf-8"))).case
        for path in CASES.iterdir()
    }


def test_the_table_lists_every_opinion(cases: dict[str, Case]) -> None:
    assert sorted(cases) == sorted(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_an_opinion_is_read_as_meant_and_cited_as_fictional(
    cases: dict[str, Case], name: str
) -> None:
    case, meant = cases[name], EXPECTED[name]

    assert (case.caption.court_id, case.caption.date) == (meant["court_id"], meant["date"])
    assert case.dispute.winner == meant["winner"]
    assert case.dispute.disposition == meant["disposition"]
    assert "(Fictional)" in (case.caption.name or "")
    assert "(Fictional)" in cite(case)


def test_kinds_are_never_wrong_and_seldom_unknown(cases: dict[str, Case]) -> None:
    missed = {
        (name, party.kind)
        for name, case in cases.items()
        for side, party in case.dispute.parties.items()
        if party.kind != EXPECTED[name][f"{side}_kind"]
    }

    assert {kind for _, kind in missed} <= {"unknown"}, missed
    assert len(missed) <= 2, missed
