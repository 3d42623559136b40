import pytest

from dispositive.indexer.search.cite import cite
from tests.search.library import case, said

REPORTED = {"citation": "640 F. 3d 12", "court_id": "ca1", "date": "2011-03-09"}
SLIP = {"docket": "19-2210", "court_id": "ca1", "date": "2021-03-09"}


@pytest.mark.parametrize(
    ("caption", "sentence", "expected"),
    [
        (REPORTED, {"page": "15"}, "640 F.3d 12, 15 (1st Cir. 2011)"),
        (REPORTED, {"page": "15", "footnote": "3"}, "640 F.3d 12, 15 n.3 (1st Cir. 2011)"),
        ({"citation": "9001 F.4th 1"}, {"page": "3"}, "9001 F.4th 1, 3"),
        (REPORTED, {"slip_page": "4"}, "640 F.3d 12 (1st Cir. 2011)"),
        (REPORTED, {"page": "3"}, "640 F.3d 12 (1st Cir. 2011)"),
        (REPORTED | {"last_page": "20"}, {"page": "44"}, "640 F.3d 12 (1st Cir. 2011)"),
        (REPORTED, {"part": "dissent"}, "640 F.3d 12 (1st Cir. 2011) (dissenting opinion)"),
        (SLIP, {"slip_page": "4"}, "No. 19-2210, slip op. at 4 (1st Cir. Mar. 9, 2021)"),
        (SLIP, {"page": "4"}, "No. 19-2210 (1st Cir. Mar. 9, 2021)"),
        (
            {"citation": "600 U.S. 410; 143 S. Ct. 2200", "court_id": "scotus", "date": "2023"},
            {"page": "2204"},
            "600 U.S. 410, 143 S. Ct. 2200, 2204 (2023)",
        ),
        ({"citation": "2015-NMCA-012"}, {"paragraph_number": "8"}, "2015-NMCA-012, ¶ 8"),
    ],
)
def test_a_pin_is_given_only_where_the_source_has_one(caption, sentence, expected):
    one = case("x", said("So held.", "holding", **sentence), name="Rooke v. Tamm", **caption)
    assert cite(one, one.sentences[0]) == f"Rooke v. Tamm, {expected}"


def test_a_case_with_no_name_or_citation_goes_by_its_id():
    assert cite(case("file-7", cautions=("unpublished",))) == "file-7 (unpublished)"
