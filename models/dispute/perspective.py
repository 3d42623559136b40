"""Whom a lawyer acts for, and which side of a case that is."""

import difflib
import re
from dataclasses import dataclass
from typing import Literal

from dispositive.core.case import Dispute, Party
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.vocabulary import CaseType, Kind, TrialRole

PartySide = Literal["petitioner", "respondent"]


@dataclass(frozen=True, slots=True)
class Perspective:
    """A side, some trial roles or some kinds; where `case_types` is set, in those cases only."""

    name: str
    side: PartySide | None = None
    trial_roles: tuple[TrialRole, ...] = ()
    kinds: tuple[Kind, ...] = ()
    case_types: tuple[CaseType, ...] = ()

    def side_in(self, dispute: Dispute) -> PartySide | None:
        """The side that this party is on, or None where it is on neither or on both."""
        if self.side:
            return self.side
        if self.case_types and dispute.case_type not in self.case_types:
            return None
        is_petitioner = self._fits(dispute.petitioner)
        if is_petitioner == self._fits(dispute.respondent):
            return None
        return "petitioner" if is_petitioner else "respondent"

    def _fits(self, party: Party) -> bool:
        return party.trial_role in self.trial_roles or party.kind in self.kinds


KIND_NAMES: dict[Kind, str] = {
    "accused": "criminal defendant",
    "prosecution": "prosecution",
    "employee": "employee",
    "employer": "employer",
    "insured": "insured",
    "insurer": "insurer",
    "injured": "injured party",
    "tortfeasor": "alleged tortfeasor",
    "tenant": "tenant",
    "landlord": "landlord",
    "debtor": "debtor",
    "creditor": "creditor",
    "consumer": "consumer",
    "business": "business",
    "ip_owner": "IP owner",
    "infringer": "alleged infringer",
    "taxpayer": "taxpayer",
    "noncitizen": "noncitizen",
    "benefit_claimant": "benefit claimant",
    "rights_claimant": "civil rights claimant",
    "challenger": "challenger",
    "government": "government",
}

_KIND_SYNONYMS: dict[Kind, str] = {
    "accused": "criminal defense, criminal defence, suspect, habeas petitioner, juvenile",
    "prosecution": "prosecutor, district attorney, people",
    "employee": "worker, injured worker, union, labor, job applicant, plan participant",
    "employer": "management, compensation carrier, plan administrator",
    "insured": "policyholder, policy holder",
    "insurer": "carrier, insurance company, insurance carrier, underwriter",
    "injured": "injured person, tort plaintiff, personal injury plaintiff, tort victim, patient",
    "tortfeasor": "tort defendant, personal injury defendant",
    "tenant": "lessee, renter",
    "landlord": "lessor",
    "debtor": "borrower, guarantor, mortgagor",
    "creditor": "lender, mortgagee, debt collector, collector, bankruptcy trustee",
    "consumer": "investor, customer",
    "business": "merchant",
    "ip_owner": "patent owner, patent holder, patentee, copyright owner, copyright holder, "
    "trademark owner, trademark holder, trade secret owner, rights holder",
    "infringer": "accused infringer, patent challenger",
    "noncitizen": "non citizen, immigrant, alien, asylum seeker, asylum applicant",
    "benefit_claimant": "veteran, social security claimant, disability claimant",
    "rights_claimant": "civil rights plaintiff, section 1983 plaintiff",
    "challenger": "regulated party",
    "government": "agency, city, town, county, municipality, public body, official, "
    "public official, officer, police, police officer, irs, tax authority",
}

_OTHERS = {
    Perspective("petitioner", side="petitioner"): "appellant, plaintiff in error",
    Perspective("respondent", side="respondent"): "appellee, defendant in error",
    Perspective("plaintiff", trial_roles=("plaintiff",)): "complainant, civil plaintiff",
    Perspective("defendant", trial_roles=("defendant",)): "defense, defence",
    Perspective("civil defendant", trial_roles=("defendant",), case_types=("civil",)): "",
    # "The State" prosecutes in one case and is sued in the next.
    Perspective("state", kinds=("prosecution", "government")): "commonwealth, united states",
    Perspective("prisoner", kinds=("accused", "rights_claimant")): "inmate",
}


def _normalise(words: str) -> str:
    """The same key for "The Patent-Owners" and "patent owner"."""
    found = [
        word
        for word in re.findall(r"[^\W_]+", words.lower())
        if word not in ("the", "a", "an", "s")
    ]
    return " ".join(re.sub(r"(?:ies|y|es|e|(?<!s)s)$", "", word) for word in found)


def _index() -> dict[str, Perspective]:
    spellings = dict(_OTHERS)
    for kind, name in KIND_NAMES.items():
        spellings[Perspective(kind, kinds=(kind,))] = f"{name}, {_KIND_SYNONYMS.get(kind, '')}"
    return {
        _normalise(words): perspective
        for perspective, synonyms in spellings.items()
        for words in (perspective.name, *synonyms.split(","))
        if words.strip()
    }


_PERSPECTIVES = _index()
PARTY_CHOICES = tuple(dict.fromkeys(perspective.name for perspective in _PERSPECTIVES.values()))


def read_party(words: str) -> Perspective:
    """The perspective that a lawyer means by these words, in any letter case or number."""
    key = _normalise(words)
    if key in _PERSPECTIVES:
        return _PERSPECTIVES[key]
    close = difflib.get_close_matches(key[:60], _PERSPECTIVES, n=1, cutoff=0.75)
    hint = f' Did you mean "{_PERSPECTIVES[close[0]].name}"?' if close else ""
    raise DispositiveError(
        Problem.unknown_party,
        f'"{words[:60]}" is not a side, a trial role or a kind of party.{hint} '
        f"Choose from: {', '.join(PARTY_CHOICES)}.",
    )


def describe_party(dispute: Dispute, side: PartySide) -> str:
    """A party in plain words, such as "criminal defendant" or "employer (civil defendant)"."""
    party = dispute.petitioner if side == "petitioner" else dispute.respondent
    criminal = dispute.case_type in ("criminal", "habeas")
    if party.kind == "accused" or (criminal and party.trial_role == "defendant"):
        return "criminal defendant"
    if "prosecution" in (party.kind, party.trial_role):
        return "prosecution"
    role = party.trial_role if party.trial_role in ("plaintiff", "defendant") else ""
    shown = "civil defendant" if role == "defendant" and dispute.case_type == "civil" else role
    kind = KIND_NAMES.get(party.kind)
    return f"{kind} ({shown})" if kind and shown else kind or shown or side
