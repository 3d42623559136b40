"""Random terms-and-connectors queries."""

from hypothesis import strategies as st

from dispositive.indexer.search.connectors.tree import And, ButNot, Near, Or, Phrase, Word

VOCABULARY = ("anchor", "ballast", "cargo", "dock", "hull", "keel")

_words = st.builds(Word, st.sampled_from([*VOCABULARY, "bal!", "d*ck", "or"]), st.booleans())
phrases = st.lists(_words, min_size=1, max_size=2).map(lambda words: Phrase(tuple(words)))
_reaches = st.sampled_from(["s", "p", 1, 2, 5])


def _or(nodes):
    return st.tuples(nodes, nodes).map(Or)


def near(nodes):
    return st.builds(Near, nodes, nodes, _reaches, st.booleans())


def logic(leaves):
    return st.recursive(
        leaves, lambda n: _or(n) | st.builds(And, n, n) | st.builds(ButNot, n, n), max_leaves=2
    )


trees = logic(st.recursive(phrases, lambda nodes: _or(nodes) | near(nodes), max_leaves=4))
