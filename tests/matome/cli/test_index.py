import datetime
import json
import subprocess
import time
from pathlib import Path
from unittest.mock import patch

import pytest

from indexer.store.queries import Selection
from indexer.store.records import now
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
@pytest.mark.full
def test_kill_9_then_the_same_command_ends_with_every_document_once(sqlite_store, with_ids):
    texts = [f"第{number}工区で配管を点検した。" * 5 for number in range(3000)]
    rows = (
        {"title": f"点検{number % 2000}", "body": text} | ({"id": f"r{number}"} if with_ids else {})
        for number, text in enumerate(texts)
    )
    Path("a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with subprocess.Popen([*MATOME, "index", "a.jsonl"]) as run:
        while run.poll() is None and not sqlite_store.tally(Selection()).count:
            time.sleep(0.005)
        run.kill()
    stored = sqlite_store.tally(Selection()).count
    assert 0 < stored < len(texts)
    result = matome_json("index", "a.jsonl")
    assert (result["added"], result["unchanged"], result["left"]) == (len(texts) - stored, stored, 0)
    assert bodies(sqlite_store) == sorted(texts)


def test_new_reports_are_queued_and_a_dead_broker_loses_nothing(cli, own_redis, sqlite_store):
    path = write("a.csv", "本文,kind\n一。,report\n二。,article\n")
    assert [matome_json("index", path)["queued"] for _ in range(2)] == [1, 0]
    assert open_queue(sqlite_store).status().backlog == 1
    own_redis.kill()
    assert "matome refresh" in cli("index", write("b.txt", "三。")).stderr
    assert len(bodies(sqlite_store)) == 3


def test_like_errors_are_told_once_and_undated_rows_once_a_file(cli, sqlite_store):
    rows = [f"購入直後から,第{n}便が遅れた。\n2017年1月,第{n}便が,遅れた。\n" for n in range(30)]
    done = cli(
        "index",
        write("a.csv", "日付,本文\n" + "".join(rows)),
        write("b.csv", "日付,本文\n01/02/2024,一。\n"),
        "--json",
        status=1,
    )
    first, second, error = done.stderr.splitlines()
    assert "a.csv: 30 rows" in first and "'購入直後から' (row 2)" in first and "--date-order" not in first
    assert "b.csv: 1 row" in second and "--date-order" in second
    assert (
        error.startswith("error: a.csv, row 3: ")
        and "--join-cells" in error
        and "30 like this; next: row 5; row 7" in error
    )
    result = json.loads(done.stdout)
    assert (result["added"], result["undated"], result["failed"], len(result["errors"])) == (31, 31, 30, 30)


def test_a_document_shows_its_month_and_its_file_sheet_and_row(cli):
    header, row = ["id", "日付", "本文"], ["r1", "２０１７年１月", "弁が漏れた。"]
    cli("index", xlsx("日報.xlsx", 一月=[header, row]))
    cli("index", xlsx("日報.xlsx", 一月=[header, ["r0", "2017年", "弁を閉じた。"], row]))
    shown = cli("show", "r1").stdout
    assert "日報.xlsx, sheet 一月, row 3" in shown and "2017-01 " in shown
    assert [hit["date"] for hit in matome_json("search", "弁", "--until", "2017-06")["hits"]] == ["2017-01"]
    assert [json.loads(line)["date"] for line in cli("export").stdout.splitlines()] == ["2017", "2017-01"]
    assert matome_json("index", write("all.jsonl", cli("export").stdout))["unchanged"] == 2
    assert matome_json("show", "r1")["place"] == "row 3"


@pytest.mark.parametrize(("zone", "day"), [("", "2024-04-01"), ("UTC", "2024-03-31")])
def test_an_instant_is_filed_in_the_time_zone_of_the_settings(cli, monkeypatch, zone, day):
    monkeypatch.setenv("MATOME_TIMEZONE", zone)
    cli("index", write("a.csv", "id,date,body\nr1,2024-03-31T20:00:00Z,一。\n"))
    assert matome_json("show", "r1")["date"] == day


def test_a_renamed_file_adds_nothing():
    matome_json("index", write("a.csv", "本文\n一。\n"))
    result = matome_json("index", Path("a.csv").rename("b.csv"))
    assert (result["added"], result["unchanged"], result["left"]) == (0, 1, 0)


def test_a_run_that_is_cut_short_after_a_rename_leaves_no_twins_once_repeated(cli, sqlite_store):
    cli("index", write("drive/a.csv", "本文\n主軸が止まった。\n油が漏れた。\n").parent)
    Path("drive/a.csv").rename("drive/b.csv")
    with patch("indexer.twins.remove_twins", side_effect=KeyboardInterrupt):
        cli("index", "drive", status=130)
    assert len(bodies(sqlite_store)) == 4
    cli("index", "drive")
    assert len(bodies(sqlite_store)) == 2
    assert not sqlite_store.notes("unfinished")


def test_a_run_that_is_cut_short_takes_no_older_report_for_a_twin(cli, sqlite_store):
    for name in ("1", "2"):
        write(f"drive/{name}.csv", "日付,本文\n2024/4/1,日常点検を実施し、異常はなかった。\n")
    with patch("indexer.resuming.now", return_value=now() + datetime.timedelta(minutes=1)):
        cli("index", "drive")
        Path("drive/1.csv").unlink()
        with patch("indexer.twins.remove_twins", side_effect=KeyboardInterrupt):
            cli("index", "drive", status=130)
    cli("index", "drive")
    assert len(bodies(sqlite_store)) == 2
