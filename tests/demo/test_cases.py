"""The product reads each demo opinion as its author meant it."""

import csv
from pathlib import Path

import pytest

from dispositive.core.case import Decision
from dispositive.demo import CASES
from dispositive.indexer.search.cite import cite
from dispositive.models.analyzer import Analyzer

with Path(__file__).with_name("expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = {row.pop("file"): row for row in csv.DictReader(table, delimiter="\t")}


def test_the_table_lists_every_opinion() -> None:
    assert sorted(path.stem for path in CASES.iterdir()) == sorted(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_an_opinion_is_read_as_meant_and_cited_as_fictional(analyzer: Analyzer, name: str) -> None:
    case = analyzer.analyze(Decision((CASES / f"{name}.txt").read_text(encoding="utf-8"))).case

    assert {
        "court_id": case.caption.court_id,
        "date": case.caption.date,
        "winner": case.dispute.winner,
        "petitioner_kind": case.dispute.petitioner.kind,
        "respondent_kind": case.dispute.respondent.kind,
        "disposition": case.dispute.disposition,
    } == EXPECTED[name]
    assert "(Fictional)" in (case.caption.name or "")
    assert "(Fictional)" in cite(case)
