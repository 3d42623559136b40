import pytest

from dispositive.models.reading.short_names import short_name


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


@pytest.mark.parametrize(
    ("party", "text", "cited"),
    [
        ("ZOFIA OAKE", "Zofia Oake sued. Oake lost, and Ms. Oake appeals.", "Oake"),
        ("Paul Tamm", "Paul Tamm makes tobacco. Paul Tamm sued. Paul Tamm lost.", "Paul Tamm"),
        ("Rooke Tamm", "Rooke sued. Rooke met Tamm, and Tamm left Rooke.", "Rooke Tamm"),
        ("Lark Tribe", "The Tribe sued, and the Tribe lost.", "Lark Tribe"),
    ],
)
def test_the_courts_own_usage_shows_what_is_a_surname(party, text, cited):
    assert short_name(f"{party} v. Holt", text=text) == f"{cited} v. Holt"
