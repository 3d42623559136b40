"""Build indexer/search/rarities.npz: how many of the train cases use each word.

    python -m benchmarks.search_rarities ../shared

It does not depend on our own model, so it need not be built again after training.
"""

from collections import Counter
from itertools import islice
from pathlib import Path

import click
import numpy as np

from dispositive.indexer.search.rarities import RARITIES_FILE
from dispositive.indexer.store import terms
from dispositive.models.training.records import records

ONE_IN = 3
LEAST_CASES = 3


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(shared: Path) -> None:
    train = (case for case in records(shared / "corpus") if case["split"] == "train")
    uses: Counter[int] = Counter()
    cases = 0
    for case in islice(train, 0, None, ONE_IN):
        uses.update(map(terms.stem_id, set(terms.stems(case["text"]))))
        cases += 1
    ids = sorted(id for id, count in uses.items() if count >= LEAST_CASES)
    holding = np.array([uses[id] for id in ids], np.uint16)
    np.savez_compressed(RARITIES_FILE, ids=np.array(ids, np.uint32), holding=holding, cases=cases)
    click.echo(f"{len(ids):,} words of {cases:,} cases: {RARITIES_FILE}")


if __name__ == "__main__":
    main()
