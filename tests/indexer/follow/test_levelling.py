import datetime
import threading

import pytest

from indexer.documents import delete_documents
from indexer.follow.registry import remove_source
from indexer.store.queries import Filters, Query
from summarizer.document import MAX_BODY_CHARS, Document
from tests.support.following import JULY, MAY, PUMP, Plant
from tests.support.stores import put, record

STAMP = "2024-04-01T00:00:00Z"


def stamped(text, stamp=STAMP, **fields):
    return {"text": text, "at": stamp, **fields}


def counts(result):
    assert result.ok, result.complaints
    return result.added, result.changed, result.deleted


@pytest.mark.parametrize("modified", [None, "at"])
def test_new_edited_and_deleted_documents_arrive_and_the_source_is_only_read(plant, modified):
    plant.load({"a": stamped(MAY), "b/ 点検?": stamped(PUMP), "c": stamped(PUMP)})
    plant.follow(modified=modified)
    assert counts(plant.run()) == (3, 0, 0)

    plant.load({"a": stamped(JULY, "2024-05-01T00:00:00Z"), "d": stamped(MAY)})
    plant.delete("c")
    before = plant.hits()
    assert counts(plant.run()) == (1, 1, 1)
    assert plant.bodies() == {"a": JULY, "b/ 点検?": PUMP, "d": MAY}
    assert record(plant.store, "a").progress.summary.text == JULY
    assert plant.hits() == before


def test_a_store_on_the_same_cluster_follows_with_its_own_login(server, server_store):
    plant = Plant(server, server_store.location.rpartition("/")[2] + "-theirs", server_store)
    plant.load({"a": stamped(MAY), "b": stamped(PUMP), "c": stamped(PUMP)})
    plant.follow(cluster=None, modified="at", write_back="gist")
    assert plant.run().written == 3
    plant.load({"a": stamped(JULY)})
    plant.delete("b")
    result = plant.run()
    assert (counts(result), result.read, result.written) == ((0, 1, 1), 1, 1)
    assert plant.sources() == {"a": stamped(JULY, gist=JULY), "c": stamped(PUMP, gist=PUMP)}


def test_fields_are_read_through_paths_arrays_and_numbers(plant):
    source = {
        "report": {"parts": [{"text": PUMP}, {"text": MAY}], "head.line": "点検"},
        "when": 1711983600000,
        "line": 3,
        "tags": ["主軸", "振れ"],
    }
    plant.load({"1": source})
    plant.follow(body=("report.parts.text",), title="report.head.line", date="when", metadata=("line", "tags"))
    plant.run()
    metadata = {"line": "3", "tags": "主軸, 振れ"}
    assert plant.documents() == {
        "1": Document("1", f"{PUMP}\n{MAY}", "点検", datetime.date(2024, 4, 2), "report", metadata)
    }


def test_with_a_modified_field_only_what_changed_is_read_whatever_the_times_say(plant):
    plant.load({str(n): stamped(MAY, state="done") for n in range(30)})
    plant.load({"draft": stamped(PUMP, state="draft"), "bare": {"text": MAY, "state": "done"}})
    plant.follow(modified="at", filter={"match": {"state": "done"}})
    assert plant.run().read == 31
    assert plant.run().read == 1  # the one without a time

    plant.amend("0", text=JULY)
    plant.amend("1", text=JULY, at="2001-01-01T00:00:00Z")
    plant.amend("bare", text=JULY)
    plant.amend("draft", state="done")
    plant.amend("2", state="draft")
    result = plant.run()
    assert (result.read, counts(result)) == (4, (1, 3, 1))
    bodies = plant.bodies()
    assert (bodies["0"], bodies["1"], bodies["bare"], bodies["draft"], "2" in bodies) == (JULY, JULY, JULY, PUMP, False)
    assert plant.sync(read_all=True).read == 31


def test_a_change_that_becomes_searchable_late_is_not_missed(plant):
    plant.create(settings={"refresh_interval": -1})
    plant.load({"a": stamped(MAY)})
    plant.follow(modified="at")
    plant.run()
    plant.load({"a": stamped(JULY)}, refresh=False)
    plant.run()
    plant.load({"b": stamped(PUMP, "2030-01-01T00:00:00Z")})
    plant.run()
    assert plant.bodies() == {"a": JULY, "b": PUMP}


def test_an_index_loaded_anew_is_read_though_its_sequence_numbers_repeat(plant):
    plant.load({"a": stamped(MAY)})
    plant.follow(modified="at")
    plant.run()
    plant.server.drop(plant.index)
    plant.load({"a": stamped(JULY, "2024-05-01T00:00:00Z")})
    plant.run()
    assert plant.bodies() == {"a": JULY}


