import pytest

from indexer.follow import index
from indexer.store.queries import Filters
from summarizer.document import MAX_BODY_CHARS
from tests.support.following import JULY, MAY, PUMP
from tests.support.stores import record
from worker.jobs.recipe import adopt_recipe
from worker.jobs.topics import renew_topic, save_topic

OTHERS = {
    "n": 2**53 + 1,
    "x": 0.1,
    "none": None,
    "empty": {},
    "list": [{"a": [1, None]}],
    "a.b": "<b>𠮷\u2028",
    "at": 1,
}
BOTH = pytest.mark.parametrize("modified", [None, "at"])


def gists(plant):
    return {id_: source.get("gist") for id_, source in plant.sources().items()}


def test_only_the_named_field_differs_and_it_holds_the_reports_own_summary(plant):
    long = (
        "お疲れさまです。"
        + "主軸の振れが大きくなったため、ベアリングを交換した。" * 2
        + "交換後の振れは規格内に収まり、加工を再開した。"
    )
    plant.load({"a": {"text": long, **OTHERS}, "b": {"text": "主軸が故障した。", **OTHERS}, "blank": {"text": ""}})
    before = plant.sources()
    plant.follow(write_back="gist")
    plant.sync()
    renew_topic(plant.store, save_topic(plant.store, "主軸", Filters(), 300).id)
    assert plant.run().written == 2
    assert record(plant.store, "a").topic_copies
    summaries = {id_: {"gist": record(plant.store, id_).progress.summary.text} for id_ in "ab"}
    assert 0 < len(summaries["a"]["gist"]) <= 60
    assert plant.sources() == {id_: source | summaries.get(id_, {}) for id_, source in before.items()}

    adopt_recipe(plant.store, max_chars=20)
    assert plant.run().ok
    assert gists(plant)["a"] != summaries["a"]["gist"]


def test_what_was_written_is_searchable_when_the_pass_ends(plant, monkeypatch):
    plant.load({"a": MAY})
    plant.follow(write_back="gist")
    monkeypatch.setattr(index, "_SEARCHABLE_WITHIN_SECONDS", 120)
    plant.run()
    assert plant.server.admin("POST", f"/{plant.index}/_count", {"query": {"exists": {"field": "gist"}}})["count"] == 1


@BOTH
def test_a_wiped_summary_is_written_again_without_new_work(plant, modified):
    plant.load({"a": {"text": MAY, "at": 1}})
    plant.follow(write_back="gist", modified=modified)
    plant.run()
    stored = record(plant.store, "a")
    plant.load({"a": {"text": MAY, "at": 1}})
    assert plant.run().written == 1
    assert gists(plant) == {"a": MAY}
    assert record(plant.store, "a") == stored


@BOTH
def test_a_loader_that_overwrites_documents_mid_pass(plant, meddle, modified):
    plant.load({id_: {"text": MAY, "at": 1} for id_ in ("edited", "touched", "deleted", "calm")})
    plant.follow(write_back="gist", modified=modified)

    def loader():
        plant.load({"edited": {"text": JULY, "at": 1}, "touched": {"text": MAY, "at": 1, "seen": True}})
        plant.delete("deleted")

    meddle("/_bulk", loader)
    result = plant.run()
    assert (result.ok, result.written) == (True, 2)
    expected = {
        "edited": {"text": JULY, "at": 1},
        "touched": {"text": MAY, "at": 1, "seen": True, "gist": MAY},
        "calm": {"text": MAY, "at": 1, "gist": MAY},
    }
    assert plant.sources() == expected
    plant.run()
    assert plant.sources() == expected | {"edited": {"text": JULY, "at": 1, "gist": JULY}}


def test_an_alias_swapped_mid_pass_gets_no_summary_of_the_old_text(plant, meddle):
    def point_at(suffix):
        actions = [{"remove": {"index": plant.index + "-1", "alias": plant.index}}] if suffix == "-2" else []
        actions.append({"add": {"index": plant.index + suffix, "alias": plant.index}})
        plant.server.admin("POST", "/_aliases", {"actions": actions})

    plant.load({"a": MAY}, "-1")
    plant.load({"a": JULY}, "-2")
    point_at("-1")
    plant.follow(write_back="gist")
    meddle("/_bulk", lambda: point_at("-2"))
    plant.run()
    assert plant.sources("-2") == {"a": {"text": JULY}}
    plant.run()
    assert gists(plant) == {"a": JULY}


