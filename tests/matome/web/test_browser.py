"""Searching and reading, in real Chromium."""

import datetime
import re

import pytest
from playwright.sync_api import expect

from summarizer.document import Document
from summarizer.summary import Card, Summary, SummarySentence
from tests.support.stores import put
from worker.jobs.reports import summarize_reports

PHONE = {"viewport": {"width": 375, "height": 667}}


@pytest.mark.parametrize("script", [True, False])
def test_a_search_by_keyboard(visit, each_reader, script):
    page = visit(each_reader, "/", java_script_enabled=script)
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("断水")
    page.keyboard.press("Enter")
    summary = each_reader.get("/api/search?q=断水").json()["summary"]
    expect(page.locator(".sentence")).to_have_text([each["text"] for each in summary["sentences"]])
    expect(page.locator(".hits mark").first).to_have_text("断水")
    expect(page.get_by_role("button", name="コピー")).to_have_count(int(script))
    page.get_by_role("link", name="English").press("Enter")
    page.get_by_role("link", name="Short").press("Enter")
    expect(page.locator(".lengths [aria-current]")).to_have_text("Short")
    assert 0 < len("".join(page.locator(".sentence").all_text_contents())) <= 150


def test_filters_are_applied_from_the_form(visit, each_reader):
    page = visit(each_reader, "/?q=工具", locale="en-US")
    page.get_by_text("Filters").click()
    page.get_by_label("Kind").select_option("report")
    page.get_by_role("combobox", name="Metadata").fill("machine=MC-5")
    page.get_by_role("button", name="Apply").click()
    total = each_reader.get("/api/search?q=工具&kind=report&where=machine=MC-5").json()["total"]
    expect(page.locator(".hits li")).to_have_count(total)
    expect(page.locator(".active .chip")).to_have_count(2)


def test_a_citation_opens_its_source_at_the_marked_words(visit, each_client, store):
    sentence = "𠮷田町で水道管が破裂し、断水が起きた。"
    put(
        store,
        Document("a/b?c#d", "😀\r\n\r\n" * 150 + sentence + "\n\n＊" * 100, "𠮷田町の断水", kind="article"),
    )
    page = visit(each_client, "/?q=断水")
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


def test_a_subtopic_narrows_the_summary_and_the_hits(visit, each_reader):
    result = each_reader.get("/api/search?q=工具").json()
    subtopic = result["summary"]["subtopics"][0]
    page = visit(each_reader, "/?q=工具")
    page.locator(".subtopics .chip").nth(1).click()
    expect(page.locator(".subtopics [aria-current]")).to_contain_text(subtopic["label"])

    page.wait_for_load_state()

    def linked(selector):
        return {re.search(r"id=([\w-]+)", each.get_attribute("href"))[1] for each in page.locator(selector).all()}

    assert set() < linked(".citation") <= linked(".hits h3 a") == set(subtopic["document_ids"])
    assert len(subtopic["document_ids"]) < result["total"]
    for order, label in (("oldest", "古い順"), ("newest", "新しい順")):
        hits = each_reader.get(f"/api/search?q=工具&order={order}&limit=99").json()["hits"]
        page.get_by_role("link", name=label).click()
        expect(page.locator(".hits h3")).to_have_text(
            [hit["title"] for hit in hits if hit["id"] in subtopic["document_ids"]]
        )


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


def test_hits_are_put_in_order_and_any_page_is_near(visit, each_client, store):
    first = datetime.date(2025, 1, 1)
    put(store, *(Document(f"r{n}", "弁を交換した。", f"{n}号", first + datetime.timedelta(n)) for n in range(95)))
    page = visit(each_client, "/?q=弁", **PHONE)
    titles, pages = page.locator(".hits h3"), page.locator(".numbers")
    page.get_by_role("link", name="新しい順").click()
    expect(titles).to_have_text([f"{n}号" for n in range(94, 84, -1)])
    expect(pages).to_have_text("1 2 3 4 5 … 10")
    pages.get_by_role("link", name="10").click()
    expect(titles).to_have_text([f"{n}号" for n in range(4, -1, -1)])
    expect(pages).to_have_text("1 … 6 7 8 9 10")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_role("link", name="古い順").click()
    expect(pages.locator("[aria-current]")).to_have_text("1")
    page.get_by_role("searchbox").fill("交換")
    page.keyboard.press("Enter")
    expect(page).to_have_title(re.compile("交換"))
    expect(titles).to_have_text([f"{n}号" for n in range(10)])


