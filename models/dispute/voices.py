"""Tell a verb that gives an order from the same verb in history, a citation or a wish."""

import re
from collections.abc import Sequence
from typing import Literal

from dispositive.models.dispute.opinion import word_set

# "We affirm", "The order is affirmed", "Order affirmed", "Order granting..."
Voice = Literal["active", "passive", "bare", "gerund"]


def _inflect(verb: str) -> dict[str, str]:
    stem = verb.removesuffix("e")
    if verb.endswith("y"):
        return {verb: "base", verb[:-1] + "ies": "s", verb[:-1] + "ied": "ed", verb + "ing": "ing"}
    plural = verb + ("es" if verb.endswith(("s", "sh")) else "s")
    return {verb: "base", plural: "s", stem + "ed": "ed", stem + "ing": "ing"}


_VERBS = {
    verb: verb
    for verb in word_set(
        """affirm reverse vacate remand dismiss grant deny modify sustain overrule enforce award
        quash suppress"""
    )
} | {
    "uphold": "affirm", "confirm": "affirm", "annul": "vacate",
    "dissolve": "vacate", "amend": "modify", "allow": "grant", "approve": "grant", "refuse": "deny",
    "disallow": "deny", "disapprove": "deny",
}  # fmt: skip
# Each form of each verb, with what the verb means and which form it is.
FORMS = {
    word: (meaning, form)
    for verb, meaning in _VERBS.items()
    for word, form in _inflect(verb).items()
} | {"upheld": ("affirm", "ed"), "annulled": ("vacate", "ed")}
ORDERED_THINGS = word_set(
    """judgment judgments order orders decree decrees appeal appeals petition petitions motion
    motions writ exceptions exception conviction convictions sentence sentences decision award case
    cause application certiorari complaint demurrer relief enforcement review rehearing bill
    objections determination injunction stay leave"""
)
_FILLERS = word_set(
    """, hereby therefore accordingly also thus now further then so both likewise again instead
    otherwise all respects things respectfully consequently unanimously summarily partially hence
    herewith do does too nevertheless nonetheless however necessarily simply properly ultimately
    similarly conditionally each same severally"""
)
_JOINERS = word_set("and but , ; : ) part")
_PRESENT = word_set("is are stands stand")
_MODALS = word_set("will shall must should")
_DOUBTFUL = word_set("would could may might can cannot not to only never")
_HISTORY = word_set("was were been had has have not we court which as the")
_OBJECT_FOLLOWS = word_set("the a an PET RES that his her this")
_ORDER_FOLLOWS = word_set(". , ; and in with as without for on by")
_STARTS_PROSE = word_set("the a an in on this that its his")
_NARRATIVE = word_set("was were had has have having being which who")
_CERT = word_set("cert certif")
_NUMBERED = re.compile(r"(?:in )?(?:nos?|number)\b")
_ORDER_DOING = re.compile(
    r"^(?:(?:memorandum|opinion|and|decision) )*order$|\bordered$"
    r"|\b(?:will|shall|may) (?:be )?(?:enter|issue)\w*(?: \w+){0,3}$"
)
_ASKED_TO = re.compile(r"\b(?:to|may|can|could|would|not) \w+(?: \w+){0,3} and$")


