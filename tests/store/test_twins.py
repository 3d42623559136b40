import pytest

from dispositive.core.case import Decision
from dispositive.workers.deletion import delete_case
from tests.support.opinions import indexed, opinion

TEXT = opinion("twin", 20).replace("fictional case", "fictional walrus case")
CORRECTED = TEXT.replace("walrus", "narwhal")


def ruling(text=TEXT, **fields):
    usual = {"court": "Supreme Court of Ohio", "docket": "No. 21-4408", "date": "2021-03-01"}
    return Decision(text, **usual | fields)


def stamped(time):
    return ruling(f"Downloaded on 3/2/2021 at {time}\n\n{TEXT}")


@pytest.mark.parametrize("together", [True, False])
def test_a_changed_download_stamp_makes_a_duplicate(load, module_cluster, collection, together):
    if together:
        assert load(stamped("9:15"), stamped("16:40")) == {"loaded": 1, "duplicate": 1}
    else:
        load(stamped("9:15"))
        assert load(stamped("16:40")) == {"duplicate": 1}
    assert indexed(module_cluster, collection) == [stamped("9:15").case_id]


def test_a_revision_without_an_id_takes_over_the_stored_case(load, module_cluster, collection):
    load(ruling())
    assert load(ruling(CORRECTED, docket="21-4408")) == {"revised": 1}
    assert load(ruling(), ruling(CORRECTED, docket="21-4408")) == {"unchanged": 2}
    assert indexed(module_cluster, collection, "walrus") == []
    assert indexed(module_cluster, collection, "narwhal") == [ruling().case_id]


def test_a_revision_with_its_own_id_retires_the_stored_case(load, module_cluster, collection):
    load(ruling(id="first"))
    assert load(ruling(CORRECTED, id="second")) == {"revised": 1}
    assert load(ruling(id="first")) == {"unchanged": 1}
    assert indexed(module_cluster, collection) == ["second"]


@pytest.mark.parametrize("ids", [(None, None), ("first", "second")])
def test_a_ruling_and_its_revision_in_one_job_are_one_case(load, module_cluster, collection, ids):
    load(ruling(id=ids[0]), ruling(CORRECTED, id=ids[1]))
    assert len(indexed(module_cluster, collection)) == 1
    assert len(indexed(module_cluster, collection, "narwhal")) == 1


@pytest.mark.parametrize(
    "other",
    [
        ruling(opinion("another ruling", 20)),
        ruling(CORRECTED, court="Supreme Court of Iowa"),
        ruling(CORRECTED, docket="21-4409"),
        ruling(CORRECTED, docket=None),
        ruling(CORRECTED, date="2021-06-01"),
        ruling(TEXT.replace("affirmed", "reversed")),
    ],
    ids=["text", "court", "docket", "no docket", "day", "result"],
)
def test_in_doubt_both_are_kept(load, other):
    assert load(ruling(), other) == {"loaded": 2}


@pytest.mark.parametrize("recitals", [0, 10, 40])
def test_two_short_orders_on_one_form_are_both_kept(load, recitals):
    form = opinion("form", recitals, "The motion to {} is granted.")
    assert load(ruling(form.format("seal")), ruling(form.format("compel"))) == {"loaded": 2}


@pytest.mark.parametrize(
    ("name", "second"),
    [
        ("State v. Elmore Nat'l Freight Corp.", "loaded"),
        ("State v. Ashby Nat'l Freight Corp.", "revised"),
        ("STATE OF OHIO v. ASHBY NATIONAL FREIGHT CORPORATION", "revised"),
        (None, "revised"),
    ],
)
def test_each_defendant_on_a_docket_keeps_its_own_opinion(load, name, second):
    text = opinion("shared docket", 90)
    load(ruling(text, name="State v. Ashby National Freight Corp."))
    assert load(ruling(text.replace("fictional", "invented"), name=name)) == {second: 1}


def test_a_deleted_case_stays_deleted_under_another_id(load, module_cluster, analyzer, collection):
    load(stamped("9:15"), stamped("10:30"))
    delete_case(module_cluster, analyzer.info, collection, stamped("9:15").case_id)
    assert load(stamped("10:30"), stamped("16:40"), ruling(CORRECTED, id="x")) == {"deleted": 3}
    assert indexed(module_cluster, collection) == []
