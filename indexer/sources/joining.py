"""Cases whose parts come in several records."""

from collections.abc import Iterable, Iterator

from dispositive.indexer.sources.results import Found, Read


def join_pieces(found: Iterable[Found]) -> Iterator[Read]:
    return (item for item in found if isinstance(item, Read))
