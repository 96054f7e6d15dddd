import json
import subprocess
import time
from pathlib import Path

import pytest

from indexer.store.queries import Selection
from tests.support.cli import MATOME, matome_json
from tests.support.files import bodies, write, xlsx
from worker.queue.sending import open_queue


def test_a_bad_row_or_file_is_named_and_the_rest_is_indexed(cli, sqlite_store):
    write("drive/a.csv", "番号,件名,本文\n1,異音,交換した。\n2,油漏れ,\n", "cp932")
    write("drive/~$a.xlsx", "lock")
    write("drive/old/b.txt", "古い。")
    done = cli("index", "drive", "missing.csv", "--exclude", "old", "--kind", "article", status=1)
    assert done.stdout == "1 added, 0 changed, 0 unchanged, 2 skipped, 2 failed\n"
    assert "drive/a.csv, row 3: no text in column 本文. Name another with --body-column." in done.stderr
    assert "missing.csv: No such file" in done.stderr
    assert sqlite_store.get(["1"])["1"].document.kind == "article"


def test_it_says_what_has_left_and_prunes_only_when_asked(cli):
    cli("index", write("a.csv", "本文\n四月。\n"))
    assert "stay in the store: 1. Remove them with --prune" in cli("index", write("a.csv", "本文\n五月。\n")).stderr
    assert (
        "not pruned, since it was not read in full"
        in cli("index", write("a.csv", "所見\n五月。\n"), "--prune", status=1).stderr
    )
    assert cli("index", write("a.csv", "本文\n五月。\n"), "--prune").stdout.endswith("0 failed, 1 pruned\n")


def test_two_pipes_neither_overwrite_nor_prune_each_other(cli, sqlite_store):
    cli("index", "-", input='{"id": "r1", "body": "一。"}\n{"title": "点検", "body": "二。"}\n')
    second = '{"id": "r1", "body": "三。"}\n{"title": "点検", "body": "四。"}\n{"title": "点検", "body": "二。"}\n'
    assert "--replace" in cli("index", "-", "--prune", input=second, status=1).stderr
    cli("index", "-", "--prune", input="五。")
    assert bodies(sqlite_store) == ["一。", "二。", "五。", "四。"]


def test_a_named_pipe_is_updated_and_pruned():
    matome_json("index", "-", "--source", "db://nightly", input="id,body\nr1,一。\nr2,二。\n")
    result = matome_json("index", "-", "--source", "db://nightly", "--prune", input="id,body\nr1,訂正。\n")
    assert (result["changed"], result["pruned"]) == (1, 1)


def test_one_name_is_not_shared_by_two_pipes(cli):
    assert "names one pipe" in cli("index", "-", "/dev/null", "--source", "a", input="一。", status=1).stderr


def test_a_workbook_on_standard_input():
    with xlsx("a.xlsx", s=[["本文"], ["一。"], ["二。"]]).open("rb") as file:
        assert matome_json("index", "-", stdin=file)["added"] == 2


def test_in_an_ascii_locale(cli, monkeypatch):
    cli("index", write("日報.csv", "所見\n一。\n"), "--body-column", "所見")
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    assert matome_json("index", "日報.csv", "--body-column", "所見")["unchanged"] == 1


@pytest.mark.parametrize("with_ids", [True, False])
def test_kill_9_then_the_same_command_ends_with_every_document_once(sqlite_store, with_ids):
    texts = [f"第{number}工区で配管を点検した。" * 5 for number in range(3000)]
    rows = (
        {"title": f"点検{number % 2000}", "body": text} | ({"id": f"r{number}"} if with_ids else {})
        for number, text in enumerate(texts)
    )
    lines = list(map(json.dumps, rows))
    # The complaints about these fill a pipe that nobody reads, so the run cannot end before it is killed.
    lines[2500:2500] = ["?"] * 1500
    Path("a.jsonl").write_text("\n".join(lines))
    with subprocess.Popen([*MATOME, "index", "a.jsonl"], stderr=subprocess.PIPE) as run:
        while run.poll() is None and not sqlite_store.tally(Selection()).count:
            time.sleep(0.005)
        run.kill()
    stored = sqlite_store.tally(Selection()).count
    assert 0 < stored < len(texts)
    result = matome_json("index", "a.jsonl", status=1)
    assert (result["added"], result["unchanged"], result["left"]) == (len(texts) - stored, stored, 0)
    assert bodies(sqlite_store) == sorted(texts)


def test_new_reports_are_queued_and_a_dead_broker_loses_nothing(cli, own_redis, sqlite_store):
    path = write("a.csv", "本文,kind\n一。,report\n二。,article\n")
    assert [matome_json("index", path)["queued"] for _ in range(2)] == [1, 0]
    assert open_queue(sqlite_store).status().backlog == 1
    own_redis.kill()
    assert "matome refresh" in cli("index", write("b.txt", "三。")).stderr
    assert len(bodies(sqlite_store)) == 3
