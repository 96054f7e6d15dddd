"""Real processes and servers, killed in the middle of their work."""

import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import worker.queue.refresh
from indexer.documents import delete_documents
from indexer.store import open_store
from indexer.store.queries import Filters
from indexer.topics import stored_topic
from summarizer.errors import MatomeError
from tests.support.stores import put, record
from tests.support.workers import assert_settled, await_rest, hold, release, reports, runs, summarized, until
from worker.jobs.passes import PassOptions, last_pass, unfinished_pass
from worker.jobs.recipe import run_recipe
from worker.jobs.reports import KEEPS_CRASHING, MAX_ATTEMPTS, summarize_reports
from worker.jobs.topics import save_topic
from worker.local.refresh import refresh as refresh_here
from worker.queue.delivery import MAX_STARTS
from worker.queue.refresh import refresh_on_workers
from worker.queue.sending import open_queue
from worker.status import status


def ended(refresh, status=0):
    assert refresh.wait() == status, refresh.log
    result = json.loads(refresh.output)
    return result["summarized"], result["failed"], result["pending"]


@pytest.mark.parametrize("victim", [psutil.Process, lambda pid: psutil.Process(pid).parent()], ids=["child", "pool"])
def test_a_process_killed_in_a_task(sqlite_store, own_redis, start_worker, start_refresh, victim):
    put(sqlite_store, **reports(70))
    hold("r010")
    refresh = start_refresh()
    start_worker()
    victim(until(lambda: runs("r010"))[0]).kill()
    release("r010")
    assert ended(refresh) == (70, 0, 0)
    assert_settled(sqlite_store)
    await_rest(own_redis)


def test_a_whole_worker_killed_in_a_task_that_nobody_waits_for(sqlite_store, own_redis, start_worker):
    put(sqlite_store, **reports(20))
    hold("r010")
    open_queue().submit_reports(reports(20))
    first = start_worker()
    until(lambda: runs("r010"))
    first.kill_all()
    release("r010")
    start_worker()
    until(lambda: not status(sqlite_store).pending)
    assert_settled(sqlite_store)
    await_rest(own_redis)


def test_the_only_worker_killed_under_a_waiting_pass(sqlite_store, own_redis, start_worker, monkeypatch):
    put(sqlite_store, **reports(70))
    hold("r060")
    first = start_worker()
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(refresh_on_workers, sqlite_store, open_queue(), PassOptions())
        until(lambda: runs("r060"))
        monkeypatch.setattr(worker.queue.refresh, "WORKER_WAIT_SECONDS", 1)
        first.kill_all()
    with pytest.raises(MatomeError, match="No worker"):
        waiting.result()
    assert (status(sqlite_store).pending, last_pass(sqlite_store)) == (20, None)
    monkeypatch.setattr(worker.queue.refresh, "WORKER_WAIT_SECONDS", 60)
    release("r060")
    start_worker()
    refresh_on_workers(sqlite_store, open_queue(), PassOptions())
    assert_settled(sqlite_store)


def test_a_job_longer_than_the_lease_stays_with_its_live_worker(sqlite_store, own_redis, start_worker):
    def renewed_at():
        return own_redis.client.zrange("matome:leases", 0, -1, withscores=True)

    put(sqlite_store, **reports(1))
    hold("r000")
    open_queue().submit_reports(["r000"])
    start_worker()
    ((tag, _),) = until(renewed_at)
    began = time.time()
    until(lambda: dict(renewed_at()).get(tag, 0) > began + 5 + 2)  # A lease lasts 5 seconds here.


def test_redis_restarted_empty_under_a_waiting_pass(sqlite_store, own_redis, start_worker, start_refresh):
    put(sqlite_store, **reports(250))
    hold("r050")
    refresh = start_refresh()
    start_worker()
    until(lambda: runs("r050") and open_queue().status().backlog == 3)
    own_redis.kill()
    meanwhile = status(sqlite_store, open_queue())
    assert (meanwhile.pending, bool(meanwhile.queue.error)) == (200, True)
    assert meanwhile.backlog_age is not None
    own_redis.start()
    release("r050")
    assert ended(refresh) == (250, 0, 0)
    assert_settled(sqlite_store)
    await_rest(own_redis)


def test_a_handed_over_pass_that_redis_loses_stays_unfinished_and_the_next_does_its_work(
    sqlite_store, own_redis, start_worker, start_refresh
):
    put(sqlite_store, **reports(120))
    assert start_refresh("--no-wait").wait() == 0
    own_redis.kill()
    own_redis.start()
    start_worker()
    assert (status(sqlite_store).pending, last_pass(sqlite_store)) == (120, None)
    assert unfinished_pass(sqlite_store)
    assert ended(start_refresh()) == (120, 0, 0)
    assert unfinished_pass(sqlite_store) is None


def test_the_search_server_stopped_in_a_pass_costs_no_attempt(private_node, own_redis, start_worker, start_refresh):
    store = open_store()
    put(store, **reports(70))
    hold("r010")
    refresh = start_refresh()
    process = start_worker()
    # These deaths put r010 on its last attempt, so an outage that counted as one would fail it.
    for death in range(MAX_ATTEMPTS):
        os.kill(until(lambda death=death: runs("r010")[death:])[0], signal.SIGKILL)
    until(lambda: runs("r010")[MAX_ATTEMPTS:])
    assert record(store, "r010").progress.attempts == MAX_ATTEMPTS
    private_node.kill()
    release("r010")
    until(lambda: "Trying again" in process.log)
    private_node.start()
    assert ended(refresh) == (70, 0, 0)
    assert_settled(store)
    await_rest(own_redis)

    put(store, late="軸を交換した。")
    process.kill_all()
    hold("late")
    start_worker(PATIENCE_SECONDS="1")
    refresh = start_refresh()
    until(lambda: runs("late"))
    private_node.kill()
    release("late")
    assert refresh.wait() == 1
    assert "the work stays pending" in refresh.log
    await_rest(own_redis)


