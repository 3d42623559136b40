"""Sentences to token ids, and ids to padded batches."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from tokenizers import BertWordPieceTokenizer

from dispositive.models.neighbours import Integers

MAX_TOKENS = 80


class Tokenizer:
    """WordPiece with a cache of words: the same ids as the library's, several times faster."""

    def __init__(self, vocabulary: Path) -> None:
        pieces = BertWordPieceTokenizer(str(vocabulary))
        self.id_of = pieces.token_to_id
        self._start = [pieces.token_to_id("[CLS]")]
        self._word = lru_cache(2**18)(lambda w: pieces.encode(w, add_special_tokens=False).ids)

    def __call__(self, sentence: str) -> list[int]:
        # Brackets would let an opinion spell the tokenizer's own "[PAD]" or "[CLS]".
        words = sentence[: 20 * MAX_TOKENS].replace("[", "").replace("]", "").split()
        return [*self._start, *chain.from_iterable(map(self._word, words))][:MAX_TOKENS]


def batches(sentences: Sequence[list[int]], budget: int) -> Iterator[tuple[list[int], Integers]]:
    """Rows of like length and their ids padded with 0, at most `budget` tokens a batch."""
    order = sorted(range(len(sentences)), key=lambda row: -len(sentences[row]))
    start = 0
    while start < len(order):
        width = len(sentences[order[start]])
        rows = order[start : start + max(1, budget // width)]
        start += len(rows)
        padded = [sentences[row] + [0] * (width - len(sentences[row])) for row in rows]
        yield rows, np.array(padded, np.int64)
