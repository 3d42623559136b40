from collections.abc import Callable
from typing import Any

import pytest

from dispositive.core.case import Decision, Dispute
from dispositive.models.dispute.reader import read_dispute
from dispositive.models.reading.caption import read_caption
from dispositive.models.reading.parts import read_parts
from dispositive.models.reading.sentences import read_sentences


@pytest.fixture(scope="session")
def read() -> Callable[..., Dispute]:
    """Read a fictional decision from its paragraphs and whatever its sender knows."""

    def read(*paragraphs: str, **given: Any) -> Dispute:
        decision = Decision("\n\n".join(paragraphs), **given)
        passages = read_sentences(decision.text)
        parts = read_parts(passages)
        caption = read_caption(decision, passages, parts)
        dispute, _ = read_dispute(decision, caption, passages, parts)
        if dispute.winner_sentence_index is not None:
            assert passages[dispute.winner_sentence_index].text == dispute.winner_sentence
        return dispute

    return read
