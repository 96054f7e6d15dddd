"""What holds on the search servers beyond the contract of every store."""

import datetime
import os
import subprocess
import sys

import pytest

from indexer.store import open_store
from indexer.store.elastic import searches
from indexer.store.elastic import store as store_module
from indexer.store.protocol import FORMAT_VERSION, StoreError, StoreUnavailableError
from indexer.store.queries import Query, Selection
from indexer.store.records import Amend, Progress, Put, Rejected, Remove, TopicCopy, Verdict
from summarizer.analysis import analyze
from summarizer.document import MAX_BODY_CHARS, Document
from summarizer.summary import Summary, SummarySentence
from tests.support.cli import matome_json, run_matome
from tests.support.servers import unavailable
from tests.support.stores import put, record
from worker.search.hits import SearchRequest, find
from worker.status import status

SUMMARY = Summary("default", (SummarySentence("弁を交換。", "a", ((0, 4),)),))
COPY = TopicCopy("t1", "v1", "隧道", Summary("default", (SummarySentence("隧道で漏水した。", "z", ((0, 8),)),)))


@pytest.fixture
def alias(server_store):
    return os.environ["MATOME_INDEX"]


def found_by_others(server, alias, query):
    return [hit["_id"] for hit in server.admin("POST", f"/{alias}/_search", {"query": query})["hits"]["hits"]]


def test_other_programs_read_and_search_the_public_fields(server, server_store, alias):
    put(server_store, Document("a", "弁を交換した。配管は無事だ。", "点検", datetime.date(2024, 4, 1)), b="雨。")
    server_store.write([Amend("a", record(server_store, "a").version, Progress(SUMMARY, "r"), (COPY,))])
    server_store.put_note("topic:1", {"query": "隧道"}, None)
    server_store.flush()
    fields = server.admin("GET", f"/{alias}/_doc/a")["_source"]
    assert (fields["title"], fields["date"], fields["kind"]) == ("点検", "2024-04-01", "report")
    assert (fields["summary"]["text"], fields["topic_summaries"][0]["text"]) == ("弁を交換。", "隧道で漏水した。")
    for query, ids in [
        ({"match": {"title": "点検"}}, ["a"]),
        ({"match_phrase": {"body": "配管"}}, ["a"]),
        ({"match": {"summary.text": "交換"}}, ["a"]),
        ({"match": {"summary.text": "配管"}}, []),
        ({"range": {"date": {"gte": "2024-03-31T15:00:00.000Z"}}}, ["a"]),
        ({"query_string": {"query": "交換"}}, ["a"]),
        ({"multi_match": {"query": "隧道", "fields": ["*"], "lenient": True}}, []),
        ({"term": {"kind": "report"}}, ["a", "b"]),
        ({"match_all": {}}, ["a", "b"]),
    ]:
        assert sorted(found_by_others(server, alias, query)) == ids, query
    refusal = server.admin("PUT", f"/{alias}/_doc/c", {"unknown": 1}, allow=(400,))
    assert refusal["error"]["type"] == "strict_dynamic_mapping_exception"


def test_kuromoji_and_the_dictionary_are_used_where_the_server_has_the_plugin(server, alias, tmp_path, monkeypatch):
    (tmp_path / "terms.txt").write_text("面粗度\nＮＣ旋盤\nNC旋盤\nC#\n𠮷野式\nA/B\n", encoding="utf-8")
    monkeypatch.setenv("MATOME_DICTIONARY", "terms.txt")
    store = open_store()
    put(store, a="ＮＣ旋盤で面粗度を測った。", b="C#で書いた。")
    assert store.info().kuromoji == server.kuromoji
    assert ("lacks the kuromoji plugin" in " ".join(run_matome("status").stdout.split())) != server.kuromoji
    assert [[each.id for each in find(store, SearchRequest(text)).hits] for text in ("面粗度", "C#")] == [["a"], ["b"]]
    if server.kuromoji:
        for field in ("title", "body", "summary.text"):
            answer = server.admin("POST", f"/{alias}/_analyze", {"field": field, "text": "ＮＣ旋盤で面粗度を測った。"})
            assert [token["token"] for token in answer["tokens"]] == ["nc旋盤", "面粗度", "測る"]


def test_a_search_makes_two_requests(traffic, server_store):
    put(server_store, a="弁を交換した。", b="弁を外した。")
    traffic.requests.clear()
    assert find(server_store, SearchRequest("弁")).total == 2
    assert [path.rpartition("/")[2] for _, path in traffic.requests] == ["_alias", "_search"]


