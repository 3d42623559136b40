"""Measure the reading of disputes on unseen cases."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from dispositive.core.case import Decision, Dispute
from dispositive.models.training.dispute_data import Row
from dispositive.models.training.metrics import calibration_error
from dispositive.models.training.sentence_measures import kind_of_court

Judged = Sequence[tuple[Dispute, Row]]
_SIDES = ("petitioner", "respondent")
_NEW_MEXICO = {
    "reverse": "petitioner",
    "affirm": "respondent",
    "dismiss": "respondent",
    "mixed": "mixed",
}


def _share(outcomes: Iterable[bool]) -> float | None:
    counted = list(outcomes)
    return round(sum(counted) / len(counted), 4) if counted else None


def _flipped(ours: str, theirs: str) -> bool:
    return {ours, theirs} == set(_SIDES)


def score(judged: Judged) -> dict[str, float | None]:
    """Against our labels. An unknown counts as wrong, and a null label is left out."""
    won = [(d, label["winner"]) for d, label in judged if label["winner"] in (*_SIDES, "mixed")]
    named = [(d, winner) for d, winner in won if d.winner != "unknown"]
    measures: dict[str, float | None] = {
        "cases": len(judged),
        "winner": _share(d.winner == winner for d, winner in won),
        "flipped": _share(_flipped(d.winner, winner) for d, winner in won),
        "winner_unknown": _share(d.winner == "unknown" for d, _ in won),
        "winner_calibration_error": round(
            calibration_error(
                [d.winner_confidence for d, _ in named], [d.winner == y for d, y in named]
            ),
            4,
        ),
    }
    for field in "stage", "case_type", "posture", "disposition":
        measures[field] = _share(getattr(d, field) == y[field] for d, y in judged if y[field])
    for side, field in ("petitioner", "trial_role"), ("petitioner", "kind"), ("respondent", "kind"):
        measures[f"{side}_{field}"] = _share(
            getattr(getattr(d, side), field) == y[side][field] for d, y in judged if y[side][field]
        )
    measures["kinds_wrong_way_round"] = sum(
        d.petitioner.kind == y["respondent"]["kind"] != d.respondent.kind == y["petitioner"]["kind"]
        for d, y in judged
    )
    unreached = [(d.merits is False, not y["merits"]) for d, y in judged if y["merits"] is not None]
    hits, claims = sum(a and b for a, b in unreached), sum(a + b for a, b in unreached)
    measures["merits_not_reached_f1"] = round(2 * hits / claims, 4) if claims else None
    return measures


def score_against_people(judged: Judged) -> dict[str, float | None]:
    """Against the `outcome` of the Supreme Court Database and of the New Mexico annotators."""
    supreme = [
        (d, _SIDES[not outcome["partyWinning"]])
        for d, outcome in judged
        if outcome.get("partyWinning") in (0, 1)
    ]
    state = [(d, _NEW_MEXICO[o["label"]]) for d, o in judged if o.get("label") in _NEW_MEXICO]
    return {
        "scdb_cases": len(supreme),
        # That database has no mixed result.
        "scdb_winner": _share(
            d.winner == winner
            or (d.winner == "mixed" and "in part" in (d.winner_sentence or "").lower())
            for d, winner in supreme
        ),
        "scdb_flipped": _share(_flipped(d.winner, winner) for d, winner in supreme),
        "new_mexico_cases": len(state),
        "new_mexico_winner": _share(d.winner == winner for d, winner in state),
        "new_mexico_flipped": _share(_flipped(d.winner, winner) for d, winner in state),
    }


def measure_dispute(
    corpus: Iterable[Row], labels: Iterable[Row], read: Callable[[Decision], Dispute]
) -> dict[str, Any]:
    """Every case-level measure from text alone, then `with_metadata` and `by_court`."""
    label_of = {label["id"]: label for label in labels}
    rows = [row for row in corpus if row["id"] in label_of or row.get("outcome")]

    def measure(disputes: Sequence[Dispute]) -> tuple[dict[str, Any], dict[str, Any]]:
        pairs = list(zip(disputes, rows, strict=True))
        by_court = defaultdict(list)
        for dispute, row in pairs:
            if label := label_of.get(row["id"]):
                by_court[kind_of_court(row["court"])].append((dispute, label))
        return (
            score([judged for some in by_court.values() for judged in some])
            | score_against_people([(d, row.get("outcome") or {}) for d, row in pairs]),
            {court: score(judged) for court, judged in sorted(by_court.items())},
        )

    alone, by_court = measure([read(Decision(row["text"])) for row in rows])
    described = [read(Decision(r["text"], name=r["name"], court=r["court"])) for r in rows]
    return {**alone, "with_metadata": measure(described)[0], "by_court": by_court}
