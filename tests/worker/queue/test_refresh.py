"""The pass on real workers, and the jobs beside it."""

import json
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import worker.queue.refresh
import worker.queue.rounds
from indexer.store.queries import Filters
from indexer.store.records import now
from indexer.topics import stored_topic
from summarizer.errors import MatomeError
from tests.support.cli import MATOME, matome_json, run_matome
from tests.support.stores import put
from tests.support.workers import alive, assert_settled, await_rest, hold, release, reports, runs, summarized, until
from worker.jobs.passes import PassOptions, PassResult, last_pass, unfinished_pass
from worker.jobs.reports import summarize_reports
from worker.jobs.topics import save_topic
from worker.queue.refresh import hand_over_pass, refresh_on_workers
from worker.queue.sending import open_queue
from worker.status import status

CELERY = [sys.executable, "-m", "celery", "--app", "worker"]


def on_workers(store, **options):
    return refresh_on_workers(store, open_queue(store), PassOptions(**options))


def test_a_pass_goes_in_rounds_and_the_next_finds_nothing(store, own_redis, start_worker, monkeypatch):
    monkeypatch.setattr(worker.queue.rounds, "ROUND_REPORTS", 60)
    put(store, **reports(130))
    topic = save_topic(store, "弁", Filters())
    start_worker()
    assert on_workers(store, limit=7) == PassResult(summarized=7, pending=123, topics=1)
    assert on_workers(store) == PassResult(summarized=123)
    assert on_workers(store) == PassResult()
    assert_settled(store)
    assert stored_topic(store, topic.id).summary.text
    assert all(len(runs(id_)) == 1 for id_ in reports(130))
    assert (last_pass(store)["summarized"], unfinished_pass(store)) == (0, None)


@pytest.mark.parametrize("server", ["elasticsearch"], indirect=True)
def test_a_queued_pass_reads_a_followed_index_first_and_writes_back_last(plant, own_redis, start_worker):
    plant.create()
    plant.load({"a": "ポンプが故障した。"})
    plant.follow(write_back="gist")
    start_worker()
    (source,) = on_workers(plant.store).sources
    assert (source.added, source.written, plant.sources()["a"]["gist"]) == (1, 1, "ポンプが故障した。")

    plant.load({"b": "弁を交換した。"})
    assert hand_over_pass(plant.store, open_queue(), PassOptions()).queued == 1
    until(lambda: unfinished_pass(plant.store) is None)
    (source,) = status(plant.store).sources
    assert (source.added, source.written, plant.sources()["b"]["gist"]) == (1, 1, "弁を交換した。")


def test_an_idle_pass_makes_as_many_requests_on_a_larger_store(traffic, server_store, own_redis):
    def requests(count):
        put(server_store, **reports(count))
        summarize_reports(server_store, list(reports(count)))
        on_workers(server_store)
        until(lambda: now().isoformat() > last_pass(server_store)["finished_at"])  # or the record would not change
        traffic.requests.clear()
        assert on_workers(server_store) == PassResult()
        return len(traffic.requests)

    assert 0 < requests(2) == requests(120)


def test_with_no_worker_the_pass_fails_and_leaves_the_work_pending(sqlite_store, own_redis, monkeypatch):
    monkeypatch.setattr(worker.queue.refresh, "WORKER_WAIT_SECONDS", 1)
    assert on_workers(sqlite_store) == PassResult()
    idle = last_pass(sqlite_store)
    put(sqlite_store, **reports(3))
    with pytest.raises(MatomeError, match=r"No worker.*stays pending"):
        on_workers(sqlite_store)
    found = status(sqlite_store, open_queue())
    assert (found.pending, found.queue.backlog, found.last_pass) == (3, 0, idle)
    assert "No worker" in found.unfinished_pass["error"]


def test_refresh_waits_for_a_first_worker_and_counts_what_indexing_had_queued(
    sqlite_store, own_redis, start_worker, start_refresh
):
    put(sqlite_store, **reports(60))
    open_queue().submit_reports(reports(60))
    refresh = start_refresh()
    until(lambda: unfinished_pass(sqlite_store))
    start_worker()
    assert refresh.wait() == 0
    assert json.loads(refresh.output)["summarized"] == 60


