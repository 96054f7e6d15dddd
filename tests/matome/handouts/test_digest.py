import datetime
import json
import time
from xml.etree import ElementTree
from zoneinfo import ZoneInfo

import pytest
from markdown_it import MarkdownIt

from indexer.documents import delete_documents
from indexer.store.queries import Filters, Selection
from summarizer.document import Document
from summarizer.errors import InputError
from tests.support.cli import matome_json
from tests.support.pumps import CRACKED, LEAKED, STOPPED, incident, pump_reports
from tests.support.stores import put
from tests.support.web import serve_in_thread
from worker.jobs.topics import renew_topic, save_topic
from worker.search.digest import NOTHING_ADDED, read_since, topic_news

ATOM = {"": "http://www.w3.org/2005/Atom"}


def moment():
    """Stores keep milliseconds, and the bound is inclusive."""
    time.sleep(0.002)
    return datetime.datetime.now(datetime.UTC)


def digest(since, *options):
    return matome_json("digest", "--since", since.isoformat(), *options)["topics"]


def test_the_digest_tells_what_was_stored_or_changed_and_changes_nothing(store, cli):
    put(store, *pump_reports())
    saved = save_topic(store, "ポンプ", Filters())
    renew_topic(store, saved.id)
    since = moment()
    put(
        store, incident("late", STOPPED, "2011-03-01"), incident("l1", LEAKED), incident("l2", LEAKED), x="弁が折れた。"
    )
    moment()
    put(store, *pump_reports()[:-1], incident("059", CRACKED, "2024-06-11"))
    store.reindex((), lambda _: None)
    before = store.notes(""), store.get(list(store.ids(Selection())))

    (topic,) = digest(since)
    assert (topic["query"], topic["total"], topic["new_total"]) == ("ポンプ", 63, 4)
    cards = {hit["id"]: hit["card"]["event"]["text"] for hit in topic["new"]}
    assert cards == {"059": CRACKED, "late": STOPPED, "l1": LEAKED, "l2": LEAKED} and next(iter(cards)) == "059"
    sentences = topic["summary"]["sentences"]
    assert {each["text"].removeprefix("現象："): each["count"] for each in sentences} == {
        LEAKED: 2,
        STOPPED: 1,
        CRACKED: 1,
    }
    assert {each["document_id"] for each in sentences} <= set(cards)
    assert [(sorted(each["document_ids"]), each["new"]) for each in topic["patterns"]] == [(["l1", "l2"], True)]

    mail = cli("digest", "--since", since.isoformat(), "--lang", "en", "--limit", 1).stdout
    assert all(
        each in mail for each in ("## ポンプ", "4 new, of 63 in all", f"Event: {CRACKED}", "(New)", "And 3 more.")
    )
    assert "63 documents" in cli("topic", "list").stdout
    with serve_in_thread(store, read_token="r") as client:
        client.headers["Authorization"] = "Bearer r"
        assert client.get("/api/digest", params={"since": since.isoformat()}).json()["topics"] == [topic]
        assert client.get("/api/topics").json()[0]["total"] == 63
        for address in ("/topics", f"/topics/{saved.id}"):
            assert "新着 4件（全63件）" in client.get(address, params={"since": since.isoformat()}).text
    assert before == (store.notes(""), store.get(list(store.ids(Selection()))))
    (quiet,) = digest(moment())
    assert (quiet["total"], quiet["new"], quiet["summary"]["sentences"], quiet["patterns"]) == (63, [], [], [])


def test_a_rise_is_told_and_so_is_a_new_pattern_too_small_to_rank(sqlite_store):
    parts = ("軸", "弁", "配管", "モーター", "ベルト", "歯車", "電源", "ホース")
    troubles = ("折れた", "固着した", "破裂した", "焼損した", "切れた", "摩耗した", "遮断された", "外れた")
    events = [f"ポンプの{part}が{trouble}。" for part, trouble in zip(parts, troubles, strict=True)]
    put(sqlite_store, *(incident(f"o{n}", events[n % 8], f"2024-0{n // 8 + 1}-01") for n in range(48)))
    put(sqlite_store, *(incident(f"r{n}", events[0], "2024-07-01") for n in range(14)))
    since = moment()
    put(sqlite_store, incident("a", LEAKED), incident("b", LEAKED))
    news = topic_news(sqlite_store, save_topic(sqlite_store, "ポンプ", Filters()), since, 10)
    told = [(each.pattern.count, each.new, each.is_new, each.pattern.rising) for each in news.patterns]
    assert told == [(20, 0, False, True), (2, 2, True, False)]


