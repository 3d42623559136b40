"""Features for what a case is about: its stage, type, posture and the kinds of its parties."""

import math
import re
from collections import Counter

from dispositive.models.dispute.kinds import NOUNS
from dispositive.models.dispute.lexicon import group_cues, terms
from dispositive.models.dispute.linear import Features
from dispositive.models.dispute.reading import Reading

_WORD = re.compile(r"[a-z]{3,}")
_COURTS = re.compile(
    r"(courts? of (?:\w+ )?appeals?|appellate|supreme (?:judicial )?court)|(district court)"
    r"|(bankruptcy court)|(tax court|board of tax)|(claims)|(international trade)"
    r"|(common pleas|county|family court|chancery|circuit court)|(superior court)"
)
_REVIEW = re.compile(r"\b(?:affirm|revers|vacat|remand)")
_FIRST_RULING = re.compile(
    r"\bmotions?\b.{0,80}\b(?:is|are|be)\b.{0,30}\b(?:granted|denied|allowed)"
    r"|\bcourt (?:\w+ )?(?:grants|denies|will|finds)|\bentered (?:under|for)"
    r"|(?:judgment|decree) for"
)


def subject_features(reading: Reading) -> Features:
    opinion = reading.opinion
    opening = opinion.opening_words
    zones = {
        "lead": Counter(terms(opening[:170])),
        "opening": Counter(terms(opening[:800])),
        "closing": Counter(terms(opinion.closing_words[-150:])),
        "head": Counter(terms(opinion.head_words[:200])),
        "body": Counter(_WORD.findall(opinion.beginning(16000)[4000:].lower())),
    }
    words = zones["opening"] + zones["body"]
    cues: dict[str, float] = {}
    for zone, counts in zones.items():
        cues.update(group_cues(counts, zone, 0.1))
        if zone in ("lead", "closing", "head"):
            words.update({f"{zone[0]}:{term}": count for term, count in counts.items()})
    for side in reading.named:
        cues |= {f"title:{title}": 0.1 for title in side.designations}
        cues[f"nature:{side.nature}"] = 0.15
    cues[" v. ".join(sorted(side.nature for side in reading.named))] = 0.15
    cues |= {
        f"called:{pair}": 0.15
        for pair, (nouns, _) in NOUNS.items()
        if not reading.caption_aliases.keys().isdisjoint(nouns)
    }
    return Features(words, cues)


def agreement_features(reading: Reading) -> Features:
    """The subject step's answers, to be reconciled: a civil case has no accused."""
    return Features(
        cues={
            f"{question}:{answer}": 0.4 * math.log(chance + 0.003) + 1.5 * chance
            for question in ("case_type", "pair")
            for answer, chance in reading.beliefs[question].items()
        }
    )


def stage_features(reading: Reading) -> Features:
    """For whether this court reviews another's decision. The subject step gave a first opinion."""
    opinion = reading.opinion
    court = _COURTS.search((reading.decision.court or " ".join(opinion.head_words[:200])).lower())
    closing = " ".join(opinion.closing_words[-130:])
    titles = reading.named[0].designations | reading.named[1].designations
    cues = {
        "first opinion": 2 * reading.beliefs["stage"]["appeal"] - 1,
        "agency": reading.beliefs["posture"].get("agency_review", 0),
        f"court:{court.lastindex if court else None}": 1.0,
        f"level:{reading.caption.court_level}": 1.0,
        "reviews": bool(_REVIEW.search(closing)),
        "rules": bool(_FIRST_RULING.search(closing)),
        "appellant": bool(titles & {"appellant", "appellee"}),
        "plaintiff": "plaintiff" in titles and not titles & {"appellant", "appellee"},
    }
    return Features(cues=cues)
