"""The loaded cases that cite a case, with where they cite it and what they quote."""

from dataclasses import dataclass

from dispositive.core.case import Sentence
from dispositive.core.scope import Scope
from dispositive.indexer.research.standing import cited_as, citing
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cases_packing import UNSEARCHED_ROLES, StoredCase
from dispositive.models.citations.names import distinctive_words
from dispositive.models.citations.quotations import Quotable, Quotation
from dispositive.models.citations.references import find_references

_BEFORE_A_CITATION = 2  # sentences in which the words that it vouches for may stand


@dataclass(frozen=True, slots=True)
class Citing:
    stored: StoredCase
    sentence: Sentence | None
    quotes: list[Quotation]


def cited_by(
    index: CaseIndex, scope: Scope, cited: StoredCase, limit: int, offset: int = 0
) -> list[Citing]:
    """The newest first."""
    newest = [{"first_day": {"order": "desc", "missing": "_last"}}, "key"]
    body = {"query": citing(cited), "sort": newest, "size": limit, "from": offset}
    later = index.read(scope, body)
    quotable = Quotable(cited.texts if later else ())
    return [_citing(stored, cited, quotable) for stored in later]


def _citing(later: StoredCase, cited: StoredCase, quotable: Quotable) -> Citing:
    keys, texts = set(cited_as(cited)), later.texts
    # Short forms repeat the volume or a party's name, which spares reading every sentence.
    hints = {key.split()[0].split("-")[0].lower() for key in keys}
    hints |= distinctive_words(cited.header.caption.name)
    near = [n for n, text in enumerate(map(str.lower, texts)) if any(h in text for h in hints)]
    places = (
        later.sentence(n)
        for n in near
        if any(keys.intersection(reference.keys) for reference in find_references(texts[n]))
    )
    place = next(places, None)
    if place and place.index and place.role in UNSEARCHED_ROLES:
        place = later.sentence(place.index - 1)  # a bare citation vouches for what comes before
    around = sorted({m for n in near for m in range(max(n - _BEFORE_A_CITATION, 0), n + 2)})
    return Citing(later, place, quotable.quoted_in(texts[n] for n in around if n < len(texts)))
