"""Identity and loss, as on a shared drive."""

import os
import shutil
from pathlib import Path

import pytest

from indexer.store.queries import Selection
from tests.support.files import bodies, index, write, xlsx

APRIL = "番号,日付,本文\n1,2024/4/1,四月の一。\n2,2024/4/2,四月の二。\n"
MAY = "番号,日付,本文\n1,2024/5/1,五月の一。\n"
UNNUMBERED = "日付,件名,本文\n2024/4/1,異音,一。\n2024/4/2,油漏れ,二。\n"


@pytest.fixture
def db(sqlite_store):
    return sqlite_store


def test_the_same_files_from_anywhere(db, monkeypatch):
    for folder in "ab":
        write(f"drive/{folder}/日報.csv", UNNUMBERED)
        write(f"drive/{folder}/メモ.txt", "点検した。")
    Path("link").symlink_to("drive")
    Path("drive/近道.csv").symlink_to("a/日報.csv")
    assert index(db, "drive", "drive/a", "link/b/メモ.txt").counts == {"added": 6}
    assert index(db, "link", pruning=True).counts == {"unchanged": 6}
    monkeypatch.chdir("drive/a")
    assert index(db, "..", pruning=True).counts == {"unchanged": 6}
    assert index(db, "日報.csv", "../近道.csv", pruning=True).counts == {"unchanged": 2}
    assert len(bodies(db)) == 6


def test_clutter_and_links_out_of_the_folder_are_skipped(db):
    for name in ("~$日報.xlsx", ".メモ.txt", ".git/a.txt", "写真.jpg", "../secret.txt"):
        write(f"drive/{name}", "秘密。")
    Path("drive/外.txt").symlink_to("../secret.txt")
    os.mkfifo("drive/pipe.txt")
    assert index(db, "drive").counts == {"skipped": 6}


def test_file_names_that_are_not_utf8(db):
    for name in ("日報", "月報"):
        write("drive/" + os.fsdecode(name.encode("cp932")) + ".txt", name)
    assert index(db, "drive").counts == {"added": 2}
    assert index(db, "drive", pruning=True).counts == {"unchanged": 2}


@pytest.mark.parametrize("runs", [[("4月.csv", "5月.csv")], [("4月.csv",), ("5月.csv",)]])
def test_monthly_files_never_overwrite_each_other(db, runs):
    write("4月.csv", APRIL)
    write("5月.csv", MAY)
    (error,) = [error for paths in runs for error in index(db, *paths).errors]
    assert error.startswith("5月.csv, row 2: the id 1 belongs to") and "4月.csv" in error
    assert "--id-prefix '{file}-'" in error and "--replace" in error
    assert bodies(db) == ["四月の一。", "四月の二。"]
    assert index(db, "5月.csv", id_prefix="{file}-").counts == {"added": 1}
    assert list(db.ids(Selection())) == ["1", "2", "5月-1"]
    assert index(db, "5月.csv", replace=True).counts == {"changed": 1}


def test_a_new_sheet_in_front_does_not_overwrite_the_old_one(db):
    april, may = ([["番号", "本文"], [1, text]] for text in ("四月。", "五月。"))
    index(db, xlsx("日報.xlsx", 四月=april))
    (error,) = index(db, xlsx("日報.xlsx", 五月=may, 四月=april), pruning=True).errors
    assert "sheet 五月, row 2" in error and "{sheet}" in error
    assert bodies(db) == ["四月。"]


@pytest.mark.parametrize(
    ("april", "may"),
    [(APRIL, MAY), ("番号,件名,本文\n1,異音,四月の一。\n2,油,四月の二。\n", "番号,件名,本文\n1,停電,五月の一。\n")],
)
def test_one_file_numbered_anew_each_month_loses_nothing(db, april, may):
    index(db, write("日報.csv", april))
    (error,) = index(db, write("日報.csv", may), pruning=True).errors
    assert "number 1 was another report" in error
    assert bodies(db) == ["四月の一。", "四月の二。"]


def test_one_id_twice_in_a_file(db):
    path = write("a.csv", "番号,本文\n1,先。\n1,後。\n1,先。\n")
    for first in ("added", "unchanged"):
        run = index(db, path)
        assert run.counts == {first: 1, "failed": 1, "skipped": 1}
        assert run.errors[0].startswith("a.csv, row 3: row 2 has the id 1 too")
    assert bodies(db) == ["先。"]
    index(db, path, replace=True)
    assert bodies(db) == ["先。"]  # the last row


def test_a_row_with_no_id_leaves_no_twin_when_corrected_or_moved(db):
    index(db, write("a.csv", UNNUMBERED))
    run = index(db, write("a.csv", "日付,件名,本文\n2024/4/2,油漏れ,二。\n2024/4/1,異音,一。訂正。\n"))
    assert (run.counts, run.left) == ({"changed": 1, "unchanged": 1}, 0)


