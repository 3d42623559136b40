"""Signing in, loading opinions and keeping matters, in a real browser."""

import json
from pathlib import Path

import docx
import httpx
from playwright.sync_api import Page, expect

from dispositive.demo import CASES
from tests.page.firm import PHONE, Firm, assert_accessible, column, load_files, press, result, visit
from tests.support.stack import Stack

MARLOW = (CASES / "marlow-v-tern-harbor-logistics.txt").read_text(encoding="utf-8")
LATER_RULING = MARLOW.replace("Marlow", "Orrin").replace("MARLOW", "ORRIN").replace("900", "950")
MARKUP = '<img src=x onerror="alert(1)">'


def open_matter(tab: Page, name: str, issue: str) -> None:
    visit(tab, "matters")
    press(tab, "New matter")
    tab.get_by_label("Name of the matter").fill(name)
    tab.get_by_label("I act for").select_option("employer")
    tab.get_by_label("Issues").fill(issue)
    press(tab, "Save")
    expect(tab.get_by_role("heading", level=1)).to_have_text(name)


def test_the_link_from_status_signs_in_and_leaves_no_token_or_cookie(
    page: Page, demo_stack: Stack
) -> None:
    reply = page.goto(json.loads(demo_stack.run("status", "--json").stdout)["page_url"])
    expect(page.get_by_role("searchbox")).to_be_visible()
    assert "token" not in page.url
    assert page.context.cookies() == []
    assert reply is not None
    assert "default-src 'none'; script-src 'self';" in reply.headers["content-security-policy"]

    second = page.context.new_page()
    second.goto(page.url)
    press(second, "Sign out")
    for each in (second, page):
        expect(each.get_by_role("heading", name="Sign in")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0


def test_a_shared_link_asks_for_a_key_and_then_opens(page: Page, firm: Firm) -> None:
    page.goto(f"{firm.url}/#/search?q=pretext&party=employer")
    page.get_by_label("Access key").fill("not-a-key")
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_contain_text("A valid key is needed")
    assert_accessible(page)

    page.get_by_label("Access key").fill(f" {firm.key} ")
    press(page, "Sign in")
    expect(result(column(page, "For the employer"), "Marlow")).to_be_visible()
    assert firm.key not in page.evaluate("JSON.stringify(localStorage)")


def test_a_revoked_key_ends_the_session(tab: Page, firm: Firm, demo_stack: Stack) -> None:
    operator = {"Authorization": f"Bearer {demo_stack.api_key}"}
    keys = httpx.get(f"{firm.url}/api/v1/keys", params={"limit": 500}, headers=operator).json()
    (key,) = (key for key in keys["keys"] if key["firm"] == firm.name)
    httpx.delete(f"{firm.url}/api/v1/keys/{key['id']}", headers=operator).raise_for_status()

    visit(tab, "matters")
    expect(tab.get_by_text("Your session has ended.")).to_be_visible()


def test_another_firms_link_asks_before_it_changes_the_account(
    tab: Page, firm: Firm, demo_stack: Stack
) -> None:
    searcher = Firm.create(demo_stack, scopes=["search"], writable=[])
    tab.goto(searcher.sign_in_link())
    press(tab, "Stay as I am")
    expect(tab.get_by_role("banner")).to_contain_text(firm.name)

    tab.goto(searcher.sign_in_link())
    press(tab, f"Sign in to {searcher.name}")
    tab.get_by_role("link", name="Library").click()
    expect(tab.get_by_text("Your key can search but not load.")).to_be_visible()


def test_a_load_says_what_went_in_and_what_failed(tab: Page) -> None:
    load_files(tab, ("orrin.txt", LATER_RULING.encode()), ("broken.pdf", b"%PDF-1.7 cut short"))

    expect(tab.locator(".job")).to_contain_text("2 documents: 1 loaded, 1 failed.")
    expect(tab.locator(".job .warning")).to_contain_text("broken.pdf")
    expect(tab.locator(".job .warning")).to_contain_text("PDF")
    expect(tab.get_by_text("25 cases from")).to_be_visible()
    tab.set_viewport_size(PHONE)
    assert_accessible(tab)


def test_many_dropped_files_make_one_load(tab: Page) -> None:
    visit(tab, "library")
    files = tab.evaluate_handle(
        """(text) => {
            const transfer = new DataTransfer();
            for (let n = 0; n < 30; n++) transfer.items.add(new File([n ? "" : text], `${n}.txt`));
            return transfer;
        }""",
        LATER_RULING,
    )
    tab.locator(".drop").dispatch_event("drop", {"dataTransfer": files})

    expect(tab.locator(".job")).to_contain_text("30 documents: 1 loaded, 29 failed.")
    expect(tab.locator(".job .warning")).to_have_count(29)


def test_markup_in_an_opinion_a_query_or_a_matter_stays_text(tab: Page) -> None:
    text = LATER_RULING.replace("Pretext means", f"The 𝒳 {MARKUP} zeppelin means")
    record = {"id": "a/b c?d#e%", "name": f"{MARKUP} v. Roe", "text": text}
    load_files(tab, ("odd.jsonl", json.dumps(record).encode()))
    open_matter(tab, MARKUP, f"pretext {MARKUP}")

    visit(tab, "search", q="zeppelin & lie")
    expect(tab.locator("blockquote").first).to_contain_text(MARKUP)
    expect(tab.locator("mark").first).to_have_text("zeppelin")
    tab.locator(".source a").click()
    expect(tab.get_by_role("heading", level=1)).to_have_text(f"{MARKUP} v. Roe")
    expect(tab.locator(".sentence[aria-current]")).to_contain_text(MARKUP)
    expect(tab.locator("main img")).to_have_count(0)


def test_pins_go_to_a_matter_and_into_its_memo(tab: Page, tmp_path: Path) -> None:
    visit(tab, "search", q="suspicious timing retaliation", party="employer")
    first, second = (column(tab, f"{side} the employer") for side in ("For", "Against"))
    quotation = first.locator("blockquote").first
    press(first, "Pin to matter")
    tab.get_by_label("Name of the matter").fill("Ruiz v. Calder Freight")
    expect(tab.get_by_role("dialog").get_by_label("I act for")).to_have_value("employer")
    assert_accessible(tab)
    press(tab, "Open the matter and pin")
    expect(tab.locator("#toast")).to_contain_text("Pinned to Ruiz v. Calder Freight")
    words = quotation.inner_text()
    with tab.expect_response("**/pins"):
        press(second, "Pin to matter")

    tab.get_by_role("link", name="Matters").click()
    tab.get_by_role("main").get_by_role("link", name="Ruiz v. Calder Freight").click()
    pins = column(tab, "Pinned").locator("article")
    expect(pins).to_contain_text(["Helps your client.", "Hurts your client."])
    expect(result(column(tab, "For the employer"), "Marlow v. Tern")).to_be_visible()
    pins.first.get_by_label("Note").fill("Lead with this.")
    press(pins.first, "Save the note")
    expect(tab.locator("#toast")).to_contain_text("Note saved.")
    press(pins.last, "Unpin")
    expect(pins).to_have_count(1)
    assert_accessible(tab)

    with tab.expect_download() as download:
        press(tab, "Memo (Word)")
    download.value.save_as(tmp_path / "memo.docx")
    memo = "\n".join(line.text for line in docx.Document(str(tmp_path / "memo.docx")).paragraphs)
    assert words in memo
    assert "Lead with this." in memo

    press(tab, "Delete")
    press(tab, "Delete the matter")
    expect(tab.get_by_text("No matters yet.")).to_be_visible()


def test_a_pin_can_be_moved_from_the_last_matter_to_another(tab: Page) -> None:
    open_matter(tab, "Ruiz", "pretext")
    open_matter(tab, "Soto", "pretext")
    press(column(tab, "For the employer"), "Pin to matter")
    expect(column(tab, "Pinned")).to_contain_text("1 quotation")

    press(tab, "Move")
    tab.get_by_role("combobox", name="Matter").select_option(label="Ruiz")
    press(tab, "Pin")
    expect(column(tab, "Pinned")).to_contain_text("0 quotations")
    visit(tab, "matters")
    tab.get_by_role("main").get_by_role("link", name="Ruiz").click()
    expect(column(tab, "Pinned")).to_contain_text("1 quotation")


def test_a_new_ruling_alerts_a_matter_and_a_watched_search(tab: Page) -> None:
    open_matter(tab, "Ruiz", "suspicious timing alone does not establish causation in retaliation")
    visit(tab, "search", q="pretext /s mistake")
    press(tab, "Alert me to new cases")
    expect(tab.locator("#toast")).to_contain_text("will appear")
    load_files(tab, ("orrin.txt", LATER_RULING.encode()))

    alerts = result(column(tab, "New rulings"), "Orrin v. Tern Harbor")
    for _ in range(60):
        tab.get_by_role("link", name="Matters").first.click()
        expect(column(tab, "Watched searches")).to_contain_text("pretext /s mistake")
        if alerts.count() == 2:
            break
        tab.wait_for_timeout(1000)
        tab.reload()
    expect(alerts.filter(has_text="Helps Ruiz")).to_be_visible()
    expect(alerts.filter(has_text="Matches “pretext /s mistake”")).to_be_visible()
    assert_accessible(tab)

    press(tab, "Stop watching")
    expect(column(tab, "Watched searches")).to_contain_text("None.")
