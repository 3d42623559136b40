"""The cases index: its mapping, and the one document that holds a case."""

import hashlib
import secrets
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np
import orjson
from numpy.typing import NDArray

from dispositive.core.case import Case, Sentence
from dispositive.core.vocabulary import SIDES, Part, Role, Side
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases_packing import (
    TEXT_COLUMNS,
    UNSEARCHED_ROLES,
    VECTOR_COLUMNS,
    kind_of,
    pack,
)
from dispositive.indexer.store.cases_vectors import theme
from dispositive.indexer.store.cluster import Index
from dispositive.indexer.store.terms_dockets import docket_keys
from dispositive.models.citations.links import read_links
from dispositive.models.info import ModelInfo
from dispositive.models.vectors import to_bytes

# A nested kNN search cannot filter on the sentence's own fields, so the field is the filter.
VECTOR_FIELDS = (*SIDES, "recital", "separate")
SEPARATE_PARTS: tuple[Part, ...] = ("concurrence", "dissent", "mixed")
RECITED_ROLES: tuple[Role, ...] = ("argument", "history")

# In `words`, each sentence opens with one of these and then its kind, so that a query can ask for
# two words in one sentence, or for a word in a holding. No text can produce them.
SENTENCE_MARK = "|"
PARAGRAPH_MARK = "||"
MARKS_A_SENTENCE = 2

# Most holdings that seem to favour the loser are misread, so only the sure ones count as a point.
SURE_POINT = 0.7

_TEXT = {"type": "text", "analyzer": "whitespace"}
_STEMS = _TEXT | {"index_options": "freqs", "similarity": "opinions"}
# An opinion repeats its subject's words, and a long one has most words somewhere.
_BM25 = {"type": "BM25", "k1": 3, "b": 1}
_KEYWORD = {"type": "keyword", "ignore_above": 2000}
_KEYWORDS = (
    "collection", "id", "firm", "hidden_from", "court", "court_id", "court_level", "jurisdiction",
    "winner", "case_type", "posture", "disposition", "publication",
)  # fmt: skip
_DERIVED: dict[str, dict[str, Any]] = {
    "key": {"type": "long"},
    "stamp": {"type": "long", "index": False},
    "first_day": {"type": "integer"},
    "last_day": {"type": "integer"},
    "kinds": _KEYWORD,
    "points": _KEYWORD,
    "dockets": _KEYWORD,
    "name_words": _TEXT,
    "judge_words": _TEXT,
    "words": _TEXT | {"norms": False},
    "separate_words": _TEXT | {"norms": False},
    "stems": _STEMS,
    "separate_stems": _STEMS,
    **{name: {"type": "binary", "doc_values": True} for name in (*TEXT_COLUMNS, *VECTOR_COLUMNS)},
}


class Analysed(Protocol):
    @property
    def case(self) -> Case: ...
    @property
    def vectors(self) -> NDArray[np.int8]: ...


def cases_index(info: ModelInfo) -> Index:
    """Text and vectors stay out of `_source`, so a case is always written whole, never updated."""
    vector = {
        "type": "dense_vector",
        "dims": info.dimensions,
        "element_type": "byte",
        "similarity": "max_inner_product",
        "index_options": {"type": "hnsw", "m": 12, "ef_construction": 40},
    }
    party = {"properties": {"trial_role": _KEYWORD, "kind": _KEYWORD}}
    links = dict.fromkeys(("known_as", "cites", "undoes"), _KEYWORD)
    return Index(
        "cases",
        {
            **dict.fromkeys(_KEYWORDS, _KEYWORD),
            **_DERIVED,
            "loaded_at": {"type": "long"},
            "petitioner": party,
            "respondent": party,
            "links": {"properties": links | {"treatments": {"type": "object", "enabled": False}}},
            "theme": vector | {"index_options": {"type": "hnsw", "m": 16, "ef_construction": 100}},
            "sentences": {"type": "nested", "properties": dict.fromkeys(VECTOR_FIELDS, vector)},
        },
        settings={
            "index.mapping.nested_objects.limit": 1_000_000,
            "similarity": {"opinions": _BM25},
            "gc_deletes": "1h",  # for this long, a slow write cannot bring back a deleted case
            "refresh_interval": "30s",  # writers refresh; each extra segment is a graph to rebuild
        },
        meta={"encoder_id": info.encoder_id},
        source_excludes=(*_DERIVED, "theme", "sentences"),
    )


