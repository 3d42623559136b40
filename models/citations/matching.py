"""Decide whether a reference, or a court's statement about one, means this loaded case."""

from collections.abc import Iterable, Iterator, Sequence

from dispositive.core.case import Caption
from dispositive.models.citations.links import Treatment, known_as
from dispositive.models.citations.names import distinctive_words
from dispositive.models.citations.references import Reference
from dispositive.models.citations.reporters import find_citations
from dispositive.models.reading.hierarchy import courts_above

_LONGEST_APPEAL = 5  # years


def refers_to(references: Iterable[Reference], cited: Caption) -> Iterator[Reference]:
    """Those of the references that are to this case. With no citation or year, a name will do."""
    known = set(known_as(cited))
    for reference in references:
        keys = (
            reference.keys
            if reference.year or not reference.name
            else (*reference.keys, reference.name)
        )
        if _identifies(keys, known, cited):
            yield reference


def concerns(treatment: Treatment, citing: Caption, cited: Caption) -> bool:
    """Whether `treatment`, in the opinion of `citing`, is about `cited`. In doubt it is not."""
    known = set(known_as(cited))
    if not _identifies(treatment.keys, known, cited) or _is_later(cited, citing):
        return False
    if treatment.kind in ("reversed", "vacated"):
        return _is_below(cited, citing)
    # The decisions of one lawsuit share its name, and a court overrules only its own.
    same_court = (cited.court_id or cited.court) == (citing.court_id or citing.court)
    return same_court or any(map(is_citation, known.intersection(treatment.keys)))


def is_citation(key: str) -> bool:
    return " v " not in key


def _identifies(keys: Sequence[str], known: set[str], cited: Caption) -> bool:
    shared = known.intersection(keys)
    if any(map(is_citation, shared)):
        return not _names_another(keys, cited)
    return bool(shared) and not _cites_another(keys, cited)


def _is_later(cited: Caption, citing: Caption) -> bool:
    if not (cited.date and citing.date):
        return False
    precision = min(len(cited.date), len(citing.date))
    return cited.date[:precision] > citing.date[:precision]


def _names_another(keys: Sequence[str], cited: Caption) -> bool:
    """Short decisions can share a page, and a citation can be mistyped."""
    named = {word[:3] for key in keys if not is_citation(key) for word in key.split()}
    caption = {word[:3] for word in distinctive_words(cited.name)}
    return bool(named and caption and not named & caption)


def _cites_another(keys: Sequence[str], cited: Caption) -> bool:
    """The name is the same, but the court gave another page of the same reporter."""
    given = find_citations("; ".join(filter(is_citation, keys)))
    own = find_citations(cited.citation or "")
    return bool({c.reporter for c in given} & {c.reporter for c in own})


def _is_below(cited: Caption, citing: Caption) -> bool:
    """Whether `cited` can be the very decision that `citing` reviewed."""
    if cited.date and citing.date and int(citing.date[:4]) - int(cited.date[:4]) > _LONGEST_APPEAL:
        return False
    if cited.court_id and cited.court_id == citing.court_id:
        return False
    if cited.court_id and citing.court_id:
        above = courts_above(cited.court_id)
        # To reverse a court of appeals is often to restore the trial court's decision.
        if above and citing.court_id not in above[: 1 if cited.court_level == "trial" else None]:
            return False
    ours, theirs = distinctive_words(citing.name), distinctive_words(cited.name)
    return not (ours and theirs) or bool(ours & theirs)
