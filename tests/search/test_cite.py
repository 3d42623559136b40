import pytest

from dispositive.indexer.search.cite import cite
from dispositive.models.citations.short_names import short_name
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


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("ROOKE, SECRETARY OF LABOR v. TAMM MILLS ET AL.", "Rooke v. Tamm Mills"),
        ("UNITED STATES of America, Appellee, v. Ida MARSH, Defendant", "United States v. Marsh"),
        ("IDA M. ROOKE, Claimant-Appellee v. TAMM, INC., Respondent", "Rooke v. Tamm, Inc."),
        ("Rooke v. Oake, Lind & Holt, Inc.", "Rooke v. Oake, Lind & Holt, Inc."),
        ("Rooke v. Tamm, Warden (Fictional)", "Rooke v. Tamm (Fictional)"),
        ("Ida M. Rooke and H. Tom Holt (as Trustee, etc.) v. Tamm", "Rooke v. Tamm"),
        ("In re Sea Lark, Ltd.", "In re Sea Lark, Ltd."),
        ("IN THE MATTER OF THE ESTATE OF ROOKE, DECEASED", "In re Estate of Rooke"),
        ("IDA ROOKE Plaintiff-Appellant, v. R. JOHN MacTAMM, Jr., Warden", "Rooke v. MacTamm"),
        ("Ines Maria ROOKE TAMM v. Dr. Paul van Holt", "Rooke Tamm v. van Holt"),
        ("UNITED STATES ex rel. JOHN ROOKE et al. v. TAMM", "United States ex rel. Rooke v. Tamm"),
        ("THE TAMM INSURANCE COMPANY, INC. v. ROOKE CO", "Tamm Ins. Co. v. Rooke Co."),
        ("Tamm Laboratories and Services v. Ohio", "Tamm Labs. & Servs. v. Ohio"),
        ("Rooke v. Kansas Department of Corrections", "Rooke v. Kan. Dep't of Corr."),
        ("NATIONAL LABOR RELATIONS BOARD v. TAMM, O. & L. R. CO.", "NLRB v. Tamm, O. & L. R. Co."),
        ("Tamm Corp. (formerly Oake, Inc.) v. Rooke d/b/a Lark", "Tamm Corp. v. Rooke"),
    ],
)
def test_a_name_is_cited_by_its_first_parties(name, short):
    assert short_name(name) == short


@pytest.mark.parametrize(
    "party",
    [
        "Paul Tamm Motors",
        "Zofia West",
        "Street",
        "Jose Rooke Tamm",
        "Ida M.",
        "B.T. Lark",
        "Lark USA",
    ],
)
def test_what_may_be_a_company_or_a_whole_surname_is_not_cut(party):
    assert short_name(f"{party} v. Holt") == f"{party} v. Holt"


@pytest.mark.parametrize(
    ("jurisdiction", "cited"), [("Ohio", "State"), ("federal", "Ohio"), (None, "State of Ohio")]
)
def test_a_state_goes_by_its_name_only_in_other_courts(jurisdiction, cited):
    assert short_name("STATE OF OHIO v. ROOKE", jurisdiction) == f"{cited} v. Rooke"