def test_other_options_or_a_delete_in_the_store_make_a_document_be_read_again(plant):
    plant.load({"a": stamped(MAY, head="工期"), "b": stamped(PUMP, head="故障")})
    plant.follow(modified="at")
    plant.run()
    list(delete_documents(plant.store, ["a"]))
    assert counts(plant.run()) == (1, 0, 0)
    plant.follow(modified="at", title="head", replace=True)
    assert counts(plant.run()) == (0, 2, 0)


@pytest.mark.parametrize("modified", [None, "at"])
def test_a_second_pass_writes_nothing_anywhere(plant, monkeypatch, modified):
    plant.load({str(n): stamped(f"第{n}工区の{PUMP}") for n in range(20)} | {"blank": stamped("")})
    plant.follow(modified=modified, write_back="gist")
    monkeypatch.setattr("indexer.follow.index._SEARCHABLE_WITHIN_SECONDS", 5)
    assert plant.run().written == 20
    before, writes = plant.versions(), []
    monkeypatch.setattr(plant.store, "write", lambda changes: writes.extend(changes) or [])
    monkeypatch.setattr(plant.store, "put_note", lambda *note: writes.append(note) or True)
    result = plant.run()
    assert (result.unchanged, result.read, result.written) == (21, 0 if modified else 21, 0)
    assert (writes, plant.versions()) == ([], before)


def test_a_bad_document_is_reported_and_kept_and_the_rest_goes_on(plant):
    plant.create(dynamic=False)
    plant.load({id_: {"text": MAY, "day": "2024/4/1"} for id_ in "abcde"})
    plant.follow(date="day")
    plant.run()
    plant.load(
        {
            "a": "x" * (MAX_BODY_CHARS + 1),
            "b": {"text": {"inner": JULY}},
            "c": {"text": JULY, "day": "そのうち"},
            "d": {"other": JULY},
            "e": JULY,
            "photo": {"file": "a.jpg"},
            "tab\tin id": PUMP,
        }
    )
    result = plant.run()
    assert (result.failed, result.skipped, result.changed, result.deleted) == (3, 1, 2, 1)
    reasons = "\n".join(result.complaints)
    for words in ("limit is 1,000,000", "such as text.inner", "control characters"):
        assert words in reasons
    assert plant.bodies() == dict.fromkeys("ab", MAY) | dict.fromkeys("ce", JULY)
    undated = record(plant.store, "c").document
    assert (undated.date, undated.metadata["day"]) == (None, "そのうち")


def test_a_document_that_loses_its_body_field_is_deleted_until_it_has_one_again(plant):
    plant.load(dict.fromkeys("abc", MAY))
    plant.follow()
    plant.run()
    plant.load({"a": {"subject": "取消"}})
    result = plant.run()
    assert (result.ok, result.deleted, set(plant.bodies())) == (True, 1, {"b", "c"})
    assert (plant.run().skipped, plant.run().deleted) == (1, 0)
    plant.load({"a": JULY})
    plant.run()
    assert plant.bodies()["a"] == JULY


def test_many_that_lose_their_body_field_at_once_are_held_back(plant):
    plant.load(dict.fromkeys("abcd", MAY))
    plant.follow()
    plant.run()
    plant.load({id_: {"content": MAY} for id_ in "ab"})
    plant.delete("c")
    result = plant.run()
    assert (result.held_back, len(plant.bodies())) == (3, 4)
    assert "--accept-deletions 3" in result.errors[0]
    plant.sync(accept_deletions=3)
    assert plant.bodies() == {"d": MAY}


def test_a_body_field_that_was_renamed_blanks_and_deletes_nothing(plant):
    plant.load({"a": MAY})
    plant.follow()
    plant.run()
    plant.load({"a": {"content": MAY}})
    assert "Check --body" in plant.run().errors[0]
    assert plant.bodies() == {"a": MAY}


def test_two_sources_with_one_id(plant):
    plant.load({"1": MAY, "2": PUMP}, "-a")
    plant.load({"1": JULY, "2": PUMP, "3": PUMP, "4": MAY}, "-b")
    plant.follow("-a", name="a", write_back="gist")
    plant.follow("-b", name="b", write_back="gist")
    refused = plant.passes()["b"]
    assert refused.failed == 2
    assert "follow:a holds this id" in refused.problems[0] and "--prefix" in refused.problems[0]
    assert plant.sources("-a") == {"1": {"text": MAY, "gist": MAY}, "2": {"text": PUMP, "gist": PUMP}}
    assert [id_ for id_, source in sorted(plant.sources("-b").items()) if "gist" in source] == ["3", "4"]

    plant.delete("1", suffix="-b")
    plant.passes()
    assert plant.bodies()["1"] == MAY

    plant.load({"1": JULY}, "-b")
    plant.follow("-b", name="b", write_back="gist", prefix="b:", replace=True)
    assert plant.passes()["b"].held_back == 2  # the copies under the old ids
    assert plant.sources("-b")["1"] == {"text": JULY, "gist": JULY}
    assert {"1": MAY, "b:1": JULY}.items() <= plant.bodies().items()


