from urllib.parse import quote

import pytest

from summarizer.document import Document
from tests.support.cli import matome_json
from tests.support.stores import put, record
from tests.support.web import finished, serve_in_thread

BODY = "主軸の振れが大きくなったため、ベアリングを交換した。"


def address(id_):
    return f"/api/documents/{quote(id_, safe='')}"


def code(answer):
    assert set(answer.json()) == {"error"} and set(answer.json()["error"]) == {"code", "message"}
    return answer.status_code, answer.json()["error"]["code"]


def test_search_and_show_give_what_the_commands_give(reader, sample, monkeypatch):
    monkeypatch.setenv("MATOME_STORE", sample.location)
    plain = reader.get("/api/search", params={"q": "断水"}).json()
    assert plain["summary"]["sentences"] and plain == matome_json("search", "断水")
    options = {
        "kind": "report",
        "since": "2025-02-01",
        "where": "category=加工",
        "max_chars": 90,
        "limit": 2,
        "page": 2,
    }
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    narrow = reader.get("/api/search", params={"q": "工具", **options}).json()
    assert narrow["hits"] and narrow == matome_json("search", "工具", *flags)
    assert reader.get("/api/documents/report-05").json() == matome_json("show", "report-05")


def test_a_report_is_put_summarized_found_and_deleted(store):
    with serve_in_thread(store) as client:
        added = client.put(address("r/1"), json={"body": BODY, "date": "2025-04-01", "metadata": {"機械": "MC-3"}})
        assert (added.status_code, added.json()["status"]) == (201, "added")
        assert client.get("/api/search", params={"q": "ベアリング", "where": "機械=MC-3"}).json()["total"] == 1
        job = finished(client, added.json()["job_url"])
        assert job["status"] == "done" and "ベアリングを交換" in job["summary"]["text"]
        assert client.get(address("r/1")).json()["summary"] == job["summary"]
        assert client.get("/status").status_code == client.get("/api/ready").status_code == 200

        changed = client.put(address("r/1"), json={"body": "弁を交換した。"})
        assert (changed.status_code, changed.json()["status"]) == (200, "changed")
        assert finished(client, changed.json()["job_url"])["summary"]["text"] == "弁を交換した。"
        assert client.put(address("r/1"), json={"body": "弁を交換した。"}).json()["status"] == "unchanged"

        assert client.delete(address("r/1")).status_code == 204
        for answer in (client.get(address("r/1")), client.delete(address("r/1")), client.get(job["url"])):
            assert code(answer) == (404, "not_found")


@pytest.mark.parametrize("id_", ["日報/4月.csv#12", "a?b=c&d", "/a//b/", "a/../b", "100%25", "a b+c", "𠮷"])
def test_any_id_has_an_address(client, id_):
    job_url = client.put(address(id_), json={"body": BODY}).json()["job_url"]
    assert finished(client, job_url)["id"] == client.get(address(id_)).json()["id"] == id_
    assert client.delete(address(id_)).status_code == 204


def test_an_id_with_a_line_break_is_not_the_id_without(client, sqlite_store):
    put(sqlite_store, r1=BODY)
    assert code(client.delete(address("r1\n"))) == (404, "not_found")
    assert record(sqlite_store, "r1")


def test_put_does_not_fight_another_source(client, sqlite_store):
    put(sqlite_store, r1=BODY, source="file:/data/日報.csv")
    refused = client.put(address("r1"), json={"body": "別の本文。"})
    assert code(refused) == (409, "held_by_another_source") and "日報.csv" in refused.text
    assert client.put(address("r1"), json={"body": BODY}).json()["status"] == "unchanged"
    assert (record(sqlite_store, "r1").source, record(sqlite_store, "r1").document.body) == (
        "file:/data/日報.csv",
        BODY,
    )


def test_half_a_surrogate_pair_keeps_every_offset(client):
    content, json = b'{"body": "\\ud800\\u5f01", "metadata": {"\\ud800": ""}}', {"Content-Type": "application/json"}
    assert client.put(address("r1"), content=content, headers=json).status_code == 201
    assert client.get(address("r1")).json()["body"] == "\ufffd弁"


def test_a_topic_is_saved_as_a_job_and_withdrawn_with_its_document(client):
    client.put(address("a"), json={"body": "東町で断水が起きた。", "kind": "article"})
    accepted = client.post("/api/topics", json={"query": "断水", "filters": {"kind": "article"}})
    assert accepted.status_code == 202 and accepted.headers["Location"] == accepted.json()["url"]
    assert finished(client, accepted.headers["Location"])["summary"]["text"] == "東町で断水が起きた。"
    (topic,) = client.get("/api/topics").json()
    assert topic["document_ids"] == ["a"] and client.get(f"/api/topics/{topic['id']}").json() == topic
    assert client.get(address("a")).json()["topic_summaries"][0]["query"] == "断水"

    client.delete(address("a"))
    assert "東町" not in client.get("/api/topics").text + client.get(accepted.headers["Location"]).text
    assert client.delete(f"/api/topics/{topic['id']}").status_code == 204
    assert client.get("/api/topics").json() == []


