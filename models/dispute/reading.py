"""What is known of one dispute so far. Each step of reading adds to `beliefs`."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from dispositive.core.case import Caption, Decision, Dispute, Passage
from dispositive.core.vocabulary import Part
from dispositive.models.dispute.captions import Sides
from dispositive.models.dispute.given import given_answers
from dispositive.models.dispute.linear import Belief
from dispositive.models.dispute.litigants import read_litigants
from dispositive.models.dispute.mentions import (
    APPELLATE_TITLES,
    MARKS,
    OPPOSITE,
    PETITIONER,
    RESPONDENT,
    find_aliases,
    mask,
    party_aliases,
    role_aliases,
    titled,
    without_asides,
)
from dispositive.models.dispute.motions import find_movants
from dispositive.models.dispute.opinion import Opinion
from dispositive.models.dispute.orders import find_clauses
from dispositive.models.dispute.rulings import Ruling, Setting, interpret
from dispositive.models.dispute.verdicts import Order, find_order


class Reading:
    """A property may be read only once the beliefs that it rests on are there (see `STEPS`)."""

    def __init__(
        self,
        decision: Decision,
        caption: Caption,
        passages: Sequence[Passage],
        parts: Sequence[Part],
    ) -> None:
        self.decision = decision
        self.caption = caption
        self.opinion = Opinion.of(passages, parts)
        self.named, self.captioned = read_litigants(decision, self.opinion)
        self.given = given_answers(decision, self.named)
        self.beliefs: dict[str, Belief] = {}
        # How far each of the court's sentences decides for the petitioner, once that is weighed.
        self.pulls: list[float] = []

    def believe(self, beliefs: Mapping[str, Belief]) -> None:
        """Adopt a step's answers, except where the decision's sender gave the answer."""
        for question, belief in beliefs.items():
            given = self.given.get(question)
            self.beliefs[question] = dict.fromkeys(belief, 0.0) | {given: 1.0} if given else belief

    def best(self, question: str) -> str:
        belief = self.beliefs[question]
        return max(belief, key=belief.__getitem__)

    @property
    def on_appeal(self) -> bool:
        return self.best("stage") == "appeal"

    @property
    def criminal(self) -> bool:
        return self.best("case_type") in ("criminal", "habeas")

    @cached_property
    def caption_aliases(self) -> dict[str, str]:
        """With the first-named side as the petitioner, which it may turn out not to be."""
        return find_aliases(*self.named, self.opinion.opening)

    @property
    def sides(self) -> Sides:
        """The petitioner and the respondent."""
        first, second = self.named
        return (first, second) if self.best("petitioner") == "first" else (second, first)

    @cached_property
    def name_aliases(self) -> dict[str, str]:
        """Names, and the titles that do not depend on who sued whom."""
        swapped = self.best("petitioner") == "second"
        aliases = {w: OPPOSITE[m] if swapped else m for w, m in self.caption_aliases.items()}
        aliases |= APPELLATE_TITLES
        for side, mark in zip(self.sides, MARKS, strict=True):
            aliases |= titled(side.designations & {"debtor", "claimant", "applicant"}, mark)
            if "debtor" in side.designations:
                aliases |= titled(["creditor", "trustee"], OPPOSITE[mark])
            # In a family or habeas case, "petitioner" and "respondent" can be titles from below.
            if side.designations & {"appellant", "appellee", "in re"}:
                aliases |= titled(side.designations & {"petitioner", "respondent"}, mark)
        return aliases

    @cached_property
    def named_opening(self) -> list[str]:
        return without_asides(mask(self.opinion.opening, self.name_aliases))

    def role_aliases(self) -> dict[str, str]:
        accuser = RESPONDENT if self.best("role") == "defendant" else PETITIONER
        return role_aliases(accuser, criminal=self.criminal)

    @cached_property
    def aliases(self) -> dict[str, str]:
        aliases = self.role_aliases() | self.name_aliases
        for side, mark in zip(self.sides, MARKS, strict=True):
            if side.nature == "public":
                aliases.setdefault("government", mark)
        return aliases

    def aliases_in(self, dispute: Dispute) -> dict[str, str]:
        """Every word by which the opinion calls a party, given what they turned out to be."""
        return party_aliases(dispute.petitioner, dispute.respondent) | self.aliases

    @cached_property
    def masked_opening(self) -> list[str]:
        return without_asides(mask(self.opinion.opening, self.aliases))

    @cached_property
    def order(self) -> Order:
        sentences = self.opinion.sentences
        return find_order(self._rulings(sentences), sentences, self.caption.docket)

    @cached_property
    def announced(self) -> list[Ruling]:
        """What a title or syllabus says was ordered."""
        return self._rulings(self.opinion.head[:150])

    def _rulings(self, sentences: Sequence[str]) -> list[Ruling]:
        return [
            interpret(clause, self._setting) for clause in find_clauses(sentences, self.aliases)
        ]

    @cached_property
    def _setting(self) -> Setting:
        board_petitions = re.search(r"(?i)\bboard\b|commission|nlrb", self.sides[0].names)
        opening = [] if self.on_appeal else self.masked_opening
        return Setting(
            self.on_appeal, find_movants(opening), PETITIONER if board_petitions else RESPONDENT
        )