def test_rows_keep_their_ids_as_namesakes_come_and_go(db):
    def run(*rows):
        done = index(db, write("a.csv", "日付,件名,本文,機械\n" + "".join(f"2024/4/1,点検,{row}\n" for row in rows)))
        return done.counts, done.left

    assert run("良好。,A") == ({"added": 1}, 0)
    assert run("異音。,A", "良好。,B", "良好。,A") == ({"added": 2, "unchanged": 1}, 0)
    assert run("良好。,A", "良好。,B", "異音。,A") == ({"unchanged": 3}, 0)
    assert run("異音。,A") == ({"unchanged": 1}, 2)
    assert bodies(db) == ["異音。", "良好。", "良好。"]


def test_rows_with_only_a_body_are_known_by_it(db):
    index(db, write("a.csv", "本文\n四月。\n"))
    assert index(db, write("a.csv", "本文\n五月。\n")).counts == {"added": 1}


def test_rows_that_left_stay_until_pruned(store):
    index(store, write("drive/a.csv", UNNUMBERED), write("drive/b.txt", "消える。"), write("other/c.txt", "別。"))
    write("drive/a.csv", UNNUMBERED.rsplit("2024", 1)[0])
    Path("drive/b.txt").unlink()
    Path("other/c.txt").unlink()
    assert (index(store, "drive").left, len(bodies(store))) == (2, 4)
    assert index(store, "drive/a.csv", pruning=True).left == 1
    assert index(store, "drive", pruning=True).left == 1
    assert bodies(store) == ["一。", "別。"]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "番号,日付,本文\n",
        "番号,日付,所見\n1,2024/4/1,あ\n",
        APRIL.replace("四月の二。", "四月,の二。"),
        APRIL.replace("四月の一", '"四月の一'),
        b"\x81\xff\x00\xfe\x01" * 9,
    ],
    ids=["empty", "header", "renamed-column", "bad-row", "open-quote", "binary"],
)
def test_a_file_not_read_in_full_is_never_pruned(db, content):
    index(db, write("drive/a.csv", APRIL))
    write("drive/a.csv", content)
    index(db, "drive", pruning=True)
    assert len(bodies(db)) == 2


def test_a_sheet_that_lost_its_header_is_not_pruned(db):
    index(db, xlsx("a.xlsx", s=[["本文"], ["一。"]], t=[["本文"], ["二。"]], u=[["本文"], ["三。"]]))
    index(db, xlsx("a.xlsx", s=[["本文"], ["一。"]], t=[["所見"], ["二。"]]), pruning=True)
    assert bodies(db) == ["一。", "二。"]


@pytest.mark.parametrize("named", ["drive", "drive/mount"])
def test_a_drive_that_is_not_mounted_is_not_pruned(db, named):
    index(db, write("drive/mount/2024/a.csv", APRIL))
    shutil.rmtree("drive/mount/2024")
    index(db, named, pruning=True)
    assert len(bodies(db)) == 2


def test_a_file_renamed_and_damaged_is_not_pruned(db):
    index(db, write("drive/a.csv", UNNUMBERED))
    Path("drive/a.csv").unlink()
    write("drive/b.csv", "壊れた")
    index(db, "drive", pruning=True)
    assert len(bodies(db)) == 2


@pytest.mark.parametrize("refill", [None, "番号,本文\n9,新しい。\n"])
def test_a_renamed_file_takes_its_ids_along(db, refill):
    index(db, write("drive/日報.csv", APRIL))
    Path("drive/日報.csv").rename("drive/控え.csv")
    if refill:
        write("drive/日報.csv", refill)
    run = index(db, "drive", pruning=True)
    assert (run.counts["unchanged"], run.left) == (2, 0)
    assert index(db, write("drive/控え.csv", APRIL.replace("の一。", "の一。追記。"))).counts == {
        "changed": 1,
        "unchanged": 1,
    }


def test_a_copy_takes_nothing_from_the_original(store):
    index(store, write("a.csv", APRIL))
    assert index(store, write("copy.csv", APRIL), "a.csv", pruning=True).counts == {"unchanged": 4}
    assert store.sources() == {f"file:{Path('a.csv').resolve()}": 2}


def test_a_namesake_elsewhere_prunes_only_true_twins(db):
    index(db, write("usb/a.csv", UNNUMBERED))
    shutil.rmtree("usb")
    index(db, write("drive/a.csv", UNNUMBERED.replace("二。", "別。")), pruning=True)
    assert bodies(db) == ["一。", "二。", "別。"]


def test_a_file_that_is_one_report_is_changed_by_an_edit_and_kept_under_a_new_date(db):
    index(db, write("日報.txt", "件名：異音\n日付：2024/4/1\n一。"))
    assert index(db, write("日報.txt", "件名：異音\n日付：2024/4/1\n一。訂正。")).counts == {"changed": 1}
    run = index(db, write("日報.txt", "件名：振動\n日付：2024/4/2\n二。"))
    assert (run.counts, run.left) == ({"added": 1}, 1)
