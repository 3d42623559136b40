"""The surname in a person's name. In doubt a name stays whole, since it may be a company's."""

import re
from itertools import takewhile

from dispositive.models.reading.case_name import proper_case

_INITIALS = re.compile(r"(?:[A-Z]\.)+")
_WORD = re.compile(r"(?:[A-Z]\.)+|[^\W\d_][\w'’-]+")
_SHOUTED = re.compile(r"(?:Mc|Mac|De|Di|La|Le)?[A-Z][A-Z'’-]{2,}")
_TITLES = re.compile(r"(?i)^(?:dr|hon)\. | (?:jr|sr|ii|iii|iv)\.?$|(?<=\w{3})\.$")
_PARTICLES = frozenset({"de", "del", "der", "di", "du", "la", "le", "los", "van", "von"})
_ORGANISATION = re.compile(
    r"(?i)\b(?:inc|co|corp|ltd|llc|llp|lp|plc|gmbh|ag|sa|bros|company|corporation|incorporated|"
    r"limited|associat\w+|bank|board|center|church|city|club|college|county|district|"
    r"enterprises|estate|farms?|foods|foundation|fund|group|health|holdings|homes?|hospital|hotel|"
    r"industries|institute|ins|insurance|life|lines?|mills|motors?|mutual|partners|products|realty|"
    r"school|services?|sons|stores?|systems|township|trust|university|usa|works|of|for|the|"
    r"united|customs)\b|^(?:U\.S|S\.S)\.|['’]s\b"
)
# Common given names that seldom begin a surname, a place or a company's name.
_GIVEN = frozenset(
    """
    aaron abraham adam adrian agnes alan albert alberto alejandro alex alfred alice alicia alvin
    amanda amy ana andre andrea andrew angel angela anita ann anna anne anthony antonio antony
    arthur ashley barbara barry benjamin bernard beth betty beverly bill billy bob bobby bonnie
    bradley brandon brenda brett brian bruce bryan calvin carl carla carlos carmen carol caroline
    carolyn catherine cathy chad charles charlie cheryl chris christina christine christopher cindy
    clarence claudia clifford clyde connie craig curtis cynthia dale dan daniel danny darrell
    darren darryl david dawn debbie deborah debra denis denise dennis derek derrick diana diane
    don donald donna doris dorothy douglas dwayne dwight earl eddie edgar edith edna eduardo edward
    edwin eileen elaine eleanor elizabeth ellen elmer emily emma eric erica erik erin ernest esther
    ethel eugene eva evelyn felix fernando floyd frances francis francisco frank fred frederick
    gabriel gail gary gene george gerald geraldine gilbert gladys glen glenn gloria gordon greg
    gregory harold harry harvey heather hector helen henry herbert herman howard hugh ian ida irene
    irving isaac ivan jack jacob jacqueline jaime james jamie jane janet janice jason javier jay
    jean jeff jeffery jeffrey jennifer jeremy jerome jerry jesse jessica jesus jill jim jimmy joan
    joanne joe joel john johnny jon jonathan jorge jose josé joseph josephine joshua joyce juan
    juanita judith judy julia julian julie julio justin karen karl katherine kathleen kathryn kathy
    keith kenneth kevin kimberly kristen kurt kyle larry laura lauren laurie lawrence leo leon
    leonard leroy leslie lester lillian linda lisa lloyd lois loretta lori lorraine louis louise
    lucille luis lynn manuel marc marcia marcus margaret maria marie marilyn mario marjorie mark
    martha marvin mary matthew maureen maurice megan melanie melissa melvin michael michele
    michelle miguel mike mildred milton mohamed mohammad mohammed monica muhammad nancy nathan
    nathaniel neil nicholas nicole norma norman oscar pablo pamela patricia patrick paul paula
    pedro peggy peter philip phillip phyllis rachel rafael ralph ramon randall randy raul ray
    raymond rebecca regina reginald renee rhonda ricardo richard rick ricky rita robert roberta
    roberto robin rodney roger roland ronald ronnie rosa roy ruben russell ruth ryan sally sam
    samantha samuel sandra sara sarah scott sean shannon sharon shawn sheila sherry shirley sidney
    stacy stanley stephanie stephen steve steven stuart sue susan suzanne sylvia tammy teresa
    terrance terrence terry thelma theodore theresa thomas tiffany tim timothy tina todd tom tommy
    tony tracy travis troy valerie vanessa vernon veronica vicki victor vincent vivian walter wanda
    wayne wendy wesley william willie yolanda yvonne zachary
    """.split()  # noqa: SIM905
)


def surname(party: str, text: str) -> str | None:
    """The first person's, where the caption's type, the court's usage or a given name shows it."""
    words = _TITLES.sub("", re.split(r"(?i) and ", party)[0]).split()
    if _ORGANISATION.search(party) or len(words) > 6 or not all(map(_WORD.fullmatch, words)):
        return None
    marked = _after_mark(words)
    if not marked and len(words) > 1:
        whole, alone = _usage(proper_case(" ".join(words)).split(), text)
        if alone > 1:
            return words[-1]
        if whole > 2 and not alone:  # a company that bears its founder's name
            return None
    start = marked or sum(1 for _ in takewhile(_is_given, words[:-1]))
    names = [word for word in words[start:] if word.lower() not in _PARTICLES]
    # Of two names that are left, the first may be a middle name or a Spanish first surname.
    known = marked or any(word.lower() in _GIVEN for word in words[:start])
    if known and 0 < len(names) <= (2 if marked else 1) and not _INITIALS.fullmatch(names[-1]):
        return " ".join(words[start:])
    return None


def _usage(words: list[str], text: str) -> tuple[int, int]:
    """How often the court uses the name whole, and how often its last word stands for it."""
    first, before, last = words[0], words[-2], words[-1]
    whole = text.count(f"{first} {words[1]}")
    # A company goes by its first word, and an ordinary word may be capitalised: "the Tribe".
    if text.count(first) > whole + 1 or f" {last.lower()}" in text or f"he {last}" in text:
        return whole, 0
    following = re.findall(rf"(?<!\S)(\S++)(?=\s{re.escape(last)}(?:['’]s|,)?\s[a-z])", text)
    return whole, sum(word != before and word != "of" for word in following)


def _is_given(word: str) -> bool:
    return word.lower() in _GIVEN or bool(_INITIALS.fullmatch(word))


def _after_mark(words: list[str]) -> int:
    """Where the surname begins in "Ida MARSH" or "Ida M. Marsh", or else 0."""
    ordinary = len(words) - sum(1 for _ in takewhile(_SHOUTED.fullmatch, reversed(words)))
    if ordinary < len(words) and any(not word.isupper() for word in words[:ordinary]):
        return ordinary
    if words and _INITIALS.fullmatch(words[0]):
        return 0
    return max((n for n, word in enumerate(words[:3], 1) if _INITIALS.fullmatch(word)), default=0)