def test_the_summary_of_news_leaves_out_what_was_known(sqlite_store):
    known, added = "東町で3日、水道管が破裂して断水が起きた。", "断水は5日の朝に全域で解消した。"
    put(sqlite_store, Document("first", known, kind="article"))
    topic, since = save_topic(sqlite_store, "断水", Filters()), moment()
    put(sqlite_store, Document("copy", "東町で水道管が破裂し、断水が起きました。", kind="article"))
    assert topic_news(sqlite_store, topic, since, 10).summary.reason == NOTHING_ADDED
    put(sqlite_store, Document("second", known + added, kind="article"))
    assert topic_news(sqlite_store, topic, since, 10).summary.text == added


def test_a_topic_that_cannot_be_searched_hides_no_other(sqlite_store, cli):
    put(sqlite_store, incident("a", STOPPED), incident("b", CRACKED, line="A"))
    for filters in (Filters(), Filters(metadata={"line": "A"})):
        save_topic(sqlite_store, "ポンプ", filters)
    list(delete_documents(sqlite_store, ["b"]))
    done = cli("digest", "--json", status=1)
    told = {each["total"]: each["failure"] for each in json.loads(done.stdout)["topics"]}
    assert told[1] is None and "'line'" in told[0] and "'line'" in done.stderr


def test_in_a_followed_index_only_a_change_of_content_is_new(plant):
    plant.load({"a": STOPPED, "b": CRACKED, "c": LEAKED})
    plant.follow(write_back="gist")
    plant.run()
    save_topic(plant.store, "ポンプ", Filters())
    since = moment()
    plant.amend("a", text="ポンプが焼損した。")
    plant.amend("b", unread=1)
    plant.load({"d": STOPPED})
    plant.run()
    (topic,) = digest(since)
    assert (topic["total"], sorted(hit["id"] for hit in topic["new"])) == (4, ["a", "d"])


def test_since_is_a_day_or_a_time_in_the_zone():
    zone = ZoneInfo("Asia/Tokyo")
    for text in ("2025-04-01", "2025/4/1", "2025-04", "2025-04-01T00:00", "2025-04-01 00:00", "2025-03-31T15:00:00Z"):
        assert read_since(text, zone).isoformat() == "2025-04-01T00:00:00+09:00"
    assert (moment() - read_since(None, zone)).days == 7
    for text in ("last week", "2025-02-30", "2025-04-01T25:00", "0001-01-01"):
        with pytest.raises(InputError, match="Give a day or a time"):
            read_since(text, zone)


def test_the_feed_has_the_latest_arrivals_under_the_same_tokens(sqlite_store, cli):
    title = "<b>弁</b> [a](b) *&amp;* \x0b"
    put(sqlite_store, incident("old", STOPPED))
    moment()
    put(sqlite_store, Document("a&b", "現象：ポンプの<i>軸</i>が折れた。", title))
    address = f"/matome/api/feed?topic={save_topic(sqlite_store, 'ポンプ', Filters()).id}"
    with serve_in_thread(sqlite_store, token="full", read_token="read", base_path="/matome") as client:

        def entries():
            feed = ElementTree.fromstring(client.get(address, auth=("anyone", "read")).content)
            assert feed.findtext("title", namespaces=ATOM) == "ポンプ"
            return [
                {each.tag.partition("}")[2]: each.text or each.get("href") for each in entry}
                for entry in feed.iterfind("entry", ATOM)
            ]

        refused = client.get(address, auth=("anyone", "wrong"))
        assert refused.status_code == 401 and refused.headers["WWW-Authenticate"].startswith("Basic")
        assert client.get("/matome/api/digest", auth=("anyone", "full")).status_code == 401
        new, old = entries()
        assert (new["title"], old["title"]) == (title[:-2], STOPPED) and "&lt;i&gt;軸" in new["content"]
        assert new["link"].endswith("/matome/document?id=a%26b")
        assert client.get(new["link"], headers={"Authorization": "Bearer read"}).status_code == 200
        put(sqlite_store, incident("old", CRACKED))
        changed, same = entries()
        assert same == new and changed["id"] != old["id"]
    rendered = MarkdownIt().render(cli("digest").stdout)
    assert "&lt;b&gt;弁&lt;/b&gt; [a](b) *&amp;amp;*" in rendered and "<i>" not in rendered
