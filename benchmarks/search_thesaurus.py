"""Build indexer/search/thesaurus.npz from all-MiniLM-L6-v2 and the words of the train cases.

    python -m benchmarks.search_thesaurus ../shared

It does not depend on our own model, so it need not be built again after training.
"""

from collections import Counter
from pathlib import Path

import click
import numpy as np
from sentence_transformers import SentenceTransformer

from benchmarks.search_baselines import PEER
from dispositive.indexer.search.thesaurus import THESAURUS_FILE
from dispositive.indexer.store import terms
from dispositive.models.neighbours import unit
from dispositive.models.training.labelled import read_labelled
from dispositive.models.training.records import records

RELATED = 12
LEAST_CASES = 3  # that use a word, for it to be offered as related


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(shared: Path) -> None:
    cases = read_labelled(shared / "labels" / "train.jsonl.xz", records(shared / "corpus"))
    uses = Counter(word for case in cases for word in set(terms.words(case.text)))
    model = SentenceTransformer(PEER)
    known = {word for word, count in uses.items() if count >= LEAST_CASES}
    known |= set(model.tokenizer.get_vocab())
    commonest: dict[int, str] = {}
    for word in sorted(known, key=lambda word: (-uses[word], word)):
        if word.isascii() and word.isalpha() and len(word) > 2 and terms.stem_of(word):
            commonest.setdefault(terms.stem_id(terms.stem_of(word)), word)
    ids, words = zip(*sorted(commonest.items()), strict=True)
    vectors = model.encode(list(words), batch_size=512, normalize_embeddings=True)
    vectors = unit(vectors - vectors.mean(axis=0))
    offered = np.flatnonzero([uses[word] >= LEAST_CASES for word in words])
    related, likeness = [], []
    for rows in np.array_split(np.arange(len(words)), 20):
        cosines = vectors[rows] @ vectors[offered].T * (rows[:, None] != offered)
        nearest = np.argpartition(-cosines, RELATED, axis=1)[:, :RELATED]
        related.append(offered[nearest])
        likeness.append(np.take_along_axis(cosines, nearest, axis=1).clip(0, 1) * 255)
    np.savez_compressed(
        THESAURUS_FILE,
        ids=np.array(ids, np.uint32),
        related=np.concatenate(related).astype(np.uint16),
        likeness=np.concatenate(likeness).round().astype(np.uint8),
    )
    click.echo(f"{len(words):,} words: {THESAURUS_FILE}")


if __name__ == "__main__":
    main()
