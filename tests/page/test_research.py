"""Searching, reading, precedents and the draft check, in a real browser."""

import re

import pytest
from playwright.sync_api import Page, expect

from tests.page.firm import PHONE, assert_accessible, column, press, result, visit

RETALIATION = "fired soon after complaining, retaliation"
CAUSATION = "Close timing between a complaint and a discharge is strong evidence of retaliation."


def open_case(tab: Page, citation: str) -> None:
    visit(tab, "search", q=citation)
    result(tab, citation).first.locator(".source a").click()
    expect(tab.get_by_role("heading", level=1)).to_contain_text("(Fictional)")


def test_a_search_sets_authority_for_beside_authority_against(tab: Page) -> None:
    sent: list[str] = []
    tab.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))
    assert_accessible(tab)

    tab.get_by_label("I act for").select_option(label="Employer")
    tab.get_by_label("Forum").fill("N.D. Ill.")
    tab.get_by_role("searchbox").fill(RETALIATION)
    tab.keyboard.press("Enter")

    marlow = result(column(tab, "For the employer"), "Marlow v. Tern Harbor").first
    expect(marlow).to_contain_text("for the employer affirmed.")
    expect(marlow).to_contain_text("Seventh Circuit · November 12, 2021")
    expect(marlow).to_contain_text("From a court above your forum")
    expect(result(column(tab, "Against the employer"), "Adeyemi v. Corvane")).to_be_visible()
    expect(column(tab, "The governing rule")).to_be_visible()
    assert sent
    assert not [request for request in [*sent, tab.title()] if "retaliation" in request]
    assert_accessible(tab)
    tab.set_viewport_size(PHONE)
    assert_accessible(tab)


def test_a_filter_narrows_to_its_count_and_back_undoes_it(tab: Page) -> None:
    visit(tab, "search", q='"duty to defend"')
    cases = tab.locator("article.result")
    expect(cases).to_have_count(4)
    trial = tab.locator("label", has=tab.locator("#level-trial"))
    expect(trial.locator(".count")).to_have_text("1")

    trial.click()
    expect(cases).to_have_count(1)
    expect(tab.locator("#level-trial")).to_be_focused()
    tab.reload()
    expect(cases).to_contain_text("Northmoor")
    tab.go_back()
    expect(cases).to_have_count(4)


def test_more_results_follow_and_are_still_there_after_reading_one(tab: Page) -> None:
    visit(tab, "search", q="argues or contends", sort="oldest")
    cases = tab.locator("article.result")
    expect(cases).to_have_count(12)
    press(tab, "Show more")
    expect(cases).to_have_count(24)

    cases.last.locator(".source a").click()
    expect(tab.get_by_role("region", name="The opinion")).to_be_visible()
    tab.go_back()
    expect(cases.last).to_be_in_viewport()
    expect(cases).to_have_count(24)


def test_a_copied_quotation_carries_its_citation_and_warning(tab: Page) -> None:
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(tab, "search", q='"gives a trained officer"')
    expect(result(tab, "Kessandro")).to_contain_text("Warning: Overruled by")
    press(tab, "Copy quotation")
    expect(tab.locator("#toast")).to_contain_text("copied")

    assert re.fullmatch(
        r"“We hold that the odor .* without a warrant\.” State .*Kessandro \(Fictional\), "
        r"9001 P\.3d 330, ¶ 5 \(Mont\. 2014\)\. \[Overruled by .*Thibodeaux.*\]",
        tab.evaluate("navigator.clipboard.readText()"),
    )


def test_a_dissent_appears_only_on_request_and_is_marked(tab: Page) -> None:
    visit(tab, "search", q='"stray remark"')
    expect(tab.get_by_text("No loaded case answers this search")).to_be_visible()
    assert_accessible(tab)
    tab.get_by_role("link", name="Include dissents").click()
    expect(result(tab, "Adeyemi")).to_contain_text("From a dissent, not the court's opinion")


def test_a_syntax_error_is_pointed_at_and_every_example_in_the_help_runs(tab: Page) -> None:
    visit(tab, "search", q="lease & (mold")
    expect(tab.get_by_role("alert")).to_contain_text("cannot be read")
    assert tab.evaluate("document.activeElement.selectionStart") == len("lease & ")

    press(tab, "Terms and connectors")
    assert_accessible(tab)
    examples = tab.locator("dialog code").all_inner_texts()
    tab.keyboard.press("Escape")
    assert examples
    for example in examples:
        with tab.expect_response("**/search") as reply:
            visit(tab, "search", q=example)
        assert reply.value.json()["reading"]["kind"] == "connectors", example


def test_an_outage_is_never_shown_as_no_results(tab: Page) -> None:
    tab.context.set_offline(True)
    visit(tab, "search", q="habitability")
    expect(tab.get_by_role("alert")).to_contain_text("The service did not answer")
    expect(tab.get_by_role("searchbox")).to_have_value("habitability")

    tab.context.set_offline(False)
    press(tab, "Try again")
    expect(result(tab, "Coldbrook")).to_be_visible()


