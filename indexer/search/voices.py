"""Who speaks in a sentence, and what a reader must be told when it is not the court."""

from typing import Literal

from dispositive.core.case import Sentence
from dispositive.core.vocabulary import Part, Role

Voice = Literal["court", "argument", "lower_court", "syllabus", "concurrence", "dissent", "mixed"]

CAUTIONS: dict[Voice, str] = {
    "argument": "A party's argument, not the court's view",
    "lower_court": "Procedural history or a lower court's view, not this court's",
    "syllabus": "From the caption, syllabus or headnotes, not the opinion",
    "concurrence": "From a concurrence, not the court's opinion",
    "dissent": "From a dissent, not the court's opinion",
    "mixed": "From a separate opinion that may dissent in part, not the court's opinion",
}


def voice(part: Part, role: Role) -> Voice:
    if part == "head":
        return "syllabus"
    if part != "majority":
        return part
    if role == "argument":
        return "argument"
    return "lower_court" if role == "history" else "court"


def voice_of(sentence: Sentence) -> Voice:
    return voice(sentence.part, sentence.role)
