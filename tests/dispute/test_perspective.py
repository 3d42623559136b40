from typing import get_args

import pytest

from dispositive.core.case import Dispute, Party
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.vocabulary import Kind
from dispositive.models.dispute.perspective import describe_party, read_party

SUPPRESSION = Dispute(
    case_type="criminal",
    petitioner=Party(None, "defendant", "accused"),
    respondent=Party(None, "prosecution", "prosecution"),
)
IMMUNITY = Dispute(
    case_type="civil",
    petitioner=Party(None, "plaintiff", "rights_claimant"),
    respondent=Party(None, "defendant", "government"),
)


@pytest.mark.parametrize(
    ("words", "in_suppression", "in_immunity"),
    [
        ("Appellants", "petitioner", "petitioner"),
        ("the appellee", "respondent", "respondent"),
        ("DEFENDANT", "petitioner", "respondent"),
        (" criminal-defendants ", "petitioner", None),
        ("civil defendant", None, "respondent"),
        ("Police Officers", None, "respondent"),
        ("the State", "respondent", "respondent"),
        ("plaintiff's", None, "petitioner"),
        ("carrier", None, None),
    ],
)
def test_a_lawyers_words_pick_her_side_in_each_case(words, in_suppression, in_immunity):
    perspective = read_party(words)

    assert perspective.side_in(SUPPRESSION) == in_suppression
    assert perspective.side_in(IMMUNITY) == in_immunity


@pytest.mark.parametrize("kind", sorted(set(get_args(Kind)) - {"other", "unknown"}))
def test_every_kind_can_be_asked_for_by_its_own_name(kind):
    assert read_party(kind).kinds == (kind,)


@pytest.mark.parametrize(
    ("words", "kind"),
    [("Cities", "government"), ("businesses", "business"), ("patent owners", "ip_owner")],
)
def test_plurals_are_understood(words, kind):
    assert read_party(words).kinds == (kind,)


def test_a_party_on_both_sides_is_on_neither():
    insurers = Dispute(petitioner=Party(kind="insurer"), respondent=Party(kind="insurer"))

    assert read_party("insurer").side_in(insurers) is None


def test_an_unknown_party_is_refused_with_the_choices():
    with pytest.raises(DispositiveError, match=r'Did you mean "landlord".*tenant') as raised:
        read_party("landlrod")

    assert raised.value.problem is Problem.unknown_party


def test_a_description_tells_a_criminal_from_a_civil_defendant():
    assert describe_party(SUPPRESSION, "petitioner") == "criminal defendant"
    assert describe_party(IMMUNITY, "respondent") == "government (civil defendant)"
    assert describe_party(Dispute(), "respondent") == "respondent"
