"""What each clause of an order does, and for whom."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dispositive.models.dispute.mentions import MARKS, OPPOSITE, PETITIONER, RESPONDENT
from dispositive.models.dispute.motions import SIDE_TOPICS, Movant, likely_movant, topic_of
from dispositive.models.dispute.orders import Clause

BOTH = "BOTH"
HOUSEKEEPING, MINOR, DECISIVE = 0, 1, 2  # a minor ruling decides only where nothing else does
Effect = tuple[str | None, int]  # whom a ruling favours (a mark, or BOTH), and its weight
_NO_EFFECT: Effect = None, HOUSEKEEPING


@dataclass(frozen=True, slots=True)
class Setting:
    on_appeal: bool
    movants: Sequence[Movant]
    enforcer: str  # the mark of the side that would ask to have an agency's order enforced


@dataclass(frozen=True, slots=True)
class Ruling:
    clause: Clause
    thing: str  # "judgment", "appeal", "motion"...
    topic: str  # of a motion: "for summary judgment", "to dismiss"...
    owner: str | None  # whose motion, petition or claim: a party's mark, or BOTH
    stated: bool  # the owner is named in the clause, and not inferred
    favours: str | None
    weight: int

    @property
    def verb(self) -> str:
        return self.clause.verb


_THING_WORDS = {
    "cross_appeal": "cross appeals?",
    "enforcement": r"(?:cross )?(?:application|petition)s? (?:\w+ ){0,3}(?:for enforcement"
    r"|to enforce)"
    "|enforcement|cross (?:application|petition)",
    "rehearing": "(?:petition|motion|application)s? for (?:panel )?(?:rehearing|reargument)"
    "|rehearing|reargument|^reconsideration",
    "certiorari": "(?:petitions? for (?:a )?)?(?:writs? of )?certiorari|allowance of appeal"
    "|leave to appeal|^review$",
    "motion": "motions?|applications?|requests?|demurrers?|preliminary objections|injunction",
    "petition": "petitions?|writ|mandamus|(?:relief|review)$",
    "appeal": "appeals?(?<!of appeals)(?! board)",
    "exception": "exceptions|exception$|assignments?|(?:points?|grounds?) of error|issues?"
    "|objections?",
    "summary_judgment": "summary judgment",
    "counterclaim": "counterclaims?|defenses?",
    "claim": "complaints?|claims?|actions?|counts?|indictment|charges?|information|bill|suit|libel"
    "|protests?",
    "conviction": "convictions?",
    "sentence": "sentences?",
    "fees": "costs|fees?",
    "stay": "stay|date",
    "judgment": "judgments?|orders?|decrees?|decisions?|rulings?|determinations?|award",
    "case": "cases?|causes?|matter",
}
_THINGS = re.compile(
    r"\b(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _THING_WORDS.items()) + r")\b"
)
_SOUGHT = ("motion", "petition", "certiorari", "enforcement", "rehearing")
_ROUTINE = re.compile(
    r"\b(?:forma pauperis|oral argument|to seal|leave to|extension|judicial notice|to withdraw"
    r"|appealability|remaining(?: \w+)? motions|other(?: \w+)? motions|surreply|to supplement"
    r"|appointment|clarification|amic(?:us|i)|supplemental authority|to join"
    r"|to adopt|excess pages|continuance|to reargue)\b"
)
_CLERICAL = re.compile(
    r"\b(?:clerical|scrivener|typographical|ministerial|nunc pro tunc|abstract of)\b"
)
_REAL_RELIEF = re.compile(
    r"\b(?:resentenc\w+|re sentenc\w+|new (?:trial|sentencing)|to (?:vacate|reduce|strike))"
)
_PRINCIPLE = re.compile(
    r"(?:today |again )?(?:that (?!part|portion|court|judgment|order|decision|ruling)|what )"
)
_IN_PART = re.compile(r"(?:, |only )*in part\b")
_OWNER_BEFORE = re.compile(
    r"(PET|RES)(?: (?!PET|RES|(?:against|to|that|on|of(?! america)|is|are|has|have|and the"
    r"|, the)\b)\S+){0,7} ?$"
)
_OWNER_AFTER = re.compile(r"(?:(?: \S+){0,9}? by| of) (?:the )?(?:\w+ )?(PET|RES)")
_BOTH = re.compile(
    r"\b(?:(?:both|parties|PET and RES|RES and PET) (?:\w+ )?motions|(?:^|the )cross motions)"
)
_GRANTED_TO = re.compile(r"\b(?:for|to|in favor of) (?:the )?(PET|RES)")


def interpret(clause: Clause, setting: Setting) -> Ruling:
    match = _thing(clause)
    thing = (match.lastgroup or "") if match else ""
    topic = ""
    if match and thing in ("motion", "summary_judgment"):
        topic = topic_of(clause.matter[max(match.start() - 20, 0) :])
    owner = _owner(clause, match)
    stated = owner is not None
    if not setting.on_appeal and thing in ("motion", "summary_judgment", "exception", ""):
        movant = likely_movant(topic, [m for m in setting.movants if not stated or m[0] == owner])
        if movant and not (stated and (topic or len(set(setting.movants)) > 2)):
            owner, topic = owner or movant[0], movant[1]
        if not stated and "cross motion" in clause.matter:
            owner = OPPOSITE[setting.movants[0][0]] if setting.movants else RESPONDENT
    if clause.verb == "adjudge":
        *words, mark = clause.matter.split()
        favours: str | None = OPPOSITE[mark] if "against" in words[-2:] else mark
        weight = HOUSEKEEPING if setting.on_appeal else DECISIVE
    elif setting.on_appeal:
        favours, weight = _on_appeal(clause, thing, topic, owner, setting.enforcer)
    else:
        favours, weight = _at_trial(clause, thing, topic, owner)
    partial = _IN_PART.match(clause.rest) or (
        clause.voice == "passive" and clause.matter.endswith("in part")
    )
    if weight and partial and clause.verb in ("grant", "reverse", "vacate", "sustain"):
        favours = BOTH
    return Ruling(
        clause, thing, topic, owner, stated, favours, weight if clause.firm else min(weight, MINOR)
    )


def _thing(clause: Clause) -> re.Match[str] | None:
    things = list(_THINGS.finditer(clause.matter))
    if clause.voice != "active":
        # "For the reasons given in this order, the motion is denied" is about the motion.
        if clause.verb in ("grant", "deny", "overrule", "sustain"):
            things.sort(key=lambda t: (t.lastgroup not in _SOUGHT, t.lastgroup != "exception"))
        elif clause.verb == "dismiss":
            things.sort(key=lambda t: t.lastgroup in ("judgment", "exception", "motion"))
    return things[0] if things else None


def _owner(clause: Clause, thing: re.Match[str] | None) -> str | None:
    if thing is None or clause.verb in ("entitle", "disentitle"):
        return next((word for word in clause.matter.split()[:8] if word in MARKS), None)
    if clause.verb == "sustain" and clause.matter.startswith(("PET on", "RES on")):
        return clause.matter[:3]
    if _BOTH.search(clause.matter[max(thing.start() - 25, 0) : thing.end()]):
        return BOTH
    before, after = clause.matter[: thing.start()], clause.matter[thing.end() :]
    match = _OWNER_BEFORE.search(before) or _OWNER_AFTER.match(after)
    if not match and thing.lastgroup == "summary_judgment":
        match = _GRANTED_TO.search(f"{after[:30]} {clause.rest[:40]}")
    return match[1] if match else None


def _for_or_against(verb: str, owner: str | None) -> str | None:
    if owner is None or owner == BOTH:
        return owner
    return owner if verb in ("grant", "sustain", "award", "enforce", "entitle") else OPPOSITE[owner]


def _on_appeal(clause: Clause, thing: str, topic: str, owner: str | None, enforcer: str) -> Effect:
    verb, words = clause.verb, f"{clause.matter} {clause.rest}"
    if thing == "cross_appeal":
        return (RESPONDENT, MINOR) if verb in ("reverse", "vacate", "sustain") else _NO_EFFECT
    if verb == "grant" and re.search(r"\bmotions? (?:\w+ )?(?:to|for summary) affirm", words):
        return RESPONDENT, DECISIVE
    if verb == "affirm":
        # "We affirm today that..." states a principle.
        principle = clause.voice == "active" and _PRINCIPLE.match(clause.matter)
        return _NO_EFFECT if principle else (RESPONDENT, DECISIVE)
    if verb in ("reverse", "vacate", "remand", "modify"):
        if _CLERICAL.search(words):
            return _NO_EFFECT
        real = verb in ("reverse", "vacate") or _REAL_RELIEF.search(words) or "on the law" in words
        return PETITIONER, DECISIVE if real and thing != "stay" else MINOR
    if verb == "enforce" or (thing == "enforcement" and verb in ("grant", "deny")):
        sought = thing in ("enforcement", "judgment", "")
        return (_for_or_against(verb, enforcer), DECISIVE) if sought else _NO_EFFECT
    if verb in ("dismiss", "quash"):
        if "writ of error" in clause.matter:
            return RESPONDENT, DECISIVE
        ours = thing in ("appeal", "certiorari") or (thing == "petition" and owner != RESPONDENT)
        if ours or (verb == "dismiss" and not thing and clause.voice == "bare"):
            return RESPONDENT, DECISIVE
        return RESPONDENT if verb == "dismiss" else PETITIONER, MINOR
    if verb == "sustain" and thing == "judgment":
        return RESPONDENT, MINOR
    if verb in ("sustain", "overrule") and thing in ("exception", "appeal", "motion"):
        return _for_or_against(
            verb, owner or PETITIONER
        ), DECISIVE if clause.voice == "bare" else MINOR
    if verb in ("grant", "deny"):
        if thing in ("certiorari", "rehearing"):
            return (RESPONDENT, MINOR) if verb == "deny" else _NO_EFFECT
        if thing in ("petition", "appeal") or (not thing and clause.voice == "bare"):
            # Leave to appeal only opens the door, but a writ or an agency review is the relief.
            relief = verb == "deny" or re.search("mandamus|prohibition|for review", clause.matter)
            return _for_or_against(verb, PETITIONER), DECISIVE if relief else MINOR
        if thing in ("motion", "summary_judgment") and not _ROUTINE.search(clause.matter):
            mover = RESPONDENT if topic == "to dismiss" else owner or PETITIONER
            aside = topic in SIDE_TOPICS and topic != "for a stay"
            return _for_or_against(verb, mover), HOUSEKEEPING if aside else MINOR
    return _NO_EFFECT


def _at_trial(clause: Clause, thing: str, topic: str, owner: str | None) -> Effect:
    verb = clause.verb
    if verb in ("entitle", "disentitle", "award"):
        final = clause.firm and verb != "award"
        return _for_or_against(verb, owner or PETITIONER), DECISIVE if final else MINOR
    if verb == "dismiss":
        whole = thing in ("claim", "case", "petition", "appeal")
        return PETITIONER if thing == "counterclaim" else RESPONDENT, DECISIVE if whole else MINOR
    if verb in ("grant", "deny", "sustain", "overrule"):
        routine = _ROUTINE.search(clause.matter[:120]) and topic_of(clause.matter) in (
            "",
            *SIDE_TOPICS,
        )
        if routine or re.search(r"\bmoot\b", clause.rest[:40]) or clause.rest.startswith("leave"):
            return _NO_EFFECT
        if thing in ("petition", "claim") or "application" in clause.matter.split()[-3:]:
            owner = owner or PETITIONER
        main = (
            thing in ("motion", "summary_judgment", "petition", "exception")
            and topic not in SIDE_TOPICS
        )
        return _for_or_against(verb, owner), DECISIVE if main else MINOR
    if verb == "affirm" and thing == "judgment" and "court" in clause.matter:
        return RESPONDENT, DECISIVE  # an appeal from a bankruptcy court, taken for a trial
    if verb in ("affirm", "suppress"):
        return RESPONDENT, MINOR
    return (PETITIONER, MINOR) if verb in ("reverse", "remand") and clause.firm else _NO_EFFECT