class Verb:
    """The verb at `at` among a sentence's masked words. `shouted` if it is in capitals."""

    def __init__(self, words: Sequence[str], at: int, *, shouted: bool) -> None:
        self.words, self.at, self.shouted = words, at, shouted
        self.meaning, self.form = FORMS[words[at]]
        before = [word for word in words[max(at - 12, 0) : at] if word not in _FILLERS]
        if before[-2:] in (["is", "in"], ["are", "in"]):  # "is in all things affirmed"
            before.pop()
        self.third, self.second, self.last = ["", "", "", *before][-3:]
        self.following = words[at + 1] if at + 1 < len(words) else "."
        self.joined = (
            self.last in _JOINERS or words[at - 1] in (",", "otherwise") or self.last.isdigit()
        )

    def voice(self, earlier: Voice | None) -> Voice | None:
        """How it gives an order, if it does. `earlier` is the voice of the verb before it."""
        if self.form == "ed":
            return self._participle(earlier)
        if self.form == "ing":
            continues = earlier == "gerund" and self.last == "and"
            titled = _ORDER_DOING.search(" ".join(self.words[: self.at]))
            return "gerund" if titled or continues else None
        return "active" if self._follows_court() or self._continues(earlier) else None

    def _participle(self, earlier: Voice | None) -> Voice | None:
        words, last, following = self.words, self.last, self.following
        amends_judgment = {"affirmed", "judgment"} & set(words) and following in (
            "and",
            "to",
            ".",
            ",",
        )
        if words[self.at] == "amended" and not amends_judgment:
            return None
        if last == "as" and earlier and self.meaning == "modify":
            return earlier
        if following == "by" and "divided" not in words:
            return None
        if last in _PRESENT:
            return "passive"
        if last in ("be", "he"):  # scanners read "be" as "he"
            meant = self.second not in _DOUBTFUL or self.third in ("due", "ought")
            return "passive" if self.second in _MODALS or (last == "be" and meant) else None
        continues = (self.joined or last in ORDERED_THINGS) and following not in ("the", "a", "by")
        if earlier in ("passive", "bare") and continues:
            return earlier
        return "bare" if self._is_bare() else None

    def _is_bare(self) -> bool:
        words, at, last, following = self.words, self.at, self.last, self.following
        # A citation's history: "reversed on other grounds", "vacated sub nom.", "cert. denied".
        cited = (
            "other" in words[at : at + 3] or "nom" in words[at : at + 6] or _CERT & set(words[:at])
        )
        if last in _HISTORY or cited or ("(" in words[at:] and "v" in words):
            return False
        # New York: "Order, Supreme Court, ..., unanimously reversed, on the law, without costs".
        on_the_law = "on the law" in " ".join(words[at : at + 6])
        new_york = words[at - 1] == "unanimously" or "costs" in words[at:] or on_the_law
        if new_york and (words[0] in ORDERED_THINGS or words[0] == "ordered"):
            return following not in ("the", "a", "PET", "RES")
        if following in _OBJECT_FOLLOWS or following.isdigit():
            return self.shouted and following.isdigit()
        if not last or last.isdigit() or last in (".", ":"):
            return self.shouted or following in _ORDER_FOLLOWS
        if self.shouted and {"erred", "whether", "properly"}.isdisjoint(words):  # not a heading
            return True
        # "Writ of error dismissed.", "In No. 12, decree affirmed."
        headline = words[0] in ORDERED_THINGS or _NUMBERED.match(" ".join(words[:2]))
        if headline and following in (".", "and", ";") and _NARRATIVE.isdisjoint(words[:at]):
            return at <= 24
        terse = words[0] not in _STARTS_PROSE and at <= 10 and (last != "appeals" or at == 1)
        return terse and (last in ORDERED_THINGS or last in ("dismiss", "suppress"))

    def _follows_court(self) -> bool:
        second, last = self.second, self.last
        article, subject = (self.third, second) if last in _MODALS else (second, last)
        if subject == "undersigned" or (subject == "court" and article in ("the", "this", "")):
            return self.form == "s" or last in ("will", "must")
        bound = second in ("constrained", "compelled", "obliged", "but")
        return subject in ("we", "i") or (
            last == "to" and (bound or (self.shouted and second == "us"))
        )

    def _continues(self, earlier: Voice | None) -> bool:
        """For "we find no error and affirm", and not "we are asked to grant review and reverse"."""
        before = self.words[: self.at]
        if self.meaning in ("remand", "award", "grant") and self.following in ("of", "is", "was"):
            return False  # a noun
        agrees = (self.form == "base") != {"we", "i", "will"}.isdisjoint(self.words)
        if not agrees or not (self.joined or self.last in _MODALS):
            return False
        if earlier == "active":
            return True
        text = " ".join(before)
        asked = _ASKED_TO.search(text) and any(word in FORMS for word in before[-6:])
        speaker = r"\b(?:we|i)\b" if self.form == "base" else r"\b(?:the|this) court \w+s\b"
        return self.last in ("and", "will", "must") and not asked and bool(re.search(speaker, text))