def test_the_reader_opens_at_the_sentence_and_works_by_keyboard(tab: Page) -> None:
    visit(tab, "search", q='"unexplained departure"')
    tab.locator(".source a").click()
    selected = tab.locator(".sentence[aria-current]")
    expect(selected).to_contain_text("unexplained departure")
    expect(tab.locator(".digest")).to_contain_text("The judgment is REVERSED")
    expect(selected).to_be_in_viewport()
    expect(tab.locator(".separate")).to_contain_text("Dissent · not the opinion of the court")
    expect(tab.locator(".separate")).to_contain_text("stray remark")
    assert_accessible(tab)

    tab.keyboard.press("ArrowRight")
    expect(selected).to_contain_text("Corvane answers that the handbook")
    tab.reload()
    expect(selected).to_contain_text("Corvane answers that the handbook")
    expect(selected).to_be_focused()
    for key in ("Enter", "Tab"):
        tab.keyboard.press(key)
    expect(tab.get_by_role("button", name="Copy quotation")).to_be_focused()
    tab.keyboard.press("Escape")
    expect(selected).to_be_focused()


def test_the_reader_abridges_and_its_map_leads_to_the_key_sentences(tab: Page) -> None:
    open_case(tab, "9002 F.4th 655")
    sentences = tab.locator(".opinion .sentence")
    whole = sentences.count()

    tab.get_by_text("Helps the winner").click()
    assert 4 < sentences.count() < whole / 2
    expect(tab.locator(".opinion .sentence:not(.for), .separate")).to_have_count(0)
    tab.get_by_text("Key sentences", exact=True).click()
    expect(sentences).to_have_count(4)  # three, and the order

    tab.get_by_text("Whole opinion").click()
    press(tab, "Key sentence 2")
    expect(tab.locator(".sentence.key").nth(1)).to_be_focused()
    tab.emulate_media(media="print")
    expect(tab.locator(".masthead, .map, .inspector").filter(visible=True)).to_have_count(0)
    expect(sentences.filter(visible=True)).to_have_count(whole)


def test_a_sentence_leads_to_its_like_and_to_its_reasons_on_a_phone(tab: Page) -> None:
    tab.set_viewport_size(PHONE)
    open_case(tab, "9001 F.4th 210")
    panel = tab.get_by_role("region", name="The selected sentence")
    expect(panel).to_be_hidden()
    tab.locator(".opinion").get_by_text("The justification for force ends").click()

    press(panel, "Find its like")
    expect(panel.locator(".further").first).to_contain_text("Lindqvist")
    press(panel, "Why this label?")
    expect(panel.get_by_role("listitem").first).to_be_visible()
    assert_accessible(tab)


def test_corrections_show_at_once_and_can_be_undone(tab: Page) -> None:
    open_case(tab, "9003 N.E.3d 905")
    sentence = tab.locator(".opinion").get_by_text("We hold that the landlord lawfully")
    sentence.click()
    press(tab, "Correct it")
    tab.get_by_label("Whom does it help?").select_option("respondent")
    press(tab, "Save the correction")
    expect(sentence).to_have_attribute("data-helps", "Helps the tenant: ")

    press(tab, "Correct it")
    press(tab, "Undo the earlier correction")
    expect(sentence).to_have_attribute("data-helps", "Helps the landlord: ")

    press(tab, "Correct the result")
    tab.get_by_label("Who won?").select_option("respondent")
    press(tab, "Save the correction")
    expect(tab.locator(".side", has=tab.locator(".tag"))).to_contain_text("Best for the tenant")


def test_precedents_are_split_by_who_won_and_the_facts_stay_out_of_the_address(tab: Page) -> None:
    tab.get_by_role("link", name="Precedents").click()
    tab.get_by_label("Your facts").fill(f"She was fired days after her complaint. {CAUSATION}")
    tab.get_by_label("I act for").select_option("employee")
    press(tab, "Find precedents")

    expect(result(column(tab, "The employee lost"), "Marlow v. Tern")).to_be_visible()
    expect(tab.get_by_role("img", name="Helped a party that won")).to_have_count(2)
    assert tab.url.endswith("#/precedents")
    assert_accessible(tab)

    result(column(tab, "The employee won"), "Adeyemi").locator(".source a").click()
    tab.get_by_role("link", name="Cases like this one").click()
    expect(result(column(tab, "The employee lost"), "Marlow v. Tern")).to_be_visible()


@pytest.mark.parametrize("how", ["pasted", "dropped"])
def test_a_draft_check_shows_what_the_draft_leaves_out(tab: Page, how: str) -> None:
    draft = (
        f"{CAUSATION} Adeyemi v. Corvane Health Systems, Inc., 9002 F.4th 655 (7th Cir. 2023). "
        "See also State v. Kessandro, 9001 P.3d 330 (Mont. 2014)."
    )
    tab.get_by_role("link", name="Check a draft").click()
    if how == "pasted":
        tab.get_by_label("Your draft").fill(draft)
        tab.get_by_label("I act for").select_option("employee")
        press(tab, "Check the draft")
    else:
        brief = {"name": "brief.txt", "mimeType": "text/plain", "buffer": draft.encode()}
        tab.get_by_label("drop a brief").set_input_files(brief)
        tab.get_by_label("I act for").select_option("employee")

    expect(result(column(tab, "Supporting").first, "Adeyemi")).to_contain_text("In your draft")
    expect(result(column(tab, "Adverse").first, "Marlow")).to_contain_text("Not in your draft")
    expect(tab.get_by_role("listitem").filter(has_text="Kessandro")).to_contain_text("Overruled")
    assert_accessible(tab)
