from types import SimpleNamespace

import pytest

from indexer.follow import index
from tests.support.following import MAY


@pytest.fixture
def clock(monkeypatch):
    """Moves only when the code sleeps."""
    clock = SimpleNamespace(now=0.0)
    clock.monotonic = lambda: clock.now
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(index, "time", clock)
    return clock


def test_a_pause_earns_no_burst(clock):
    pace = index.Pace(10)
    pace.wait_for(10)
    clock.now = 100
    for _ in range(3):
        pace.wait_for(20)
    assert clock.now == 104


def test_a_rate_holds_for_reading_and_for_writing(plant, clock):
    plant.load({str(n): MAY for n in range(30)})
    plant.follow(rate=10, write_back="gist")
    for step in (plant.sync, plant.write_back):
        started = clock.now
        assert step().ok
        assert clock.now - started == pytest.approx(3)
        plant.summarize()


def test_long_documents_are_read_a_few_at_a_time(plant, monkeypatch):
    monkeypatch.setattr(index, "_BATCH_CHARS", 5000)
    plant.load({str(n): MAY * 100 for n in range(40)})
    plant.follow()
    sizes, find = [], index.SourceIndex.find
    monkeypatch.setattr(
        index.SourceIndex, "find", lambda self, ids, *rest: sizes.append(len(ids)) or find(self, ids, *rest)
    )
    assert plant.sync().added == 40
    assert sizes == [20, 5, 5, 5, 5]
