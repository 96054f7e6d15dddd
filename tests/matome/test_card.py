"""The card, wherever a report is shown."""

import csv
import io
import json
import re
from html import unescape

import pytest

from indexer.store.queries import Selection
from matome.cli.terminal import out
from summarizer.document import Document
from summarizer.summary import Card, Summary
from tests.support.cli import matome_json
from tests.support.stores import put, record
from tests.support.web import serve_in_thread
from worker.jobs.recipe import adopt_recipe, run_recipe
from worker.jobs.reports import reopen_failures, summarize_reports
from worker.status import status

LINES = {
    "event": "𠮷田工場の<b>ポンプが停止した。",
    "cause": "フィルタが詰まっていた。",
    "action": "=フィルタを交換した。",
}
BODY = "現象：{event}\n原因：{cause}\n処置：{action}".format(**LINES)
CARD = {"prevention": None} | {
    name: {"text": text, "document_id": "r", "spans": [[BODY.index(text), BODY.index(text) + len(text)]], "also_in": []}
    for name, text in LINES.items()
}


def fixed(documents, recipe):
    """What is shown must not hang on the model."""
    return [(Summary("default", reason="Nothing fits."), Card.from_json(CARD))] * len(documents)


@pytest.fixture
def carded(sqlite_store):
    put(sqlite_store, r=BODY)
    summarize_reports(sqlite_store, ["r"], summarize=fixed)
    return sqlite_store


def test_the_card_is_null_until_it_is_made_and_goes_with_its_text(store):
    put(store, Document("news", "ポンプが届いた。", kind="article"), r=BODY)
    assert matome_json("show", "r")["card"] is None
    summarize_reports(store, ["r", "news"])
    store.flush()
    card = matome_json("show", "r")["card"]
    assert card.keys() == CARD.keys() and card["cause"] == CARD["cause"]
    assert {hit["id"]: hit["card"] for hit in matome_json("search", "ポンプ")["hits"]} == {"r": card, "news": None}
    put(store, r="弁が折れた。")
    assert matome_json("show", "r")["card"] is None


def test_a_shorter_card_leaves_no_line_of_the_last_and_a_failure_keeps_it(store):
    put(store, r=BODY)
    summarize_reports(store, ["r"], summarize=fixed)
    short = Card(event=Card.from_json(CARD).event)
    adopt_recipe(store, max_chars=50)
    summarize_reports(store, ["r"], summarize=lambda *_: [(Summary("default"), short)])
    assert record(store, "r").progress.card == short
    adopt_recipe(store, max_chars=40)
    summarize_reports(store, ["r"], summarize=lambda *_: 1 / 0)
    store.flush()
    reopen_failures(store)
    store.reindex((), lambda _: None)
    assert record(store, "r").progress.card == short


def test_other_programs_search_each_line(server_store, server):
    put(server_store, r=BODY)
    summarize_reports(server_store, ["r"], summarize=fixed)
    server_store.flush()

    def count(line):
        query = {"query": {"match_phrase": {f"card.{line}.text": "フィルタ"}}}
        return server.admin("POST", f"/{server_store.location.rpartition('/')[2]}/_count", query)["count"]

    assert [count(line) for line in ("event", "cause", "action", "prevention")] == [0, 1, 1, 0]


def test_status_counts_apart_the_reports_for_which_nothing_fits(store):
    def summarize(documents, recipe):
        return [{"r": fixed, "good": run_recipe}[each.id]([each], recipe)[0] for each in documents]

    put(store, r=BODY, good="弁が折れた。", bad="管が割れた。", waiting="軸が曲がった。")
    summarize_reports(store, ["r", "good", "bad"], summarize=summarize)
    store.flush()
    state = matome_json("status")
    assert (state["nothing_fits"], state["failed"], state["pending"]) == (1, 1, 1)
    assert list(store.ids(Selection(nothing_fits_for=status(store).recipe.key))) == ["r"]
    adopt_recipe(store, max_chars=200)
    assert status(store).nothing_fits == 0


@pytest.mark.parametrize("command", [("show", "r"), ("search", "ポンプ")])
def test_commands_print_each_line_under_its_name(carded, cli, command):
    assert re.findall(r"^ +(Event|Cause|Action|Prevention) +(.+)", cli(*command).stdout, re.MULTILINE) == [
        (name.capitalize(), text) for name, text in LINES.items()
    ]


def test_a_hit_does_not_repeat_what_its_summary_says(sqlite_store, cli):
    card = Card.from_json(CARD)
    put(sqlite_store, r=BODY)
    summarize_reports(sqlite_store, ["r"], summarize=lambda *_: [(Summary("default", (card.event,)), card)])
    printed = cli("search", "ポンプ").stdout
    assert "Event" not in printed and "Cause" in printed


def test_summarize_gives_the_card_to_json_and_a_terminal_but_not_to_a_pipe(cli, tmp_path, monkeypatch):
    (tmp_path / "r.txt").write_text(BODY, encoding="utf-8")
    answer = matome_json("summarize", "r.txt")
    assert answer["card"]["cause"]["text"] == LINES["cause"]
    assert cli("summarize", "r.txt").stdout == answer["text"] + "\n"
    monkeypatch.setattr(out, "_force_terminal", True)
    assert "Cause" in cli("summarize", "r.txt").stdout


def test_the_demo_shows_one(cli):
    assert re.search(r"^Cause +.*バクテリア", cli("demo").stdout, re.MULTILINE)


def test_exports_hold_it(carded, cli):
    assert json.loads(cli("export").stdout)["matome"]["card"] == CARD
    (row,) = csv.DictReader(io.StringIO(cli("export", "--format=csv").stdout))
    assert [row[f"card.{name}"] for name in CARD] == ["", LINES["event"], LINES["cause"], "'" + LINES["action"]]


def test_the_api_gives_it(carded):
    with serve_in_thread(carded) as client:
        assert client.get("/api/documents/r").json()["card"] == CARD
        assert client.get("/api/jobs/report/r").json()["card"] == CARD
        assert client.get("/api/search?q=ポンプ").json()["hits"][0]["card"] == CARD
        assert client.post("/api/summarize", json={"ids": ["r"]}).json()["hits"][0]["card"] == CARD
        posted = client.post("/api/summarize/report", json={"document": {"id": "r", "body": BODY}})
        assert posted.json()["card"]["cause"] == CARD["cause"]


@pytest.mark.parametrize("address", ["/?q=フィルタ", "/document?id=r"])
def test_on_a_page_each_line_marks_its_source(carded, address):
    with serve_in_thread(carded) as client:
        page = client.get(address).text
        assert "<b>" not in page
        links = re.findall(r'<dt>(事象|原因|処置)</dt>\s*<dd><a lang="ja" href="([^"]+)"', page)
        assert [name for name, _ in links] == ["事象", "原因", "処置"]
        for (_, link), text in zip(links, LINES.values(), strict=True):
            cited = re.search(r'id="cited">(.*?。)</mark>', client.get(unescape(link)).text)[1]
            assert unescape(re.sub("<[^>]+>", "", cited)) == text
