"""Fit the ranker's weights to the shipped model, and write indexer/search/ranker.json.

    python -m benchmarks.search_fit ../shared

The model has memorised most train queries, and would be trusted too far on them. So they fit only
the words' weights, and the queries that it was not trained on then fit all, starting from those.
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
from dispositive.indexer.search import SearchRequest, memory
from dispositive.indexer.search.evidence import Evidence
from dispositive.indexer.search.plan import make_plan
from dispositive.indexer.search.probe import Probe
from dispositive.indexer.search.profiles import GAP, TRAITS
from dispositive.indexer.search.proposals import propose
from dispositive.indexer.search.ranker import WEIGHTS_FILE, Ranker

LIMIT = 25
WORDS_DECAY = 1e-5
CASE_DECAY = 1e-3
WORDS_KEPT = 0.85  # of their weight, once the vectors have a say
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


def fit(choices: Sequence[Choice], decay: float, towards: Mapping[str, float]) -> dict[str, float]:
    """The linear weights under which the right options are likeliest, pulled `towards` some."""
    names = list(choices[0].features)
    tables = [np.array([choice.features[name] for name in names], float).T for choice in choices]
    start = np.array([towards.get(name, 0.0) for name in names])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        value, slope = decay * np.sum((weights - start) ** 2), 2 * decay * (weights - start)
        for table, choice in zip(tables, choices, strict=True):
            logs, target = log_softmax(table @ weights), choice.right / choice.right.sum()
            value -= target @ logs / len(choices)
            slope += (np.exp(logs) - target) @ table / len(choices)
        return float(value), slope

    weights = minimize(loss, start, jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def proposed(labelled: Labelled, query: str, wanted: str | None = None) -> Evidence:
    """More cases than a search would weigh, with the wanted one first."""
    request = SearchRequest(query=query, mode="meaning", separate_opinions=True, limit=LIMIT)
    plan = make_plan(labelled.index, SCOPE, request)
    probe = Probe(plan.query.text, plan.vector(labelled.analyzer.embed))
    first = {labelled.cases[wanted].key: labelled.cases[wanted].stamp} if wanted else {}
    stamps = first | propose(labelled.index, SCOPE, plan, probe.vector).stamps
    return Evidence(probe, plan.viewpoint, memory.profiles(labelled.index, SCOPE, stamps))


def sentence_choice(labelled: Labelled, question: Question, evidence: Evidence) -> Choice:
    part = evidence.part(0)
    features = {name: values[part] for name, values in evidence.sentence_features([0]).items()}
    features |= zip(TRAITS, evidence.cases[0].traits[:, :-GAP], strict=True)
    return Choice(features, np.isin(labelled.aligned(question.case.id), list(question.answers)))


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(shared: Path) -> None:
    labelled = Labelled(shared)
    words, cases, sentences, answering = [], [], [], []
    for question in questions([case for case in labelled.train if not case.held_out]):
        found = proposed(labelled, question.text, question.case.id)
        words.append(Choice(found.word_features(), np.arange(len(found.cases)) == 0))
    start = {name: WORDS_KEPT * weight for name, weight in fit(words, WORDS_DECAY, {}).items()}
    for question in questions([case for case in labelled.train if case.held_out]):
        found = proposed(labelled, question.text, question.case.id)
        cases.append(Choice(found.case_features(), np.arange(len(found.cases)) == 0))
        sentences.append(sentence_choice(labelled, question, found))
        answering.append(found.best_cosine[0])
    idle = [float(proposed(labelled, query).best_cosine.max()) for query in OFF_TOPIC]
    ranker = Ranker(
        case=fit(cases, CASE_DECAY, start),
        sentence=fit([choice for choice in sentences if choice.right.any()], SENTENCE_DECAY, {}),
        sure_cosine=round(max(idle) + 0.01, 3),
        least_cosine=round(float(np.quantile(answering, 0.02)), 3),
    )
    WEIGHTS_FILE.write_text(json.dumps(asdict(ranker), indent=1) + "\n")
    click.echo(f"Fitted on {len(words):,} and {len(cases)} queries: {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
