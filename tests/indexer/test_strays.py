"""A row with no id of its own keeps the one that it was given, however its file comes to be read."""

import datetime
from pathlib import Path

import openpyxl
import pytest

from indexer.documents import Entry, put_documents
from indexer.files.sources import file_source
from indexer.revise import scan
from indexer.store.queries import Selection
from summarizer.document import Document
from tests.support.files import bodies, index, write, xlsx

LOG = (
    "No.,起票,設備,現象,対策,進捗\n"
    "1,2024/4/1,MC-1,主軸から異音がした。,軸受を交換した。,対応中\n"
    "2,2024/4/1,MC-2,床に油が漏れた。,継手を締めた。,完了\n"
    "3,2024/4/1,MC-2,床に油が漏れた。,継手を締めた。,完了\n"
    "4,2024/4/2,MC-3,照明が切れた。,電球を替えた。,対応中\n"
)


def ids(store):
    return {record.document.metadata["No."]: record.id for record in scan(store, Selection())}


@pytest.mark.parametrize("options", [{"date_column": "起票"}, {"body_columns": ("対策",)}, {"title_column": "設備"}])
def test_other_column_options_keep_the_ids(store, options):
    index(store, write("a.csv", LOG), id_column="none")
    first = ids(store)
    for fate in ("changed", "unchanged"):
        run = index(store, "a.csv", id_column="none", pruning=True, **options)
        assert (run.counts, run.twins, run.left, ids(store)) == ({fate: 4}, 0, 0, first)


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("交換した。,対応中", "交換した。,完了", {"changed": 1, "unchanged": 3}),
        ("電球を替えた。", "電球を替えた。予備を頼んだ。", {"changed": 1, "unchanged": 3}),
        ("進捗\n", "進捗\n0,2024/4/2,MC-9,扉が外れた。,直した。,完了\n", {"added": 1, "unchanged": 4}),
        ("4,2024/4/2,MC-3", "5,2024/4/2,MC-4", {"added": 1, "unchanged": 3}),
    ],
    ids=["status", "sentence", "new row", "another report"],
)
def test_a_kept_id_lasts_through_edits(sqlite_store, old, new, counts):
    index(sqlite_store, write("a.csv", LOG), id_column="none")
    first = ids(sqlite_store)
    index(sqlite_store, "a.csv", id_column="none", date_column="起票")
    run = index(sqlite_store, write("a.csv", LOG.replace(old, new)), id_column="none", date_column="起票")
    assert run.counts == counts and first.items() <= ids(sqlite_store).items()


@pytest.mark.parametrize("colon", ["：", ": ", "\t"])
def test_a_form_that_is_stored_under_another_of_its_dates(sqlite_store, colon):
    body = f"報告日{colon}2025/8/3 9:12\n発生日{colon}2025/7/30\nバーナーが失火した。"
    stored = Document("a-0123456789ab", body, "a", datetime.date(2025, 8, 3))
    list(put_documents(sqlite_store, [Entry(stored, file_source(Path("a.txt").resolve()))]))
    for fate in ("changed", "unchanged"):
        assert index(sqlite_store, write("a.txt", body)).counts == {fate: 1}
    assert [(each.id, str(each.document.date)) for each in scan(sqlite_store, Selection())] == [
        (stored.id, "2025-07-30")
    ]


@pytest.mark.parametrize("number", ["No.", "行"])
@pytest.mark.parametrize(
    ("names", "cells"), [("送信日時", "2025/4/5 9:0{}"), ("発生月", "2025年{}月"), ("年,月,日", "2025,4,{}")]
)
def test_rows_that_were_stored_undated_get_their_dates_in_place(sqlite_store, number, names, cells):
    rows = "".join(f"{n},{cells.format(n)},異常なし。\n" for n in (1, 2))
    index(sqlite_store, write("a.csv", f"{number},{names},内容\n{rows}"), date_column="none")
    first = list(sqlite_store.ids(Selection()))
    for fate in ("changed", "unchanged"):
        assert index(sqlite_store, "a.csv", pruning=True).counts == {fate: 2}
    assert [each.id for each in scan(sqlite_store, Selection()) if each.document.date] == first


@pytest.mark.parametrize("number", ["No.", "行"])
@pytest.mark.parametrize("date", ["発生日", "起票"])
def test_rows_that_come_to_be_one_report_leave_it_the_first_id(sqlite_store, number, date):
    incident = [21, "2025/4/1", "減速機が焼き付いた。"]
    rows = [
        [number, date, "現象", "対策", "担当"],
        [*incident, "交換した", "班長"],
        [*incident, "点検に加えた", "係長"],
    ]
    index(sqlite_store, xlsx("a.xlsx", s=rows))
    (first,) = (each.id for each in scan(sqlite_store, Selection()) if each.place == "row 2")
    book = openpyxl.load_workbook("a.xlsx")
    for column in "ABC":
        book.active.merge_cells(f"{column}2:{column}3")
    book.save("a.xlsx")
    for fate in ("changed", "unchanged"):
        assert index(sqlite_store, "a.xlsx").counts == {fate: 1}
        assert list(sqlite_store.ids(Selection())) == [first]
    assert bodies(sqlite_store) == ["現象：減速機が焼き付いた。\n対策：交換した\n対策：点検に加えた"]
