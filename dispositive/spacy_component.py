"""The analysis as a spaCy component: `nlp.add_pipe("dispositive")`."""

from bisect import bisect_left

from spacy.language import Language
from spacy.tokens import Doc, Span

from dispositive import analyze

_SENTENCE_FIELDS = ("part", "role", "side", "side_probabilities", "label", "critical", "salience")


class Component:
    """Puts the case on `doc._.case`, and its sentences in `doc.spans["dispositive"]`.

    All is stored as plain data, so a Doc can be saved or sent between processes.
    """

    def __init__(self, model: str | None) -> None:
        self._model = model
        Doc.set_extension("case", default=None, force=True)
        for field in _SENTENCE_FIELDS:
            Span.set_extension(field, default=None, force=True)

    def __call__(self, doc: Doc) -> Doc:
        doc.spans["dispositive"] = []
        if not doc.text.strip():
            return doc
        # Line ends are evened out on the way in; these stand-ins keep every offset as it was.
        case = analyze(doc.text.replace("\r\n", " \n"), model=self._model).as_json()
        starts = [token.idx for token in doc]
        for sentence in case.pop("sentences"):
            first = bisect_left(starts, sentence["start"] + 1) - 1
            span = Span(doc, first, bisect_left(starts, sentence["end"]), sentence["role"])
            for field in _SENTENCE_FIELDS:
                span._.set(field, sentence[field])
            doc.spans["dispositive"].append(span)
        doc._.case = case
        return doc


@Language.factory("dispositive", default_config={"model": None}, assigns=["doc.spans"])
def make_component(nlp: Language, name: str, model: str | None) -> Component:
    return Component(model)
