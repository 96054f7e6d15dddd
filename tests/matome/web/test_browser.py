"""The page in real Chromium."""

import datetime
import re
import shutil
import threading

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from summarizer.document import Document
from tests.support.servers import unavailable
from tests.support.stores import put
from tests.support.web import serve_in_thread
from worker import background

WAIT_MS = 90_000


@pytest.fixture(scope="module")
def browser():
    """The chromium on PATH, or else the one that `playwright install chromium` fetched."""
    expect.set_options(timeout=WAIT_MS)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error as error:
            unavailable(f"The browser tests need Chromium on PATH. {error.message.splitlines()[0]}")
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a page. At the end, none may have broken the policy, raised an error or asked another site."""
    contexts, faults = [], []

    def open_page(client, address, **options):
        site = str(client.base_url)
        contexts.append(browser.new_context(**{"locale": "ja-JP", "base_url": site} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(WAIT_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.mark.parametrize("script", [True, False])
def test_a_search_by_keyboard(visit, reader, script):
    page = visit(reader, "/", java_script_enabled=script)
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("断水")
    page.keyboard.press("Enter")
    summary = reader.get("/api/search?q=断水").json()["summary"]
    expect(page.locator(".sentence")).to_have_text([each["text"] for each in summary["sentences"]])
    expect(page.locator(".hits mark").first).to_have_text("断水")
    expect(page.get_by_role("button", name="コピー")).to_have_count(int(script))
    page.get_by_role("link", name="English").press("Enter")
    page.get_by_role("link", name="Short").press("Enter")
    expect(page.locator(".lengths [aria-current]")).to_have_text("Short")
    assert 0 < len("".join(page.locator(".sentence").all_text_contents())) <= 150


def test_filters_are_applied_from_the_form(visit, reader):
    page = visit(reader, "/?q=工具", locale="en-US")
    page.get_by_text("Filters").click()
    page.get_by_label("Kind").select_option("report")
    page.get_by_label("Metadata").fill("machine=MC-5")
    page.get_by_role("button", name="Apply").click()
    total = reader.get("/api/search?q=工具&kind=report&where=machine=MC-5").json()["total"]
    expect(page.locator(".hits li")).to_have_count(total)
    expect(page.locator(".active .chip")).to_have_count(2)


def test_a_citation_opens_its_source_at_the_marked_words(visit, client, sqlite_store):
    sentence = "𠮷田町で水道管が破裂し、断水が起きた。"
    put(
        sqlite_store,
        Document("a/b?c#d", "😀\r\n\r\n" * 150 + sentence + "\n\n＊" * 100, "𠮷田町の断水", kind="article"),
    )
    page = visit(client, "/?q=断水")
    page.get_by_role("link", name=sentence).first.click()
    expect(page.locator("mark.cited")).to_have_text(sentence)
    expect(page.locator("mark.cited")).to_be_in_viewport()
    expect(page.locator("h1")).not_to_be_in_viewport()


def test_the_copy_has_the_sentences_and_their_sources(visit, client, sqlite_store):
    put(sqlite_store, Document("a", "東町で断水が起きた。", "速報", datetime.date(2025, 2, 4)))
    page = visit(client, "/?q=断水", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="コピー").click()
    expect(page.get_by_role("button", name="コピーしました")).to_be_visible()
    source = f"[1] 2025年2月4日 速報 (ID a) {client.base_url}/document?id=a"
    assert page.evaluate("navigator.clipboard.readText()") == f"東町で断水が起きた。 [1]\n\n{source}"


def test_a_subtopic_narrows_the_summary_and_the_hits(visit, reader):
    result = reader.get("/api/search?q=工具").json()
    subtopic = result["summary"]["subtopics"][0]
    page = visit(reader, "/?q=工具")
    page.locator(".subtopics .chip").nth(1).click()
    expect(page.locator(".subtopics [aria-current]")).to_contain_text(subtopic["label"])

    page.wait_for_load_state()

    def linked(selector):
        return {re.search(r"id=([\w-]+)", each.get_attribute("href"))[1] for each in page.locator(selector).all()}

    assert set() < linked(".citation") <= linked(".hits h3 a") == set(subtopic["document_ids"])
    assert len(subtopic["document_ids"]) < result["total"]


def test_jobs_show_their_progress_and_then_their_result(visit, client, sqlite_store, monkeypatch):
    release, summarize = threading.Event(), background.summarize_reports
    monkeypatch.setattr(background, "summarize_reports", lambda *given: release.wait(200) and summarize(*given))
    put(sqlite_store, r1="主軸のベアリングを交換した。")
    page = visit(client, "/document?id=r1", java_script_enabled=False)
    page.get_by_role("button", name="今すぐ要約").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    release.set()
    expect(page.locator(".own .sentence")).to_have_text("主軸のベアリングを交換した。")

    page.goto("/?q=主軸")
    page.get_by_role("button", name="このトピックを保存").click()
    page.wait_for_url(re.compile(r"/topics/\w+$"))
    page.locator(".citation").click()
    page.locator("aside").get_by_role("link", name="主軸").click()
    page.get_by_role("button", name="このトピックを削除").click()
    expect(page.get_by_text("まだありません")).to_be_visible()


def test_signing_in_leads_back_to_the_page_asked_for(visit, sample):
    with serve_in_thread(sample, token="full-secret", base_path="/matome") as client:
        page = visit(client, "/matome/?q=断水")
        page.get_by_label("トークン").fill("guess")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_text("トークンが正しくありません。")
        page.get_by_label("トークン").fill("full-secret")
        page.keyboard.press("Enter")
        expect(page.get_by_role("searchbox")).to_have_value("断水")
        assert page.evaluate("document.cookie") == ""
        page.get_by_role("button", name="サインアウト").click()
        expect(page.get_by_label("トークン")).to_be_visible()
        assert page.goto("/matome/status").status == 401


def test_a_document_full_of_html_is_text_on_every_page_and_fits_a_phone(visit, client, sqlite_store):
    html = "\"'></title></a><script>window.ran=1</script><img src=x onerror=window.ran=1><u>" + "w" * 80
    body = f"配管の{html}を点検した。"
    put(
        sqlite_store,
        *(
            Document(f"{html}{day}", body, html, datetime.date(2025, 4, day), metadata={html: html, "<u>": '"><u>'})
            for day in (1, 2)
        ),
    )
    page = visit(client, "/", viewport={"width": 320, "height": 640})

    def check(shown):
        expect(page.locator("main")).to_contain_text(shown)
        assert page.locator("u, main img, body script").count() == 0 and page.evaluate("window.ran") is None
        assert page.evaluate("document.documentElement.scrollWidth") <= 320

    check("<script>")
    page.get_by_role("searchbox").fill(f"配管 {html}")
    page.keyboard.press("Enter")
    expect(page.locator(".summary")).to_be_visible()
    check("<script>")
    page.get_by_role("button", name="このトピックを保存").click()
    page.wait_for_url(re.compile(r"/topics/\w+$"))
    check(html)
    page.locator(".citation").first.click()
    expect(page.locator(".body")).to_have_text(body)
    check(html)
    page.get_by_role("link", name="保存したトピック").click()
    page.wait_for_url("/topics")
    check(html)
