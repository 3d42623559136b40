"""The courts that we know: those of courts-db, with uniform names and a level for each."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from dispositive.core.vocabulary import CourtLevel
from dispositive.models.reading.states import CRIMINAL_HIGH_COURTS, STATES

FEDERAL = "federal"

DIRECTIONS = {
    "N": "Northern", "S": "Southern", "E": "Eastern", "W": "Western", "M": "Middle", "C": "Central",
}  # fmt: skip

_HIGH = {"scotus", *CRIMINAL_HIGH_COURTS.values(), *(s.high_court for s in STATES.values())}
_INTERMEDIATE = {court for state in STATES.values() for court in state.appellate_courts}
_HEARS_APPEALS = re.compile(r"Appe(?:als?|llate)\b|Review|Errors")
_NOT_A_COURT = re.compile(r"Board|Commission(?! of Appeals| Review)|Department|[Oo]ffice|Council")
_DISTRICT = re.compile(r"(?:Bankr\. ?)?(?:([NSEWMC])\. ?)?D\.")

# Where courts-db's name or abbreviation is not the one that lawyers use.
_NAMES = {
    "cadc": "United States Court of Appeals for the District of Columbia Circuit",
    "calctapp": "California Court of Appeal",
    "cavc": "United States Court of Appeals for Veterans Claims",
    "ccpa": "United States Court of Customs and Patent Appeals",
    "connappct": "Connecticut Appellate Court",
    "dcb": "United States Bankruptcy Court for the District of Columbia",
    "dcd": "United States District Court for the District of Columbia",
    "fladistctapp": "Florida District Court of Appeal",
    "nyappdiv": "New York Supreme Court, Appellate Division",
    "nyappterm": "New York Supreme Court, Appellate Term",
    "prapp": "Court of Appeals of Puerto Rico",
    "tennworkcompapp": "Tennessee Workers' Compensation Appeals Board",
    "texapp": "Texas Court of Appeals",
    "wva": "Supreme Court of Appeals of West Virginia",
}
_ABBREVIATIONS = {
    "scotus": "", "dccrimct": "D.C. Crim. Ct.", "supctdc": "D.C. Super. Ct.",
    "ca3": "3d Cir.", "cit": "Ct. Int'l Trade", "dcb": "Bankr. D.D.C.",
    "flsb": "Bankr. S.D. Fla.", "hawapp": "Haw. Ct. App.", "ncsuperct": "N.C. Super. Ct.",
    "nevapp": "Nev. Ct. App.", "nmib": "Bankr. D. N. Mar. I.", "prapp": "P.R. Ct. App.",
    "risuperct": "R.I. Super. Ct.", "tax": "T.C.", "wvactapp": "W. Va. Ct. App.",
    **{state.high_court: state.abbreviation for state in STATES.values()},
}  # fmt: skip
# Listed under the name or the abbreviation of another court.
_MISLISTED = {"wvnb", "dccrimct", "tennworkcompapp"}
# These name a class of courts, not a court.
_CLASSES = {"usdistct", "uscirct", "judcoun"}


@dataclass(frozen=True, slots=True)
class Court:
    id: str
    name: str
    abbreviation: str  # as in a citation's parenthesis; empty for the Supreme Court
    level: CourtLevel
    jurisdiction: str  # "federal", or the name of a state or territory
    state: str | None = None  # where a federal district lies, or whose court it is
    spellings: tuple[str, ...] = ()  # its name and abbreviation in courts-db


@cache
def known_courts() -> dict[str, Court]:
    """Courts by id. The districts of a state's appellate court all lead to that one court."""
    from courts_db import courts

    parents = {entry["id"]: entry.get("parent") for entry in courts}
    known = {entry["id"]: _court(entry) for entry in courts if entry["id"] not in _CLASSES}
    for court_id, parent in parents.items():
        for ancestor in (parent, parents.get(parent)):
            if ancestor in _INTERMEDIATE:
                known[court_id] = known[ancestor]
    return known


def _court(entry: dict[str, Any]) -> Court:
    court_id, listed = entry["id"], " ".join(entry["name"].split())
    cited = entry["citation_string"].strip()
    place = re.sub(r"^(?:Washington )?D\.?C\.?$", "District of Columbia", entry["location"])
    federal = entry["system"] == FEDERAL and court_id != "prapp"
    abbreviation = _ABBREVIATIONS.get(court_id, cited)
    district = _DISTRICT.match(abbreviation) if federal and court_id != "cadc" else None
    name = listed
    if district and place in STATES and court_id != "orld":
        kind = "Bankruptcy" if abbreviation.startswith("Bankr") else "District"
        part = f"{DIRECTIONS[district[1]]} " if district[1] else ""
        name = f"United States {kind} Court for the {part}District of {place}"
    elif federal and listed.startswith("Court of Appeals for"):
        name = f"United States {listed}"
    name = _NAMES.get(court_id, name)
    return Court(
        id=court_id,
        name=name,
        abbreviation=abbreviation if abbreviation or court_id == "scotus" else name,
        level=_level(entry, name),
        jurisdiction=FEDERAL if federal else place,
        state=place if place in STATES and (district or entry["system"] == "state") else None,
        spellings=() if court_id in _MISLISTED else (listed, cited),
    )


def _level(entry: dict[str, Any], name: str) -> CourtLevel:
    # courts-db leaves many levels blank, and calls the Tax Court and Chancery appellate.
    if entry["id"] in _HIGH:
        return "supreme"
    if entry["id"] in _INTERMEDIATE:
        return "appellate"
    if _NOT_A_COURT.search(name) or entry["type"] == "ag" or entry["id"].startswith("circt"):
        return "unknown"
    if _HEARS_APPEALS.search(name):
        return "appellate"
    return "supreme" if entry.get("level") == "colr" and entry["type"] == "appellate" else "trial"
