import pytest

from dispositive.core.errors import DispositiveError, Problem
from dispositive.models.reading.dates import normalise_date


@pytest.mark.parametrize(
    "written",
    [
        "2021-03-14",
        " 2021/3/14 ",
        "20210314",
        "2021-03-14T23:30:00-08:00",
        "2021-03-14 00:00:00",
        "3/14/2021",
        "3/14/2021 12:00 AM",
        "14.03.2021",
        "March 14, 2021",
        "MAR. 14TH, 2021",
        "14 Mar 2021",
        "14-Mar-2021",
        "Sunday, March 14, 2021",
        "the 14th day of March, 2021",
    ],
)
def test_the_usual_spellings_give_one_date(written: str) -> None:
    assert normalise_date(written) == "2021-03-14"


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("1842", "1842"),
        ("1842-7", "1842-07"),
        ("07/1842", "1842-07"),
        ("Sept. 1842", "1842-09"),
        ("4/4/2021", "2021-04-04"),
    ],
)
def test_no_more_is_stated_than_was_given(written: str, date: str) -> None:
    assert normalise_date(written) == date


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("03/04/2021", "either number could be the month"),
        ("3/14/21", "no four-digit year"),
        ("March 14", "no four-digit year"),
        ("", "no four-digit year"),
        ("2021-02-30", "day"),
        ("February 30, 2021", "not a day of the calendar"),
        ("spring 2021", "names no month"),
        ("0021-03-14", "year is out of range"),
    ],
)
def test_a_doubtful_date_is_refused_with_its_cause(written: str, cause: str) -> None:
    with pytest.raises(DispositiveError, match=cause) as raised:
        normalise_date(written)
    assert raised.value.problem is Problem.invalid_metadata
