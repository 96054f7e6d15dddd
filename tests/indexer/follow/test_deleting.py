import pytest

from indexer.follow import index
from indexer.follow.deleting import unsuspicious
from tests.support.following import JULY, MAY, PUMP, relayed

TEN = {str(n): MAY for n in range(10)}


@pytest.fixture
def followed(plant):
    plant.load(TEN)
    plant.follow()
    assert plant.sync().added == 10
    return plant


@pytest.mark.parametrize(("owned", "most"), [(1, 1), (3, 1), (10, 5), (100, 20), (100_000, 10_000)])
def test_how_many_may_go_unasked(owned, most):
    assert unsuspicious(owned) == most


def test_an_empty_source_deletes_nothing_until_that_is_accepted(followed):
    followed.delete(*TEN)
    result = followed.sync()
    assert (result.deleted, result.held_back) == (0, 10)
    assert "matome follow sync plant --accept-deletions 10" in result.errors[0]
    assert followed.sync(accept_deletions=9).deleted == 0
    assert followed.bodies() == TEN
    assert followed.sync(accept_deletions=10).deleted == 10
    assert followed.bodies() == {}


def test_a_missing_index_deletes_nothing_even_if_deletions_are_accepted(followed):
    followed.server.drop(followed.index)
    assert "has no index" in followed.sync(accept_deletions=10).errors[0]
    assert followed.bodies() == TEN
    assert followed.server.indices(followed.index) == []


def test_a_half_rebuilt_source_deletes_nothing_but_its_changes_arrive(followed):
    followed.server.drop(followed.index)
    followed.load({"0": JULY, "1": MAY})
    assert followed.sync().held_back == 8
    assert followed.bodies() == TEN | {"0": JULY}


def test_a_source_that_is_still_filling_up_deletes_nothing(followed, meddle):
    followed.delete("7", "8", "9")
    meddle("/_search", lambda: followed.load({"7": MAY}), skip=1)
    assert "filling up" in followed.sync().errors[0]
    assert followed.bodies() == TEN


def test_a_document_that_is_back_by_the_time_of_deletion_stays(followed, meddle):
    followed.delete("9")
    meddle("/_mget", lambda: followed.load({"9": MAY}))
    assert followed.sync().ok
    assert followed.bodies() == TEN


def test_a_document_that_is_back_but_not_searchable_yet_stays(followed):
    followed.server.admin("PUT", f"/{followed.index}/_settings", {"refresh_interval": -1})
    followed.delete("8", "9")
    followed.load({"9": MAY}, refresh=False)
    assert followed.sync().deleted == 1
    assert "9" in followed.bodies()


def test_a_deletion_behind_an_alias_of_several_indices(plant):
    plant.load({"a": MAY, "b": MAY}, "-1")
    plant.load({"c": PUMP}, "-2")
    plant.server.admin("PUT", f"/{plant.index}-*/_alias/{plant.index}")
    plant.follow()
    plant.sync()
    plant.delete("b", suffix="-1")
    assert plant.sync().ok
    assert plant.bodies() == {"a": MAY, "c": PUMP}


def test_a_closed_index_of_a_pattern_is_not_taken_for_deleted(plant):
    plant.load(TEN, "-1")
    plant.load({"x": PUMP}, "-2")
    plant.follow("-*")
    plant.sync()
    plant.server.admin("POST", f"/{plant.index}-2/_close")
    assert "not all of it can be read" in plant.sync().errors[0]
    assert "x" in plant.bodies()


def without_a_hit(answer):
    del answer["hits"]["hits"][0]
    return answer


@pytest.mark.parametrize(
    "spoil",
    [
        without_a_hit,
        lambda answer: answer | {"timed_out": True},
        lambda answer: answer | {"_shards": {"total": 2, "successful": 1, "failed": 1}},
        lambda answer: answer | {"_shards": {"total": 2, "successful": 1, "failed": 0}},
        lambda answer: {"message": "from a proxy"},
    ],
    ids=["short", "timed out", "failed shard", "absent shard", "foreign"],
)
def test_a_partly_listed_source_deletes_nothing(followed, meddle, monkeypatch, spoil):
    monkeypatch.setattr(index, "_IDS_PER_PAGE", 4)
    followed.delete("9")
    meddle("/_search/scroll", answer=spoil)
    assert followed.sync().errors
    assert followed.bodies() == TEN
    assert followed.sync().deleted == 1


@pytest.mark.parametrize(("state", "moment"), [("cut", "/_search"), ("cut", "/_mget"), ("silent", "/_search/scroll")])
def test_a_source_that_stops_answering_deletes_nothing_and_stops_no_other(followed, meddle, monkeypatch, state, moment):
    monkeypatch.setattr(index, "_IDS_PER_PAGE", 4)
    followed.load({"x": PUMP}, "-other")
    followed.follow("-other", name="second", write_back="gist")
    followed.delete("9")
    before = followed.hits()
    with relayed(monkeypatch, "READER") as relay:
        monkeypatch.setenv("MATOME_SOURCE_READER_TIMEOUT", "3" if state == "silent" else "30")
        meddle(moment, lambda: setattr(relay, "state", state))
        results = followed.passes()
        assert not results["plant"].ok
        assert results["second"].written == 1
        assert followed.bodies() == TEN | {"x": PUMP}
        assert followed.hits() == before

        relay.state = "open"
        monkeypatch.delenv("MATOME_SOURCE_READER_TIMEOUT")
        assert followed.sync().deleted == 1
