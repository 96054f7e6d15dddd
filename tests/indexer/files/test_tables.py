import csv
import datetime
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.files.rows import Fault, ReadOptions, Row, Skip
from indexer.files.tables import read_table
from summarizer.document import Document
from tests.support.files import documents, fault, items, write

HEADER = ["番号", "件名", "日付", "本文", "機械"]
ROWS = [
    ["007", "主軸の異音", "2024/4/1", '異音が出た, 軸受を"至急"交換した。', "MC-3"],
    ["31", "油漏れ", "R6.4.2", "油が漏れた。\n・対策：パッキン交換", ""],
]
CLEAN = [
    Document("007", ROWS[0][3], "主軸の異音", datetime.date(2024, 4, 1), metadata={"機械": "MC-3"}),
    Document("31", ROWS[1][3], "油漏れ", datetime.date(2024, 4, 2)),
]


def saved(rows, separator=",", end="\n"):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue().replace("\n", end)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "euc_jp", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "separator"),
    [("a.csv", ","), ("a.CSV", ";"), ("a.csv", "|"), ("a.tsv", "\t"), ("a.txt", "\t"), ("a.xls", "\t")],
)
def test_as_saved(encoding, end, name, separator):
    assert documents(write(name, saved([HEADER, *ROWS], separator, end), encoding)) == CLEAN


@pytest.mark.parametrize(
    "rows",
    [
        [["4月の日報"], [], ["作成日", "2024/5/1"], HEADER, *ROWS],
        [["sep="], HEADER, *ROWS],
        [HEADER, [], ROWS[0], ["", " ", "", "", ""], ROWS[1], []],
        [HEADER, ROWS[0], HEADER, ROWS[1]],
        [HEADER, *ROWS, ["合計", "", "", "", "2"], ["32", "", "", "", ""], ["", "", "2024/4/6", "", "休"]],
        [HEADER, ["", "", "", "", "(型式)"], *ROWS],
        [["ＩＤ", " Title ", "作成日", "内　容（必須）", "機械"], *ROWS],
        [["", *row, "", ""] for row in [HEADER, *ROWS]],
        [HEADER, ['="007"', *ROWS[0][1:]], ROWS[1][:4]],
    ],
    ids=["title", "sep", "empty", "repeated", "totals", "units", "names", "margins", "excel-text"],
)
def test_as_laid_out(rows):
    assert documents(write("a.csv", saved(rows))) == CLEAN


