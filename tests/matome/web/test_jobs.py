"""Jobs behind the API: in the server, across a restart, and through a real broker."""

import httpx
import psutil
import pytest

from indexer.store.queries import Filters
from indexer.topics import stored_topic
from tests.support.stores import put, record
from tests.support.web import finished, serve, serve_in_thread
from tests.support.workers import FAULTY, runs, until
from worker.jobs.reports import summarize_reports
from worker.jobs.topics import fail_topic, save_topic
from worker.queue.sending import open_queue

BODY = "弁を交換した。"


def test_a_new_server_does_what_the_last_one_left(sqlite_store):
    put(sqlite_store, mine=BODY, source="api")
    put(sqlite_store, nightly=BODY, source="file:a.csv")
    topic = save_topic(sqlite_store, "弁", Filters())
    with serve_in_thread(sqlite_store) as client:
        until(lambda: record(sqlite_store, "mine").progress.summary and stored_topic(sqlite_store, topic.id).summary)
        assert record(sqlite_store, "nightly").progress.summary is None
        # A job that was asked for before the restart is taken up when its status is.
        assert finished(client, "/api/jobs/report/nightly")["summary"]["text"] == BODY


def test_watching_with_the_read_token_starts_nothing(sqlite_store):
    put(sqlite_store, watched=BODY)
    with serve_in_thread(sqlite_store, token="full", read_token="read") as client:
        assert (
            client.get("/api/jobs/report/watched", headers={"Authorization": "Bearer read"}).json()["status"]
            == "pending"
        )
        client.headers["Authorization"] = "Bearer full"
        finished(client, client.put("/api/documents/later", json={"body": BODY}).json()["job_url"])
    assert record(sqlite_store, "watched").progress.summary is None


def test_a_failure_gives_its_reason_and_can_be_tried_again(client, sqlite_store):
    put(sqlite_store, r1=BODY)
    summarize_reports(sqlite_store, ["r1"], summarize=lambda *_: 1 / 0)
    topic = save_topic(sqlite_store, "弁", Filters())
    finished(client, f"/api/jobs/topic/{topic.id}")
    fail_topic(sqlite_store, topic.id, "ZeroDivisionError")
    for kind, id_ in (("report", "r1"), ("topic", topic.id)):
        job = client.get(f"/api/jobs/{kind}/{id_}").json()
        assert job["status"] == "failed" and "ZeroDivisionError" in job["failure"]
        again = client.post("/api/jobs", json={"kind": kind, "id": id_})
        assert again.status_code == 202 and finished(client, again.headers["Location"])["summary"]["text"] == BODY


def test_with_no_room_a_job_is_refused_and_a_document_still_stored(client, sqlite_store, monkeypatch):
    monkeypatch.setattr("worker.background.MAX_WAITING", 0)
    assert client.put("/api/documents/r1", json={"body": BODY}).status_code == 201
    assert client.post("/api/jobs", json={"kind": "report", "id": "r1"}).status_code == 503


def test_with_a_broker_the_workers_do_the_jobs_until_it_goes_down(sqlite_store, own_redis, start_worker):
    with serve_in_thread(sqlite_store, open_queue(sqlite_store)) as client:
        job_url = client.put("/api/documents/r1", json={"body": BODY}).json()["job_url"]
        until(lambda: open_queue().status().awaited)
        assert client.get(job_url).json()["status"] == "pending" and "matome worker" in client.get("/status").text
        worker = start_worker()
        assert finished(client, job_url)["status"] == "done" and runs("r1")
        assert finished(client, client.post("/api/topics", json={"query": "弁"}).json()["url"])["status"] == "done"
        assert "1 running" in client.get("/status?lang=en").text

        worker.kill_all()
        own_redis.kill()
        assert (
            finished(client, client.put("/api/documents/r2", json={"body": BODY}).json()["job_url"])["status"] == "done"
        )
        assert "The broker does not answer" in client.get("/status?lang=en").text


@pytest.mark.full
def test_a_job_that_never_finishes_fails_with_a_reason_and_the_next_is_done(sqlite_store):
    with serve(program=FAULTY, SECONDS_PER_SUMMARY="3") as url, httpx.Client(base_url=url, trust_env=False) as client:
        stuck = client.put("/api/documents/stuck", json={"body": "無限に回った。"}).json()["job_url"]
        topic = client.post("/api/topics", json={"query": "無限"}).json()["url"]
        for job in (finished(client, stuck), finished(client, topic)):
            assert (job["status"], job["failure"]) == ("failed", "No summary was ready after 3 seconds.")
        assert "3秒たっても" in client.get("/status?lang=ja").text
        after = client.put("/api/documents/after", json={"body": BODY}).json()["job_url"]
        assert finished(client, after)["summary"]["text"] == BODY
    assert len(runs("stuck")) == 1


def test_under_a_job_that_never_finishes_the_server_answers_and_stops_on_sigterm(sqlite_store):
    put(sqlite_store, other=BODY)
    # `serve` ends with SIGTERM, and requires a clean exit long before this job's time is up.
    with serve(program=FAULTY) as url, httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        job_url = client.put("/api/documents/stuck", json={"body": "無限に回った。"}).json()["job_url"]
        (spinning,) = until(lambda: runs("stuck"))
        assert client.get("/api/search", params={"q": "弁"}).json()["summary"]["text"] == BODY
        assert client.get(job_url).json()["status"] == "pending"
    assert not psutil.pid_exists(spinning)
    assert record(sqlite_store, "stuck").progress.failure is None
