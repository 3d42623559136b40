"""A court's opinion and the separate ones, joined into one text."""

from collections.abc import Iterable
from dataclasses import dataclass

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.vocabulary import Part
from dispositive.models.reading.bylines import separate_opinion, stance

_HEADINGS: dict[Part, str] = {
    "concurrence": "Concurring opinion",
    "dissent": "Dissenting opinion",
    "mixed": "Concurring and dissenting opinion",
}


@dataclass(frozen=True, slots=True)
class Opinion:
    type: str  # in the publisher's words, such as "040dissent"
    author: str
    text: str

    @property
    def part(self) -> Part:
        words = self.type.lower().replace("concurrenceinpart", "concurring and dissenting")
        return stance(words) if "concur" in words or "dissent" in words else "majority"


def join_opinions(head: str, opinions: Iterable[Opinion]) -> str:
    """The court's own opinions come first, so that none is taken for the end of a dissent."""
    ordered = sorted(
        (opinion for opinion in opinions if opinion.text.strip()),
        key=lambda opinion: opinion.part != "majority",
    )
    if not ordered:
        raise DispositiveError(
            Problem.not_a_decision, "It has no opinion's text. Download the full case."
        )
    if ordered[0].part != "majority" and not head:
        raise DispositiveError(
            Problem.not_a_decision,
            "It is a separate opinion alone. Load it together with the court's opinion.",
        )
    return "\n\n".join(filter(None, [head.strip(), *map(_announced, ordered)]))


def _announced(opinion: Opinion) -> str:
    text = opinion.text.strip("\n")
    if opinion.part == "majority" or separate_opinion(text.lstrip().partition("\n")[0]):
        return text
    author = opinion.author.strip(" .,:")
    named = author and author.lower() not in text[:300].lower()
    return f"{_HEADINGS[opinion.part]}{f' by {author}' if named else ''}.\n\n{text}"