def test_reading_creates_nothing_and_needs_no_right_to_write(server, server_store, alias, monkeypatch):
    assert status(server_store).documents == find(server_store, SearchRequest("弁")).total == 0
    assert server.indices(alias) == []
    put(server_store, a="弁を交換した。")
    server_store.put_note("note", {}, None)
    monkeypatch.setenv("MATOME_STORE", server.viewer_url)
    assert status(open_store()).documents == matome_json("search", "弁")["total"] == 1
    if server.restricted:
        assert "lacks a privilege" in run_matome("delete", "a", status=1).stderr


@pytest.mark.parametrize("server", ["elasticsearch"], indirect=True)
def test_a_name_outside_the_logins_rights_is_an_error_and_not_an_empty_store(server, monkeypatch):
    if not server.restricted:
        unavailable("This Elasticsearch has one login only.")
    for name, value in server.environment("elsewhere").items():
        monkeypatch.setenv(name, value)
    with pytest.raises(StoreError, match="lacks a privilege"):
        open_store().info()


@pytest.mark.parametrize("as_alias", [False, True])
def test_an_index_or_alias_that_we_did_not_create_is_left_alone(server, server_store, alias, as_alias):
    theirs = f"{alias}-theirs" if as_alias else alias
    server.admin("PUT", f"/{theirs}", {"aliases": {alias: {}}} if as_alias else {})
    server.admin("PUT", f"/{theirs}/_doc/a?refresh=true", {"body": "弁"})
    before = server.admin("GET", f"/{alias}*"), server.admin("GET", f"/{theirs}/_doc/a")
    for use in (
        lambda: server_store.write([Put(Document("b", "弁。"), "test")]),
        lambda: server_store.put_note("recipe", {}, None),
        lambda: server_store.reindex((), print),
        lambda: server_store.get(["a"]),
        server_store.info,
    ):
        with pytest.raises(StoreError, match="did not create"):
            use()
    assert (server.admin("GET", f"/{alias}*"), server.admin("GET", f"/{theirs}/_doc/a")) == before


def test_the_notes_of_one_store_are_not_the_documents_of_another(server_store, alias, monkeypatch):
    server_store.put_note("recipe", {}, None)
    monkeypatch.setenv("MATOME_INDEX", f"{alias}-notes")
    with pytest.raises(StoreError, match="did not create"):
        put(open_store(), a="弁。")


def test_a_text_that_another_program_edited_is_never_shown_with_the_old_summary(server, server_store, alias):
    put(server_store, a="工事は五月に終わる。", b="工事は五月に終わる。")
    for id_ in "ab":
        server_store.write([Amend(id_, record(server_store, id_).version, Progress(SUMMARY, "r"), (COPY,))])
        server.admin("POST", f"/{alias}/_update/{id_}", {"doc": {"body": "遅れた。工事は七月に終わる。"}})
    edited = record(server_store, "a")
    assert (edited.progress, edited.topic_copies) == (Progress(), ())
    assert edited.analysis == analyze(edited.document, server_store.info().tokenizer()).encode()
    assert put(server_store, edited.document) == ["changed"]
    server_store.reindex((), print)
    assert list(server_store.ids(Selection(pending_for="r"))) == ["a", "b"]
    assert find(server_store, SearchRequest("七月")).total == 2


def test_a_document_that_another_program_added_is_named(server, server_store, alias):
    put(server_store, a="弁。")
    server.admin("PUT", f"/{alias}/_doc/theirs", {"body": "管。"})
    for use in (lambda: server_store.get(["theirs"]), lambda: server_store.reindex((), print)):
        with pytest.raises(StoreError, match="Another program wrote the document 'theirs'"):
            use()
    assert put(server_store, b="軸。") == ["added"]


def test_a_newer_format_is_refused(server, server_store, alias):
    put(server_store, a="弁。")
    server.admin("PUT", f"/{alias}/_mapping", {"_meta": {"matome": {"format": FORMAT_VERSION + 1}}})
    with pytest.raises(StoreError, match="Upgrade matome"):
        open_store().get(["a"])


def test_processes_that_create_the_store_at_once_share_one(server, server_store, alias, traffic):
    code = "from indexer.store import open_store; assert open_store().put_note('theirs', {}, None)"

    def another_process_comes_first():
        subprocess.run([sys.executable, "-c", code], check=True)

    def absent_a_moment_ago(send, body):
        try:
            return send(body)
        finally:
            another_process_comes_first()

    traffic.once(f"/{alias}/_alias", absent_a_moment_ago)
    assert server_store.put_note("ours", {}, None)
    assert [note.key for note in server_store.notes("")] == ["ours", "theirs"]
    assert len(server.indices(alias)) == 2


