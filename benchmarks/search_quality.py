"""Ranking quality on the dev queries over all labelled cases, through the real search.

    python -m benchmarks.search_quality ../shared [--peer] [--statutes]

It needs DISPOSITIVE_ELASTICSEARCH_URL, and keeps an index there for each model.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click
import numpy as np

from benchmarks.search_baselines import Scorer, best, bm25, by_reciprocal_rank, peer_vectors
from benchmarks.search_labelled import Labelled, Question, Ranking, as_ranking, measure, questions
from benchmarks.search_statutes import measure_statutes
from dispositive.indexer.search.viewpoint import Situation
from dispositive.models.dispute.perspective import read_party

System = Callable[[str], Ranking]


def baselines(labelled: Labelled, peer: bool) -> Iterator[tuple[str, System]]:
    cases = labelled.cases
    places = [(id, int(row)) for id, stored in cases.items() for row in stored.table.rows]
    texts = [cases[id].texts[row] for id, row in places]

    def system(scorer: Scorer) -> System:
        def rank(query: str) -> Ranking:
            grouped: dict[str, list[int]] = {}
            for id, row in (places[at] for at in best(scorer(query), 200)):
                grouped.setdefault(id, []).append(row)
            return list(grouped.items())

        return rank

    ours = np.concatenate([s.table.vectors for s in cases.values() if len(s.table.rows)])
    vectors = ours.astype(np.float32)
    encoders: dict[str, Scorer] = {
        "our vectors": lambda query: vectors @ labelled.analyzer.embed([query])[0]
    }
    if peer:
        encoders["all-MiniLM-L6-v2"] = peer_vectors()(texts)
    words = bm25(texts)
    yield "BM25", system(words)
    for name, meaning in encoders.items():
        yield name, system(meaning)
        yield f"BM25 and {name}, by reciprocal rank", system(by_reciprocal_rank(words, meaning))


def print_row(labelled: Labelled, asked: Sequence[Question], name: str, system: System) -> None:
    measures = np.array(
        [measure(one, system(one.text), labelled.aligned(one.case.id)) for one in asked]
    )
    plain = np.array([one.plain_words for one in asked])
    ranks, gains = measures.T
    figures = (ranks.mean(), ranks[plain].mean(), ranks[~plain].mean(), gains.mean())
    click.echo(f"{name:56}" + "".join(f"{figure:10.3f}" for figure in figures))


def first_sentences(labelled: Labelled, asked: Sequence[Question]) -> Counter[str]:
    """Asks each query for each party of its case, and checks the dev cases among the results."""
    dev = {case.id for case in labelled.dev}
    tally: Counter[str] = Counter()
    for question in asked:
        for litigant in (question.case.dispute.petitioner, question.case.dispute.respondent):
            words = litigant.trial_role if litigant.kind in ("other", "unknown") else litigant.kind
            if words in ("other", "unknown"):
                continue
            for result in labelled.search(question.text, party=words).results:
                if result.case.id in dev and result.party:
                    truth = labelled.labels[result.case.id]
                    row = labelled.aligned(truth.id)[result.quotes[0].sentence.index]
                    side = read_party(words).side_in(truth.dispute)
                    helps = bool(row >= 0) and truth.sentences[row].side == side
                    as_said = (
                        Situation(side or "absent", truth.winner).result == result.party.result
                    )
                    tally.update(shown=1, helps=helps, as_said=as_said, both=helps and as_said)
    return tally


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--peer", is_flag=True, help="Also embed every sentence with all-MiniLM-L6-v2.")
@click.option("--statutes", is_flag=True, help="Also measure public/statutory_interpretation.")
def main(shared: Path, peer: bool, statutes: bool) -> None:
    labelled = Labelled(shared)
    asked = list(questions(labelled.dev))
    click.echo(f"{len(asked)} queries over {len(labelled.cases)} cases")
    headings = ("MRR@10", "plain", "keywords", "nDCG@10")
    click.echo(" " * 56 + "".join(f"{heading:>10}" for heading in headings))
    for name, system in baselines(labelled, peer):
        print_row(labelled, asked, name, system)
    print_row(labelled, asked, "Dispositive", lambda query: as_ranking(labelled.search(query)))
    print_row(
        labelled,
        asked,
        "Dispositive, with separate opinions as the others have",
        lambda query: as_ranking(labelled.search(query, separate_opinions=True)),
    )
    tally = first_sentences(labelled, asked)
    helps, as_said, both = (tally[name] / tally["shown"] for name in ("helps", "as_said", "both"))
    click.echo(
        f"With a party, of {tally['shown']} first sentences from dev cases: {helps:.1%} help it, "
        f"{as_said:.1%} are in a case whose result is as we say, and {both:.1%} are both"
    )
    if statutes:
        for name, figure in measure_statutes(shared, labelled).items():
            click.echo(f"Statutory interpretation, nDCG@10, {name}: {figure:.3f}")


if __name__ == "__main__":
    main()
