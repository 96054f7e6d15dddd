"""The nightly pass, for someone whose store has nothing in it yet but a source."""

import datetime
import os

import pytest

from tests.support.following import MAY, Plant
from tests.support.workers import until
from worker.jobs.passes import PassOptions, last_pass
from worker.local.refresh import refresh
from worker.queue.refresh import nightly_pass
from worker.queue.sending import open_queue
from worker.scheduler import run_if_due
from worker.settings import ScheduleSettings
from worker.status import status


@pytest.fixture
def followed(server, server_store):
    plant = Plant(server, os.environ["MATOME_INDEX"] + "-theirs", server_store)
    plant.load({"a": MAY})
    plant.follow(cluster=None, write_back="gist")
    return plant


def test_without_a_broker(followed):
    store, started = followed.store, datetime.datetime(2025, 1, 1, tzinfo=datetime.UTC)
    a_day_later = started + datetime.timedelta(days=1)
    run_if_due(store, ScheduleSettings.load(), lambda: refresh(store, PassOptions()), started, a_day_later)
    assert followed.sources() == {"a": {"text": MAY, "gist": MAY}}


def test_status_counts_a_source_that_cannot_be_read(followed):
    refresh(followed.store, PassOptions())
    assert status(followed.store).to_json()["sources_failed"] == 0
    followed.server.admin("DELETE", f"/{followed.index}")
    refresh(followed.store, PassOptions())
    assert status(followed.store).to_json()["sources_failed"] == 1


@pytest.mark.parametrize("server", ["elasticsearch"], indirect=True)
def test_on_a_worker(followed, own_redis, start_worker):
    start_worker()
    nightly_pass(followed.store, open_queue(followed.store))
    (result,) = until(lambda: last_pass(followed.store))["sources"]
    assert (result["added"], result["written"]) == (1, 1)
    assert followed.sources() == {"a": {"text": MAY, "gist": MAY}}
