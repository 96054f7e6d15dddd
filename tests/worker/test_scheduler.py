import datetime
import json
import os
import sys
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import redis

from indexer.store.records import now
from summarizer.errors import InputError, MatomeError
from tests.support.cli import MATOME, matome_json, run_matome
from tests.support.stores import put
from tests.support.workers import assert_settled, hold, release, reports, runs, until
from worker.jobs.passes import PassResult, last_pass
from worker.scheduler import MAX_TRIES, due_times, run_if_due
from worker.settings import ScheduleSettings


def at(text):
    return datetime.datetime.fromisoformat(text)


def passes(store, started, *moments, fails=False):
    """The moments, of those given, at which a scheduler begins a pass."""
    begun = []
    for moment in moments:

        def run(moment=moment):
            begun.append(moment)
            if fails:
                raise MatomeError("no worker")
            return PassResult()

        try:
            run_if_due(store, ScheduleSettings(), run, at(started), at(moment))
        except MatomeError:
            assert fails
    return begun


def due_soon(store, monkeypatch):
    """A time a few seconds ahead, which is made up for if the scheduler is slower to start than that."""
    passes(store, now().isoformat(), now().isoformat())
    soon = (now() + datetime.timedelta(seconds=4)).astimezone(ZoneInfo("Asia/Tokyo"))
    monkeypatch.setenv("MATOME_SCHEDULE", f"{soon:%H:%M:%S}")
    return soon


@pytest.mark.parametrize(
    ("settings", "moment", "last", "coming"),
    [
        ({}, "2026-04-01T16:59:59Z", "2026-03-31T17:00Z", "2026-04-01T17:00Z"),
        ({}, "2026-04-01T17:00:00Z", "2026-04-01T17:00Z", "2026-04-02T17:00Z"),
        ({"schedule": "3:30", "timezone": "UTC"}, "2026-04-01T12:00Z", "2026-04-01T03:30Z", "2026-04-02T03:30Z"),
        # A time that the clocks skip, and one that they show twice.
        (
            {"schedule": "02:30", "timezone": "Europe/Berlin"},
            "2026-03-29T01:10Z",
            "2026-03-28T01:30Z",
            "2026-03-29T01:30Z",
        ),
        (
            {"schedule": "02:30", "timezone": "Europe/Berlin"},
            "2026-10-25T01:40Z",
            "2026-10-25T00:30Z",
            "2026-10-26T01:30Z",
        ),
    ],
)
def test_a_pass_is_due_once_a_day_in_its_zone(settings, moment, last, coming):
    assert due_times(ScheduleSettings(**settings), at(moment)) == (at(last), at(coming))


@pytest.mark.parametrize(
    ("name", "value"), [("SCHEDULE", "0 2 * * *"), ("SCHEDULE", "24:00"), ("SCHEDULE", "2"), ("TIMEZONE", "Tokyo")]
)
def test_a_bad_schedule_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(f"MATOME_{name}", value)
    with pytest.raises(InputError, match=f"MATOME_{name}"):
        ScheduleSettings.load()


def test_a_bad_method_stops_the_scheduler_when_it_starts(monkeypatch):
    monkeypatch.setenv("MATOME_SUMMARY_METHOD", "best")
    assert "no report method" in run_matome("scheduler", status=1).stderr


def test_missed_nights_are_made_up_for_once_by_whichever_scheduler_comes_first(store):
    put(store, **reports(1))
    noon, two = "2026-04-01T12:00+09:00", "2026-04-02T02:00+09:00"
    assert passes(store, noon, noon, "2026-04-02T01:59+09:00", two, two, "2026-04-02T09:00+09:00") == [two]
    back = "2026-04-06T10:00+09:00"
    assert passes(store, back, back, "2026-04-06T11:00+09:00") == [back]
    assert passes(store, noon, back) == []


def test_a_failed_pass_is_tried_again_a_few_times_and_then_the_next_night(sqlite_store):
    put(sqlite_store, **reports(1))
    night = [f"2026-04-02T{hour:02}:{minute:02}+09:00" for hour in (2, 3, 4) for minute in range(0, 60, 5)]
    tried = passes(sqlite_store, "2026-04-01T12:00+09:00", *night, "2026-04-03T02:00+09:00", fails=True)
    assert tried == [*night[: 3 * MAX_TRIES : 3], "2026-04-03T02:00+09:00"]


def test_the_scheduler_does_not_create_the_store(sqlite_store):
    assert passes(sqlite_store, "2026-04-01T12:00+09:00", "2026-04-02T02:00+09:00") == []
    assert not sqlite_store.info().exists


@pytest.mark.full
def test_with_no_broker_the_scheduler_does_the_work_itself(sqlite_store, spawn, monkeypatch):
    put(sqlite_store, **reports(3))
    soon = due_soon(sqlite_store, monkeypatch)
    scheduler = spawn(*MATOME, "scheduler")
    until(lambda: "The pass has ended: 3 summarized" in scheduler.log)
    assert at(last_pass(sqlite_store)["started_at"]) >= soon
    assert_settled(sqlite_store)
    scheduler.terminate()
    assert scheduler.wait() == 0


def test_celery_beat_sends_the_pass_at_the_set_time(sqlite_store, own_redis, start_worker, spawn, monkeypatch):
    put(sqlite_store, **reports(3))
    monkeypatch.setenv("MATOME_SCHEDULE", "04:15")
    start_worker()
    code = """
from celery.beat import Scheduler
from worker.queue.app import app
beat = Scheduler(app)
entry = beat.schedule["nightly-pass"]
print(app.timezone, entry.schedule.hour, entry.schedule.minute)
beat.apply_async(entry)
"""
    beat = spawn(sys.executable, "-c", code)
    assert (beat.wait(), beat.output) == (0, "Asia/Tokyo {4} {15}\n")
    assert until(lambda: last_pass(sqlite_store))["summarized"] == 3


@pytest.fixture
def shared_broker(server_store, redis_url, monkeypatch):
    yield redis_url
    with redis.Redis.from_url(redis_url) as client:
        for key in client.scan_iter(f"{os.environ['MATOME_INDEX']}:*"):
            client.delete(key)


def test_from_a_file_to_a_search_through_the_scheduler_and_two_workers(
    shared_broker, server, server_store, start_worker, spawn, monkeypatch
):
    rows = (json.dumps({"id": id_, "body": body}) for id_, body in reports(100).items())
    Path("reports.jsonl").write_text("\n".join(rows), encoding="utf-8")
    run_matome("index", "reports.jsonl")  # with no broker yet, so that all the work is the scheduler's
    monkeypatch.setenv("MATOME_BROKER", shared_broker)
    hold("r000")
    for _ in range(2):
        start_worker()
    assert matome_json("status")["pending"] == 100
    due_soon(server_store, monkeypatch)
    scheduler = spawn(*MATOME, "scheduler")
    until(lambda: runs("r000") and runs("r099"))
    release("r000")
    until(lambda: "The pass has ended" in scheduler.log)

    assert runs("r000") != runs("r099")
    assert_settled(server_store)
    status = matome_json("status")
    assert (status["pending"], status["last_pass"]["summarized"], len(status["workers"])) == (0, 100, 2)
    stored = server.admin("GET", f"/{os.environ['MATOME_INDEX']}/_doc/r042")["_source"]
    assert stored["summary"]["text"] == "42号機の弁を交換した。"
    assert matome_json("search", "42号機")["hits"][0]["summary"]["text"] == "42号機の弁を交換した。"
