"""Sentences from raw text. Every opinion here is fictional."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dispositive.core.case import Decision, Page
from dispositive.models.reading.boundaries import LONGEST_SENTENCE
from dispositive.models.reading.caption import read_caption
from dispositive.models.reading.parts import read_parts
from dispositive.models.reading.sentences import read_sentences


def texts(text: str) -> list[str]:
    return [passage.text for passage in read_sentences(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Notice was late.", "See Orr v. Pell Mfg. Co., 12 F. Supp. 2d 40, 44 (D. Mass. 1998)."],
        ["Under 15 U.S.C. § 77 the seller, Wrenn Co., gave no notice.", "That ends the matter."],
        ["The lease was signed by Wrenn Bros., Inc.", "The tenant never saw it."],
        ["Dr. J. T. Orr and Mr. Pell left at 9 p.m. on Jan. 5.", "Nobody followed."],
        ["The duty is “absolute.”", "Id. at 12.", "We disagree."],
        ["The rule is old.", "Id.", "Pell asks us to change it."],
        ["Was the door locked?", "The record does not say."],
        ["It covers “any vessel . . . Congress may name.”", "A raft is not one."],
        ["See Orr, 3 F.4th at 9 (“The claim fails. No more need be said.”).", "We agree."],
        ["She sued the Bank.", "Pell intervened."],
        ["The power lies in Art. I, § 8, and in Ex. A to the charter.", "It is not exclusive."],
        ["Pell was never told.", "(Orr Decl. Ex. 2.)", "He resigned."],
        ["1. The motion is denied.", "Costs are reserved."],
        ["The fee was $1.5 million, or 2.5 percent.", "It was never paid."],
        ["See Orr, Moorings, 12 J. Harb. Econom. 259, 261 (1948).", "We agree."],
        ["Marsh, Chief Judge:", "This appeal concerns a mooring."],
    ],
)
def test_citations_and_abbreviations_do_not_break_sentences(sentences: list[str]) -> None:
    assert texts(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [["It was “a public landing.”", "Vane agrees."], ["The fee was never paid.", "See id. at 4."]],
)
def test_sentences_part_where_the_source_lost_the_space(sentences: list[str]) -> None:
    assert texts("".join(sentences)) == sentences


WRAPPED = """\
     The harbor master revoked the permit without a hear-
ing, and the owner of the barge brought this suit under a
well-settled rule. A hearing was owed before any self-
help, whatever the state of the mooring may have been.
     We therefore reverse the judgment and remand the case
for a trial on damages.
"""
UNWRAPPED = [
    "The harbor master revoked the permit without a hearing, and the owner of the barge brought "
    "this suit under a well-settled rule.",
    "A hearing was owed before any self-help, whatever the state of the mooring may have been.",
    "We therefore reverse the judgment and remand the case for a trial on damages.",
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n", " \r\n\r\n"])
def test_hard_wraps_are_undone_whatever_ends_the_lines(line_end: str) -> None:
    passages = read_sentences(WRAPPED.replace("\n", line_end))
    assert [passage.text for passage in passages] == UNWRAPPED
    assert [passage.paragraph for passage in passages] == [0, 0, 1]


def test_a_word_broken_in_print_is_mended_only_on_the_decisions_own_evidence() -> None:
    text = "The appel-lant did not re-sign the lease. The appellant chose to resign."
    assert texts(text)[0] == "The appellant did not re-sign the lease."


def test_ligatures_and_soft_hyphens_become_plain_letters() -> None:
    assert texts("We a\ufb03rm the for\xadfeiture.") == ["We affirm the forfeiture."]


def test_line_numbers_of_pleading_paper_stay_out_of_sentences() -> None:
    lines = (WRAPPED * 3).splitlines()
    numbered = "\n".join(f"{number:>2}  {line}" for number, line in enumerate(lines, 1))
    assert texts(numbered) == UNWRAPPED * 3


PAGED = """\
Case: 24-100 Document: 31 Page: 1 Filed: 03/04/2024
The owner kept a barge at the town pier for eleven years
and paid every fee that the town asked of her.1 In the
spring the harbor master cut it adrift, and he now says
1 The fees rose twice. She did not object to either of the
increases.
\fCase: 24-100 Document: 31 Page: 2 Filed: 03/04/2024
2 ORR v. TOWN OF PELL
that the permit had lapsed. The record shows that it had
not, and the town has never claimed otherwise in any of
\fCase: 24-100 Document: 31 Page: 3 Filed: 03/04/2024
ORR v. TOWN OF PELL 3
its filings. We reverse.
"""


def test_a_sentence_runs_on_past_footnotes_stamps_and_running_heads() -> None:
    assert [(p.text, p.slip_page, p.footnote) for p in read_sentences(PAGED)] == [
        (
            "The owner kept a barge at the town pier for eleven years and paid every fee that the "
            "town asked of her.",
            "1",
            None,
        ),
        (
            "In the spring the harbor master cut it adrift, and he now says that the permit had "
            "lapsed.",
            "1",
            None,
        ),
        ("The fees rose twice.", "1", "1"),
        ("She did not object to either of the increases.", "1", "1"),
        (
            "The record shows that it had not, and the town has never claimed otherwise in any of "
            "its filings.",
            "2",
            None,
        ),
        ("We reverse.", "3", None),
    ]


def test_a_footnote_does_not_swallow_the_order_where_page_breaks_were_lost() -> None:
    text = """\