def test_stored_ids_are_summarized_and_the_missing_named(reader):
    ids = ["news-02", "gone", "report-05", "news-02", "bad\x00id"]
    answer = reader.post("/api/summarize", json={"ids": ids, "max_chars": 200}).json()
    assert answer["missing"] == ["gone", "bad\x00id"]
    assert [(hit["id"], bool(hit["summary"])) for hit in answer["hits"]] == [("news-02", False), ("report-05", True)]
    assert {each["document_id"] for each in answer["summary"]["sentences"]} <= {"news-02", "report-05"}
    assert 0 < len(answer["summary"]["text"].replace("\n", "")) <= 200


def test_posted_documents_are_summarized_and_not_stored(client, sqlite_store):
    documents = [{"body": "𠮷田町で断水が起きた。"}, {"id": "b", "body": "𠮷田町で断水が起きた。"}]
    (sentence,) = client.post("/api/summarize", json={"documents": documents}).json()["summary"]["sentences"]
    assert {sentence["document_id"], *sentence["also_in"]} == {"0", "b"} and sentence["spans"] == [[0, 11]]
    assert client.post("/api/summarize/report", json={"document": {"body": BODY}}).json()["text"] == BODY
    assert not sqlite_store.info().exists


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("GET", "/api/search?q=" + "a" * 501, None, (422, "limit_exceeded")),
        ("GET", "/api/search?page=1001", None, (422, "limit_exceeded")),
        ("GET", "/api/search?max_documents=1001", None, (422, "limit_exceeded")),
        ("GET", "/api/search?since=soon", None, (422, "invalid_input")),
        ("GET", "/api/search?method=magic", None, (422, "invalid_input")),
        ("GET", "/api/nothing", None, (404, "not_found")),
        ("PATCH", "/api/search", None, (405, "method_not_allowed")),
        ("PUT", "/api/documents/r1", {"text": BODY}, (422, "invalid_input")),
        ("PUT", "/api/documents/r1", {"id": "r2", "body": BODY}, (422, "invalid_input")),
        ("PUT", "/api/documents/" + "a" * 513, {"body": BODY}, (422, "invalid_input")),
        ("POST", "/api/summarize", {}, (422, "invalid_input")),
        ("POST", "/api/summarize", {"ids": ["a"] * 1001}, (422, "limit_exceeded")),
        ("POST", "/api/summarize", {"documents": [{"body": "a" * 600_000}] * 2}, (422, "limit_exceeded")),
        ("POST", "/api/summarize", {"documents": [{"id": "a", "body": BODY}] * 2}, (422, "invalid_input")),
        ("POST", "/api/topics", {"query": " "}, (422, "invalid_input")),
        ("POST", "/api/jobs", {"kind": "report", "id": "news-01"}, (422, "invalid_input")),
        ("POST", "/api/jobs", {"kind": "topic", "id": "none"}, (404, "not_found")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_refusal_has_one_shape(reader, method, path, body, expected):
    assert code(reader.request(method, path, json=body)) == expected


def test_a_body_that_is_not_sent_as_json_is_told_so(reader):
    answer = reader.post("/api/summarize", content=b'{"ids": []}', headers={"Content-Type": "text/plain"})
    assert code(answer) == (422, "invalid_input") and "application/json" in answer.text


def test_a_fault_of_ours_shows_no_detail(client, sqlite_store, monkeypatch):
    put(sqlite_store, Document("a", BODY))
    monkeypatch.setattr("matome.web.api.summarize_found", lambda *_: {}["private words"])
    answer = client.get("/api/search?q=主軸")
    assert code(answer) == (500, "internal_error") and "private" not in answer.text
    assert "Content-Security-Policy" in answer.headers


def test_saving_a_topic_again_keeps_its_length_unless_one_is_given(client, sqlite_store):
    put(sqlite_store, r1="弁を交換した。")
    assert matome_json("topic", "add", "弁", "--max-chars", 600)["max_chars"] == 600
    assert matome_json("topic", "add", "弁")["max_chars"] == 600
    for given, length in (({}, 600), ({"max_chars": 150}, 150)):
        client.post("/api/topics", json={"query": "弁"} | given)
        assert [each["max_chars"] for each in client.get("/api/topics").json()] == [length]


def test_the_api_and_the_command_list_hits_by_date(client):
    for month in (2, 1, 3):
        client.put(f"/api/documents/{month}", json={"body": "弁だ。", "kind": "article", "date": f"2025-0{month}-01"})
    assert [hit["id"] for hit in client.get("/api/search?q=弁&order=newest").json()["hits"]] == ["3", "2", "1"]
    assert [hit["id"] for hit in matome_json("search", "弁", "--order", "oldest")["hits"]] == ["1", "2", "3"]
    assert client.get("/api/search?q=弁&order=date").status_code == 422


@pytest.mark.parametrize(
    ("since", "until", "days"),
    [("2025-02", "2025-04", ("2025-02-01", "2025-04-30")), ("2025/2/5", "2025", ("2025-02-05", "2025-12-31"))],
)
def test_a_period_may_be_given_in_months_or_years_as_for_the_commands(reader, since, until, days):
    short, full = {"since": since, "until": until}, dict(zip(("since", "until"), days, strict=True))
    for path in ("/api/search", "/api/patterns"):
        answer = reader.get(path, params=short).json()
        assert answer["total"] and answer == reader.get(path, params=full).json()
    posted = [reader.post("/api/similar", json={"text": BODY, "filters": each}).json() for each in (short, full)]
    assert posted[0]["hits"] and posted[0] == posted[1]
    assert all(f'value="{day}"' in reader.get("/", params=short).text for day in days)