def test_an_index_deleted_mid_pass_is_not_created_again(plant, meddle):
    plant.load({"a": MAY})
    plant.follow(write_back="gist")
    meddle("/_mget", lambda: plant.server.drop(plant.index))
    assert plant.run().errors
    assert plant.server.indices(plant.index) == []


def test_no_summary_stays_on_a_text_that_it_is_not_of(plant):
    plant.create(dynamic=False, properties={"state": {"type": "keyword"}})
    plant.load({id_: {"text": MAY, "state": "done"} for id_ in ("pending", "huge", "left", "emptied", "calm")})
    plant.follow(write_back="gist", filter={"term": {"state": "done"}})
    plant.run()
    plant.amend("pending", text=JULY)
    plant.amend("huge", text="x" * (MAX_BODY_CHARS + 1))
    plant.amend("left", state="draft")
    plant.amend("emptied", text="")
    plant.sync()
    plant.write_back()
    assert gists(plant) == {"pending": None, "huge": None, "left": None, "emptied": None, "calm": MAY}
    plant.run()
    assert gists(plant) == {"pending": JULY, "huge": None, "left": None, "emptied": None, "calm": MAY}


def test_custom_routing_is_honoured(plant):
    plant.create(settings={"number_of_shards": 3}, _routing={"required": True})
    for n in range(6):
        plant.load({str(n): {"text": f"第{n}工区の{PUMP}", "at": 1}}, routing=f"工場{n}")
    before = {hit["_id"]: (hit["_routing"], hit["_source"]) for hit in plant.hits()}
    plant.follow(write_back="gist", modified="at")
    assert plant.run().written == 6
    hits = plant.hits()
    assert len(hits) == 6
    assert {hit["_id"]: (hit["_routing"], hit["_source"]) for hit in hits} == {
        id_: (routing, source | {"gist": source["text"]}) for id_, (routing, source) in before.items()
    }
    plant.server.admin("DELETE", f"/{plant.index}/_doc/0?routing=%E5%B7%A5%E5%A0%B40&refresh=true")
    result = plant.run()
    assert (result.ok, result.read, result.deleted) == (True, 0, 1)


def test_a_dotted_field_keeps_its_neighbours_and_replaces_no_array(plant):
    before = {
        "object": {"text": MAY, "ai": {"score": 1}},
        "absent": {"text": MAY},
        "flat": {"text": MAY, "ai.gist": None},
        "array": {"text": MAY, "ai": [{"score": 1}, {"score": 2}]},
    }
    plant.load(before)
    plant.follow(write_back="ai.gist")
    result = plant.run()
    assert "document array: its field ai holds other data" in result.problems[0]
    assert plant.sources() == before | {
        "object": {"text": MAY, "ai": {"score": 1, "gist": MAY}},
        "absent": {"text": MAY, "ai": {"gist": MAY}},
        "flat": {"text": MAY, "ai.gist": MAY},
    }


@pytest.mark.parametrize(
    ("mappings", "words"),
    [({"_source": {"excludes": ["hidden"]}}, "excludes hidden"), ({"dynamic": "strict"}, "PUT /")],
)
def test_harm_is_looked_for_again_at_each_pass(plant, mappings, words):
    plant.load({"a": MAY})
    plant.follow(write_back="gist")
    plant.run()
    plant.server.drop(plant.index)
    plant.create(properties={"text": {"type": "text"}, "hidden": {"type": "keyword"}}, **mappings)
    plant.load({"a": {"text": JULY, "hidden": "kept"}})
    before = plant.hits()
    assert words in plant.run().errors[0]
    assert plant.bodies() == {"a": JULY}
    assert plant.hits() == before
    assert plant.server.admin("POST", f"/{plant.index}/_count", {"query": {"term": {"hidden": "kept"}}})["count"] == 1


def test_a_frozen_index_of_a_pattern_stops_no_other(plant):
    plant.load({"old": MAY}, "-1")
    plant.load({"new": PUMP}, "-2")
    plant.follow("-*", write_back="gist")
    plant.server.admin("PUT", f"/{plant.index}-1/_settings", {"index.blocks.write": True})
    result = plant.run()
    assert (result.written, "index.blocks.write" in result.errors[0]) == (1, True)
