"""The pass with no broker, on real child processes."""

import psutil
import pytest

from indexer.store.queries import Filters, Selection
from indexer.topics import stored_topic
from tests.support import faults
from tests.support.cli import matome_json
from tests.support.stores import put, record
from tests.support.workers import FAULTY, alive, hold, reports, runs, until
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


@pytest.mark.full
def test_a_report_that_kills_its_process_fails_alone(sqlite_store, monkeypatch):
    faults.install(monkeypatch.setattr)
    put(sqlite_store, a="弁を交換した。", poison="管を交換した。", z="軸を交換した。")
    assert refresh(sqlite_store, PassOptions()) == PassResult(summarized=2, failed=1)
    assert record(sqlite_store, "poison").progress.failure == KEEPS_CRASHING
    assert status(sqlite_store).pending == 0


@pytest.mark.full
def test_a_killed_pass_leaves_no_process_and_the_next_one_finishes(sqlite_store, spawn):
    put(sqlite_store, **reports(70))
    hold("r060")
    first = spawn(*FAULTY, "refresh")
    until(lambda: runs("r060") and status(sqlite_store).pending == 20)
    children = psutil.Process(first.pid).children()
    first.kill()
    assert children
    until(lambda: not any(map(alive, children)), seconds=60)
    assert matome_json("refresh")["summarized"] == 20
    assert all(each.progress.summary.text for each in sqlite_store.get(list(sqlite_store.ids(Selection()))).values())
