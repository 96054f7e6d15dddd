import datetime

import openpyxl
import xlwt

from indexer.files.rows import Skip
from summarizer.document import Document
from tests.support.files import documents, fault, items, write, xlsx

DAY = datetime.date(2024, 4, 1)
SHEETS = {
    "4月": [
        ["設備日報"],
        [],
        [None, "番号", "日付", "内容", "摩耗"],
        [None, 31, DAY, "軸受を交換した。\n給油した。", 0.1 + 0.2],
    ],
    "5月": [
        ["No", "日付", "本文", "摩耗"],
        ["007", 45383, "点検した。", 0.00001],
        [1234567890123456, "令和6年4月1日", "清掃した。", True],
    ],
}
CLEAN = [
    Document("31", "軸受を交換した。\n給油した。", date=DAY, metadata={"摩耗": "0.3"}),
    Document("007", "点検した。", date=DAY, metadata={"摩耗": "0.00001"}),
    Document("1234567890123456", "清掃した。", date=DAY, metadata={"摩耗": "TRUE"}),
]


def test_every_sheet_of_an_xlsx():
    assert documents(xlsx("a.xlsx", **SHEETS, 空=[])) == CLEAN
    assert [(item.sheet, item.at) for item in items("a.xlsx")] == [("4月", "row 4"), ("5月", "row 2"), ("5月", "row 3")]


def test_every_sheet_of_an_xls():
    book = xlwt.Workbook()
    for name, rows in SHEETS.items():
        sheet = book.add_sheet(name)
        for row, values in enumerate(rows):
            for column, value in enumerate(values):
                sheet.write(row, column, value, xlwt.easyxf(num_format_str="yyyy/m/d" if value is DAY else "General"))
    book.save("a.xls")
    assert documents("a.xls") == CLEAN


def test_a_merged_date_holds_for_each_of_its_rows():
    book = openpyxl.load_workbook(
        xlsx("a.xlsx", s=[["日付", "内容"], [DAY, "朝の点検。"], [None, "昼の点検。"], [None, "夜の点検。"]])
    )
    book.active.merge_cells("A2:A3")
    book.save("a.xlsx")
    assert [document.date for document in documents("a.xlsx")] == [DAY, DAY, None]


def test_a_cover_is_skipped_beside_a_table_and_fails_alone():
    cover = [["設備日報"], ["第二工場"]]
    assert [item.sheet for item in items(xlsx("a.xlsx", 表紙=cover, **SHEETS)) if isinstance(item, Skip)] == ["表紙"]
    assert "--body-column" in fault(xlsx("b.xlsx", 表紙=cover))


def test_a_workbook_under_another_name():
    assert documents(write("a.csv", xlsx("a.xlsx", **SHEETS).read_bytes())) == CLEAN


def test_a_workbook_that_was_cut_short():
    assert "damaged" in fault(write("b.xlsx", xlsx("a.xlsx", **SHEETS).read_bytes()[:2000]))


def test_a_form_is_one_report():
    form = [
        ["故障報告書"],
        ["件名", "主軸の異音"],
        ["発生日", DAY],
        ["内容", None, "軸受が焼き付いた"],
        ["対策", "給油した"],
    ]
    body = "故障報告書\n件名：主軸の異音\n発生日：2024-04-01\n内容：軸受が焼き付いた\n対策：給油した"
    assert [(each.body, each.title, each.date) for each in documents(xlsx("a.xlsx", s=form))] == [
        (body, "主軸の異音", DAY)
    ]
