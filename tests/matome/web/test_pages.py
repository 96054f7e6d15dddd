"""The pages as HTML. What needs a browser is in test_browser.py."""

import datetime
from contextlib import suppress

import pytest
from selectolax.lexbor import LexborHTMLParser

from indexer.follow.results import SourceResult
from summarizer.document import Document
from summarizer.errors import MatomeError
from summarizer.summary import Card, Summary, SummarySentence
from tests.support.stores import put
from worker.jobs.passes import PassResult, failure_recorded, record_beginning, record_end
from worker.jobs.reports import summarize_reports


def page(client, address, status=200, **options):
    answer = client.get(address, **options)
    assert answer.status_code == status
    return LexborHTMLParser(answer.text)


def texts(html, selector):
    return [node.text().strip() for node in html.css(selector)]


def link(html, selector):
    return html.css_first(selector).attributes["href"]


def test_the_page_shows_the_summary_of_the_api_and_each_citation_marks_its_words(reader):
    html, summary = page(reader, "/?q=断水"), reader.get("/api/search?q=断水").json()["summary"]
    assert texts(html, ".sentence") == [each["text"] for each in summary["sentences"]]
    for citation in html.css(".citation, .key"):
        cited = "".join(texts(page(reader, citation.attributes["href"]), ".cited"))
        sentence = (citation.css_first(".sentence") or citation).text()
        assert "".join(cited.split()).rstrip("。") == "".join(sentence.split()).rstrip("。")


def test_a_sentence_says_how_many_other_documents_have_it(client, sqlite_store):
    put(sqlite_store, **dict.fromkeys("abc", "東町で断水が起きた。"))
    html = page(client, "/?q=断水")
    assert texts(html, ".also summary") == ["ほか2件に同じ内容"] and len(html.css(".also a")) == 2


def test_a_citation_of_a_changed_document_marks_nothing(client, sqlite_store):
    put(sqlite_store, a="工事は五月に終わる。")
    citation = link(page(client, "/?q=工事&lang=en"), ".citation")
    assert texts(page(client, citation), ".cited") == ["工事は五月に終わる。"]
    put(sqlite_store, a="延期した。工事は七月に終わる。")
    changed = page(client, citation)
    assert not changed.css(".cited") and "has changed" in texts(changed, ".notice")[0]


def test_marks_cover_the_original_characters(client, sqlite_store):
    put(sqlite_store, Document("..", "𠮷田工場の㈱青葉はｶﾞｽ管を交換した。", "😀ｶﾞｽ管", kind="article"))
    html = page(client, "/?q=ガス 交換")
    assert texts(html, ".hits .term") == ["ｶﾞｽ", "ｶﾞｽ", "交換"]
    assert texts(page(client, link(html, ".hits h3 a")), ".body .term") == ["ｶﾞｽ", "交換"]


def test_links_keep_the_whole_state(client, sqlite_store):
    days = [datetime.date(2025, 4, day) for day in range(1, 26)]
    put(
        sqlite_store,
        *(Document(f"r{day}", f"{day.day}号機の弁を交換した。", date=day, metadata={"線": "A&B"}) for day in days),
    )
    put(sqlite_store, other="弁を閉じた。")
    first = page(client, "/?q=弁&where=線＝A%26B&since=2025/4/3&lang=en&max_chars=150")
    second = page(client, link(first, "[rel=next]"))
    third = page(client, link(second, "[rel=next]"))
    assert len({title for html in (first, second, third) for title in texts(html, ".hits h3")}) == 23
    assert not third.css("[rel=next]") and texts(third, ".lengths [aria-current]") == ["Short"]
    assert texts(third, ".sentence") == texts(first, ".sentence")
    assert texts(page(client, link(first, ".chart a")), "#hits span") == ["4 documents"]  # the 3rd to Sunday the 6th
    assert texts(page(client, link(first, ".active .chip")), "#hits span") == ["25 documents"]
    assert texts(page(client, "/?q=弁&page=9&lang=en"), ".hits .reason") == ["The results end before this page."]


