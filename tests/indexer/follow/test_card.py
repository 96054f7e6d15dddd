import json

import pytest

from indexer.follow.source import Source, stored_source
from summarizer.errors import InputError
from tests.support.stores import record

LABELLED = "現象：ポンプが停止した。\n原因：フィルタが詰まっていた。"
CARD = {"event": {"text": "ポンプが停止した。"}, "cause": {"text": "フィルタが詰まっていた。"}}
TEXT = {"type": "text"}


def test_the_card_goes_beside_the_summary_and_follows_the_text(plant):
    plant.load({"a": {"text": LABELLED, "at": 1, "ai": {"theirs": 1}}})
    plant.follow(write_back="ai.gist", modified="at", card=True)
    assert plant.run().written == 1
    summary = record(plant.store, "a").progress.summary.text
    assert plant.sources()["a"]["ai"] == {"theirs": 1, "gist": summary, "gist_card": CARD}
    query = {"query": {"match": {"ai.gist_card.cause.text": "フィルタ"}}}
    assert plant.server.admin("POST", f"/{plant.index}/_count", query)["count"] == 1

    versions, again = plant.versions(), plant.run()
    assert (again.read, again.written, plant.versions()) == (0, 0, versions)

    plant.amend("a", text="現象：弁が折れた。", at=2)
    plant.sync()
    assert plant.write_back().cleared == 1
    assert plant.sources()["a"]["ai"]["gist_card"] == {"event": {"text": None}, "cause": {"text": None}}
    plant.run()
    assert plant.sources()["a"]["ai"]["gist_card"] == {"event": {"text": "弁が折れた。"}, "cause": {"text": None}}


def test_a_strict_index_gets_the_summary_and_then_the_card_once_it_is_mapped(plant):
    plant.create(dynamic="strict", properties={"text": TEXT, "gist": TEXT})
    plant.load({"a": LABELLED})
    (warning,) = plant.follow(write_back="gist", card=True).warnings
    assert plant.run().ok and plant.sources()["a"].keys() == {"text", "gist"}

    method, path, body = warning.splitlines()[-1].split(" ", 2)
    plant.server.admin(method, path, json.loads(body))
    for _ in range(2):
        assert not plant.follow(write_back="gist", card=True).warnings
    assert plant.run().ok and plant.sources()["a"]["gist_card"] == CARD


def test_a_field_of_the_users_is_never_taken_for_the_card(plant):
    plant.load({"a": {"text": LABELLED, "gist_card": {"number": 7}}})
    with pytest.raises(InputError, match="gist_card already holds data"):
        plant.follow(write_back="gist", write_card="gist_card")
    (warning,) = plant.follow(write_back="gist", card=True).warnings
    assert "gist_card already holds data" in warning and stored_source(plant.store, "plant").write_card is None
    plant.follow(write_back="gist", write_card="card", card=True, replace=True)
    plant.run()
    assert (plant.sources()["a"]["gist_card"], plant.sources()["a"]["card"]) == ({"number": 7}, CARD)


@pytest.mark.parametrize(("summary", "card"), [(None, "card"), ("gist", "gist"), ("ai.gist", "ai"), ("gist", "text")])
def test_the_card_needs_a_field_of_its_own(summary, card):
    with pytest.raises(InputError, match="--write-card"):
        Source("plant", "reports", ("text",), write_back=summary, write_card=card)
