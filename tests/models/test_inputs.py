import pytest
from tokenizers import BertWordPieceTokenizer

from dispositive.core.case import Dispute, Party
from dispositive.models.dispute.mentions import APPELLATE_TITLES, party_aliases
from dispositive.models.features import frames
from dispositive.models.info import DEFAULT_MODEL
from dispositive.models.marks import mark
from dispositive.models.tokens import Tokenizer, batches

DISPUTE = Dispute(
    stage="appeal",
    petitioner=Party("Quarry Lane Foods, Inc.", "defendant", "employer"),
    respondent=Party("Ines Varlow", "plaintiff", "employee"),
    winner="respondent",
)


@pytest.mark.parametrize(
    ("sentence", "marked"),
    [
        ("Quarry Lane dismissed Ines Varlow.", "♠ dismissed ♣."),
        ("The appellant answers Varlow's point.", "The ♠ answers ♣'s point."),
        ("The plaintiff sued her employer.", "The ♣ plaintiff sued her ♠ employer."),
        ("See Varlow v. Dunn, 9001 F.3d 12, 15 (4th Cir. 2020).", "See ♦."),
        ("The Varlow Act came before the quarry.", "The Varlow Act came before the quarry."),
        ("She sues under 42 U.S.C. § 1983(a)(2).", "She sues under 42 U.S.C. § 1983."),
    ],
)
def test_parties_and_citations_become_marks(sentence, marked):
    aliases = party_aliases(DISPUTE.petitioner, DISPUTE.respondent) | APPELLATE_TITLES
    assert mark([sentence], aliases) == [marked]


def test_a_name_that_both_sides_share_marks_neither():
    divorce = party_aliases(Party("Ann Orrin"), Party("Paul Orrin"))
    assert mark(["Ann left the Orrin house to Paul."], divorce) == ["♠ left the Orrin house to ♣."]


def test_a_dissent_is_framed_as_speaking_for_the_side_that_lost():
    signs = frames(["Affirmed.", "I dissent."], ["majority", "dissent"], DISPUTE)
    assert signs[:, :4].tolist() == [[1, -1, -1, -1], [1, 1, -1, -1]]


def test_a_reply_is_framed_by_who_was_named_and_who_argued():
    signs = frames(
        ["♠ argues that it was late.", "♣ filed on time.", "We disagree."],
        ["majority"] * 3,
        DISPUTE,
    )
    assert signs[:, 4:].tolist() == [[1, 0, 1], [-1, 1, 1], [0, -1, 1]]


def test_cached_words_give_the_ids_that_the_library_gives():
    text = "Appellee's naïve “res judicata” plea—made twice—fails, § 12(b)."
    library = BertWordPieceTokenizer(str(DEFAULT_MODEL / "vocab.txt"))
    assert Tokenizer(DEFAULT_MODEL / "vocab.txt")(text) == library.encode(text).ids[:-1]


def test_batches_hold_each_sentence_once_within_the_budget():
    sentences = [[7] * length for length in (3, 30, 5, 12, 11, 1, 50)]
    made = list(batches(sentences, 40))
    assert sorted(row for rows, _ in made for row in rows) == list(range(7))
    assert all(ids.size <= 40 or len(rows) == 1 for rows, ids in made)
    assert all((ids > 0).sum(1).tolist() == [len(sentences[r]) for r in rows] for rows, ids in made)
