"""A pass lists what changed, and yet misses nothing."""

import random
from unittest.mock import patch

import pytest

from indexer.documents import delete_documents
from indexer.follow import census, index
from indexer.follow.index import SourceIndex
from tests.support.following import JULY, MAY
from worker.jobs.recipe import adopt_recipe

SIZE = 120


def stamped(text):
    return {"text": text, "at": "2024-04-01T00:00:00Z"}


@pytest.fixture
def listed(monkeypatch):
    """The ids that passes have listed."""
    scan, ids = SourceIndex.scan, []
    monkeypatch.setattr(SourceIndex, "scan", lambda *given: (ids.append(hit.id) or hit for hit in scan(*given)))
    monkeypatch.setattr(census, "MIN_WIDTH", 4)
    monkeypatch.setattr(index, "_SEARCHABLE_WITHIN_SECONDS", 5)
    return ids


def settled(plant, listed, suffix="", **options):
    plant.create(suffix, settings={"number_of_shards": 3})
    plant.load({str(n): stamped(f"第{n}工区の{MAY}") for n in range(SIZE)} | {"blank": {"at": "2024-04-01"}}, suffix)
    plant.follow("*" if suffix else "", modified="at", **options)
    assert plant.run().added == SIZE
    listed.clear()


@pytest.mark.parametrize("write_back", [None, "gist"])
def test_nothing_is_listed_when_nothing_changed_and_little_when_little_did(plant, listed, write_back):
    settled(plant, listed, write_back=write_back)
    with patch.object(census, "_measure", wraps=census._measure) as measure:
        result = plant.run()
    assert measure.call_count == (2 if write_back else 1)
    assert (result.ok, result.unchanged, result.skipped, result.read, listed) == (True, SIZE, 1, 0, [])

    plant.load({"7": stamped(JULY), "new": stamped(JULY)})
    result = plant.run()
    assert (result.added, result.changed, result.unchanged, result.skipped) == (1, 1, SIZE - 1, 1)
    assert len(set(listed)) < SIZE / 3 and plant.sources()["7"].get("gist") == (write_back and JULY)
    listed.clear()
    assert plant.run().unchanged == SIZE + 1 and not listed


def test_any_run_of_changes_on_either_side_leaves_the_store_level(plant, listed):
    settled(plant, listed)
    draw = random.Random(0)
    for turn in range(12):
        edited, deleted, lost = draw.sample(sorted(plant.bodies()), 3)
        if turn & 1:
            plant.delete(deleted)
        if turn & 2:
            list(delete_documents(plant.store, [lost]))
        if turn & 4:
            plant.load({f"new{turn}": stamped(MAY)})
        if turn & 8:
            plant.load({edited: stamped(f"{turn}番目の{JULY}"), f"blank{turn}": {"at": "2024-04-01"}})
        assert plant.run().ok
        assert plant.bodies() == {id_: each["text"] for id_, each in plant.sources().items() if "text" in each}


def test_a_namesake_of_a_quiet_document_hides_no_deletion_for_good(plant, listed):
    settled(plant, listed, "-1")
    plant.load({"0": stamped(f"第0工区の{MAY}")}, "-2")
    plant.delete("100", suffix="-1")
    assert plant.run().deleted + plant.run().deleted == 1


def test_a_new_recipe_and_a_wiped_field_are_written_back(plant, listed):
    settled(plant, listed, write_back="gist")
    plant.amend("5", gist=None)
    assert plant.run().written == 1
    adopt_recipe(plant.store, max_chars=1)
    assert plant.write_back().cleared == 0
    assert plant.run().cleared == SIZE


def test_an_index_loaded_anew_with_other_times_is_read(plant, listed):
    settled(plant, listed)
    plant.server.drop(plant.index)
    plant.create(settings={"number_of_shards": 3})
    plant.load({str(n): {"text": JULY, "at": "2024-04-02"} for n in range(SIZE)} | {"blank": {"at": "2024-04-01"}})
    assert plant.run().changed == SIZE


@pytest.mark.parametrize("mappings", [{"dynamic": False}, {"properties": {"at": {"type": "keyword"}}}])
def test_a_modified_field_that_cannot_be_summed_is_listed_as_ever(plant, listed, mappings):
    plant.create(**mappings)
    plant.load({"a": stamped(MAY)})
    plant.follow(modified="at")
    plant.run()
    listed.clear()
    result = plant.run()
    assert (result.ok, result.unchanged, result.read, listed) == (True, 1, 0, ["a"])