def test_a_document_from_a_file_is_neither_replaced_nor_deleted(plant):
    put(plant.store, a=MAY, own=PUMP)
    plant.load({"a": JULY, "b": PUMP})
    plant.follow()
    assert plant.run().failed == 1
    assert plant.bodies() == {"a": MAY, "own": PUMP, "b": PUMP}


def test_one_id_in_two_indices_of_a_pattern(plant):
    plant.load({"same": MAY, "other": MAY}, "-1")
    plant.follow("-*", write_back="gist")
    plant.run()
    plant.load({"same": MAY, "other": JULY, "new": PUMP}, "-2")
    result = plant.run()
    assert result.failed == 1
    assert f"{plant.index}-1, {plant.index}-2" in result.problems[0]
    assert plant.bodies() == {"same": MAY, "other": MAY, "new": PUMP}
    assert {id_: each.get("gist") for id_, each in plant.sources("-2").items()} == {
        "same": MAY,
        "other": None,
        "new": PUMP,
    }

    plant.delete("other", suffix="-1")
    assert counts(plant.run()) == (0, 1, 0)
    assert plant.sources("-2")["other"]["gist"] == JULY


def test_read_on_a_filtered_alias_alone_is_enough(plant):
    server, alias = plant.server, plant.index
    plant.index = f"unreadable-{alias}"
    try:
        plant.load({id_: {"text": MAY, "open": True} for id_ in "abc"} | {"secret": {"text": PUMP, "open": False}})
        server.admin("PUT", f"/{plant.index}/_alias/{alias}", {"filter": {"term": {"open": True}}})
        plant.follow(index=alias)
        assert counts(plant.run()) == (3, 0, 0)
        plant.amend("a", open=False)
        assert counts(plant.run()) == (0, 0, 1)
        assert set(plant.bodies()) == {"b", "c"}
    finally:
        server.drop(plant.index)


def test_a_slow_pass_that_overwrites_a_quicker_one_is_mended_by_the_next(plant, meddle):
    plant.load({"a": stamped(PUMP)})
    plant.follow(modified="at")
    plant.run()
    plant.load({"a": stamped(MAY)})

    def overtaken(answer):
        plant.load({"a": stamped(JULY)})
        plant.sync()
        return answer

    meddle("/_search", answer=overtaken, skip=1)
    plant.sync()
    plant.sync()
    assert plant.bodies() == {"a": JULY}


def test_two_passes_at_once_write_each_summary_once(plant):
    texts = {str(n): f"第{n}工区の{PUMP}" for n in range(60)}
    plant.load({id_: stamped(text) for id_, text in texts.items()})
    plant.follow(modified="at", write_back="gist")
    results = []
    threads = [threading.Thread(target=lambda: results.append(plant.run())) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [result.ok for result in results] == [True, True]
    assert sum(result.written for result in results) == 60
    assert plant.sources() == {id_: stamped(text, gist=text) for id_, text in texts.items()}


def test_a_source_removed_during_its_pass_adds_nothing_more(plant, meddle):
    plant.load({"a": MAY})
    plant.follow()
    meddle("/_search", lambda: remove_source(plant.store, "plant", delete=True), skip=1)
    assert "removed or replaced" in plant.sync().errors[0]
    assert plant.bodies() == {}


def test_an_index_with_a_small_result_window_is_read_and_written_whole(plant):
    plant.create(settings={"max_result_window": 7})
    plant.load({f"r{n}": MAY for n in range(30)})
    assert plant.follow(write_back="gist").documents == 30
    result = plant.run()
    assert (result.added, result.written, result.ok) == (30, 30, True)


def test_only_what_changed_in_the_source_is_new_and_no_date_is_refused(plant):
    plant.load({"a": {"text": MAY, "when": "2017年1月"}, "b": {"text": PUMP, "when": "購入直後から"}})
    plant.follow(date="when", write_back="gist")
    assert counts(plant.run()) == (2, 0, 0)
    a, b = (record(plant.store, id_) for id_ in "ab")
    assert (str(a.document.date), b.document.date, b.document.metadata) == ("2017-01", None, {"when": "購入直後から"})
    since = max(a.indexed_at, b.indexed_at) + datetime.timedelta(milliseconds=1)
    plant.load({"a": {"text": JULY, "when": "2017年1月"}, "b": {"text": PUMP, "when": "購入直後から", "unread": 1}})
    plant.run()
    assert [hit.record.id for hit in plant.store.search(Query(filters=Filters(changed_since=since)), 0, 9).hits] == [
        "a"
    ]
