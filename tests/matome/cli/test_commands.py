"""The everyday commands, as a user types them."""

import json
import subprocess
import sys

import pytest

from tests.support.cli import matome_json, run_matome

ROWS = [
    {
        "id": "r1",
        "title": "主軸の異音",
        "body": "主軸から異音が出たため、軸受を交換した。",
        "date": "2024-04-01",
        "metadata": {"machine": "MC-3"},
    },
    {
        "id": "r2",
        "title": "主軸の点検",
        "body": "主軸の振れは基準内だった。",
        "date": "2024-05-01",
        "metadata": {"machine": "MC-5"},
    },
    {"id": "x", "title": "[bold]題[/nope] :smile:\x1b[2J", "body": "[red]弁[/red]を\x1b]0;x\x07交換した。"},
]


@pytest.fixture
def indexed(tmp_path):
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, ROWS)), encoding="utf-8")
    run_matome("index", path)


def test_from_index_to_delete(store, indexed):
    assert matome_json("status")["pending"] == 3
    assert matome_json("refresh").items() >= {"summarized": 3, "queued": 0, "failed": 0}.items()

    found = matome_json("search", "主軸", "--where", "machine=MC-3", "--until", "2024-04-30")
    (hit,), (sentence,) = found["hits"], found["summary"]["sentences"]
    assert (found["query"], found["total"]) == ("主軸", 1)
    assert (hit["id"], hit["title"], hit["date"], hit["kind"], hit["summary"]["text"]) == (
        "r1",
        "主軸の異音",
        "2024-04-01",
        "report",
        ROWS[0]["body"],
    )
    assert sentence == {"text": ROWS[0]["body"], "document_id": "r1", "spans": [[0, 20]], "also_in": []}

    saved = matome_json("topic", "add", "主軸")
    shown = matome_json("show", "r2")
    assert shown.items() >= ROWS[1].items()
    assert [(each["query"], each["text"]) for each in shown["topic_summaries"]] == [("主軸", saved["summary"]["text"])]

    assert matome_json("delete", "r1", "nobody", status=1) == {"deleted": 1, "missing": ["nobody"]}
    assert "軸受" not in run_matome("topic", "list").stdout + run_matome("show", "r2").stdout
    run_matome("topic", "remove", "主軸")
    assert matome_json("topic", "list") == []


def test_a_search_cites_its_sources(indexed):
    lines = run_matome("search", "異音").stdout.splitlines()
    assert lines[:3] == ["主軸から異音が出たため、軸受を交換した。 [1]", "", "[1] 2024-04-01  主軸の異音  r1"]


def test_users_text_is_neither_markup_nor_a_terminal_code(indexed):
    for arguments in (("show", "x"), ("search", "弁")):
        printed = run_matome(*arguments).stdout
        assert "[bold]題[/nope] :smile:" in printed
        assert "\x1b" not in printed and "\x07" not in printed


def test_the_stored_length_is_a_setting_that_the_store_remembers(indexed, monkeypatch):
    monkeypatch.setenv("MATOME_SUMMARY_CHARS", "15")
    run_matome("refresh")
    monkeypatch.delenv("MATOME_SUMMARY_CHARS")
    assert matome_json("refresh")["summarized"] == 0
    assert len(matome_json("show", "r1")["summary"]["text"]) <= 15


def test_reindex_reads_the_dictionary_and_keeps_it(indexed, tmp_path):
    (tmp_path / "terms.txt").write_text("面粗度\n", encoding="utf-8")
    (tmp_path / ".env").write_text("MATOME_DICTIONARY=terms.txt\n", encoding="utf-8")
    assert matome_json("reindex") == {"reindexed": 3, "dictionary_terms": 1}
    (tmp_path / ".env").unlink()
    assert matome_json("reindex")["dictionary_terms"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("show", "nobody"), "No document has the id 'nobody'"),
        (("search", "弁", "--where", "machine"), "NAME=VALUE"),
        (("search", "弁", "--since", "2024-02-01", "--until", "2024-01-01"), "after it ends"),
        (("search", "弁", "--max-chars", "0"), "at least 1"),
        (("search", "弁", "--method", "magic"), "magic"),
        (("topic", "remove", "弁"), "No saved topic"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    done = run_matome(*arguments, status=1)
    assert message in done.stderr and not done.stdout


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("MATOME_SUMMARY_CHARS", "many")
    assert "MATOME_SUMMARY_CHARS" in run_matome("refresh", status=1).stderr


def test_reading_commands_and_the_demo_leave_no_store(tmp_path):
    assert "matome index" in run_matome("search", "弁").stderr
    assert matome_json("status")["documents"] == 0
    demo = matome_json("demo")
    assert len({each["document_id"] for each in demo["topic"]["summary"]["sentences"]}) >= 3
    assert demo["report"]["summary"]["text"]
    assert list(tmp_path.iterdir()) == []


def test_help_loads_no_numerical_library():
    loaded = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "matome", "--help"], capture_output=True, text=True, check=True
    ).stderr
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in loaded.splitlines()}
    assert "typer" in packages
    assert not packages & {"numpy", "scipy", "sklearn", "fugashi", "matplotlib", "celery", "elasticsearch", "fastapi"}
