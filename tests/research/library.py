"""A few fictional cases, indexed with the labels written here and the real model's vectors."""

from dataclasses import dataclass

from dispositive.core.case import Case, Dispute, Party
from dispositive.indexer.store.cases import case_document
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.identity import case_key
from dispositive.models.vectors import Bytes
from tests.api.service import Service
from tests.research.made_up import make_case

WORKER = Party("Dana Ferrow", "plaintiff", "employee")
FIRM = Party("Gantry Mills", "defendant", "employer")
TIMING = (
    "A dismissal nine days after a complaint of harassment supports an inference of retaliation."
)
PRIOR = "The employer had decided on the dismissal before the complaint, so it was no retaliation."
FACTS = "She complained of harassment to her manager. The company dismissed her nine days later."


@dataclass
class Labelled:
    case: Case
    vectors: Bytes


def put(service: Service, *cases: Case, collection: str = "default") -> None:
    documents = {
        case_key(collection, case.id): case_document(
            collection, Labelled(case, service.analyzer.embed([s.text for s in case.sentences]))
        )
        for case in cases
    }
    service.cluster.put_many(CaseIndex(service.cluster).index, documents, refresh=True)


def retaliation(id: str, winner: str, worker: str = "petitioner", **caption: str) -> Case:
    """`worker` is the employee's side; TIMING helps her and PRIOR helps the employer."""
    firm = "respondent" if worker == "petitioner" else "petitioner"
    lines = [
        {"text": "OPINION", "role": "boilerplate"},
        {"text": "The employee complained of harassment and was dismissed.", "role": "fact"},
        {
            "text": "She argues that her dismissal was retaliation.",
            "role": "argument",
            "side": worker,
        },
        {"text": TIMING, "role": "holding", "side": worker, "salience": 0.9},
        {"text": "The timing of this dismissal suggests retaliation.", "side": worker},
        {"text": PRIOR, "side": firm, "salience": 0.6},
        {"text": "The judgment is entered accordingly.", "role": "disposition"},
        {"text": "Timing alone can never show any retaliation.", "part": "dissent", "side": firm},
    ]
    dispute = Dispute(winner=winner, winner_sentence_index=6, **{worker: WORKER, firm: FIRM})
    return make_case(id, lines, dispute, **caption)


def car_search(id: str, **caption: str) -> Case:
    lines = [
        {"text": "The trooper opened the trunk of the car without a warrant.", "role": "fact"},
        {"text": "The odor of marijuana gave probable cause to search it.", "side": "respondent"},
    ]
    accused, state = Party(None, "defendant", "accused"), Party(None, "prosecution", "prosecution")
    dispute = Dispute(winner="respondent", petitioner=accused, respondent=state)
    return make_case(id, lines, dispute, **caption)
