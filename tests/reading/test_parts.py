"""The head, the majority and separate opinions. Every opinion here is fictional."""

import pytest

from dispositive.core.vocabulary import Part
from dispositive.models.reading.parts import read_parts
from dispositive.models.reading.sentences import read_sentences

HEAD = "ORR v. TOWN OF PELL\n\nNo. 24-100\n\nAda Lowe, of Pell, argued the cause for appellant."
REASON = "The town owed the owner a hearing before it cut her barge adrift."
ORDER = "The judgment of the district court is reversed."
OTHER_VIEW = "A lapsed permit gives its holder no property at all."
MAJORITY = f"{HEAD}\n\nMARSH, Circuit Judge.\n\n{REASON}\n\n{ORDER}"


def parts(*paragraphs: str) -> dict[str, Part]:
    passages = read_sentences("\n\n".join(paragraphs))
    return {p.text: part for p, part in zip(passages, read_parts(passages), strict=True)}


def test_the_head_ends_at_the_byline() -> None:
    assert list(parts(MAJORITY).values()) == ["head"] * 3 + ["majority"] * 3


def test_without_a_byline_the_opinion_begins_at_its_title() -> None:
    read = parts(HEAD, "MEMORANDUM AND ORDER", REASON, ORDER, "Ann Marsh, District Judge")
    assert list(read.values()) == ["head"] * 3 + ["majority"] * 4


def test_bare_text_is_the_courts() -> None:
    assert set(parts(REASON, ORDER).values()) == {"majority"}


@pytest.mark.parametrize(
    ("byline", "part"),
    [
        ("QUILL, Circuit Judge, dissenting.", "dissent"),
        ("Quill, J., dissenting:", "dissent"),
        ("QUILL, District Judge\n\n(dissenting).", "dissent"),
        ("QUILL, Chief Justice, and VANE, Justice,\n\ndissenting:", "dissent"),
        ("MR. JUSTICE QUILL, with whom MR. JUSTICE VANE concurs, dissenting.", "dissent"),
        ("Justice Quill, with whom The Chief Justice joins, dissenting.", "dissent"),
        ("DISSENTING OPINION BY\n\nSenior Judge QUILL.", "dissent"),
        ("Dissenting opinion by Quill.", "dissent"),
        ("MR. JUSTICE QUILL:\n\nI cannot agree with this result.", "dissent"),
        ("QUILL, J., dissents.\n\nI see the matter otherwise.", "dissent"),
        ("I respectfully dissent.", "dissent"),
        ("QUILL, Justice, specially concurring.", "concurrence"),
        ("JUSTICE QUILL, concurring in part and concurring in the judgment.", "concurrence"),
        ("I concur in the result.", "concurrence"),
        ("QUILL, J., concurring in part and dissenting in part.", "mixed"),
        ("CONCURRING AND DISSENTING OPINION BY\n\nQUILL, J.:", "mixed"),
    ],
)
def test_a_separate_opinion_is_known_by_its_opening(byline: str, part: Part) -> None:
    read = parts(MAJORITY, byline, OTHER_VIEW)
    assert (read[ORDER], read[OTHER_VIEW]) == ("majority", part)


def test_a_dissent_that_shows_itself_only_at_its_end_begins_after_the_order() -> None:
    read = parts(MAJORITY, "It is so ordered.", OTHER_VIEW, "For that reason, I dissent.")
    assert (read[ORDER], read[OTHER_VIEW]) == ("majority", "dissent")


def test_a_dissent_filed_alone_is_not_the_court() -> None:
    read = parts(HEAD, "QUILL, J., dissenting.", "I would leave the judgment as it is.", OTHER_VIEW)
    assert read[OTHER_VIEW] == "dissent"


@pytest.mark.parametrize(
    "mention",
    [
        "See Vane v. Lowe, 3 F.4th 1, 9 (Quill, J., dissenting).",
        "Justice Quill, dissenting in Vane, argued that no hearing is ever owed.",
        "Judge Quill dissented from that ruling.",
        "Dissent",
        "Judge Quill wrote in that case:\n\nI respectfully dissent.",
    ],
)
def test_speaking_of_a_dissent_does_not_begin_one(mention: str) -> None:
    read = parts(HEAD, "MARSH, Circuit Judge.", REASON, mention, OTHER_VIEW, ORDER)
    assert read[ORDER] == "majority"


