"""Find the cases that a citation, a docket number or a name refers to."""

from dataclasses import dataclass, field
from itertools import chain

from dispositive.core.scope import Scope
from dispositive.indexer.search.connectors.intervals import matching
from dispositive.indexer.search.connectors.tree import Near, Node, Or, literal
from dispositive.indexer.search.filters import name_words, named
from dispositive.indexer.search.interpret import Interpretation
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases_index import CaseIndex, Query, any_of
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.indexer.store.terms_dockets import docket_key
from dispositive.models.citations.reporters import Citation, find_citations

MOST_NAMED = 100
_FEW = 5  # a word in more captions than this is not being used as a name
_LEVELS = ("supreme", "appellate", "trial", "unknown")
_VERSUS = frozenset({"v", "vs", "versus"})


@dataclass(frozen=True)
class Lookup:
    notes: dict[int, str | None] = field(default_factory=dict)  # the named cases, best first
    mention: Node | None = None  # how another case would refer to them
    citing: Query | None = None  # the cases that do
    page: str | None = None  # the page that the query points to


@dataclass(frozen=True)
class Catalogue:
    index: CaseIndex
    scope: Scope
    filters: list[Query]
    fields: list[str]

    def look_up(self, query: Interpretation) -> Lookup:
        if query.citation:
            return self._by_citation(query.citation)
        if query.parties:
            return self._by_name(query.parties)
        if query.reading.kind == "docket":
            found = self._find({"term": {"dockets": docket_key(query.text)}})
            return Lookup(dict.fromkeys(stored.key for stored in _by_weight(found)))
        words = terms.words(query.text)
        if query.reading.kind != "keywords" or query.tree or len(words) > 4:
            return Lookup()
        found = self._find({"match_phrase": {"name_words": " ".join(words)}}, _FEW + 1)
        return Lookup(dict.fromkeys(s.key for s in _by_weight(found) if len(found) <= _FEW))

    def _find(self, query: Query, size: int = MOST_NAMED, pages: bool = False) -> list[StoredCase]:
        body = {"query": {"bool": {"must": query, "filter": self.filters}}, "size": size}
        return self.index.read(self.scope, body, sentences=pages)

    def _by_citation(self, citation: Citation) -> Lookup:
        found = _by_weight(self._find({"term": {"links.known_as": str(citation)}}))
        shared = f"One of {len(found)} decisions at {citation}" if len(found) > 1 else None
        notes, page = {stored.key: shared for stored in found}, citation.pin
        if not found and (inner := self._containing(citation)):
            note = f"{citation} is an inner page of this case"
            notes, page = {inner.key: note}, citation.page
        citing = {"term": {"links.cites": str(citation)}}
        written = literal(terms.words(str(citation)))
        return Lookup(notes, written, any_of([citing, matching(written, self.fields)]), page)

    def _containing(self, citation: Citation) -> StoredCase | None:
        """The case that runs over the cited page. That it starts earlier is not enough."""
        volume = {"prefix": {"links.known_as": f"{citation.volume} {citation.reporter} "}}
        page = int(citation.page)
        earlier = [
            (int(own.page), number, stored)
            for stored in self._find(volume, 2000)
            for number, own in enumerate(find_citations(stored.header.caption.citation or ""))
            if (own.volume, own.reporter) == (citation.volume, citation.reporter)
            and int(own.page) < page
        ]
        if not earlier:
            return None
        _, number, stored = max(earlier, key=lambda entry: entry[0])
        last = stored.header.last_page or ""
        if number == 0 and last.isdecimal():  # the last page is that of the first citation
            return stored if page <= int(last) else None
        whole = self._find({"term": {"key": stored.key}}, pages=True)
        pages = {sentence.page for found in whole for sentence in found.case.sentences}
        return stored if citation.page in pages else None

    def _by_name(self, parties: tuple[str, ...]) -> Lookup:
        sides = [name_words(party) for party in parties]
        found = _by_weight(self._find({"bool": {"filter": [*chain(*map(named, parties))]}}))
        found.sort(key=lambda stored: not _in_order(sides, stored.header.caption.name))
        mention: Node = literal(["re", *sides[0]])
        if len(sides) == 2:
            versus = Or((literal(["v"]), literal(["vs"])))
            first = Near(literal(sides[0][-1:]), versus, 4, ordered=True)
            mention = Near(first, literal(sides[1][:2]), 2, ordered=True)
        notes = dict.fromkeys(stored.key for stored in found)
        return Lookup(notes, mention, matching(mention, self.fields))


def _in_order(sides: list[list[str]], name: str | None) -> bool:
    """Whether the first party that was typed stands before the "v." of this caption."""
    words = terms.words(name or "")
    versus = max((at for at, word in enumerate(words) if word in _VERSUS), default=len(words))
    return set(sides[0]) <= set(words[:versus])


def _by_weight(found: list[StoredCase]) -> list[StoredCase]:
    """Higher courts first, and within them the longer opinion: a one-line order comes after it."""
    return sorted(
        found,
        key=lambda stored: (
            _LEVELS.index(stored.header.caption.court_level),
            -stored.source["sentence_count"],
            stored.key,
        ),
    )
