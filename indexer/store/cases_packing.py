"""A case's sentences packed into binary columns, and the way back to a `Case`.

The columns are doc values, so a read takes only those that it needs.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from dispositive.core.case import Caption, Case, Dispute, Party, Sentence
from dispositive.core.vocabulary import PARTS, ROLES, SIDES, Part, Role, Side
from dispositive.indexer.store.cases_vectors import pack_vectors, unpack_vectors

Hit = Mapping[str, Any]

TEXT_COLUMNS = ("packed_text", "packed_labels")
VECTOR_COLUMNS = ("packed_labels", "packed_vectors", "packed_stems")
UNSEARCHED_ROLES: tuple[Role, ...] = ("boilerplate", "citation")

_LABELS = np.dtype(
    [
        ("kind", "u1"),
        ("footnote", "?"),
        ("salience", "<f2"),
        ("side_probabilities", "<f2", (len(SIDES),)),
        ("paragraph", "<u4"),
        ("words", "<u4"),
        ("stems", "<u4"),
    ]
)
KINDS: tuple[tuple[Part, Role, Side], ...] = tuple(
    (part, role, side) for part in PARTS for role in ROLES for side in SIDES
)
_KIND_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}
_HAS_VECTOR = np.array([role not in UNSEARCHED_ROLES for _, role, _ in KINDS])
_SENTENCE_FIELDS = tuple(field.name for field in fields(Sentence))
_TEXT, _FOOTNOTE = map(_SENTENCE_FIELDS.index, ("text", "footnote"))
_sentence_values = attrgetter(*_SENTENCE_FIELDS)


def kind_of(sentence: Sentence) -> int:
    """The number, in `KINDS`, of a sentence's part, role and side."""
    return _KIND_NUMBERS[sentence.part, sentence.role, sentence.side]


def pack(
    sentences: Sequence[Sentence],
    word_counts: Sequence[int],
    stem_ids: Sequence[Sequence[int]],
    vectors: NDArray[np.int8],
) -> dict[str, str]:
    """The columns of a case. `vectors` has a row for each sentence that is searched."""
    labels = [
        (
            kind_of(sentence),
            sentence.footnote is not None,
            sentence.salience,
            [sentence.side_probabilities[side] for side in SIDES],
            sentence.paragraph,
            count,
            len(ids),
        )
        for sentence, count, ids in zip(sentences, word_counts, stem_ids, strict=True)
    ]
    lines = b"\n".join(orjson.dumps(_sentence_values(sentence)) for sentence in sentences)
    columns = {
        "packed_text": zlib.compress(lines, 1),
        "packed_labels": np.array(labels, _LABELS).tobytes(),
        "packed_stems": np.array([i for ids in stem_ids for i in ids], "<u4").tobytes(),
        "packed_vectors": pack_vectors(vectors),
    }
    return {name: b64encode(column).decode() for name, column in columns.items()}


def _column(hit: Hit, name: str) -> bytes:
    return b64decode(hit["fields"][name][0] + "==")  # doc values come without their padding


class SentenceTable:
    """A case's sentences as arrays. Parts, roles and sides are indices into the vocabulary."""

    def __init__(self, hit: Hit) -> None:
        self._hit = hit
        labels = np.frombuffer(_column(hit, "packed_labels"), _LABELS)
        self.kind: NDArray[np.uint8] = labels["kind"]
        self.part = self.kind // (len(ROLES) * len(SIDES))
        self.role = self.kind // len(SIDES) % len(ROLES)
        self.side = self.kind % len(SIDES)
        self.footnote: NDArray[np.bool_] = labels["footnote"]
        self.salience: NDArray[np.float32] = labels["salience"].astype(np.float32)
        self.side_probabilities: NDArray[np.float16] = labels["side_probabilities"]
        self.paragraph: NDArray[np.uint32] = labels["paragraph"]
        self.word_counts: NDArray[np.uint32] = labels["words"]
        self.stem_counts: NDArray[np.uint32] = labels["stems"]
        self.rows = np.flatnonzero(_HAS_VECTOR[self.kind])  # the sentences that have a vector

    def __len__(self) -> int:
        return len(self.kind)

    @cached_property
    def vectors(self) -> NDArray[np.int8]:
        """One vector for each of `rows`."""
        return unpack_vectors(_column(self._hit, "packed_vectors"), len(self.rows))

    @cached_property
    def stem_ids(self) -> NDArray[np.uint32]:
        """Every sentence's stems, end to end."""
        return np.frombuffer(_column(self._hit, "packed_stems"), "<u4")


class StoredCase:
    """A case as the index returned it, unpacked no further than it is used."""

    def __init__(self, hit: Hit) -> None:
        self._hit = hit
        self.key: int = hit["fields"]["key"][0]
        self.score: float = hit.get("_score") or 0.0
        self.sort: list[int] = hit.get("sort", [])

    @property
    def source(self) -> Mapping[str, Any]:
        source: Mapping[str, Any] = self._hit["_source"]
        return source

    @property
    def stamp(self) -> int:
        """Tells this writing of the case from every other."""
        return int(self._hit["fields"]["stamp"][0])

    @property
    def collection(self) -> str:
        return str(self.source["collection"])

    @cached_property
    def header(self) -> Case:
        """The case without its sentences."""
        source = self.source
        caption = {field.name: source[field.name] for field in fields(Caption)}
        dispute = {field.name: source[field.name] for field in fields(Dispute)}
        caption["cautions"] = tuple(caption["cautions"])
        for side in ("petitioner", "respondent"):
            dispute[side] = Party(**dispute[side])
        return Case(
            id=source["id"],
            caption=Caption(**caption),
            dispute=Dispute(**dispute),
            sentences=(),
            url=source["url"],
            last_page=source["last_page"],
        )

    @cached_property
    def case(self) -> Case:
        return replace(self.header, sentences=tuple(map(self.sentence, range(len(self._lines)))))

    @cached_property
    def table(self) -> SentenceTable:
        return SentenceTable(self._hit)

    @cached_property
    def _lines(self) -> list[bytes]:
        return zlib.decompress(_column(self._hit, "packed_text")).splitlines()

    def sentence(self, index: int) -> Sentence:
        values = orjson.loads(self._lines[index])
        return Sentence(**dict(zip(_SENTENCE_FIELDS, values, strict=True)))

    def text_and_footnote(self, index: int) -> tuple[str, str | None]:
        values = orjson.loads(self._lines[index])
        return values[_TEXT], values[_FOOTNOTE]

    @cached_property
    def texts(self) -> list[str]:
        return [orjson.loads(line)[_TEXT] for line in self._lines]