The owner kept a barge at the town pier for eleven years
and paid every fee that the town asked of her.1 She was
1 The fees rose twice, and she did not object to either of
the increases.
owed a hearing before the town could cut the barge adrift.
We reverse.
"""
    body = [passage.text for passage in read_sentences(text) if passage.footnote is None]
    assert body[1:] == [
        "She was owed a hearing before the town could cut the barge adrift.",
        "We reverse.",
    ]


def test_a_title_of_the_code_at_the_start_of_a_line_is_not_a_footnote() -> None:
    text = PAGED.replace("1 The fees rose twice. She", "1 U.S.C. § 3 makes it a vessel. She")
    assert all(passage.footnote is None for passage in read_sentences(text))


def test_page_numbers_at_the_foot_number_the_text_above_them() -> None:
    lines = WRAPPED.splitlines()
    text = "\n".join([*lines[:2], "     -1-", *lines[2:], "     -2-"])
    passages = read_sentences(text)
    assert [passage.text for passage in passages] == UNWRAPPED
    assert [passage.slip_page for passage in passages] == ["1", "2", "2"]


def test_given_pages_may_begin_inside_a_paragraph() -> None:
    text = "The permit was valid. The town knew it. We reverse."
    pages = (Page(0, "7"), Page(text.index("knew"), "8"))
    assert [passage.slip_page for passage in read_sentences(text, pages)] == ["7", "7", "8"]


def test_star_pages_give_pin_cites_and_leave_the_text() -> None:
    text = "The permit was valid. The town *215 knew it. It acted anyway. *216 We reverse."
    assert [(passage.text, passage.page) for passage in read_sentences(text)] == [
        ("The permit was valid.", "214"),
        ("The town knew it.", "214"),
        ("It acted anyway.", "215"),
        ("We reverse.", "216"),
    ]


def test_the_star_pages_of_a_cited_case_are_not_ours() -> None:
    text = "See Orr v. Pell, 2015 WL 1234, at *2. The rule is the same here. Id. at *3."
    passages = read_sentences(text)
    assert " ".join(passage.text for passage in passages) == text
    assert {(p.page, p.slip_page, p.paragraph_number) for p in passages} == {(None, None, None)}


@pytest.mark.parametrize("style", ["¶ {} ", "¶{} ", "[¶ {}] ", "{{{}}} ", "{{¶ {}}} "])
def test_printed_paragraph_numbers_are_kept_apart_from_the_words(style: str) -> None:
    text = f"{style.format(1)}Orr appeals. She is right.\n\n{style.format(2)}We reverse."
    assert [(passage.text, passage.paragraph_number) for passage in read_sentences(text)] == [
        ("Orr appeals.", "1"),
        ("She is right.", "1"),
        ("We reverse.", "2"),
    ]


@pytest.mark.parametrize(
    ("mark", "note"),
    [
        ("[1]", "[1] "),
        ("[1]", "NOTES\n\n[1] "),
        ("1", "1"),
        ("1", "1 "),
        ("\n1\n", "1 . "),
        ("\n1\n", "1\n\n"),
    ],
)
def test_footnotes_are_numbered_and_their_marks_removed(mark: str, note: str) -> None:
    text = (
        f'Orr v. Pell\n\nNo. 4\n\nMARSH, J.\n\nThe permit had "lapsed."{mark} We reverse.\n\n'
        f"{note}The town so pleaded."
    )
    *_, called, order, footnote = read_sentences(text)
    assert (called.text, order.text) == ('The permit had "lapsed."', "We reverse.")
    assert (footnote.text, footnote.footnote) == ("The town so pleaded.", "1")
    assert footnote.footnote_mark == text.index(mark) + mark.startswith("\n")


def test_the_last_of_the_unnumbered_endnotes_keeps_its_second_paragraph() -> None:
    text = "We reverse.\n\n. The fees rose.\n\n. Two claims remain.\n\nThe second is denied."
    assert [passage.footnote for passage in read_sentences(text)] == [None, "", "", ""]


def test_an_order_on_its_own_line_completes_its_sentence() -> None:
    text = "The judgment of the district court is\n\nAffirmed."
    assert texts(text) == ["The judgment of the district court is Affirmed."]


def test_a_heading_is_not_part_of_the_next_sentence() -> None:
    text = "II. Standard of review\nWe review the grant of summary judgment afresh."
    assert texts(text) == text.split("\n")


def test_unpunctuated_text_is_cut_to_length_and_loses_no_word() -> None:
    text = "and the barge drifted on " * 4000
    sentences = texts(text)
    assert max(map(len, sentences)) <= LONGEST_SENTENCE
    assert " ".join(sentences) == text.strip()


def test_a_decision_of_thirty_thousand_sentences_is_read_whole() -> None:
    text = "\n\n".join(f"Claim {number} fails. It is barred." for number in range(15_000))
    assert len(read_sentences(text)) == 30_000


PIECES = [
    *WRAPPED.split(), "\n", "\n\n", "\r\n", "\f", " ", "  ", ".", ". ", "1", "2", "[1]", "*", "*41",
    "*42", "¶ 1", "{2}", "-", "-2-", "(", ")", "“", "”", "v.", "NOTES", "MARSH, J.", "dissenting",
    "I dissent.", "Court", "No. ", "\0", "²", "\xad", "\u2028", "_____",
]  # fmt: skip


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=60), st.sampled_from(["", " "]))
def test_any_text_is_read_verbatim_and_in_order(pieces: list[str], separator: str) -> None:
    text = separator.join(pieces)
    passages = read_sentences(text)
    for passage in passages:
        source = iter(text[passage.start : passage.end])
        assert passage.text
        assert all(character in source for character in passage.text.replace(" ", ""))
    assert [p.start for p in passages] == sorted({p.start for p in passages})
    parts = read_parts(passages)
    assert len(parts) == len(passages)
    assert read_caption(Decision(text, name="Orr v. Pell"), passages, parts).name == "Orr v. Pell"


def test_a_numbered_subsection_is_no_footnote_where_notes_join_their_numbers():
    paragraphs = [
        "The fictional ferry sank in calm water.1 Its owner denies any fault.2",
        "1",
        "We begin with the hull, which nobody inspected.",
        "2",
        "The judgment is reversed.",
        "1The ferry was called the Lark.",
        "2The owner has since died.",
    ]
    notes = {p.text: p.footnote for p in read_sentences("\n\n".join(paragraphs))}
    assert notes["We begin with the hull, which nobody inspected."] is None
    assert notes["The judgment is reversed."] is None
    assert notes["The owner has since died."] == "2"


def test_a_dash_that_came_as_a_control_code_does_not_join_two_words():
    [passage] = read_sentences("Without proof\x97and there is none\x97the claim fails.")
    assert passage.text == "Without proof—and there is none—the claim fails."


def test_a_star_that_stands_for_part_one_opens_no_footnote() -> None:
    text = (
        "Orr appeals from his conviction.\n\n* The barge was moored in May.\n\nIt sank in June."
        "\n\nII\n\nThe warrant was good.[1]\n\nAffirmed.\n\n[1] Orr does not say otherwise."
    )
    notes = [passage.text for passage in read_sentences(text) if passage.footnote is not None]
    assert notes == ["Orr does not say otherwise."]
