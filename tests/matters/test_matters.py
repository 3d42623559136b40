import pytest

from tests.api.service import RETALIATION, Service, employment_case, refusal


@pytest.fixture(scope="module", autouse=True)
def cases(service: Service) -> None:
    service.load(
        employment_case("marlow", "respondent", court="ca7"),
        employment_case("sandoval", "respondent", court="ca11"),
        employment_case("adeyemi", "petitioner", court="ca7"),
    )


def test_saving_a_matter_twice_changes_nothing(service: Service) -> None:
    host = service.key(firm="twice")
    first = host.save_matter("m", party="Employers", issues=[RETALIATION])
    assert host.save_matter("m", party="Employers", issues=[RETALIATION]) == first
    changed = host.save_matter("m", party="employee", issues=[RETALIATION])
    assert changed["created_at"] == first["created_at"] < changed["updated_at"]
    assert list(host.matters()) == [changed]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"party": "employre"}, "unknown_party"),
        ({"party": " "}, "invalid_request"),
        ({"forum": "Court of Owls"}, "unknown_court"),
        ({"issues": []}, "invalid_request"),
        ({"issues": ["  "]}, "invalid_request"),
        ({"issues": ["???"]}, "invalid_query"),
    ],
)
def test_a_faulty_matter_is_refused_and_the_old_one_kept(
    service: Service, fields: dict[str, object], code: str
) -> None:
    good = {"party": "employer", "issues": [RETALIATION]}
    kept = service.operator.save_matter("kept", **good)
    assert refusal(service.operator.save_matter, "kept", **good | fields).code == code
    assert service.operator.matter("kept") == kept


@pytest.mark.parametrize(
    ("party", "won", "lost"),
    [
        ("employer", {"marlow", "sandoval"}, {"adeyemi"}),
        ("employee", {"adeyemi"}, {"marlow", "sandoval"}),
    ],
)
def test_one_call_gives_the_authority_for_and_against(
    service: Service, party: str, won: set[str], lost: set[str]
) -> None:
    service.operator.save_matter("m", party=party, issues=["retaliation pretext"])
    (issue,) = service.operator.authority("m")["issues"]
    for results, result, effect, ids in (
        (issue["supporting"], "won", "helps", won),
        (issue["adverse"], "lost", "hurts", lost),
    ):
        assert {r["case"]["id"] for r in results if r["party"]["result"] == result} == ids
        assert {sentence["effect"] for r in results for sentence in r["sentences"]} == {effect}


@pytest.mark.parametrize(("forum", "first"), [("N.D. Ill.", "marlow"), ("N.D. Ga.", "sandoval")])
def test_the_court_above_the_forum_comes_first(service: Service, forum: str, first: str) -> None:
    service.operator.save_matter("m", party="employer", issues=["retaliation pretext"], forum=forum)
    assert service.operator.authority("m")["issues"][0]["supporting"][0]["case"]["id"] == first


def test_an_issue_is_plain_words_even_where_it_looks_like_connectors(service: Service) -> None:
    service.operator.save_matter("m", party="employer", issues='retaliation AND (pretext /s "')
    assert len(service.operator.authority("m")["issues"]) == 1


def test_matters_are_paged_newest_first_with_none_missed(service: Service) -> None:
    host = service.key(firm="paged")
    for number in range(5):
        host.save_matter(str(number), party="tenant", issues=["lockout"], alerts=False)
    paged = host.pages("GET", "/matters", "matters", {"limit": 2})
    assert [matter["id"] for matter in paged] == list("43210")
