"""Whether a document is a decision, and not a brief, a letter or something else in the folder."""

import re

from dispositive.core.errors import DispositiveError, Problem

_ENOUGH = 20_000  # characters from each end
_SHORT = 200  # words
_LONGEST_LETTER = 2500  # words
_WORDS_A_TERM = 500

_RULING = re.compile(
    r"\b(?:affirm|revers|vacat|remand|dismiss(?!al)|grant|den(?:y|ie)|overrul|sustain|modif|quash"
    r"|enjoin|adjudg|decree|disbar|suspended|refused|allowed|stayed|stricken|awarded|sentenced"
    r"|acquit|convict|liable|entitled|so ordered|judgment (?:is|for|be|shall|will|entered|in fav)"
    r"|(?:we|i|court) (?:\w+ )?(?:hold|conclude|find|agree|disagree))"
)
_LEGAL = re.compile(
    r"\b(?:court|judge|justice|appe[al]l|plaintiff|defendant|petition|respondent|motion|judgment"
    r"|certiorari|writ\b|affirmed|reversed|remanded|vacated|so ordered|tribunal|claimant|applicant"
    r"|complaint|per curiam|statut|jury|trial\b|hearing|injunction|verdict|u\.s\.c|vs?\.? )"
)
_CAPTION = re.compile(r"\svs?\.?\s|\bversus\b|\bin re\b|\bmatter of\b|\bex parte\b")
_ORDER_TITLE = re.compile(r"^\W{0,9}(?:\w+ )?(?:o ?r ?d ?e ?r|notice)\W{0,9}$", re.MULTILINE)
_GREETING = re.compile(r"^[ \t]*(?:dear \w|to all counsel|to counsel)", re.MULTILINE)
_SIGNED_BY_CLERK = re.compile(r"\b(?:sincerely|truly yours|yours truly)\b.{0,160}\bclerk\b", re.S)
_JUDGE = re.compile(r"\b(?:judge|justice|chancellor|magistrate|master|j\.s\.c)\b")
_ORDERS = re.compile(
    r"\b(?:is|are) (?:hereby )?(?:denied|granted|dismissed|affirmed|reversed|vacated)\b|so ordered"
)
_FILING_TITLE = re.compile(
    r"^[ \t]*(?:[\w’'-]+ ){0,4}(?:brief|motion|complaint|petition for|notice of|answer|reply"
    r"|opposition|memorandum (?:of law|of points|in support|in opposition))\b",
    re.MULTILINE,
)
# A line of prose may begin with "the judgment" too, so the word has a capital or ends the line.
_COURT_TITLE = re.compile(
    r"^[ \t]*(?:\w+ ){0,2}(?=[A-Z]|\w+\W?\s*$)"
    r"(?i:(?:opinion|order|judgment|decision|ruling|recommendation|per curiam)\b(?! below))",
    re.MULTILINE,
)
# A title in capitals shows a brief even when it is an unsigned draft.
_BRIEF_TITLE = re.compile(
    r"^[ \t]*(?:[A-Z’'-]+ ){0,3}(?:BRIEF (?:OF|FOR|IN) |(?:OPENING|REPLY|ANSWERING|\w+['’]S) BRIEF"
    r"|MEMORANDUM [A-Z ]{0,30}IN (?:SUPPORT|OPPOSITION))",
    re.MULTILINE,
)
_DECIDES = re.compile(
    r"\b(?:we|i) (?:\w+ )?(?:affirm|reverse|vacate|deny|grant|dismiss|hold)\b"
    r"|(?:\. (?:judgment |order )?|\b(?:is|are),? \w+,? )(?:affirmed|reversed|vacated)\b"
)
_SIGNED_BY_COUNSEL = re.compile(
    r"respectfully submitted|wherefore,? .{0,60}\b(?:pray|request|demand)"
)


def require_words_of_law(text: str) -> None:
    """For a publisher's record, which says that it is a case: only filler is refused."""
    words = text[:_ENOUGH].lower()
    if not _LEGAL.search(words) and not _RULING.search(words):
        raise _refusal("It has no ruling, and names no court or party.")


def require_decision(text: str) -> None:
    """For a file, which could be anything."""
    text = text if len(text) < 2 * _ENOUGH else f"{text[:_ENOUGH]}\n{text[-_ENOUGH:]}"
    lines = text.lower()
    words = lines.split()
    flowing, head = " ".join(words), lines[:4000]
    if not words:
        raise DispositiveError(Problem.not_a_decision, "It is empty. Check the file.")
    if len(_LEGAL.findall(flowing)) * _WORDS_A_TERM < len(words):
        raise _refusal("It does not speak of a court, parties or a ruling.")
    if (
        len(words) < _LONGEST_LETTER
        and not _ORDERS.search(flowing)
        and (
            _SIGNED_BY_CLERK.search(flowing)
            or (_GREETING.search(head) and not _JUDGE.search(flowing[-600:]))
        )
    ):
        raise _refusal("It is a letter with no ruling.")
    signed = _FILING_TITLE.search(head) and _SIGNED_BY_COUNSEL.search(flowing[-4000:])
    draft = _BRIEF_TITLE.search(text, 0, 4000) and not (
        _ORDERS.search(flowing[-2000:]) or _DECIDES.search(flowing[-2000:])
    )
    if (signed or draft) and not (
        _COURT_TITLE.search(text, 0, 4000) or _JUDGE.search(flowing[-300:])
    ):
        raise _refusal("It is a party's filing, whose arguments must not pass for the law.")
    if len(words) < _SHORT and not _RULING.search(flowing):
        if _ORDER_TITLE.search(head):
            raise _refusal("It is a procedural order or notice that grants and denies nothing.")
        if not _CAPTION.search(flowing):
            raise _refusal("It has no caption and no ruling.")


def _refusal(reason: str) -> DispositiveError:
    return DispositiveError(
        Problem.not_a_decision,
        f'{reason} To load it all the same, send it as a JSON record: {{"text": "..."}}.',
    )
