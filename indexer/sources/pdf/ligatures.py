"""Letters that a font's ligatures lose: "affrmed" for "affirmed"."""

import re

# Only stems that spell no word once the i is gone: "filed" would be "fled".
_STEMS = (
    "affirm affidavit affiant offic suffici difficult effici traffic affiliat defini defined "
    "benefit benefici certifi specifi justifi identifi testifi satisfi signifi modifi qualifi "
    "notifi classifi clarifi verifi ratifi codifi confirm confin confiden profit deficien first "
    "final financ finding firearm fiduciar field figure fiscal defines"
)
_LOST = {stem.replace("fi", "f"): stem for stem in _STEMS.split()}
_BROKEN = re.compile(
    "|".join(("\\b" * (lost[0] == "f")) + lost + "(?=[ce])" * (lost[-1] == "f") for lost in _LOST),
    re.IGNORECASE,
)
_PLAINLY_LOST = ("affrm", "offc", "suffc", "frst", "fnding", "specifc", "certifc", "defnit")
_FIND = re.compile(r"\bf(?=nds?\b|ve\b|rms?\b|xed\b)")


def restore_ligatures(text: str) -> str:
    if not any(lost in text.lower() for lost in _PLAINLY_LOST):
        return text

    def mend(match: re.Match[str]) -> str:
        place = _LOST[match[0].lower()].index("fi") + 1
        return f"{match[0][:place]}i{match[0][place:]}" if match[0][place - 1] == "f" else match[0]

    return _FIND.sub("fi", _BROKEN.sub(mend, text))