def test_documents_edited_and_deleted_in_a_pass(store, own_redis, start_worker, start_refresh):
    put(store, **reports(70) | {"r005": "工事は五月に終わる。"})
    hold("r010")
    refresh = start_refresh()
    start_worker()
    until(lambda: runs("r010"))
    put(store, r005="工事は七月に終わる。", r060="検査は九月に始まる。")
    list(delete_documents(store, ["r006", "r010", "r061"]))
    release("r010")
    assert ended(refresh) == (67, 0, 0)
    assert summarized(store, "r005").text == "工事は七月に終わる。"
    assert store.get(["r006", "r010", "r061"]) == {}
    assert_settled(store)


def test_a_report_edited_under_a_pass_with_no_broker(sqlite_store):
    put(sqlite_store, r1="工事は五月に終わる。")
    refresh_here(sqlite_store, PassOptions(), lambda *_: lambda _: put(sqlite_store, r1="工事は七月に終わる。"))
    assert summarized(sqlite_store, "r1").text == "工事は七月に終わる。"


def test_jobs_side_by_side_that_use_up_a_slow_reports_attempts_do_not_fail_it(sqlite_store):
    def summarize(documents, recipe):
        summarize_reports(sqlite_store, ["r1"], after_crash=True, summarize=summarize)
        return run_recipe(documents, recipe)

    put(sqlite_store, r1="弁を交換した。")
    summarize_reports(sqlite_store, ["r1"], summarize=summarize)
    assert_settled(sqlite_store)


def test_summaries_and_documents_written_during_a_reindex(store, own_redis, start_worker, start_refresh):
    put(store, **reports(70))
    hold("r010")
    refresh = start_refresh()
    start_worker()
    until(lambda: runs("r010"))
    with ThreadPoolExecutor(1) as thread:
        writes = []

        def midway(_):
            if not writes:
                release("r010")
                writes.append(thread.submit(put, open_store(), late="面粗度を測った。", r069="軸を交換した。"))
                until(lambda: runs("r049"))

        store.reindex(("面粗度",), midway)
        assert writes[0].result() == ["added", "changed"]
    assert refresh.wait() == 0, refresh.log
    assert ended(start_refresh())[1:] == (0, 0)
    assert status(store).reports == 71
    assert_settled(store)


def test_a_report_and_a_topic_that_kill_their_process_fail_alone(sqlite_store, own_redis, start_worker, start_refresh):
    put(sqlite_store, a="弁を交換した。", poison="管を交換した。", z="毒物を保管した。")
    topic = save_topic(sqlite_store, "毒物", Filters())
    refresh = start_refresh()
    start_worker()
    assert ended(refresh, status=1) == (2, 1, 0)
    assert_settled(sqlite_store, failed=["poison"])
    assert status(sqlite_store).failures == (("poison", KEEPS_CRASHING),)
    assert "process died" in stored_topic(sqlite_store, topic.id).failure
    await_rest(own_redis)
    assert (len(runs("poison")), len(runs("毒物"))) == (1 + MAX_ATTEMPTS, MAX_ATTEMPTS)


def test_a_job_that_dies_on_no_report_is_given_up_and_blames_none(sqlite_store, own_redis, start_worker, start_refresh):
    put(sqlite_store, **reports(3))
    Path("doomed").touch()
    refresh = start_refresh()
    start_worker()
    assert refresh.wait() == 1
    assert "on no report in particular" in refresh.log
    await_rest(own_redis)
    found = status(sqlite_store)
    assert (len(runs("doomed")), found.pending, found.failed) == (MAX_STARTS, 3, 0)


def test_the_time_limit_strikes_the_slow_report_and_not_the_next(sqlite_store, own_redis, start_worker, start_refresh):
    put(sqlite_store, a="弁を交換した。", slow="管を交換した。", z="軸を交換した。")
    hold("slow")
    refresh = start_refresh()
    start_worker(SECONDS_PER_SUMMARY="10")
    assert ended(refresh, status=1) == (2, 1, 0)
    assert_settled(sqlite_store, failed=["slow"])
    assert record(sqlite_store, "slow").progress.failure == "No summary was ready after 10 seconds."


def test_a_report_that_loops_in_native_code_is_ended_and_fails(sqlite_store, own_redis, start_worker, start_refresh):
    put(sqlite_store, stuck="管を交換した。")
    refresh = start_refresh()
    start_worker(SECONDS_PER_SUMMARY="0.3")
    assert ended(refresh, status=1) == (0, 1, 0)
    await_rest(own_redis)


def test_a_worker_that_is_told_to_stop_finishes_its_job_and_loses_no_other(sqlite_store, own_redis, start_worker):
    put(sqlite_store, **reports(150))
    hold("r010")
    open_queue().submit_reports(reports(150))
    first = start_worker()
    until(lambda: runs("r010"))
    first.terminate()
    until(lambda: not open_queue().status().workers)
    release("r010")
    assert first.wait() == 0
    assert (status(sqlite_store).pending, open_queue().status().backlog) == (100, 2)
    start_worker()
    await_rest(own_redis)
    until(lambda: not status(sqlite_store).pending)
    assert all(len(runs(id_)) == 1 for id_ in reports(150))