def test_a_write_in_flight_does_not_bring_a_deleted_index_back(server, server_store, alias, traffic):
    put(server_store, a="工事は五月に終わる。", b="弁。")
    a, b = record(server_store, "a"), record(server_store, "b")
    traffic.before("/_bulk", lambda: server.drop(alias))
    assert (
        server_store.write([Amend("a", a.version, Progress(SUMMARY, "r"), ()), Remove("b", b.version)])
        == [Verdict.CONFLICT] * 2
    )
    assert server.indices(alias) == []
    assert server_store.get(["a"]) == {}

    put(server_store, a="工事は七月に終わる。")
    assert record(server_store, "a").version[1:] == a.version[1:]
    assert server_store.write([Amend("a", a.version, Progress(SUMMARY, "r"), ())]) == [Verdict.CONFLICT]


def test_a_document_that_the_server_rejects_fails_alone(server_store):
    rejected, written = server_store.write(
        [Put(Document("a", "弁。"), "x" * 40_000), Put(Document("b", "弁。"), "test")]
    )
    assert isinstance(rejected, Rejected) and "immense term" in rejected.reason
    assert written is Verdict.WRITTEN


def test_a_full_disk_and_a_block_are_named_and_blamed_on_no_document(server, server_store, alias, traffic, monkeypatch):
    monkeypatch.setattr(store_module, "BLOCK_GRACE_SECONDS", 0)
    put(server_store, a="弁。")
    server.admin("PUT", f"/{alias}/_settings", {"index.blocks.write": True})
    with pytest.raises(StoreError, match="blocked for writes, and no reindex is running"):
        put(server_store, b="管。")
    server.admin("PUT", f"/{alias}/_settings", {"index.blocks.write": None})

    traffic.requests.clear()
    flood = {"index.blocks.read_only_allow_delete": True}
    traffic.before("/_bulk", lambda: server.admin("PUT", f"/{alias}/_settings", flood))
    with pytest.raises(StoreUnavailableError, match=r"disk .* is full"):
        put(server_store, b="管。")
    assert traffic.requests.count(("POST", "/_bulk")) == 1


def test_the_largest_document_and_query_are_taken(server_store):
    body = ("弁を交換した。" + "\n".join(["- " * 35] * 14)) * (MAX_BODY_CHARS // 1000 - 1) + "末尾に隧道がある。"
    metadata = dict.fromkeys(("z", "", "a.b", "a", "_id"), "値" * 40000)
    put(server_store, Document("a", body, metadata=metadata))
    assert list(record(server_store, "a").document.metadata.items()) == list(metadata.items())
    terms = ("隧道", *(f"t {n}" for n in range(349)))
    assert server_store.search(Query(terms, "弁 管 軸 雨 風 " * 50, every_term=False), 0, 1).total == 1


def test_counts_by_value_go_past_one_page(server_store, monkeypatch):
    monkeypatch.setattr(searches, "_BUCKETS_PER_READ", 2)
    dates = [datetime.date.min, datetime.date(1969, 12, 31), datetime.date(2024, 2, 29), datetime.date.max]
    put(server_store, *(Document(str(date), "弁。", date=date) for date in dates), undated="弁。")
    assert server_store.date_counts(Query()) == dict.fromkeys(dates, 1)
    assert [hit.record.document.date for hit in server_store.search(Query(), 0, 9).hits] == [*dates[::-1], None]


def test_a_store_rides_out_a_restart_of_its_server(private_node):
    store = open_store()
    put(store, a="弁を交換した。")
    private_node.kill()
    with pytest.raises(StoreUnavailableError, match="Cannot reach"):
        store.tally(Selection())
    private_node.start()
    assert put(store, a="弁を交換した。", b="管を交換した。") == ["unchanged", "added"]


def test_replicas_and_the_refresh_interval_are_left_to_a_template(server_store, server):
    alias = server_store.location.rpartition("/")[2]
    settings = {"number_of_replicas": "0", "refresh_interval": "7s"}
    template = {"index_patterns": [f"{alias}-*"], "priority": 77, "template": {"settings": settings}}
    server.admin("PUT", f"/_index_template/{alias}", template)
    try:
        server_store.put_note("any", {}, None)
    finally:
        server.admin("DELETE", f"/_index_template/{alias}")
    made = [each["settings"]["index"] for each in server.admin("GET", f"/{alias}-*/_settings").values()]
    assert len(made) == 2
    assert all(each.items() >= settings.items() and "auto_expand_replicas" not in each for each in made)
