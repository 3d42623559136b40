"""Cases whose metadata and opinions come in several records or files."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain

from dispositive.core.errors import Problem
from dispositive.indexer.sources.caselaw import decision_from_case, place_in_volume
from dispositive.indexer.sources.courtlistener import decision_from_cluster
from dispositive.indexer.sources.results import Found, Piece, Read, attempt, refused
from dispositive.indexer.sources.spool import Spool

_ONLY_METADATA = "It holds only metadata. Load it together with the opinions that it describes."


def join_pieces(found: Iterable[Found]) -> Iterator[Read]:
    """Whole documents pass at once. A volume waits for its last file, and clusters for the end."""
    volume: _Volume | None = None
    clusters: _Clusters | None = None
    for item in found:
        if isinstance(item, Read):
            yield item
        elif not item.kind.startswith("cap_"):
            clusters = clusters or _Clusters()
            clusters.put(item)
        else:
            folder = place_in_volume(item.file)[0]
            if volume and volume.folder != folder:
                yield from volume.cases()
                volume = None
            volume = volume or _Volume(folder)
            volume.put(item)
    for waiting in filter(None, [volume, clusters]):
        yield from waiting.cases()


class _Gathering:
    """Pieces, and which of their files have gone into no case."""

    def __init__(self) -> None:
        self._spool = Spool()
        self._unused: dict[str, None] = {}

    def put(self, piece: Piece) -> None:
        self._spool.put(piece)
        if piece.kind not in ("opinion", "cluster"):
            self._unused[piece.file] = None

    def cases(self) -> Iterator[Read]:
        with closing(self._spool):
            yield from self._joined()
        for file in self._unused:
            yield refused(file, Problem.not_a_decision, _ONLY_METADATA)

    def _joined(self) -> Iterator[Read]:
        raise NotImplementedError


class _Volume(_Gathering):
    """A volume of the Caselaw Access Project has each case twice: as JSON and as HTML."""

    def __init__(self, folder: str) -> None:
        super().__init__()
        self.folder = folder

    def _joined(self) -> Iterator[Read]:
        spool = self._spool
        for key in dict.fromkeys(chain(spool.keys("cap_case"), spool.keys("cap_html"))):
            self._unused.clear()  # the volume's lists describe its cases
            cases, pages = spool.get("cap_case", key), spool.get("cap_html", key)
            if len(cases) == len(pages) == 1:
                text = pages[0].fields["text"]
                yield attempt(cases[0].origin, decision_from_case, cases[0].fields, text)
                continue
            # Where several files share a name, there is no telling which belong together.
            for case in cases:
                yield attempt(case.origin, decision_from_case, case.fields)
            listed = spool.fields("cap_list", key) if len(pages) == 1 and not cases else {}
            for page in pages:
                yield attempt(page.origin, decision_from_case, listed, page.fields["text"])


class _Clusters(_Gathering):
    """CourtListener's opinions, clusters, dockets, citations and courts, in any order."""

    def _joined(self) -> Iterator[Read]:
        spool = self._spool
        for key in spool.keys("opinion"):
            opinions, cluster = spool.get("opinion", key), spool.fields("cluster", key)
            citations = spool.get("citation", key)
            dockets = spool.get("docket", cluster.get("docket", ""))
            known = (dockets[-1].fields if dockets else {}) | cluster
            courts = spool.get("court", known.get("court", ""))
            known.setdefault("citations", [citation.fields for citation in citations])
            for piece in chain(citations, dockets, courts):
                self._unused.pop(piece.file, None)
            fields = [opinion.fields for opinion in opinions]
            yield attempt(opinions[0].origin, decision_from_cluster, key, known, fields)
        for file, count in spool.unmatched("cluster", "opinion"):
            detail = f"It describes {count:,} case(s) with no text. Load it with their opinions."
            yield refused(file, Problem.not_a_decision, detail)