def test_a_document_shows_what_was_kept_and_pruned(client, sqlite_store):
    put(sqlite_store, Document("r1", "晴天だ。担当者がすぐに弁を交換した。", "日報"))
    summary = Summary("default", (SummarySentence("担当者が弁を交換した。", "r1", ((4, 8), (11, 18))),))
    summarize_reports(sqlite_store, ["r1"], summarize=lambda *_: [(summary, Card())])
    html = page(client, "/document?id=r1")
    assert texts(html, ".body .kept") == ["担当者が", "弁を交換した。"] and texts(html, ".pruned") == [
        "晴天だ。",
        "すぐに",
    ]
    assert texts(page(client, "/?q=弁"), ".hits .text") == ["要約担当者が弁を交換した。"]


def test_an_empty_store_and_no_hits_say_what_to_do(client, sqlite_store):
    assert "matome index" in page(client, "/?q=弁").text()
    put(sqlite_store, r1="弁を交換した。")
    nothing = page(client, "/?q=弁&kind=article")
    assert texts(nothing, "h1") == ["該当する文書がありません"] and link(nothing, ".message a") == "/?q=%E5%BC%81"
    assert "一部を含む" in texts(page(client, "/?q=弁 台風"), ".notice")[0]
    assert "サブトピック" in texts(page(client, "/?q=弁&sub=gone"), ".notice")[0]
    assert texts(page(client, "/?q=弁&max_chars=2"), ".summary .reason") == ["指定の長さに収まる文がありません。"]


@pytest.mark.parametrize("query", ["C++", "AND", '"', "*", "の", "", " ", "\x00", "{{ 1 }}", "{n}"])
def test_a_query_is_text(reader, query):
    assert not page(reader, "/", params={"q": query}).css("[role=alert]")


@pytest.mark.parametrize(
    "fields",
    [
        {"q": "あ" * 501},
        {"q": " ".join(map(str, range(101)))},
        {"since": "きのう"},
        {"since": "2025-05-01", "until": "2025-04-01"},
        {"kind": "memo"},
        {"order": "date"},
        {"where": "machine"},
        {"where": ["a=1", "a=2"]},
        {"where": [f"{i}=1" for i in range(21)]},
        {"page": "1001"},
        {"page": "0"},
        {"max_chars": "5001"},
    ],
    ids=lambda fields: str(fields)[:30],
)
def test_a_refused_search_is_explained_in_japanese_and_keeps_the_query(reader, fields):
    html = page(reader, "/", 422, params={"q": "断水"} | fields)
    assert texts(html, "[role=alert]")[0].endswith("。")
    assert html.css_first("[name=q]").attributes["value"] == fields.get("q", "断水")


def test_the_status_page_has_the_backlog_the_failures_and_the_passes(client, sqlite_store):
    put(sqlite_store, good="弁を交換した。", bad="弁を閉じた。", waiting="弁を開けた。")
    summarize_reports(sqlite_store, ["good"])
    summarize_reports(sqlite_store, ["bad"], summarize=lambda *_: 1 / 0)
    html = page(client, "/status?lang=en")
    assert texts(html, ".number") == ["3", "1", "1", "0"] and "Oldest: " in html.text()
    assert "ZeroDivisionError" in html.text() and "None has run yet" in html.text()

    result = PassResult(summarized=5, failed=1, sources=(SourceResult("tickets", added=7),))
    record_end(sqlite_store, "2025-04-01T00:00:00+00:00", result)
    with suppress(MatomeError), failure_recorded(sqlite_store, started := "2025-04-02T00:00:00+00:00"):
        record_beginning(sqlite_store, started)
        raise MatomeError("The user admin may not write.")
    shown = page(client, "/status?lang=en").text()
    assert "5 summarized, 1 failed" in shown and "7 added" in shown and "failed. For the cause" in shown
    assert "admin" not in shown


def test_a_month_or_a_year_is_shown_as_that_and_an_instant_as_its_day(client):
    for id_, date in {"a": "2017", "b": "2017-01", "c": "2024-03-31T20:00:00Z"}.items():
        client.put(f"/api/documents/{id_}", json={"body": "弁が漏れた。", "date": date, "kind": "article"})
    assert [hit["date"] for hit in client.get("/api/search").json()["hits"]] == ["2024-04-01", "2017-01", "2017"]
    assert texts(page(client, "/"), ".hits time") == ["2024年4月1日", "2017年1月", "2017年"]
    assert texts(page(client, "/document?id=b&lang=en"), ".document > .facts time") == ["Jan 2017"]
    assert client.put("/api/documents/d", json={"body": "一。", "date": "数年前"}).is_client_error
