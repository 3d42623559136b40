"""Case-law search that knows which side each sentence helps and who won."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dispositive.core.case import Case

__all__ = ["analyze"]


def analyze(text: str, *, model: str | PathLike[str] | None = None, **known: Any) -> "Case":
    """Read one decision: its parties, who won, and whom each sentence helps. Needs no server.

    `known` takes the fields of a JSON Lines record (`name`, `court`, `winner`...), which win over
    what is read from the text. `model` is a folder that `dispositive train` wrote.
    """
    # Imported here so that the command line, which imports this package, starts quickly.
    from dispositive.indexer.sources import decision_from_record
    from dispositive.models.analyzer import shared_analyzer

    analyzer = shared_analyzer(Path(model) if model else None)
    return analyzer.analyze(decision_from_record({**known, "text": text})).case
