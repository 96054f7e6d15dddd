"""Query syntax, notices and similar cases through the commands, the API and the pages."""

import json

import pytest
from playwright.sync_api import expect

from summarizer.document import Document
from tests.support.cli import matome_json, run_matome
from tests.support.stores import put
from worker.jobs.reports import summarize_reports

PARTS = ["燃料ポンプ", "点火コイル", "吸気センサ", "燃料配管", "制御装置"]
PASTED = (
    "交差点の手前で減速していたところ、燃料ポンプが故障して走行中にエンストし、そのまま路肩に止まって動かなくなった。"
)


@pytest.fixture
def cases(sqlite_store):
    documents = [
        Document(
            f"{name}{n}",
            f"現象：{part}が故障し、走行中に{event}した。\n原因：{part}の腐食。",
            metadata={"班": "甲乙丙丁戊"[n]},
        )
        for name, event in (("stall", "エンスト"), ("stop", "エンジンが停止"))
        for n, part in enumerate(PARTS)
    ]
    put(
        sqlite_store,
        *documents,
        heat="熱中症になった。",
        **{f"door{n}": f"{n}番の扉の留め具が外れた。" for n in range(9)},
    )
    summarize_reports(sqlite_store, [each.id for each in documents])


def test_a_minus_word_is_no_option_and_a_mistyped_option_is_no_word(cases):
    found = matome_json("search", "エンスト", "-燃料", "--where", "班=乙", "--where", "班=丙", "--where", "班=甲")
    assert {hit["id"] for hit in found["hits"]} == {"stall1", "stall2"}
    assert "No such option: --jsno" in run_matome("search", "エンスト", "--jsno", status=2).stderr
    assert "Did you mean: 熱中症" in run_matome("search", "熱中省").stdout


def test_the_api_gives_the_similar_cases_that_the_command_gives(cases, client):
    stored = matome_json("similar", "stall0", "--limit", "3")
    assert stored == client.get("/api/similar", params={"id": "stall0", "limit": 3}).json()
    assert (stored["match"], len(stored["hits"])) == ("similar", 3) and all(
        hit["card"]["cause"] for hit in stored["hits"]
    )
    piped = json.loads(run_matome("similar", "-", "--json", input=PASTED).stdout)
    assert piped == client.post("/api/similar", json={"text": PASTED}).json()
    assert piped["hits"][0]["id"] == "stall0"
    assert client.get("/api/similar", params={"id": "absent"}).status_code == 404
    assert "No document has the id" in run_matome("similar", "absent", status=1).stderr
    related = client.get("/api/search", params={"q": "エンスト", "related": True}).json()["related"]
    assert related == matome_json("search", "エンスト", "--related")["related"] != []


def test_a_saved_topic_keeps_the_warning_of_the_fall_back(cases, client):
    topic = matome_json("topic", "add", "熱中症", "火山")
    assert (topic["match"], matome_json("topic", "add", "熱中症")["match"]) == ("any", "all")
    assert run_matome("topic", "list").stdout.count("No document has all of these words.") == 1
    for address in ("/topics", f"/topics/{topic['id']}"):
        assert client.get(address, params={"lang": "en"}).text.count("No document has all of these words.") == 1


def test_an_offer_is_one_click_away_and_a_case_leads_to_its_like(cases, client, visit):
    page = visit(client, "/?q=熱中省")
    expect(page.locator(".searched")).to_have_text("「熱中省」を含む文書はありません。")
    page.get_by_role("link", name="熱中症").click()
    expect(page.locator(".hits li")).to_have_count(1)
    page.goto("/?q=エンスト")
    page.locator(".offers").get_by_role("link", name="エンジンが停止").click()
    expect(page.get_by_role("searchbox")).to_have_value("エンスト OR エンジンが停止")
    expect(page.locator(".hits li")).to_have_count(10)
    page.get_by_role("searchbox").fill(PASTED)
    page.keyboard.press("Enter")
    expect(page.locator(".searched")).to_contain_text("よく似た事例")
    page.locator(".hits h3 a").first.click()
    expect(page.locator(".similar li")).to_have_count(5)
    expect(page.locator(".similar li").first).to_contain_text("腐食")