def test_a_pass_that_is_handed_over_ends_on_one_process_and_is_recorded_only_then(
    sqlite_store, own_redis, start_worker, monkeypatch
):
    put(sqlite_store, **reports(120))
    topic = save_topic(sqlite_store, "弁", Filters())
    handed = run_matome("refresh", "--no-wait", "--json")
    assert (json.loads(handed.stdout)["queued"], json.loads(handed.stdout)["summarized"]) == (120, 0)
    assert "No worker is running" in handed.stderr
    assert (last_pass(sqlite_store), unfinished_pass(sqlite_store)["error"]) == (None, None)
    start_worker([*CELERY, "worker", "--concurrency", 1])
    ended = until(lambda: last_pass(sqlite_store))
    assert (ended["summarized"], ended["pending"], ended["topics"]) == (120, 0, 1)
    assert stored_topic(sqlite_store, topic.id).summary.text
    await_rest(own_redis)


def test_an_awaited_job_is_done_while_a_pass_holds_every_process(sqlite_store, own_redis, start_worker):
    put(sqlite_store, **reports(150))
    hold("r000")
    start_worker()
    queue = open_queue()
    hand_over_pass(sqlite_store, queue, PassOptions())
    until(lambda: runs("r000"))
    topic = save_topic(sqlite_store, "弁", Filters())
    assert queue.submit_reports(["r149"], awaited=True) and queue.submit_topic(topic.id)
    until(lambda: summarized(sqlite_store, "r149") and stored_topic(sqlite_store, topic.id).summary)
    assert status(sqlite_store).pending == 149
    release("r000")
    until(lambda: last_pass(sqlite_store))
    assert_settled(sqlite_store)


def test_plain_celery_takes_awaited_jobs_before_the_backlog(sqlite_store, own_redis, start_worker):
    put(sqlite_store, **reports(150), urgent="軸を交換した。")
    queue = open_queue()
    queue.submit_reports(reports(150))
    for _ in range(2):
        queue.submit_reports(["urgent"], awaited=True)
    process = start_worker([*CELERY, "worker", "--concurrency", 1, "--loglevel", "INFO"])
    until(lambda: process.log.count("Receipt(") == 5)
    assert [line.partition("handled=")[2][:2] for line in process.log.splitlines() if "Receipt(" in line] == [
        *["1,"] * 2,
        *["50"] * 3,
    ]
    assert "s3cret" not in process.log


def test_a_worker_on_another_store_refuses_the_work_and_the_pass_says_why(
    sqlite_store, own_redis, start_worker, tmp_path
):
    put(sqlite_store, **reports(2))
    start_worker(MATOME_STORE=str(tmp_path / "other.db"))
    with pytest.raises(MatomeError, match=r"another store.*other\.db"):
        on_workers(sqlite_store)
    assert status(sqlite_store).pending == 2
    assert not (tmp_path / "other.db").exists()


def test_a_pass_that_stands_still_gives_up(sqlite_store, own_redis, start_worker, monkeypatch):
    monkeypatch.setattr(worker.queue.rounds, "STALL_SECONDS", 1)
    put(sqlite_store, **reports(1))
    hold("r000")
    start_worker()
    with pytest.raises(MatomeError, match="No job has ended"):
        on_workers(sqlite_store)


def test_a_pass_whose_jobs_are_always_lost_gives_up(sqlite_store, own_redis, start_worker, monkeypatch):
    monkeypatch.setattr(worker.queue.rounds, "MAX_LOSSES", 2)
    put(sqlite_store, **reports(2))
    hold("r000")
    open_queue().submit_reports(["r000"])
    start_worker()
    until(lambda: runs("r000"))
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(on_workers, sqlite_store)
        until(lambda: own_redis.client.delete("matome:matome.backlog") is None or waiting.done())
    with pytest.raises(MatomeError, match="lost the pass's jobs 2 times"):
        waiting.result()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL], ids=lambda stop: stop.name)
def test_a_stopped_worker_leaves_no_process(own_redis, start_worker, tmp_path, stop):
    process = start_worker([*MATOME, "worker", "-c", 1])
    until(lambda: process.log.count(" ready.") == 2)
    family = psutil.Process(process.pid).children(recursive=True)
    (listed,) = matome_json("status")["workers"]
    assert (listed["processes"], listed["store"]) == (1, os.environ["MATOME_STORE"])
    process.send_signal(stop)
    assert process.wait() == (-stop if stop == signal.SIGKILL else 0)
    until(lambda: not any(alive(each) for each in family))
    assert stop == signal.SIGKILL or not open_queue().status().workers
    assert not Path(os.environ["MATOME_STORE"]).exists()
    assert "s3cret" not in process.log


def test_with_no_broker_a_worker_says_what_to_set_and_no_wait_does_the_work(sqlite_store):
    assert "MATOME_BROKER" in run_matome("worker", status=1).stderr
    put(sqlite_store, **reports(2))
    assert matome_json("refresh", "--no-wait")["summarized"] == 2