def test_characters_that_only_windows_has():
    assert (
        documents(write("a.csv", "本文\n㈱青葉の①番ラインで、ｶﾞｽ管を交換した。\n", "cp932"))[0].body
        == "㈱青葉の①番ラインで、ｶﾞｽ管を交換した。"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp", "utf-16"])
@pytest.mark.parametrize("padding", range(3))
def test_a_large_file_whose_japanese_comes_late(encoding, padding):
    text = "body\n" + "x" * padding + f"{'pump ok ' * 100}\n" * 400 + f"{'配管の腐食を点検した。' * 50}\n" * 600
    assert documents(write("a.csv", text, encoding))[-1].body == "配管の腐食を点検した。" * 50


def test_several_body_columns_keep_their_labels():
    path = write("a.csv", "整理,現象,原因,対策,起票\nA1,びびり,,送りを下げた,2024/4/1\n")
    read = documents(path, body_columns=("現象", "原因", "対策"), id_column="整理", date_column="起票")
    assert read == [Document("A1", "現象：びびり\n対策：送りを下げた", date=datetime.date(2024, 4, 1))]


def test_a_column_can_be_denied_its_role():
    (document,) = documents(
        write("a.csv", "No.,日付,本文\n1,4月上旬,点検した。\n"), id_column="none", date_column="none"
    )
    assert (document.date, document.metadata) == (None, {"No.": "1", "日付": "4月上旬"})


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("本文,本文2,body\na,b,c\n", {}, "本文 or body could be the body. Choose with --body-column"),
        ("発生日,作業日,本文\n,,a\n", {}, "発生日 or 作業日 could be the date. Choose with --date-column"),
        ("番号,本文\n1,a\n", {"title_column": "表"}, "no column is named 表, as --title-column says"),
        ("番号,本文\n1,a\n", {"body_columns": ("本文", "原因")}, "no column is named 原因"),
        ("1,主軸,異音が出た。\n", {}, "--body-column"),
    ],
)
def test_what_is_ambiguous_names_its_option(text, options, said):
    assert said in fault(write("a.csv", text), **options)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("2,異音,2024/4/1,", "row 3: no text in column 本文"),
        ("2,異音,2024/4/1,1,200個を廃棄した。", "row 3: it has more cells than the header"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_read(row, said):
    path = write("a.csv", f'番号,件名,日付,本文\n1,,,"あ\nい"\n{row}\n3,,,う\n')
    assert fault(path).startswith(said)
    assert [item.document.id for item in items(path) if isinstance(item, Row)] == ["1", "3"]


def test_an_open_quote_swallows_no_row_in_silence():
    assert "lines 2 to 3): a double quote is not closed" in fault(write("a.csv", '番号,本文\n1,"あ\n2,い\n'))


def test_quotes_that_are_only_text():
    assert documents(write("a.tsv", '番号\t本文\n1\t"至急"と連絡した。\n'))[0].body == '"至急"と連絡した。'


def test_two_columns_of_one_name_both_stay():
    assert documents(write("a.csv", "本文,担当,担当\nあ,班長,係長\n"))[0].metadata == {
        "担当": "班長",
        "担当 (2)": "係長",
    }


@pytest.mark.parametrize("text", ["", "\n\n", "番号,本文\n"])
def test_a_file_with_no_rows_is_skipped(text):
    assert [type(item) for item in items(write("a.csv", text))] == [Skip]


def test_bytes_that_are_no_text():
    assert "Save it again as UTF-8" in fault(write("a.csv", bytes(range(256)) * 4))


NAMES = {
    "id": ["id", "ID", "番号", "No.", "Ｎｏ", "管理番号"],
    "title": ["title", "TITLE", "件名", "タイトル", "ﾀｲﾄﾙ"],
    "body": ["body", "Ｂｏｄｙ", "本文", "内容", "本　文", "Text"],
    "date": ["date", "日付", "作成日", "Date "],
}
ABOVE = st.lists(
    st.sampled_from(
        [
            [],
            ["", ""],
            ["設備日報"],
            ["作成日", "2024/5/1"],
            ["件名", "4月分"],
            ["内容"],
            ["内容", "4月の報告をまとめた。"],
        ]
    ),
    max_size=8,
)


@given(
    st.data(),
    ABOVE,
    st.sets(st.sampled_from(["id", "title", "date"])),
    st.lists(st.sampled_from(["内容を確認した。", "本文あり。", "点検した。", "title 2"]), min_size=1, max_size=5),
)
def test_the_header_is_found_whatever_surrounds_it(data, above, roles, texts):
    order = data.draw(st.permutations([*sorted(roles), "body", "機械"]))
    header = [data.draw(st.sampled_from(NAMES.get(role, [role]))) for role in order]
    values = [
        {"id": f"r{n}", "title": "異音", "date": "2024/4/1", "body": text, "機械": "MC-3"}
        for n, text in enumerate(texts)
    ]
    grid = [*above, header, *([row[role] for role in order] for row in values)]
    read = list(read_table(enumerate(grid, 1), ReadOptions()))
    assert not any(isinstance(item, Fault) for item in read)
    assert [(item.at, item.document.body) for item in read] == [
        (f"row {len(above) + 2 + n}", text) for n, text in enumerate(texts)
    ]
    assert all(
        item.document.metadata == {"機械": "MC-3"} and bool(item.document.date) == ("date" in roles) for item in read
    )
