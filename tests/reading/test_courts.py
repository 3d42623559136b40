import pytest

from dispositive.models.reading.court_list import known_courts
from dispositive.models.reading.courts import resolve_court, resolve_jurisdiction
from dispositive.models.reading.hierarchy import authority, courts_above
from dispositive.models.reading.states import STATES


@pytest.mark.parametrize(
    ("court_id", "spellings"),
    [
        ("scotus", "SCOTUS; U.S. Supreme Court; Supreme Court of the United States"),
        ("ca9", "ca9; 9th Cir.; ninth circuit; United States Court of Appeals, Ninth Circuit"),
        ("ca2", "2d Cir.; 2nd Cir; Circuit Court of Appeals for the Second Circuit"),
        ("cadc", "D.C. Cir.; United States Court of Appeals for the District of Columbia"),
        ("dc", "D.C.; District of Columbia Court of Appeals"),
        ("nysd", "S.D.N.Y.; sdny; Southern District of New York; District Court, S.D. New York"),
        ("nysb", "Bankr. S.D.N.Y.; U.S. Bankruptcy Court, Southern District of New York"),
        ("alnd", "N.D. Ala.; U.S. District Court, N.D. of Alabama"),
        ("ndd", "D.N.D.; District of North Dakota"),
        ("wvnd", "N.D.W. Va.; Northern District of West Virginia"),
        (
            "flmd",
            "M.D. Fla.; UNITED STATES DISTRICT COURT MIDDLE DISTRICT OF FLORIDA TAMPA DIVISION",
        ),
        ("cal", "Cal.; California Supreme Court; Supreme Court of the State of California"),
        ("calctapp", "Cal. App.; calctapp2d; Court of Appeal of California, Second District"),
        ("lactapp", "Court of Appeal, First Circuit, State of Louisiana"),
        ("nysupct", "N.Y. Sup. Ct.; Supreme Court of New York"),
        ("nyappdiv", "App. Div.; New York Appellate Division, Second Department"),
        ("md", "Court of Appeals of Maryland; Supreme Court of Maryland"),
    ],
)
def test_one_court_under_all_its_spellings(court_id: str, spellings: str) -> None:
    found = {spelling: resolve_court(spelling) for spelling in spellings.split("; ")}
    assert found == dict.fromkeys(found, known_courts()[court_id])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Supreme Court",
        "Court of Appeals",
        "United States District Court",
        "United States District Court, New York, Fourth Floor",
        "Court of Claims",
        "Supreme Court of Atlantis",
        "Fourteenth Circuit",
        "Supreme Court of Ohio " * 50,
    ],
)
def test_a_name_that_fits_no_court_or_several_is_not_guessed(text: str) -> None:
    assert resolve_court(text) is None


@pytest.mark.parametrize("state", STATES)
def test_a_states_district_court_is_never_taken_for_the_federal_one(state: str) -> None:
    court = resolve_court(f"{state} District Court")
    assert court is None or court.jurisdiction == state or court.id == "dcd"


@pytest.mark.parametrize(
    ("court_id", "abbreviation", "level", "jurisdiction"),
    [
        ("scotus", "", "supreme", "federal"),
        ("ca3", "3d Cir.", "appellate", "federal"),
        ("tax", "T.C.", "trial", "federal"),
        ("ny", "N.Y.", "supreme", "New York"),
        ("nysupct", "N.Y. Sup. Ct.", "trial", "New York"),
        ("pasuperct", "Pa. Super. Ct.", "appellate", "Pennsylvania"),
        ("delch", "Del. Ch.", "trial", "Delaware"),
        ("texcrimapp", "Tex. Crim. App.", "supreme", "Texas"),
    ],
)
def test_what_is_known_of_a_court(
    court_id: str, abbreviation: str, level: str, jurisdiction: str
) -> None:
    court = known_courts()[court_id]
    assert (court.abbreviation, court.level) == (abbreviation, level)
    assert court.jurisdiction == jurisdiction


def test_every_federal_and_high_court_is_found_by_the_name_that_we_show() -> None:
    ids = {
        court for s in STATES.values() for court in (s.circuit, s.high_court, *s.appellate_courts)
    }
    courts = [
        court
        for court in known_courts().values()
        if court.id in ids or (court.jurisdiction == "federal" and court.state)
    ]
    assert ids <= {court.id for court in courts}
    assert [court.id for court in courts if resolve_court(court.name) != court] == []


@pytest.mark.parametrize(
    ("text", "jurisdiction"),
    [("Federal", "federal"), ("NM", "New Mexico"), ("w. va.", "West Virginia"), ("Narnia", None)],
)
def test_jurisdictions(text: str, jurisdiction: str | None) -> None:
    assert resolve_jurisdiction(text) == jurisdiction


@pytest.mark.parametrize(
    ("forum", "above"),
    [
        ("scotus", ""),
        ("ca9", "scotus"),
        ("nysd", "ca2 scotus"),
        ("deb", "ca3 scotus"),
        ("dcd", "cadc scotus"),
        ("uscfc", "cafc scotus"),
        ("nysupct", "nyappdiv ny scotus"),
        ("delch", "del scotus"),
        ("texapp", "tex texcrimapp scotus"),
        ("pasuperct", "pa scotus"),
        ("cal", "scotus"),
    ],
)
def test_the_line_of_appeal(forum: str, above: str) -> None:
    assert courts_above(forum) == tuple(above.split())


@pytest.mark.parametrize(
    ("court", "expected"),
    [("ca2", "above"), ("nysd", "same"), ("ca9", "elsewhere"), ("nyed", "elsewhere")],
)
def test_authority_seen_from_a_district_court(court: str, expected: str) -> None:
    assert authority(court, "nysd") == expected
