"""Turn a terms-and-connectors tree into an Elasticsearch query."""

from collections.abc import Iterable, Sequence

from dispositive.indexer.search.connectors.tree import (
    And,
    ButNot,
    Near,
    Node,
    Or,
    Phrase,
    Word,
    sentence_units,
)
from dispositive.indexer.store.cases import PARAGRAPH_MARK, SENTENCE_MARK, kind_mark
from dispositive.indexer.store.cases_index import Query, any_of

_BOUNDARIES = {"s": (SENTENCE_MARK, PARAGRAPH_MARK), "p": (PARAGRAPH_MARK,)}


def matching(node: Node, fields: Sequence[str]) -> Query:
    """The cases that match, in any of these fields of words."""
    match node:
        case And(left, right):
            return {"bool": {"filter": [matching(left, fields), matching(right, fields)]}}
        case ButNot(left, right):
            return {"bool": {"filter": matching(left, fields), "must_not": matching(right, fields)}}
        case Or(choices):
            return any_of(matching(choice, fields) for choice in choices)
        case Phrase((word,)) if word.is_wild:  # unlike an interval, this may stand for any number
            return any_of({"regexp": {field: word.pattern}} for field in fields)
        case Phrase((word,)):
            return any_of({"terms": {field: word.forms}} for field in fields)
    return any_of({"intervals": {field: _rule(node)}} for field in fields)


def matching_in(node: Node, kinds: Iterable[int], fields: Sequence[str]) -> Query:
    """The cases in which a sentence of one of these kinds matches some part of the query."""
    opening = _any_word(map(kind_mark, sorted(kinds)))
    rules = [_within("s", [opening, _rule(unit)], ordered=True) for unit in sentence_units(node)]
    return any_of({"intervals": {field: rule}} for field in fields for rule in rules)


def _rule(node: Node) -> Query:
    match node:
        case Phrase((word,)):
            return _word(word)
        case Phrase(words):
            return {"all_of": {"intervals": [*map(_word, words)], "ordered": True, "max_gaps": 0}}
        case Or(choices):
            return {"any_of": {"intervals": [*map(_rule, choices)]}}
    assert isinstance(node, Near), "the parser keeps & and % out of a proximity"
    both = [_rule(node.left), _rule(node.right)]
    if isinstance(node.within, str):
        return _within(node.within, both, ordered=node.ordered)
    return {"all_of": {"intervals": both, "ordered": node.ordered, "max_gaps": node.within - 1}}


def _within(unit: str, rules: list[Query], *, ordered: bool) -> Query:
    unbroken = {"not_containing": _any_word(_BOUNDARIES[unit])}
    return {"all_of": {"intervals": rules, "ordered": ordered, "filter": unbroken}}


def _word(word: Word) -> Query:
    return {"regexp": {"pattern": word.pattern}} if word.is_wild else _any_word(word.forms)


def _any_word(words: Iterable[str]) -> Query:
    return {"any_of": {"intervals": [{"match": {"query": word}} for word in words]}}
