"""An index of fictional cases whose labels are written out, so no test rests on a prediction."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dispositive.core.case import Case, Dispute, Party
from dispositive.core.scope import Scope
from dispositive.indexer.search import SearchRequest, search
from dispositive.indexer.search.results import Page
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases import case_document
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.vectors import to_bytes
from tests.research.made_up import make_case

DIMENSIONS = 256
SYNONYMS = {"renter": "tenant", "oust": "evict", "lessor": "landlord"}


def embed(texts: Sequence[str]) -> np.ndarray:
    """A random direction for each stem, summed: texts are alike as far as they share words."""
    vectors = np.full((len(texts), DIMENSIONS), 1e-3, np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        for stem in terms.stems(text):
            seed = zlib.crc32(SYNONYMS.get(stem, stem).encode())
            vector += np.random.default_rng(seed).normal(size=DIMENSIONS)
    return to_bytes(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


@dataclass(frozen=True)
class Analysed:
    case: Case
    vectors: np.ndarray


def case(id: str, *lines: str | dict, dispute: Dispute | None = None, **caption: Any) -> Case:
    """A line that starts with a space goes on with the paragraph before it."""
    last_page = caption.pop("last_page", None)
    made = make_case(id, lines, dispute, **caption)
    sentences, paragraph = [], 0
    for sentence in made.sentences:
        paragraph += not sentence.text.startswith(" ")
        sentences.append(replace(sentence, text=sentence.text.strip(), paragraph=paragraph))
    return replace(made, sentences=tuple(sentences), last_page=last_page)


def said(text: str, role: str, side: str = "neutral", **more: Any) -> dict:
    return {"text": text, "role": role, "side": side, **more}


def employment(winner: str, *, employer_appeals: bool = False, **more: Any) -> Dispute:
    parties = [Party("Ames", "plaintiff", "employee"), Party("Brack Co.", "defendant", "employer")]
    petitioner, respondent = parties[::-1] if employer_appeals else parties
    more.setdefault("case_type", "civil")
    return Dispute(petitioner=petitioner, respondent=respondent, winner=winner, **more)


class Library:
    """One collection."""

    def __init__(self, cluster: Cluster, collection: str) -> None:
        self.index = CaseIndex(cluster)
        self.collection = collection
        self.scope = Scope((collection,))

    def load(self, *cases: Case, **options: Any) -> "Library":
        documents = {
            f"{self.collection}/{one.id}/{options.get('firm')}": case_document(
                self.collection, Analysed(one, embed([s.text for s in one.sentences])), **options
            )
            for one in cases
        }
        self.index.cluster.put_many(self.index.index, documents, refresh=True)
        return self

    def delete(self, case_id: str) -> None:
        self.index.cluster.delete(self.index.index, f"{self.collection}/{case_id}/None", True)

    def search(self, query: str, **options: Any) -> Page:
        return search(self.index, embed, self.scope, SearchRequest(query=query, **options))

    def ids(self, query: str, **options: Any) -> list[str]:
        return ids(self.search(query, **options))

    def found(self, query: str, **options: Any) -> str:
        """The ids of a list that fits one page, in the order of the alphabet."""
        page = self.search(query, **options)
        assert page.total == len(page.results)
        return " ".join(sorted(ids(page)))

    def pages(self, query: str, **options: Any) -> list[Page]:
        pages = [self.search(query, **options)]
        while cursor := pages[-1].next_cursor:
            pages.append(self.search(query, **options | {"cursor": cursor}))
        return pages


def ids(page: Page) -> list[str]:
    return [result.case.id for result in page.results]


def marked(page: Page) -> list[str]:
    """The marked words of the first sentence of the first result."""
    quote = page.results[0].quotes[0]
    return [quote.sentence.text[start:end] for start, end in quote.marks]
