"""Read a dispute step by step, each step using what the earlier ones found."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from dispositive.core.case import Caption, Decision, Dispute, Passage
from dispositive.core.vocabulary import Part
from dispositive.models.dispute import appellants, outcome, parties, subject
from dispositive.models.dispute.conclusions import conclude
from dispositive.models.dispute.linear import Features, Model, load_models
from dispositive.models.dispute.reading import Reading

STEPS: dict[str, Callable[[Reading], Features]] = {
    "subject": subject.subject_features,
    "agreement": subject.agreement_features,
    "stage": subject.stage_features,
    "petitioner": appellants.petitioner_features,
    "role": parties.role_features,
    "direction": parties.direction_features,
    "settled": parties.settled_features,
    "outcome": outcome.outcome_features,
    "merits": outcome.merits_features,
}

_shipped = cache(load_models)


def read_dispute(
    decision: Decision,
    caption: Caption,
    passages: Sequence[Passage],
    parts: Sequence[Part],
    models: Mapping[str, Model] | None = None,
) -> tuple[Dispute, Reading]:
    """The parties and the result, and the reading that they rest on.

    What the decision gives wins, and a doubt is unknown.
    """
    reading = Reading(decision, caption, passages, parts)
    for step, features in STEPS.items():
        reading.believe((models or _shipped())[step].predict(features(reading)))
    return conclude(reading), reading