@pytest.mark.parametrize(
    "votes",
    [
        "MARSH, J., delivered the opinion of the Court, in which VANE, J., joined. "
        "QUILL, J., filed a dissenting opinion.",
        "Opinion by Judge MARSH. Dissent by Judge QUILL.",
        "QUILL, Judge, dissenting.",
    ],
)
def test_a_syllabus_and_its_votes_are_head(votes: str) -> None:
    summary = "A town must hear a boat owner before it revokes her mooring."
    byline = "JUSTICE MARSH delivered the opinion of the Court."
    read = parts(HEAD, "Syllabus", summary, votes, byline, REASON, ORDER)
    assert (read[summary], read[REASON], read[ORDER]) == ("head", "majority", "majority")


def test_notes_printed_last_belong_to_the_opinions_that_call_them() -> None:
    read = parts(
        f"{MAJORITY}[1]",
        "QUILL, J., dissenting.",
        f"{OTHER_VIEW}[1]",
        "NOTES",
        "[1] The owner may have her costs.",
        "[1] The owner should pay the costs.",
    )
    assert read["The owner may have her costs."] == "majority"
    assert read["The owner should pay the costs."] == "dissent"


def test_the_only_note_may_be_the_dissents() -> None:
    note = "The owner should pay the costs."
    read = parts(MAJORITY, "QUILL, J., dissenting.", f"{OTHER_VIEW}[1]", "NOTES", f"[1] {note}")
    assert read[note] == "dissent"


def test_a_dissent_between_two_runs_of_notes_is_not_a_note() -> None:
    read = parts(
        MAJORITY,
        ". The fees rose twice.",
        "QUILL, Justice,",
        "dissenting:",
        OTHER_VIEW,
        ". See id.",
    )
    assert (read["The fees rose twice."], read[OTHER_VIEW]) == ("majority", "dissent")


def test_a_transcript_quoted_in_a_dissent_does_not_end_it() -> None:
    read = parts(MAJORITY, "QUILL, J., dissenting.", "I quote the trial.", "THE COURT:", OTHER_VIEW)
    assert read[OTHER_VIEW] == "dissent"


def test_a_repeated_caption_goes_with_the_opinion_under_it() -> None:
    court = "SUPREME COURT OF THE UNITED STATES"
    read = parts(MAJORITY, court, "[May 1, 2024]", "JUSTICE QUILL, dissenting.", OTHER_VIEW)
    assert (read[ORDER], read[court]) == ("majority", "dissent")


@pytest.mark.parametrize(
    ("byline", "part"),
    [
        ("Separate opinion of MR. JUSTICE QUILL.", "mixed"),
        ("MR. JUSTICE QUILL:", "mixed"),
        ("Mr. Justice Quill delivered the following dissenting opinion:", "dissent"),
    ],
)
def test_an_opinion_after_the_order_is_not_the_courts(byline: str, part: Part) -> None:
    assert parts(MAJORITY, byline, f"{OTHER_VIEW} {OTHER_VIEW}")[OTHER_VIEW] == part


def test_the_reasons_recorded_with_a_vote_are_not_the_courts() -> None:
    reasons = "He thinks that the permit had lapsed."
    assert parts(MAJORITY, f"MR. JUSTICE QUILL dissents. {reasons}")[reasons] == "dissent"


def test_an_order_printed_after_the_dissent_is_still_the_courts() -> None:
    opinion = f"{HEAD}\n\nMARSH, Circuit Judge.\n\n{REASON}"
    read = parts(opinion, "QUILL, Judge, dissenting.", OTHER_VIEW, ORDER, "It is so ordered.")
    assert (read[OTHER_VIEW], read[ORDER]) == ("dissent", "majority")


@pytest.mark.parametrize(
    "last",
    [
        OTHER_VIEW,
        "We respectfully dissent.",
        "The judgment should be affirmed.",
        "In my view the judgment must be affirmed.",
    ],
)
def test_a_dissents_last_words_stay_its_own_before_a_stray_formula(last: str) -> None:
    opening = "The permit lapsed in May of that year, and nobody renewed it."
    read = parts(MAJORITY, "QUILL, Judge, dissenting.", opening, last, "It is so ordered.")
    assert read[last] == "dissent"
