"""One report is stored once, however its file is read or named."""

from itertools import pairwise
from pathlib import Path

import pytest

from indexer.revise import scan
from indexer.store.queries import Selection
from tests.support.files import bodies, index, write, xlsx

LOG = (
    "No.,受付,発生日,報告日,件名,機械,現象,対策\n"
    "1,K-7,2024/4/1,03/04/2024,異音,MC-1,主軸から異音がした。,軸受を交換した。\n"
    "2,K-8,2024/4/2,2024/4/2,油漏れ,MC-2,床に油が漏れた。,継手を締めた。\n"
)
OPTIONS = [
    {},
    {"id_column": "none"},
    {"id_column": "none", "title_column": "機械"},
    {"id_column": "none", "title_column": "none", "date_column": "none"},
    {"id_column": "none", "body_columns": ("現象",)},
    {"id_column": "none", "body_columns": ("対策",), "date_column": "報告日"},
    {"id_column": "none", "date_column": "報告日", "date_order": "dmy"},
    {"id_column": "受付", "date_order": "dmy"},
    {"id_prefix": "{file}-", "date_order": "dmy"},
    {"date_order": "dmy"},
    {"body_columns": ("対策",), "title_column": "機械", "date_order": "dmy"},
]


@pytest.fixture
def db(sqlite_store):
    return sqlite_store


def times(store):
    return sorted(record.indexed_at for record in scan(store, Selection()))


def test_other_column_options_leave_no_twin_and_make_nothing_new(store):
    index(store, write("a.csv", LOG))
    first = times(store)
    for before, after in pairwise(OPTIONS):
        run = index(store, "a.csv", **after)
        assert (run.errors, run.left, times(store)) == ([], 0, first), (before, after)


@pytest.mark.parametrize("options", [{}, {"id_column": "none"}, {"id_prefix": "{file}-"}])
@pytest.mark.parametrize("new", ["drive/b.csv", "elsewhere/a.csv"])
def test_a_renamed_table(db, options, new):
    index(db, write("drive/a.csv", LOG), **options)
    first = times(db)
    Path("drive/a.csv").unlink()
    assert not index(db, write(new, LOG), **options, title_column="機械").errors
    assert times(db) == first and db.sources() == {f"file:{Path(new).resolve()}": 2}


def test_a_renamed_text_file_and_a_renamed_sheet(db):
    rows = [["本文"], ["一。"], ["二。"]]
    index(db, write("a.txt", "三。"), xlsx("a.xlsx", 前=rows))
    index(db, Path("a.txt").rename("b.txt"), xlsx("a.xlsx", 後=rows))
    assert bodies(db) == ["一。", "三。", "二。"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("本文\n東棟：異常なし\n", "本文\n西棟：異常なし\n"),
        ("日付,本文\n2024/4/1,異常なし\n", "日付,本文\n2024/5/1,異常なし\n"),
        ("id,本文\nr1,異常なし\n", "id,本文\nr2,異常なし\n"),
        ("発,着,本文\n東,西,遅れた\n", "発,着,本文\n西,東,遅れた\n"),
    ],
)
def test_reports_that_differ_in_anything_are_no_twins(db, old, new):
    index(db, write("a.csv", old))
    Path("a.csv").unlink()
    index(db, write("b.csv", new))
    assert len(bodies(db)) == 2


def test_an_archived_log_keeps_the_row_that_it_shares_with_another(db):
    index(db, write("1号機.csv", "本文\n異常なし。\n一。\n二。\n"))
    Path("1号機.csv").unlink()
    index(db, write("2号機.csv", "本文\n異常なし。\n三。\n"))
    assert len(bodies(db)) == 5


def test_a_bad_row_keeps_neither_twins_nor_deleted_rows_in_the_store(db):
    bad = "3,K-9,2024/4/3,2024/4/3,停電,MC-3,,\n"
    index(db, write("a.csv", LOG + bad.replace(",,", ",電源が落ちた。,復旧した。")))
    run = index(db, write("a.csv", LOG + bad), id_column="none")
    assert (len(run.errors), len(bodies(db))) == (1, 3)
    index(db, write("a.csv", LOG.rsplit("2,K-8", 1)[0] + bad), id_column="none", pruning=True)
    assert [body[:5] for body in bodies(db)] == ["現象：主軸", "現象：電源"]


@pytest.mark.parametrize("broken", ['{"id": "b", "body": ""}', '{"id": "b", "body": "二', '{"i": "x" "body": "二。"}'])
def test_the_document_of_a_bad_line_is_not_pruned(db, broken):
    lines = [f'{{"id": "{id_}", "body": "{body}"}}' for id_, body in zip("abc", ("一。", "二。", "三。"), strict=True)]
    index(db, write("a.jsonl", "\n".join(lines)))
    index(db, write("a.jsonl", f"{lines[0]}\n{broken}"), pruning=True)
    assert bodies(db) == ["一。", "二。"]


@pytest.mark.parametrize(("text", "fate"), [("床に油が漏れた。拭き取った。", "changed"), ("照明が切れた。", "failed")])
def test_a_file_that_is_renamed_and_edited_at_once(db, text, fate):
    index(db, write("a.csv", "No.,内容\n1,床に油が漏れた。\n"))
    Path("a.csv").unlink()
    assert index(db, write("b.csv", f"No.,内容\n1,{text}\n")).counts == {fate: 1}


def test_a_sentence_added_to_each_of_many_undated_rows(db):
    def log(addition):
        return "設備,内容\n" + "".join(f"M{n},主軸から異音がして止まった。{addition}\n" for n in range(60))

    index(db, write("a.csv", log("")))
    run = index(db, write("a.csv", log("対応済み。")))
    assert (run.left, len(bodies(db))) == (0, 60)


def test_a_table_that_gains_a_column_of_titles(db):
    index(db, write("a.csv", "日付,内容\n2024/4/1,主軸から異音がした。\n2024/4/1,床に油が漏れた。\n"))
    index(db, write("a.csv", "日付,内容,件名\n2024/4/1,主軸から異音がした。,異音\n2024/4/1,床に油が漏れた。,漏れ\n"))
    assert sorted(record.document.title for record in scan(db, Selection())) == ["漏れ", "異音"]
