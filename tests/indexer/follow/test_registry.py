import json
import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from indexer.follow.registry import remove_source
from indexer.follow.source import stored_sources
from summarizer.errors import MatomeError
from tests.support.following import JULY, MAY, PUMP, Plant
from tests.support.stores import put


def refusal(plant, *arguments, **options):
    known = stored_sources(plant.store)
    with pytest.raises(MatomeError) as refused:
        plant.follow(*arguments, **options)
    assert stored_sources(plant.store) == known
    return str(refused.value)


def test_what_cannot_be_read_is_refused_up_front(plant):
    assert "has no index" in refusal(plant)
    assert "has no index" in refusal(plant, "-*")
    plant.create(_source={"excludes": ["hidden"]})
    plant.load({"a": {"text": MAY, "hidden": PUMP, "report": {"text": MAY}}})
    assert "Did you mean text?" in refusal(plant, body=("txet",))
    assert "no document seems to have the field 件名" in refusal(plant, title="件名").lower()
    assert "not in _source" in refusal(plant, body=("hidden",))
    assert "not in _source" in refusal(plant, body=("text.keyword",))
    assert "such as report.text" in refusal(plant, body=("report",))
    assert "no_such_query" in refusal(plant, filter={"no_such_query": {}})
    assert "updated_at" in plant.follow(modified="updated_at").warnings[0]
    assert "is no date" in plant.follow(date="text", replace=True).warnings[0]


def test_a_rare_field_is_found_and_an_empty_index_is_accepted(plant):
    plant.create()
    assert "could not be checked" in plant.follow().warnings[0]
    plant.load({str(n): MAY for n in range(150)} | {"last": {"text": MAY, "head": "工期"}})
    trial = plant.follow(title="head", replace=True)
    assert (trial.documents, trial.warnings, trial.example.body) == (151, (), MAY)


def test_a_field_that_is_no_longer_written_is_named(plant):
    plant.load({"a": MAY})
    plant.follow(write_back="gist", card=True)
    assert plant.follow(write_back="gist", card=True, replace=True).warnings == ()
    (warning,) = plant.follow(write_back="gist", replace=True).warnings
    assert "no longer writes gist_card in" in warning


def test_a_strict_mapping_is_refused_with_the_request_that_mends_it(plant):
    plant.create(dynamic="strict", properties={"text": {"type": "text"}})
    plant.load({"a": MAY})
    method, path, body = refusal(plant, write_back="ai.gist").splitlines()[-1].split(" ", 2)
    plant.server.admin(method, path, json.loads(body))
    plant.follow(write_back="ai.gist")
    assert plant.run().ok
    assert plant.sources() == {"a": {"text": MAY, "ai": {"gist": MAY}}}


@pytest.mark.parametrize(
    ("index", "words"),
    [
        ({"_source": {"excludes": ["hidden"]}}, "excludes hidden"),
        ({"_source": {"includes": ["text"]}}, "includes only text"),
        ({"_source": {"enabled": False}}, "keeps no _source"),
        ({"settings": {"default_pipeline": "stamp"}}, "ingest pipeline"),
        ({"properties": {"gist": {"type": "long"}}}, "mapped as long"),
    ],
)
def test_an_index_that_an_update_would_harm_is_refused_among_sound_ones(plant, index, words):
    plant.load({"a": MAY}, "-1")
    plant.create("-2", **index)
    message = refusal(plant, "-*", write_back="gist")
    assert words in message and f"{plant.index}-2" in message
    plant.follow("-*")


# The Elasticsearch build that the tests run can create a data stream, but not delete one.
@pytest.mark.parametrize("server", ["opensearch"], indirect=True)
def test_a_data_stream_is_read_but_not_written(plant):
    server, name = plant.server, plant.index
    server.admin("PUT", f"/_index_template/{name}", {"index_patterns": [name], "data_stream": {}})
    try:
        server.admin("POST", f"/{name}/_create/a?refresh=true", {"text": MAY, "@timestamp": "2024-04-01"})
        assert "data stream" in refusal(plant, write_back="gist")
        plant.follow()
        assert plant.run().added == 1
    finally:
        server.admin("DELETE", f"/_data_stream/{name}", allow=(404,))
        server.admin("DELETE", f"/_index_template/{name}")


def test_a_field_that_holds_the_users_data_is_refused_even_unindexed_and_outside_the_filter(plant):
    plant.create(dynamic=False, properties={"state": {"type": "keyword"}})
    plant.load({"a": {"text": MAY, "state": "done", "gist": ""}, "b": {"text": MAY, "gist": "手書きの要約"}})
    options = {"write_back": "gist", "filter": {"term": {"state": "done"}}}
    assert "already holds data, as in document b" in refusal(plant, **options)
    plant.follow(**options, overwrite=True)
    plant.run()
    assert {id_: source["gist"] for id_, source in plant.sources().items()} == {"a": MAY, "b": "手書きの要約"}


def test_one_source_may_not_write_what_another_reads(plant):
    plant.load({"a": MAY})
    plant.follow(name="first", metadata=("gist",))
    assert "for first that would change the field gist" in refusal(plant, "*", write_back="gist")


def test_adding_writes_nothing_to_the_source_and_a_name_in_use_needs_replace(plant):
    plant.load({"a": MAY})
    before = plant.hits()
    plant.follow(write_back="gist")
    plant.follow(write_back="gist")
    assert plant.hits() == before
    assert "--replace" in refusal(plant, prefix="x")


@pytest.mark.parametrize("server", ["elasticsearch"], indirect=True)
def test_write_back_names_the_privilege_that_it_lacks(plant, monkeypatch):
    plant.load({"a": MAY})
    if not plant.server.restricted:
        pytest.skip("This server has one login only.")
    assert "view_index_metadata" in refusal(plant, write_back="gist", cluster="READER")

    monkeypatch.setenv("MATOME_SOURCE_WRITER", plant.server.viewer_url)
    plant.index = f"matome-{plant.index}"
    try:
        plant.load({"a": MAY})
        assert "lacks a privilege" in refusal(plant, write_back="gist")
    finally:
        plant.server.drop(plant.index)


def test_matomes_own_index_is_refused_under_any_name(server, server_store):
    own = os.environ["MATOME_INDEX"]
    plant = Plant(server, own, server_store)
    assert "matome's own" in refusal(plant, "*", cluster=None)
    put(server_store, a=MAY)
    server.admin("PUT", f"/{own}-documents-*/_alias/{own}-view")
    assert "matome's own" in refusal(plant, "-view", body=("body",), cluster=None)


def test_removing_keeps_the_documents_unless_asked_and_never_touches_the_source(plant):
    put(plant.store, own=JULY)
    plant.load({"a": {"text": MAY, "at": 1}})
    plant.follow(write_back="gist", modified="at")
    plant.run()
    before = plant.hits()
    assert remove_source(plant.store, "plant", delete=False) == 1
    assert (plant.passes(), set(plant.bodies()), plant.store.notes("ledger:")) == ({}, {"own", "a"}, [])
    assert remove_source(plant.store, "plant", delete=True) == 1
    assert (set(plant.bodies()), plant.hits()) == ({"own"}, before)
    with pytest.raises(MatomeError, match="No source is named"):
        remove_source(plant.store, "plant", delete=True)


def test_the_store_holds_neither_address_nor_login(plant):
    plant.load({"a": MAY})
    plant.follow()
    plant.run()
    kept = b"".join(path.read_bytes() for path in Path().glob("matome.db*"))
    url = urlsplit(plant.server.reader_url)
    assert b"READER" in kept
    assert not [secret for secret in (url.password, url.hostname) if secret and secret.encode() in kept]
