"""What a motion asks for, and who made it."""

import re
from collections.abc import Sequence

from dispositive.models.dispute.mentions import PETITIONER, RESPONDENT

Movant = tuple[str, str]  # a party's mark, and the topic of its motion

# Each topic, in the words that follow "motion", with the side that usually moves in a trial court.
_TOPICS = {
    "for summary judgment": ("summary (?:judgment|adjudication)", None),
    "to dismiss": ("to dismiss|for dismissal|demurrer|preliminary objections", RESPONDENT),
    "for judgment on the pleadings": ("on the pleadings", RESPONDENT),
    "for judgment as a matter of law": ("judgment as a matter of law|directed verdict", None),
    "to suppress": ("suppress", RESPONDENT),
    "to compel arbitration": ("arbitration", RESPONDENT),
    "to decertify": ("decertif", RESPONDENT),
    "for certification": ("(?:class|conditional) certification|certify", PETITIONER),
    "for a restraining order": ("restraining order", PETITIONER),
    "for an injunction": ("injuncti", PETITIONER),
    "to remand": ("(?:to|for) remand", PETITIONER),
    "to transfer": ("to transfer", RESPONDENT),
    "for acquittal": ("acquittal", RESPONDENT),
    "for a new trial": ("new trial", None),
    "for default judgment": ("for (?:a )?default", PETITIONER),
    "to redeem": ("redeem|redemption", PETITIONER),
    "for reconsideration": ("reconsider", None),
    "to compel": ("to compel(?! arbitration)", None),
    "for fees": (r"\bfees?\b|\bcosts\b", None),
    "for sanctions": ("sanctions", None),
    "to strike": ("to strike", None),
    "in limine": ("limine|to exclude", None),
    "to amend": ("to amend", PETITIONER),
    "for a stay": (r"(?:to|for|for a) stay\b", None),
}
# These seldom decide who won when the court rules on something else as well.
SIDE_TOPICS = (
    "for fees",
    "for sanctions",
    "to strike",
    "in limine",
    "to amend",
    "for a stay",
    "to compel",
)
_TOPIC = re.compile("|".join(f"({pattern})" for pattern, _ in _TOPICS.values()))
_MOVES = re.compile(
    r"(PET|RES)(?: (?!PET|RES|\. the\b|(?:that|of|to|on|the|against|opposes?)\b)\S+){0,7}? "
    r"(?:motions?|moves?|moved|demurs?|demurred|demurrer|objections? to"
    r"|application)\b((?: [^ .]+){0,8})"
    r"|\bmotions?\b((?: [^ .]+){0,12}? by| of) (?:the )?(PET|RES)"
)


def topic_of(text: str) -> str:
    match = _TOPIC.search(text)
    return list(_TOPICS)[match.lastindex - 1] if match and match.lastindex else ""


def find_movants(opening: Sequence[str]) -> list[Movant]:
    """The motions that an opinion's masked opening words introduce."""
    found = _MOVES.findall(" ".join(opening))
    return [(first or second, topic_of(topic or later)) for first, topic, later, second in found]


def likely_movant(topic: str, movants: Sequence[Movant]) -> Movant | None:
    """Who made "the motion", where the order does not say, and what it asked."""
    usual = _TOPICS[topic][1] if topic else None
    same = [movant for movant in movants if movant[1] == topic or not topic]
    sure = topic in ("to dismiss", "to suppress")
    if usual and (sure or not same or (usual, topic) in same):
        return usual, topic
    if not same:
        return (movants[0][0], topic) if movants else None
    mark = same[0][0]
    return mark, next((subject for who, subject in same if who == mark and subject), "")
