"""The usual ways to rank sentences, exactly and in memory, to set beside ours."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer

from dispositive.indexer.store import terms

Scores = NDArray[np.float64]
Scorer = Callable[[str], Scores]

PEER = "sentence-transformers/all-MiniLM-L6-v2"


def bm25(texts: Sequence[str]) -> Scorer:
    vectorizer = CountVectorizer(analyzer=terms.stems, dtype=np.float64)
    counts = vectorizer.fit_transform(texts).tocoo()
    lengths = np.bincount(counts.row, counts.data, len(texts))
    holding = np.bincount(counts.col)
    rarity = np.log((len(texts) + 1) / (holding + 0.5))
    damping = 1.2 * (0.25 + 0.75 * lengths / lengths.mean())
    counts.data = rarity[counts.col] * counts.data / (counts.data + damping[counts.row])
    by_stem = counts.tocsc()
    return lambda query: by_stem[:, vectorizer.transform([query]).indices].sum(axis=1).A1


def peer_vectors() -> Callable[[Sequence[str]], Scorer]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(PEER)

    def scorer(texts: Sequence[str]) -> Scorer:
        vectors = model.encode(list(texts), normalize_embeddings=True)
        return lambda query: vectors @ model.encode(query, normalize_embeddings=True)

    return scorer


def by_reciprocal_rank(*scorers: Scorer) -> Scorer:
    """The usual hybrid: each list's best 100, fused with the usual constant."""

    def fused(query: str) -> Scores:
        lists = [scorer(query) for scorer in scorers]
        total = np.zeros(len(lists[0]))
        for scores in lists:
            top = best(scores, 100)
            total[top] += 1 / (61 + np.arange(len(top)))
        return total

    return fused


def best(scores: Scores, count: int) -> NDArray[np.intp]:
    top = np.argpartition(-scores, min(count, len(scores) - 1))[:count]
    return top[np.argsort(-scores[top], kind="stable")]
