import pytest

from dispositive.models.training.labelled import LabelledSentence
from dispositive.models.training.measure_reading import boundary_f1, count_parts


def test_a_missed_boundary_lowers_f1_unless_it_only_ends_a_marker() -> None:
    document = {"text": "1. Orr sued. We affirm.", "spans": [[0, 2], [3, 12], [13, 23]]}
    assert boundary_f1([document]) == pytest.approx(
        {"sentence_boundary_f1": 0.8, "sentence_boundary_f1_without_markers": 1.0}
    )


def test_a_sentence_takes_the_label_that_it_overlaps_most() -> None:
    text = "The owner was owed a hearing. The town gave her none at all."
    labelled = [
        LabelledSentence(start=0, end=33, part="majority", role="holding", side="neutral"),
        LabelledSentence(start=34, end=60, part="dissent", role="fact", side="neutral"),
    ]
    assert count_parts(text, labelled) == {("majority", "majority"): 1, ("dissent", "majority"): 1}
