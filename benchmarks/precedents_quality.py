"""What neighbours add to precedents, what corrections teach, and how overruling is read.

    python -m benchmarks.precedents_quality [--tune] [interpolation|corrections|overruling]...

It needs a running Elasticsearch, and shares its index with the search benchmark.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, product
from pathlib import Path

import click
import numpy as np

from benchmarks.precedents_corrections import measure_corrections
from benchmarks.search_labelled import SCOPE, Labelled
from dispositive.core.vocabulary import LABELS, Role, compose_label
from dispositive.indexer.research.given import Given, given_text
from dispositive.indexer.research.precedents import neighbourhood
from dispositive.indexer.research.votes import Variant, Voters, Voting, model_distribution
from dispositive.models.citations.overruling import declarations
from dispositive.models.dispute.perspective import PARTY_CHOICES, Perspective, read_party
from dispositive.models.neighbours import Floats, Integers, interpolate
from dispositive.models.training.labelled import LabelledCase
from dispositive.models.training.metrics import accuracy, macro_f1
from dispositive.models.training.records import records

A_CASE = 8
# Holdings and orders are left out, since they give the winner away and a user has none.
TEXTS: dict[str, tuple[Role, ...]] = {
    "Facts and arguments": ("fact", "argument"),
    "Law and reasoning": ("law", "reasoning"),
}
VARIANTS: tuple[Variant, ...] = ("knn", "prototype", "prototypes")


@dataclass(frozen=True)
class Trial:
    """Some of a case's sentences, asked about as a lawyer's own would be."""

    truth: Integers
    model: Floats
    given: Given
    voters: Voters

    def neighbours(self, how: Voting) -> Floats:
        votes = zip(
            self.voters.vote(self.given.sentences, self.given.vectors, how), self.model, strict=True
        )
        return np.array([own if v.distribution is None else v.distribution for v, own in votes])


def _sided(case: LabelledCase, roles: Sequence[Role]) -> list[tuple[str, int]]:
    return [
        (" ".join(case.text[sentence.start : sentence.end].split()), LABELS.index(label))
        for sentence in case.sentences
        if sentence.part == "majority"
        and sentence.role in roles
        and (label := compose_label(case.winner, sentence.side))
    ]


def trials(
    labelled: Labelled, cases: Sequence[LabelledCase], roles: Sequence[Role], k: int
) -> Iterator[Trial]:
    for case in cases:
        sided = _sided(case, roles)
        if not sided:
            continue
        texts, labels = zip(*sided[:: -(-len(sided) // A_CASE)], strict=True)
        party = _petitioner(case)
        given = given_text(labelled.analyzer, "\n\n".join(texts), party)
        given = replace(given, case=labelled.cases[case.id])
        near = neighbourhood(labelled.index, SCOPE, given, party, 10, k)
        ends = list(accumulate(len(text) + 2 for text in texts))
        truth = np.array(labels)[np.searchsorted(ends, [s.start for s in given.sentences], "right")]
        model = model_distribution(given.sides, near.prior)
        yield Trial(truth, model, given, Voters(near.members, party))


def _petitioner(case: LabelledCase) -> Perspective | None:
    party = case.dispute.petitioner
    known = [name for name in (party.kind, party.trial_role) if name in PARTY_CHOICES]
    return read_party(known[0]) if known else None


def log_loss(truth: Integers, shares: Floats) -> float:
    return float(-np.log(np.maximum(shares[np.arange(len(truth)), truth], 1e-3)).mean())


def tune(held_out: Sequence[Trial]) -> None:
    """By log loss: the reply is a distribution, and macro-F1 over so few cases is mostly noise."""
    truth, model = (
        np.concatenate([getattr(t, name) for t in held_out]) for name in ("truth", "model")
    )
    for variant in VARIANTS:
        tried = []
        for k, heat in product((8, 16, 32, 64) if variant == "knn" else (32,), (0.03, 0.1, 0.3)):
            how = Voting(k=k, variant=variant, temperature=heat)
            voted = np.concatenate([trial.neighbours(how) for trial in held_out])
            for lam in (tenths / 10 for tenths in range(11)):
                loss = log_loss(truth, interpolate(model, voted, lam))
                tried.append((loss, replace(how, lam=lam)))
        loss, best = min(tried, key=lambda pair: pair[0])
        click.echo(f"Held-out log loss {loss:.3f} with {best}")


def report(dev: Sequence[Trial], commonest: Floats) -> None:
    how = Voting()
    truth = np.concatenate([trial.truth for trial in dev])
    model = np.concatenate([trial.model for trial in dev])
    voted = {
        variant: np.concatenate([trial.neighbours(replace(how, variant=variant)) for trial in dev])
        for variant in VARIANTS
    }
    systems = {
        "commonest class": np.tile(commonest, (len(truth), 1)),
        "model alone": model,
        "neighbours alone": voted[how.variant],
        **{f"interpolated, {name}": interpolate(model, p, how.lam) for name, p in voted.items()},
    }
    click.echo(f"{len(truth)} sentences of {len(dev)} cases; {how}")
    for name, shares in systems.items():
        said = shares.argmax(-1)
        click.echo(
            f"{name:28} accuracy {accuracy(truth, said):.1%}  "
            f"macro-F1 {macro_f1(truth, said):.1%}  "
            f"log loss {log_loss(truth, shares):.3f}  "
            f"winner {accuracy(truth // 2, shares[:, 2:].sum(-1) > 0.5):.1%}"
        )
    mixed = systems[f"interpolated, {how.variant}"].argmax(-1)
    gains = (mixed == truth).astype(int) - (model.argmax(-1) == truth)
    sizes = np.array([len(trial.truth) for trial in dev])
    by_case = np.add.reduceat(gains, np.cumsum(sizes) - sizes)
    drawn = np.random.default_rng(0).integers(len(dev), size=(2000, len(dev)))
    low, high = np.percentile(by_case[drawn].sum(1) / sizes[drawn].sum(1), (2.5, 97.5))
    click.echo(f"Gain in accuracy over the model, 95% interval by case: {low:+.1%} to {high:+.1%}")


def measure_interpolation(labelled: Labelled, tuning: bool) -> None:
    if tuning:
        held_out = [case for case in labelled.train if case.held_out]
        tune([trial for roles in TEXTS.values() for trial in trials(labelled, held_out, roles, 64)])
        return
    for name, roles in TEXTS.items():
        labels = [label for case in labelled.train for _, label in _sided(case, roles)]
        commonest = (np.bincount(labels) / len(labels)).astype(np.float32)
        click.echo(name)
        report(list(trials(labelled, labelled.dev, roles, Voting().k)), commonest)


def measure_overruling(shared: Path) -> None:
    """On every second sentence. The others were read while the patterns were written."""
    rows = list(records(shared / "public" / "overruling.jsonl.xz"))[1::2]
    said = np.array([any(declarations(row["sentence"])) for row in rows])
    truth = np.array([row["label"] == 1 for row in rows])
    right = (said & truth).sum()
    click.echo(
        f"Overruling, {len(rows)} sentences: precision {right / said.sum():.1%}, "
        f"recall {right / truth.sum():.1%}"
    )


@click.command(help=__doc__)
@click.argument(
    "parts", nargs=-1, type=click.Choice(["interpolation", "corrections", "overruling"])
)
@click.option("--shared", type=click.Path(exists=True, path_type=Path), default="../shared")
@click.option("--tune", "tuning", is_flag=True, help="Search the settings on held-out train cases.")
def main(parts: tuple[str, ...], shared: Path, tuning: bool) -> None:
    wanted = set(parts or ("interpolation", "corrections", "overruling"))
    if "overruling" in wanted:
        measure_overruling(shared)
    if wanted - {"overruling"}:
        labelled = Labelled(shared)
        if "interpolation" in wanted:
            measure_interpolation(labelled, tuning)
        if "corrections" in wanted:
            measure_corrections(labelled, tuning)


if __name__ == "__main__":
    main()
