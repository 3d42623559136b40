"""Which courts stand above which."""

from typing import Literal

from dispositive.models.reading.court_list import FEDERAL, Court, known_courts
from dispositive.models.reading.states import CRIMINAL_HIGH_COURTS, STATES

Authority = Literal["above", "same", "elsewhere"]

_SUPREME_COURT = "scotus"
# Federal courts whose appeals go by subject, not by place.
_REVIEWED_BY = {
    **dict.fromkeys(("uscfc", "cit", "cavc", "ptab", "ttab", "bpai", "cbca"), "cafc"),
    **dict.fromkeys(("acca", "afcca", "nmcca", "uscgcoca"), "armfor"),
    **{f"bap{circuit}": f"ca{circuit}" for circuit in (1, 2, 6, 8, 9, 10)},
    "cusc": "ccpa",
    "fisc": "fiscr",
}


def courts_above(forum_id: str) -> tuple[str, ...]:
    """The ids of the courts above a forum in its own line of appeal, nearest first."""
    forum = known_courts().get(forum_id)
    if forum is None or forum.id == _SUPREME_COURT:
        return ()
    if forum.jurisdiction == FEDERAL:
        return (*_federal_line(forum), _SUPREME_COURT)
    return (*_state_line(forum), _SUPREME_COURT) if forum.state else ()


def authority(court_id: str | None, forum_id: str) -> Authority:
    """Where the court that decided a case stands, seen from the user's forum."""
    if court_id == forum_id:
        return "same"
    return "above" if court_id in courts_above(forum_id) else "elsewhere"


def _federal_line(forum: Court) -> tuple[str, ...]:
    if forum.id in _REVIEWED_BY:
        return (_REVIEWED_BY[forum.id],)
    return (STATES[forum.state].circuit,) if forum.state else ()


def _state_line(forum: Court) -> tuple[str, ...]:
    state = STATES[forum.jurisdiction]
    criminal = CRIMINAL_HIGH_COURTS.get(state.name)
    if forum.level == "supreme":
        return ()
    high: tuple[str, ...] = (state.high_court,)
    if criminal and "Civil" not in forum.name:
        high += (criminal,)
    return high if forum.id in state.appellate_courts else (*state.appellate_courts, *high)
