"""The pass with no broker, on real child processes."""

import subprocess
import time

import psutil
import pytest

from indexer.store.queries import Filters, Selection
from indexer.topics import stored_topic
from tests.support import faults
from tests.support.cli import MATOME, matome_json
from tests.support.stores import put, record
from worker.jobs.passes import PassOptions, PassResult
from worker.jobs.reports import KEEPS_CRASHING
from worker.jobs.topics import save_topic
from worker.local.refresh import refresh
from worker.status import status


def test_a_pass_does_what_is_pending_and_the_next_one_nothing(store):
    put(store, **{f"r{i}": f"{i}号機の弁を交換した。" for i in range(5)})
    topic = save_topic(store, "弁", Filters())
    trial = refresh(store, PassOptions(limit=2))
    assert (trial.summarized, trial.pending, trial.topics) == (2, 3, 1)
    assert stored_topic(store, topic.id).summary.text
    assert refresh(store, PassOptions()).summarized == 3
    before = store.get([f"r{i}" for i in range(5)])
    idle = refresh(store, PassOptions())
    assert (idle.summarized, idle.pending, idle.topics) == (0, 0, 0)
    assert store.get(list(before)) == before
    assert status(store).last_pass["summarized"] == 0


def test_a_report_that_kills_its_process_fails_alone(sqlite_store, monkeypatch):
    faults.install(monkeypatch.setattr)
    put(sqlite_store, a="弁を交換した。", poison="管を交換した。", z="軸を交換した。")
    assert refresh(sqlite_store, PassOptions()) == PassResult(summarized=2, failed=1)
    assert record(sqlite_store, "poison").progress.failure == KEEPS_CRASHING
    assert status(sqlite_store).pending == 0


@pytest.mark.full
def test_a_killed_pass_leaves_no_process_and_the_next_one_finishes(sqlite_store):
    body = "{}号機で主軸の振れが大きくなり、仕上げ面にびびりが出たため、軸受を交換して精度を確認した。" * 3
    put(sqlite_store, **{f"r{i}": body.format(i, i + 1, i + 2) for i in range(1500)})
    with subprocess.Popen([*MATOME, "refresh"]) as first:
        while status(sqlite_store).pending == 1500:
            assert first.poll() is None
            time.sleep(0.02)
        children = psutil.Process(first.pid).children()
        first.kill()
    deadline = time.monotonic() + 60
    while any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    left = status(sqlite_store).pending
    assert 0 < left < 1500
    assert matome_json("refresh")["summarized"] == left
    assert all(each.progress.summary.text for each in sqlite_store.get(list(sqlite_store.ids(Selection()))).values())
