"""Decisions and their case-level labels, as training and measuring need them."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from dispositive.core.case import Caption, Decision, Party, Passage
from dispositive.core.vocabulary import Part
from dispositive.models.dispute.given import given_answers
from dispositive.models.dispute.reading import Reading
from dispositive.models.reading.caption import read_caption
from dispositive.models.reading.parts import read_parts
from dispositive.models.reading.sentences import read_sentences
from dispositive.models.training.records import records

Row = dict[str, Any]
Parsed = tuple[Decision, Caption, list[Passage], list[Part]]
FOLDS = 5
# Further model-labelled `train` cases, mostly of the kinds that are hardest to read.
MORE_LABELS = Path(__file__).with_name("labels") / "disputes.jsonl.xz"


@dataclass(frozen=True)
class Example:
    case_id: str
    reading: Reading
    answers: dict[str, str]  # to the questions that are settled for this case
    label: Row | None = None  # where the example is scored

    @property
    def sides_mistaken(self) -> bool:
        return self.answers.get("petitioner") not in (None, self.reading.best("petitioner"))

    @property
    def fold(self) -> int:
        return zlib.crc32(self.case_id.encode()) % FOLDS


def parse(decision: Decision) -> Parsed:
    passages = read_sentences(decision.text)
    parts = read_parts(passages)
    return decision, read_caption(decision, passages, parts), passages, parts


def read_examples(shared: Path) -> Iterator[Example]:
    """The further cases are not scored, since they were not chosen at random."""
    scored = {row["id"]: row for row in records(shared / "labels" / "disputes_train.jsonl.xz")}
    labels = {row["id"]: row for row in records(MORE_LABELS)} | scored
    for row in records(shared / "corpus"):
        if row["split"] == "train" and row["id"] in labels:
            for example in labelled_examples(parse(Decision(row["text"])), labels[row["id"]]):
                yield example if row["id"] in scored else replace(example, label=None)


def labelled_examples(parsed: Parsed, label: Row) -> Iterator[Example]:
    """The case and, for a third of cases, its last lines alone: a short order has a stage too."""
    reading = Reading(*parsed)
    ours, theirs = (
        Party(party["name"], party["trial_role"] or "unknown", party["kind"] or "unknown")
        for party in (label["petitioner"], label["respondent"])
    )
    told = {name: label[name] for name in ("case_type", "posture", "disposition", "merits")}
    answers = given_answers(Decision("", petitioner=ours, respondent=theirs, **told), reading.named)
    answers |= {name: label[name] for name in ("stage", "winner")}
    yield Example(label["id"], reading, answers, label)
    last = [parsed[2][i] for i in reading.opinion.indexes[-3:]]
    text = " ".join(passage.text for passage in last)
    if len(text) % 3 == 0 and re.search(r"(?i)affirmed|reversed|granted|denied", text):
        short = Reading(Decision(text), Caption(), last, ["majority"] * len(last))
        yield Example(label["id"], short, {"stage": label["stage"]})
