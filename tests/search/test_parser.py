import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.search.connectors.parser import parse
from dispositive.indexer.search.interpret import interpret
from tests.search.trees import trees

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("query", "read_as"),
    [
        ("lease & barge or ferry", "lease & (barge or ferry)"),
        ("barge ferry /s sank", "(barge or ferry) /s sank"),
        ("a1 /p b1 /s c1", "a1 /p (b1 /s c1)"),
        ("a1 /s b1 +s c1", "a1 /s (b1 +s c1)"),
        ("a1 /9 b1 /3 c1", "a1 /9 (b1 /3 c1)"),
        ("a1 /3 b1 /3 c1", "(a1 /3 b1) /3 c1"),
        ("a1 /3 b1 +9 c1", "a1 /3 (b1 +9 c1)"),
        ("a1 % b1 & c1", "a1 % (b1 & c1)"),
        ("a1 AND NOT b1 but not c1", "(a1 % b1) % c1"),
        ("a1 W/5 b1 pre/2 c1 near/7 d1 w/s e1", "((a1 /5 (b1 +2 c1)) /7 d1) /s e1"),
        ("“Quiet Title” /5 (tax-deed)", '"quiet title" /5 "tax deed"'),
        ('"and" & § 216(b)', '"and" & "216 b"'),
        ("#damage & Indemni! & wom*n", "(#damage & indemni!) & wom*n"),
    ],
)
def test_precedence_and_spellings_are_westlaws(query, read_as):
    assert str(parse(query)) == read_as


@pytest.mark.parametrize(
    ("query", "position", "cause"),
    [
        ("(mortgage or lien /s released", 0, "Unclosed bracket"),
        ('mortgage & "due on sale', 11, "Unclosed quotation"),
        ('mortgage "due on sale', 9, "Unclosed quotation"),
        ("lien /s released)", 16, "Unopened bracket"),
        ("lien /s", 5, "No term after"),
        ("& lien", 0, "No term before"),
        ("lien & ()", 8, "No term before"),
        ("lien /300 tax", 5, "Unknown connector"),
        ("lien /x tax", 5, "Unknown connector"),
        ("*ship", 0, "starts with a wildcard"),
        ("lien /s ab!", 8, "Too short a root"),
        ("lien /s (tax & sale)", 5, "inside /s"),
        ("lien not w/5 tax", 5, "Unsupported connector"),
        ("?!", 0, "no words"),
    ],
)
def test_a_syntax_error_names_its_cause_and_position(query, position, cause):
    with pytest.raises(DispositiveError, match=cause) as caught:
        interpret(query)
    assert caught.value.problem.status == 400
    assert caught.value.extra == {"position": position}


@pytest.mark.parametrize(
    "query",
    ["(" * 500 + "lien" + ")" * 500, "lien " * 201, "lie! " * 17, " & ".join(["lien"] * 26)],
)
def test_a_query_past_a_limit_is_refused(query):
    with pytest.raises(DispositiveError) as caught:
        parse(query)
    assert caught.value.problem is Problem.query_too_complex


@quick
@given(trees)
def test_the_normalised_query_reads_back_the_same(tree):
    assert parse(str(tree)) == tree


PIECES = [*'()"“&%!*#/+ .§-', "/s", "w/3", " or ", " NOT ", " v. ", "lien", "No. 12", "3 F.3d 4"]


@quick
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_any_text_is_read_or_refused_at_a_position_within_it(query):
    try:
        found = interpret(query)
    except DispositiveError as error:
        assert 0 <= error.extra["position"] <= len(query)
    else:
        assert found.tree is None or parse(str(found.tree)) == found.tree


@pytest.mark.parametrize(
    ("query", "kind"),
    [
        ("Can a landlord keep the deposit for wear and tear?", "question"),
        ("is a text message notice", "question"),
        ("qualified immunity excessive force", "keywords"),
        ("no duty to warn 402A", "keywords"),
        ("Rule 12(b)(6) plausibility", "keywords"),
        ("fraud and/or mistake w/o reliance", "keywords"),
        ('"latent defect" roof', "keywords"),
        ('burst 6" pipe', "keywords"),
        ("The firm of Oake & Lind took 40% of the award, and that was too much!", "sentence"),
        ("Pell v Dunmore", "name"),
        ("Oake & Lind, Inc. vs. Dunmore (2019)", "name"),
        ("In re Sea Lark", "name"),
        ("Pell v. Dunmore, 640 F.3d 12, 15 (1st Cir. 2011)", "citation"),
        ("No. 19-2210", "docket"),
        ("2:19-cv-00410", "docket"),
        ("22A310", "docket"),
        ("canoe or kayak", "connectors"),
        ("canoe AND paddle", "connectors"),
        ("adv: canoe kayak", "connectors"),
        ('"act of God"', "connectors"),
        ("42 U.S.C. § 1983", "connectors"),
    ],
)
def test_the_one_box_tells_what_was_typed(query, kind):
    assert interpret(query).reading.kind == kind


def test_the_mode_overrides_the_guess():
    assert interpret("canoe & kayak", "meaning").by_meaning
    assert str(interpret("canoe kayak", "connectors").tree) == "canoe or kayak"
