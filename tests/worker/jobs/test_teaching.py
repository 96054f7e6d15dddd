"""A genre that no bundled model could guess: its event is the issuing of a ticket."""

import json
from itertools import product

import pytest

from indexer.store import lessons
from indexer.store.lessons import Taught, forget_lesson, put_lesson, read_taught
from indexer.store.protocol import StoreError
from indexer.store.queries import Filters
from indexer.store.records import Amend, Progress
from indexer.topics import stored_topic
from summarizer.analysis import Analysis
from summarizer.document import Document
from summarizer.report import METHOD_VERSION
from summarizer.roles.examples import marked_rows
from summarizer.roles.labels import Role
from summarizer.roles.lesson import Lesson
from tests.support.cli import matome_json
from tests.support.stores import put, record
from tests.support.web import serve_in_thread
from worker.jobs.reports import summarize_reports
from worker.jobs.teaching import learn, teach_store
from worker.jobs.topics import renew_topic, save_topic
from worker.status import status

PAIRS = list(product(("窓口", "本社", "支店", "倉庫"), ("ポンプ", "モーター", "配管", "軸受")))
TICKET = "工場で受付票を発行した。"
REPORT = f"歯車が破損した。{TICKET}翌日は晴れた。"


def row(place, part):
    before, event = f"{part}が破損した。", f"{place}で受付票を発行した。"
    return {"body": f"{before}{event}翌日は晴れた。", "roles": [["event", len(before), len(before + event)]], "by": "x"}


ROWS = [row(*pair) for pair in PAIRS]


@pytest.fixture(scope="module")
def teaching():
    return learn(marked_rows(("", each) for each in ROWS), Taught(), ())


def stored_event(store, id_):
    found = record(store, id_)
    best = next(part for part in Analysis.decode(found.analysis).parts if part.role in (Role.EVENT, Role.POINT))
    return found.document.body[best.start : best.end]


def test_a_lesson_makes_reports_pending_and_the_pass_renews_their_roles(store, teaching, monkeypatch):
    put(store, Document("news", REPORT, kind="article"), r=REPORT)
    summarize_reports(store, ["r"])
    topic = save_topic(store, "歯車", Filters())
    renew_topic(store, topic.id)
    before = record(store, "r")
    assert "受付票" not in stored_event(store, "r")

    assert teach_store(store, [], lambda *_: teaching).pending == 1
    assert record(store, "r") == before
    monkeypatch.setattr(lessons, "_last_read", {})  # as in another process
    assert summarize_reports(store, ["r"]).summarized == 1
    after = record(store, "r")
    assert (after.indexed_at, after.topic_copies) == (before.indexed_at, before.topic_copies)
    store.flush()
    assert renew_topic(store, topic.id) and stored_topic(store, topic.id).summary.text
    assert not renew_topic(store, topic.id)

    put(store, later=REPORT)
    store.reindex((), lambda _: None)
    assert ["受付票" in stored_event(store, id_) for id_ in ("r", "later", "news")] == [True, True, False]

    assert forget_lesson(store) and not forget_lesson(store)
    assert status(store).pending == 2 and store.notes("lesson-data:") == []
    summarize_reports(store, ["r"])
    assert (record(store, "r").analysis, record(store, "r").progress) == (before.analysis, before.progress)


def test_of_two_teachers_the_later_is_told_and_one_lesson_is_kept(store, teaching):
    put_lesson(store, teaching.lesson, Taught())
    first = read_taught(store.note)
    with pytest.raises(StoreError, match="someone else"):
        put_lesson(store, Lesson(), Taught())
    assert read_taught(store.note) == first and len(store.notes("lesson-data:")) == 1
    put_lesson(store, Lesson(), first)
    assert read_taught(store.note).key != first.key and len(store.notes("lesson-data:")) == 1


@pytest.mark.full
def test_the_command_teaches_from_a_file_and_keeps_the_better_model(sqlite_store, tmp_path, cli):
    (tmp_path / "marked.jsonl").write_text("".join(json.dumps(each) + "\n" for each in ROWS))
    put(sqlite_store, r=REPORT)
    matome_json("refresh")
    answer = matome_json("train", "card", "marked.jsonl")
    event = answer["accuracy"].pop("event")
    assert answer == {"reports": 16, "accuracy": {}, "kept": True, "pending": 1}
    assert event["before"] < 0.5 < event["after"] and event["taught"]
    assert matome_json("refresh")["summarized"] == 1
    assert "受付票" in matome_json("show", "r")["card"]["event"]["text"]

    assert "model is unchanged" in cli("train", "card", "marked.jsonl").stdout
    state = matome_json("status")
    assert (state["pending"], state["recipe"]["taught"]) == (0, True)
    assert matome_json("train", "card", "--reset") == {"reset": True}


@pytest.mark.full
def test_the_api_teaches_from_the_stores_labelled_reports(sqlite_store):
    bodies = (f"原因：{part}が破損した。\n現象：{place}で受付票を発行した。" for place, part in PAIRS)
    put(sqlite_store, **{f"r{n}": body for n, body in enumerate(bodies)}, unlabelled=REPORT)
    with serve_in_thread(sqlite_store) as client:

        def event():
            answer = client.post("/api/summarize/report", json={"document": {"body": REPORT}})
            return answer.json()["card"]["event"]["text"]

        answer = client.post("/api/train/card", timeout=600).json()
        assert (answer["reports"], answer["kept"], answer["pending"]) == (16, True, 17)
        assert "受付票" in event()
        assert client.delete("/api/train/card").status_code == 204
        assert "受付票" not in event()


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([{"body": "弁。", "roles": [["event", 0, 9]]}], "the span 0 to 9"),
        ([{"body": "弁。", "roles": [["mood", 0, 1]]}], "no role 'mood'"),
        (ROWS[:3], "needs 10 different reports"),
        (None, "the store has 0"),
    ],
)
def test_what_cannot_teach_is_refused_and_changes_nothing(sqlite_store, cli, tmp_path, rows, words):
    put(sqlite_store, r=REPORT)
    (tmp_path / "marked.jsonl").write_text("".join(json.dumps(each) + "\n" for each in rows or ()))
    assert words in cli("train", "card", *["marked.jsonl"] * (rows is not None), status=1).stderr
    with serve_in_thread(sqlite_store) as client:
        refused = client.post("/api/train/card", json={"rows": rows}, timeout=600)
    assert refused.status_code == 422 and words in refused.json()["error"]["message"]
    assert read_taught(sqlite_store.note) == Taught()


@pytest.mark.parametrize(("behind", "times"), [(1, 1), (0, 0)], ids=["an earlier release", "another length"])
def test_the_pass_reads_roles_anew_only_after_another_releases_model(sqlite_store, monkeypatch, behind, times):
    put(sqlite_store, r=REPORT)
    old = record(sqlite_store, "r")
    sqlite_store.write([Amend("r", old.version, Progress(recipe=f"default/{METHOD_VERSION - behind}/45/0"), ())])
    analysed, analyse = [], lessons.Analyser.__call__
    monkeypatch.setattr(lessons.Analyser, "__call__", lambda *given: analysed.append(1) or analyse(*given))
    assert summarize_reports(sqlite_store, ["r"]).summarized == 1
    assert (len(analysed), record(sqlite_store, "r").indexed_at) == (times, old.indexed_at)
