"""Who fought over what, and how it ended."""

from collections.abc import Sequence

from dispositive.core.case import Caption, Decision, Dispute, Passage
from dispositive.core.vocabulary import Part


def read_dispute(
    decision: Decision, caption: Caption, passages: Sequence[Passage], parts: Sequence[Part]
) -> Dispute:
    """Read the parties and the result. What the decision gives wins; a doubt is unknown."""
    # Imported here so that `perspective`, which the command line needs, loads without the models.
    from dispositive.models.dispute.reader import read

    return read(decision, caption, passages, parts)
