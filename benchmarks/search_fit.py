"""Fit the ranker's weights to the shipped model, and write indexer/search/ranker.json.

    python -m benchmarks.search_fit ../shared

Only the queries of the train cases that the model was not trained on are used: it has memorised the
others, and would be trusted too far.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks.search_labelled import SCOPE, Labelled, Question, questions
from dispositive.indexer.search import SearchRequest
from dispositive.indexer.search.plan import make_plan
from dispositive.indexer.search.ranker import WEIGHTS_FILE, Ranker
from dispositive.indexer.search.ranking import Candidate, examine, propose

CASE_DECAY = 1e-4
SENTENCE_DECAY = 1e-3
OFF_TOPIC = (
    "banana smoothie recipe for toddlers",
    "how do I tune a ukulele",
    "best hiking boots for wet weather",
    "purple elephants dance quietly on Saturn",
    "photosynthesis chlorophyll wavelength",
    "who won the chess world championship",
    "knitting a scarf with alpaca wool",
    "why is my sourdough bread so dense",
    "javascript promise callback tutorial",
    "dragons wizards enchanted castle",
    "colourless green ideas sleep furiously",
    "lorem ipsum dolor sit amet",
    "teach a puppy to fetch",
    "how far away is the Andromeda galaxy",
    "penguin migration in Antarctica",
    "jazz saxophone improvisation scales",
)


@dataclass(frozen=True)
class Choice:
    """Some options, a row of features each, and which of them are right."""

    features: Mapping[str, Any]
    right: NDArray[np.bool_]


def fit(choices: Sequence[Choice], decay: float) -> dict[str, float]:
    """The linear weights under which the right options are likeliest."""
    names = list(choices[0].features)
    tables = [np.array([choice.features[name] for name in names], float).T for choice in choices]

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        value, slope = decay * weights @ weights, 2 * decay * weights
        for table, choice in zip(tables, choices, strict=True):
            logs, target = log_softmax(table @ weights), choice.right / choice.right.sum()
            value -= target @ logs / len(choices)
            slope += (np.exp(logs) - target) @ table / len(choices)
        return float(value), slope

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def proposed(labelled: Labelled, query: str, wanted: str | None = None) -> dict[str, Candidate]:
    request = SearchRequest(query=query, mode="meaning", separate_opinions=True)
    plan = make_plan(labelled.index, SCOPE, request)
    probe, found = propose(labelled.index, SCOPE, plan, plan.vector(labelled.analyzer.embed))
    if wanted:
        found.append(examine(probe, plan.viewpoint, labelled.cases[wanted]))
    return {candidate.stored.header.id: candidate for candidate in found}


def case_choice(question: Question, found: Mapping[str, Candidate]) -> Choice:
    rows = [one.evidence.case_features(one.eligible) for one in found.values()]
    features = {name: [row[name] for row in rows] for name in rows[0]}
    return Choice(features, np.array(list(found)) == question.case.id)


def sentence_choice(labelled: Labelled, question: Question, wanted: Candidate) -> Choice:
    right = np.isin(labelled.aligned(question.case.id), list(question.answers))
    features = wanted.evidence.sentence_features()
    return Choice(
        {n: values[wanted.eligible] for n, values in features.items()}, right[wanted.eligible]
    )


def best_cosine(candidate: Candidate) -> float:
    return float(candidate.evidence.cosines[candidate.eligible].max())


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(shared: Path) -> None:
    labelled = Labelled(shared)
    cases, sentences, answering = [], [], []
    for question in questions([case for case in labelled.train if case.held_out]):
        found = proposed(labelled, question.text, question.case.id)
        cases.append(case_choice(question, found))
        sentences.append(sentence_choice(labelled, question, found[question.case.id]))
        answering.append(best_cosine(found[question.case.id]))
    idle = [max(map(best_cosine, proposed(labelled, query).values())) for query in OFF_TOPIC]
    ranker = Ranker(
        case=fit(cases, CASE_DECAY),
        sentence=fit([choice for choice in sentences if choice.right.any()], SENTENCE_DECAY),
        sure_cosine=round(max(idle) + 0.01, 3),
        least_cosine=round(float(np.quantile(answering, 0.02)), 3),
    )
    WEIGHTS_FILE.write_text(json.dumps(asdict(ranker), indent=1) + "\n")
    click.echo(f"Fitted on {len(cases)} queries: {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