def test_after_back_the_form_is_that_of_the_page_shown(visit, reader):
    page = visit(reader, "/?q=工具&since=2022/04/01")
    since = page.get_by_label("開始日")
    expect(since).to_have_value("2022-04-01")
    page.get_by_text("絞り込み", exact=True).click()
    since.fill("2025-06-01")
    page.get_by_role("searchbox").fill("断水")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("2025-06-01"))
    page.go_back()
    page.get_by_role("button", name="検索").click()
    page.wait_for_url(re.compile("kind="))
    expect(page.get_by_role("searchbox")).to_have_value("工具")
    expect(since).to_have_value("2022-04-01")
    page.goto("/?q=工具&since=きのう")
    expect(since).to_have_value("きのう")


def test_a_refused_copy_says_so_and_offers_the_text(visit, reader):
    page = visit(reader, "/?q=断水", locale="en-US")
    page.context.grant_permissions([])  # which denies all others
    page.get_by_role("button", name="Copy").click()
    text = page.get_by_label("The browser refused to copy.")
    expect(text).to_be_focused()
    assert text.input_value().startswith(page.locator(".sentence").first.text_content() + " [1]")
    assert text.evaluate("field => field.selectionEnd - field.selectionStart === field.value.length")
    expect(page.get_by_role("button", name="Copied")).to_have_count(0)


def test_an_untitled_report_is_headed_by_its_one_line_and_shows_all_that_was_pruned(visit, client, sqlite_store):
    put(sqlite_store, **{"007": "晴天だ。担当者がすぐに弁を交換した。"})
    page = visit(client, "/?q=晴天")
    expect(page.locator(".hits h3")).to_have_text("007")
    summary = Summary("default", (SummarySentence("担当者が弁を交換した。", "007", ((4, 8), (11, 18))),))
    summarize_reports(sqlite_store, ["007"], summarize=lambda *_: [(summary, Card())])
    page.reload()
    expect(page.locator(".hits .text .term")).to_have_text("晴天")
    page.goto("/?q=弁")
    expect(page.locator(".hits .facts")).to_contain_text("ID 007")
    expect(page.locator(".hits .text")).to_have_count(0)
    page.locator(".hits h3").get_by_role("link", name="担当者が弁を交換した。", exact=True).click()
    expect(page.locator("h1")).to_have_text("担当者が弁を交換した。")
    expect(page.locator(".pruned:visible")).to_have_text(["晴天だ。", "すぐに"])


def test_a_document_goes_on_with_the_search(visit, client, sqlite_store):
    for id_, year, line in (("new", 2025, "A"), ("old", 2020, "A"), ("beside", 2025, "B")):
        put(sqlite_store, Document(id_, "弁を交換した。", id_, datetime.date(year, 4, 1), metadata={"線": line}))
    put(sqlite_store, Document("other", "床を掃いた。", "other", datetime.date(2025, 4, 1), metadata={"線": "A"}))
    page = visit(client, "/?q=弁&since=2024-01-01")
    page.locator(".hits").get_by_role("link", name="new").click()
    page.get_by_role("button", name="今すぐ要約").click()
    expect(page.locator(".own .sentence")).to_have_text("弁を交換した。")
    expect(page.locator(".body .term")).to_have_text("弁")
    page.locator("h1 + .facts").get_by_role("link", name="線 A").click()
    expect(page.locator(".hits h3")).to_have_text(["new"])


def test_on_a_phone_tab_brings_each_timeline_card_into_view(visit, reader):
    page = visit(reader, "/?q=工具", **PHONE)
    links = page.locator(".timeline .periods a").all()
    assert len(links) > 4
    page.locator(".chart a").last.focus()
    for link in links:
        page.keyboard.press("Tab")
        expect(link).to_be_focused()
        box = link.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 375
        expect(link).to_be_in_viewport()