def numeric_key(collection: str, case_id: str) -> int:
    """A case's identity in 63 bits, small enough for a cursor. Its corrected copies share it."""
    digest = hashlib.sha256(orjson.dumps([collection, case_id])).digest()
    return int.from_bytes(digest[:8]) >> 1


def vector_field(part: Part, role: Role, side: Side) -> str:
    if part in SEPARATE_PARTS:
        return "separate"
    return "recital" if part == "head" or role in RECITED_ROLES else side


def kind_mark(kind: int) -> str:
    return f"#{kind}"


def day_range(date: str) -> tuple[int, int]:
    """The first and last day, as YYYYMMDD, that a whole or partial date may mean."""
    digits = date.replace("-", "")
    return int(digits + "0101"[len(digits) - 4 :]), int(digits + "1231"[len(digits) - 4 :])


def case_document(
    collection: str,
    analysis: Analysed,
    *,
    loaded_at: int | None = None,
    firm: str | None = None,
    hidden_from: Sequence[str] = (),
) -> dict[str, Any]:
    """The document for an analysed case.

    `loaded_at` is when it first became searchable, in milliseconds. `firm` marks that firm's
    corrected copy, and `hidden_from` names the firms that see their copy instead of this one.
    """
    case = analysis.case
    header = replace(case, sentences=()).as_json()
    del header["sentences"]
    searched = [s for s in case.sentences if s.role not in UNSEARCHED_ROLES]
    vectors = analysis.vectors[[sentence.index for sentence in searched]]
    words = [terms.words(sentence.text) for sentence in case.sentences]
    stems = list(map(terms.stem_words, words))
    stem_ids = [list(map(terms.stem_id, found)) for found in stems]
    salience = np.array([sentence.salience for sentence in searched], np.float32)
    separate = np.array([sentence.part in SEPARATE_PARTS for sentence in searched], bool)
    return {
        **header,
        "collection": collection,
        "firm": firm,
        "hidden_from": list(hidden_from),
        "loaded_at": time.time_ns() // 1_000_000 if loaded_at is None else loaded_at,
        "sentence_count": len(case.sentences),
        "links": read_links(case),
        "key": numeric_key(collection, case.id),
        "stamp": secrets.randbits(62),  # tells this writing of the case from every other
        "theme": to_bytes(theme(vectors, salience, separate)).tobytes().hex(),
        **_caption_terms(case),
        **_text_terms(case.sentences, words, stems),
        "kinds": sorted({str(kind_of(sentence)) for sentence in case.sentences}),
        "points": sorted({sentence.side for sentence in searched if _is_point(sentence)}),
        **pack(case.sentences, list(map(len, words)), stem_ids, vectors),
        "sentences": [
            {vector_field(sentence.part, sentence.role, sentence.side): vector.tobytes().hex()}
            for sentence, vector in zip(searched, vectors, strict=True)
        ],
    }


def _is_point(sentence: Sentence) -> bool:
    holding = sentence.part == "majority" and sentence.role == "holding"
    return holding and sentence.side_probabilities[sentence.side] >= SURE_POINT


def _caption_terms(case: Case) -> dict[str, Any]:
    caption, dispute = case.caption, case.dispute
    names = (caption.name, dispute.petitioner.name, dispute.respondent.name)
    first_day, last_day = day_range(caption.date) if caption.date else (None, None)
    return {
        "first_day": first_day,
        "last_day": last_day,
        "dockets": docket_keys(caption.docket),
        "name_words": [" ".join(terms.words(name)) for name in names if name],
        "judge_words": " ".join(terms.words(caption.judge or "")),
    }


def _text_terms(
    sentences: Sequence[Sentence], words: Sequence[list[str]], stems: Sequence[list[str]]
) -> dict[str, str]:
    fields: dict[str, list[str]] = {
        prefix + name: [] for prefix in ("", "separate_") for name in ("words", "stems")
    }
    paragraph = None
    for sentence, its_words, its_stems in zip(sentences, words, stems, strict=True):
        prefix = "separate_" if sentence.part in SEPARATE_PARTS else ""
        opening = SENTENCE_MARK if sentence.paragraph == paragraph else PARAGRAPH_MARK
        paragraph = sentence.paragraph
        fields[prefix + "words"] += (opening, kind_mark(kind_of(sentence)), *its_words)
        fields[prefix + "stems"] += its_stems
    return {name: " ".join(found) for name, found in fields.items()}
