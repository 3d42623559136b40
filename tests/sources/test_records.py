"""A user's record, however she spells it."""

import json
from dataclasses import asdict

import pytest

from dispositive.core.case import Decision, Page, Party
from dispositive.core.errors import DispositiveError
from dispositive.indexer.sources import decision_from_record, record_from_decision

TEXT = "The tenant wins."


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"id": 17}, {"id": "17"}),
        ({"id": 17.0}, {"id": "17"}),
        ({"id": "17.0", "name": "A v. B\0"}, {"id": "17", "name": "A v. B"}),
        ({"id": 0}, {"id": "0"}),
        ({"id": None, "name": "", "court": float("nan"), "date": "N/A"}, {}),
        ({" Case Name ": " A  v.\nB ", "DOCKET_NUMBER": 12}, {"name": "A v. B", "docket": "12"}),
        ({"title": "Index", "name": "A v. B"}, {"name": "A v. B"}),
        ({"date": "March 4, 2021"}, {"date": "2021-03-04"}),
        ({"dateFiled": "2021-03-01T00:00:00+09:00"}, {"date": "2021-03-01"}),
        ({"date": 1922}, {"date": "1922"}),
        ({"citations": ["1 X. 2", "3 Y. 4"]}, {"citation": "1 X. 2; 3 Y. 4"}),
        ({"Winner": "Appellee"}, {"winner": "respondent"}),
        ({"winner": "unknown", "pages": 12}, {}),
        ({"Case Type": "CIVIL"}, {"case_type": "civil"}),
        ({"posture": "Summary judgment"}, {"posture": "summary_judgment"}),
        ({"merits": "No"}, {"merits": False}),
        ({"merits": 1}, {"merits": True}),
        ({"petitioner": "Ada"}, {"petitioner": Party("Ada")}),
        ({"respondent": {"Kind": "IP owner"}}, {"respondent": Party(kind="ip_owner")}),
        (
            {"Petitioner": "Ada", "Petitioner trial role": "Plaintiff"},
            {"petitioner": Party("Ada", "plaintiff")},
        ),
        ({"outcome": {"partyWinning": 1}, "opinions": [{"start": 3}], "split": "dev"}, {}),
    ],
)
def test_a_field_is_read_as_users_write_it(fields, expected):
    assert decision_from_record({"Text": TEXT, **fields}) == Decision(TEXT, **expected)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": None}, "not_a_decision: It has no text"),
        ({"text": " 12 \n"}, "not_a_decision: It has no text"),
        ({"text": ["a"]}, "text must be one string"),
        ({"text": "a" * 10_000_001}, "too_large"),
        ({"text": "caf\udce9"}, "Save the file as UTF-8"),
        ({"TEXT": "Other words."}, "text is given twice"),
        ({"id": True}, "id must be text or a number"),
        ({"id": "é" * 101}, "at most 200 bytes"),
        ({"date": "03/04/2021"}, "either number could be the month"),
        ({"winner": "plaintiff"}, "'plaintiff'. Use one of petitioner, respondent"),
        ({"petitioner": {"kind": "wizard"}}, "petitioner.kind is 'wizard'"),
        ({"merits": "perhaps"}, "Use true or false"),
        ({"url": "javascript:alert(1)"}, "starts with https://"),
        ({"pages": [{"start": 99, "number": "1"}]}, "offsets into the text"),
    ],
)
def test_a_bad_field_is_named_with_its_remedy(fields, message):
    with pytest.raises(DispositiveError) as raised:
        decision_from_record({"text": TEXT, **fields})
    assert message in str(raised.value)


def test_a_decision_survives_being_sent_as_json():
    sent = Decision(
        TEXT,
        id="a/1",
        date="2020-05",
        pages=(Page(0, "1"), Page(4, "2")),
        respondent=Party("Ada", "defendant", "tenant"),
        merits=False,
    )
    assert decision_from_record(json.loads(json.dumps(record_from_decision(sent)))) == sent
    assert decision_from_record(asdict(sent)) == sent
