"""Tables and forms as offices lay them out, read with no option. A row is written `a|b|c`."""

import datetime

import docx
import openpyxl
import pytest

from indexer.files.rows import Fault
from tests.support.files import documents, fault, items, write, xlsx

DAY = datetime.date(2025, 4, 1)


def sheet(*rows, merged=""):
    book = openpyxl.load_workbook(xlsx("a.xlsx", s=[[cell or None for cell in row.split("|")] for row in rows]))
    for cells in merged.split():
        book.active.merge_cells(cells)
    book.save("a.xlsx")
    return "a.xlsx"


@pytest.mark.parametrize(
    ("header", "row", "body", "metadata"),
    [
        ("日付|不具合現象|推定原因|処置内容", "2025/4/1|異音|摩耗|交換", "不具合現象：異音\n推定原因：摩耗\n処置内容：交換", {}),
        ("現　象|原因|対策1|対策2", "異音||給油|交換", "現象：異音\n対策1：給油\n対策2：交換", {}),
        ("内容|原因|再発防止策|状況", "異音|摩耗|点検|完了", "内容：異音\n原因：摩耗\n再発防止策：点検", {"状況": "完了"}),
        ("状況|原因区分|対応|対応者|対応状況", "転んだ|設備|手当|班長|済", "状況：転んだ\n対応：手当", {"原因区分": "設備", "対応者": "班長", "対応状況": "済"}),
        ("故障内容|対策（暫定）|対策（期限）", "異音|給油|4月", "故障内容：異音\n対策（暫定）：給油", {"対策（期限）": "4月"}),
        ("対策|原因|現象", "給油|摩耗|異音", "現象：異音\n原因：摩耗\n対策：給油", {}),
        ("Symptom|Root cause", "noise|wear", "Symptom：noise\nRoot cause：wear", {}),
        ("本文|原因", "異音がした。|摩耗", "異音がした。", {"原因": "摩耗"}),
        ("機械|災害発生状況", "MC-3|指を挟んだ", "指を挟んだ", {"機械": "MC-3"}),
        ("車名|不具合装置|申告内容の要約", "青葉|制動装置|ブレーキが効かない。", "ブレーキが効かない。", {"車名": "青葉", "不具合装置": "制動装置"}),
        ("No|不具合|お客様の声", "1|異音|走ると音がする。", "不具合：異音\nお客様の声：走ると音がする。", {}),
        ("設備|メモ", "送風機|軸受から異音がしたので交換", "軸受から異音がしたので交換", {"設備": "送風機"}),
        ("現象|なぜ1|真因|対策", "止まった。|詰まった。|網が破れた。|替えた。", "現象：止まった。\nなぜ1：詰まった。\n真因：網が破れた。\n対策：替えた。", {}),
        ("現象|備考|真因|対策", "止まった。|予備はない。|網が破れた。|替えた。", "現象：止まった。\n真因：網が破れた。\n対策：替えた。", {"備考": "予備はない。"}),
        ("水平展開|真因|内容|影響|歯止め", "全台点検|摩耗|異音|停止|標準化", "内容：異音\n影響：停止\n真因：摩耗\n水平展開：全台点検\n歯止め：標準化", {}),
        ("影響|備考", "停止|音がした。", "影響：停止\n備考：音がした。", {}),
        ("現象|対策費用|対策完了日|原因工程|水平展開要否|対策済", "異音|9|4/1|研削|要|済", "異音", {"対策費用": "9", "対策完了日": "4/1", "原因工程": "研削", "水平展開要否": "要", "対策済": "済"}),
        ("件名|メモ", "異音がした。|軸受を交換した。", "軸受を交換した。", {}),
    ],
)  # fmt: skip
def test_the_columns_that_tell_the_report_are_its_body(header, row, body, metadata):
    for path in (sheet("不具合対策", header, row), write("a.csv", f"{header}\n{row}\n".replace("|", ","))):
        assert [(each.body, each.metadata) for each in documents(path)] == [(body, metadata)]


def test_two_unknown_columns_of_sentences_are_not_guessed_between():
    assert "声 or 回答 could be the body" in fault(sheet("車名|声|回答", "青葉|音がする。|直した。"))


@pytest.mark.parametrize("header", ["区分|内容", "区分|メモ", "区分|日付|内容", "区分|日付|メモ"])
def test_categories_that_read_like_labels_make_no_form(header):
    day = "2025/4/1|" if "日付" in header else ""
    rows = [
        f"{kind}|{day}{number}号機を調べた。"
        for number, kind in enumerate(["不具合", "対策", "点検", "不具合", "不具合"])
    ]
    assert [each.body for each in documents(sheet(header, *rows))] == [f"{n}号機を調べた。" for n in range(5)]


@pytest.mark.parametrize(
    ("upper", "lower", "merged"),
    [
        ("No|日付|内容||設備|", "||現象|処置|名称|号機", "A1:A2 B1:B2 C1:D1 E1:F1"),
        ("No|日付|内容||設備|", "||現象|処置|名称|号機", ""),
        ("No|日付|内容|内容|設備|設備", "No|日付|現象|処置|名称|号機", ""),
        ("No|日付|トラブル||設備|", "||現象|処置|名称|号機", ""),
    ],
)
def test_two_header_rows(upper, lower, merged):
    row = "1|2025/4/1|異音がした。|軸受を交換した。|送風機|2"
    (document,) = documents(sheet(upper, lower, row, upper, lower, merged=merged))
    assert (document.id, document.date, document.body) == ("1", DAY, "現象：異音がした。\n処置：軸受を交換した。")
    assert document.metadata == {"設備（名称）": "送風機", "設備（号機）": "2"}


def test_two_header_rows_with_no_date_and_with_names_that_repeat():
    assert [each.body for each in documents(sheet("No|内容|", "|現象|処置", "2|油漏れ|増し締め"))] == [
        "現象：油漏れ\n処置：増し締め"
    ]
    (document,) = documents(sheet("No|原因||対策|", "|区分|内容|内容|担当", "1|設備|摩耗|交換|班長"))
    assert document.body == "原因内容：摩耗\n対策内容：交換"
    assert document.metadata == {"原因（区分）": "設備", "対策（担当）": "班長"}
    (document,) = documents(sheet("|発生||完了", "No|日付|現象|日付", "1|2025/4/1|異音|2025/4/9"))
    assert (document.date, document.metadata) == (DAY, {"完了（日付）": "2025/4/9"})


@pytest.mark.parametrize(
    ("rows", "merged", "body"),
    [
        (["作業日報", "作業日|2025/4/1|天候|晴", "作業内容", "軸受を交換した。", "特記事項", "在庫がない。"], "", "作業日報\n作業日：2025/4/1\n天候：晴\n作業内容：軸受を交換した。\n特記事項\n在庫がない。"),
        (["件名|異音", "発生日|2025/4/1", "内容|音がした。", "|摩耗していた。"], "A3:A4", "件名：異音\n発生日：2025/4/1\n内容：音がした。\n摩耗していた。"),
        (["件名|異音", "発生日|2025/4/1", "内容|音がした。", "対策1|交換した。"], "", "件名：異音\n発生日：2025/4/1\n内容：音がした。\n対策1：交換した。"),
        (["件名|異音|発生日|2025/4/1", "内容|音がした。"], "", "件名：異音\n発生日：2025/4/1\n内容：音がした。"),
        (["発生日|2025/4/1", "内容|軸受交換", "担当|班長", "場所|第一工場"], "", "発生日：2025/4/1\n内容：軸受交換\n担当：班長\n場所：第一工場"),
        (["発生日||場所|担当", "2025/4/1||第一工場|班長", "1. 現象", "音がした。", "2. 原因", "摩耗した。"], "", "発生日：2025/4/1\n場所：第一工場\n担当：班長\n1.現象：音がした。\n2.原因：摩耗した。"),
        (["項目|内容", "発生日|2025/4/1", "現　象|音がした。", "原　因|摩耗した。"], "", "項目：内容\n発生日：2025/4/1\n現象：音がした。\n原因：摩耗した。"),
        (["発生日|2025/4/1", "現象|原因|対策", "音がした。|摩耗した。|交換した。"], "", "発生日：2025/4/1\n現象：音がした。\n原因：摩耗した。\n対策：交換した。"),
        (["発生日|2025/4/1", "現象|異音|原因|摩耗", "対策|暫定|給油した。", "|恒久|交換した。"], "A3:A4", "発生日：2025/4/1\n現象：異音\n原因：摩耗\n対策（暫定）：給油した。\n対策（恒久）：交換した。"),
        (["件名|発生日|内容", "異音|2025/4/1|音がした。", "原因", "摩耗した。"], "", "件名：異音\n発生日：2025/4/1\n内容：音がした。\n原因：摩耗した。"),
        (["ヒヤリハット報告書", "所属|製造課", "いつ|2025/4/1|どこで|倉庫", "何をしていたとき|台車を押していた。", "どうなったか|つまずいた。"], "", "ヒヤリハット報告書\n所属：製造課\nいつ：2025/4/1\nどこで：倉庫\n何をしていたとき：台車を押していた。\nどうなったか：つまずいた。"),
        (["作業日報", "日付|2025/4/1", "時間|作業内容", "9:00|点検した。", "10:00|交換した。", "13:00|試した。"], "", "作業日報\n日付：2025/4/1\n時間：作業内容\n9:00：点検した。\n10:00：交換した。\n13:00：試した。"),
        (["発生日：2025/4/1", "現象：音がした。"], "", "発生日：2025/4/1\n現象：音がした。"),
        (["点検日|2025/4/1", "所見|異常はなかった。"], "", "点検日：2025/4/1\n所見：異常はなかった。"),
        ([*(f"計器|{n}" for n in range(60)), "発生日|2025/4/1", "内容|音がした。"], "", "".join(f"計器：{n}\n" for n in range(60)) + "発生日：2025/4/1\n内容：音がした。"),
    ],
)  # fmt: skip
def test_a_form_is_one_dated_report(rows, merged, body):
    assert [(each.body, each.date) for each in documents(sheet(*rows, merged=merged))] == [(body, DAY)]


def test_a_table_below_a_few_fields_stays_a_table():
    rows = ["件名|4月分", "作成日|2025/5/1", "設備|現象|対策", "送風機|異音|給油", "ポンプ|漏れ|交換", "炉|過熱|清掃"]
    assert [each.metadata["設備"] for each in documents(sheet(*rows))] == ["送風機", "ポンプ", "炉"]


@pytest.mark.parametrize(
    "rows",
    [["件名|異音|発生日|2025年4月1日", "内容|音がした。||"], ["件名|発生日", "異音|2025年4月1日", "内容|音がした。"]],
)
def test_a_form_in_word(rows):
    file = docx.Document()
    table = file.add_table(len(rows), rows[0].count("|") + 1)
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts.split("|"), strict=True):
            cell.text = text
    file.save("a.docx")
    (document,) = documents("a.docx")
    assert (document.title, document.date, document.body) == (
        "異音",
        DAY,
        "件名：異音\n発生日：2025年4月1日\n内容：音がした。",
    )


def test_cells_beyond_the_header():
    path = write("a.csv", "番号,本文,機械\n1,点検した。,MC-1,,\n2,1,200個を捨てた。,MC-2\n3,弁,管,蓋を替えた。,MC-3\n")
    (reason,) = {item.reason for item in items(path) if isinstance(item, Fault)}
    assert "--join-cells" in reason
    assert [(each.body, each.metadata["機械"]) for each in documents(path, join_cells=True)] == [
        ("点検した。", "MC-1"),
        ("1,200個を捨てた。", "MC-2"),
        ("弁,管,蓋を替えた。", "MC-3"),
    ]


REMEDIES = "現象：焼き付いた。\n原因：給油不足\n対策：交換した\n対策：点検に加えた"


@pytest.mark.parametrize(
    ("header", "first", "second", "merged", "bodies"),
    [
        ("発生日|設備|現象|原因|対策", "2025/4/1|CV-1|焼き付いた。|給油不足|交換した", "||||点検に加えた", "A2:A3 B2:B3 C2:C3 D2:D3", [REMEDIES]),
        ("No.|発生日|現象|原因|対策", "21|2025/4/1|焼き付いた。|給油不足|交換した", "||||点検に加えた", "A2:A3", [REMEDIES]),
        ("No.|発生日|現象|原因|対策", "21|2025/4/1|焼き付いた。|給油不足|交換した", "||||点検に加えた", "C2:C3", [REMEDIES]),
        ("発生日|設備|現象", "2025/4/1|CV-1|焼き付いた。", "||切れた。", "A2:A3 B2:B3", ["焼き付いた。", "切れた。"]),
        ("発生日|現象|対策", "2025/4/1|異音|交換", "|振動|", "A2:A3 C2:C3", ["現象：異音\n対策：交換", "現象：振動\n対策：交換"]),
        ("発生日|内容", "2025/4/1|異常なし。", "2025/4/2|", "B2:B3", ["異常なし。"] * 2),
        ("No.|内容", "1|異常なし。", "2|", "B2:B3", ["異常なし。"] * 2),
        ("件名|内容", "1号機|異常なし。", "2号機|", "B2:B3", ["異常なし。"] * 2),
    ],
    ids=["trouble", "id", "trouble and no second id", "date and machine", "remedy", "own dates", "own ids", "own titles"],
)  # fmt: skip
def test_rows_under_a_merged_id_or_trouble_are_one_report(header, first, second, merged, bodies):
    assert [each.body for each in documents(sheet(header, first, second, merged=merged))] == bodies


def test_no_cell_of_merged_rows_is_lost():
    rows = ("No.|日付|内容|担当", "1|2025/4/1|止まった。|班長", "|2025/4/2|直した。|係長", "2|2025/4/3|漏れた。|班長")
    first, second = documents(sheet(*rows, merged="A2:A3"))
    assert (first.date, first.body, second.id) == (DAY, "止まった。\n直した。", "2")
    assert first.metadata == {"日付 (+)": "2025/4/2", "担当": "班長\n係長"}


FORM = ("故障報告書", "発生日|2025/4/1|設備|CV", "現象|主軸から異音がした。", "対策|軸受を交換した。")


@pytest.mark.parametrize(
    "table",
    [
        ("日付|内容|担当",),
        ("日付|内容|担当", "2025/5/1|点検表を改訂した。|班長", "2025/5/2|全員に教育した。|課長"),
        ("交換部品", "No.|品名|内容|数量", "1|軸受|6204ZZ|2"),
    ],
)
def test_a_form_is_one_report_whatever_table_follows_it(table):
    (document,) = documents(sheet(*FORM, "", *table))
    assert document.date == DAY
    assert "現象：主軸から異音がした。" in document.body
    assert all(cell in document.body for row in table for cell in row.split("|"))


def test_a_legend_makes_no_form_of_a_ledger():
    legend = ("現象|見たままを書いてください。", "原因|推定でもかまいません。")
    rows = ("日付|現象|原因", "2025/4/1|異音がした。|摩耗", "2025/4/2|油が漏れた。|劣化")
    assert len(documents(sheet(*legend, *rows))) == 2


def test_a_form_that_is_filled_in_again_below_itself_is_another_report():
    second = [row.replace("4/1", "4/2").replace("異音", "異臭") for row in FORM]
    found = documents(sheet(*FORM, "", *second, "", *FORM[:2], "現象|油が漏れた。", "対策|継手を締めた。"))
    assert [(each.date.day, "異臭" in each.body) for each in found] == [(1, False), (2, True), (1, False)]


def test_each_table_on_a_sheet_has_its_own_columns():
    first, second = "日付|設備|内容", "日付|内容|設備|担当"
    rows = (first, "2025/4/1|A|止まった。", second, "2025/4/2|漏れた。|B|班長", first, "2025/4/3|C|折れた。")
    found = [(each.body, each.metadata["設備"]) for each in documents(sheet(*rows))]
    assert found == [("止まった。", "A"), ("漏れた。", "B"), ("折れた。", "C")]


def test_a_ledger_with_two_rows_to_a_record():
    rows = (
        "管理番号|発生日|現象",
        "|完了日|対策",
        "E1|2025/4/1|止まった。",
        "|2025/4/9|軸を替えた。",
        "E2|2025/4/2|漏れた。",
    )
    found = [
        (each.id, each.date.day, each.body, each.metadata) for each in documents(sheet(*rows, merged="A1:A2 A3:A4"))
    ]
    assert found == [
        ("E1", 1, "現象：止まった。\n対策：軸を替えた。", {"完了日": "2025/4/9"}),
        ("E2", 2, "現象：漏れた。", {}),
    ]


@pytest.mark.parametrize(
    "note", ["発生状況|4月は2件で、前月より1件増加した。", "不具合：止まらなかったものも記入すること。"]
)
def test_a_note_above_a_ledger_is_named_and_leaves_it_a_ledger(note):
    skip, *rows = items(sheet(note, "日付|設備|内容", "2025/4/1|A|止まった。", "2025/4/2|B|漏れた。"))
    assert (skip.at, len(rows)) == ("row 1", 2)
    assert "above the table's header" in skip.reason


def test_a_second_header_row_joins_no_records():
    rows = ("発生日|現象|備考", "(年月日)|症状|", "2025/4/1|止まった。", "2025/4/2|漏れた。", "2025/4/3|折れた。")
    assert [each.body for each in documents(sheet(*rows, merged="C1:C2"))][-3:] == [
        "止まった。",
        "漏れた。",
        "折れた。",
    ]


def test_a_record_of_categories_is_no_header():
    rows = ("No.|区分|設備|内容|対策", "|対策|設備|異音|交換", "2|故障|A|油漏れ|清掃")
    assert [each.body for each in documents(sheet(*rows))] == ["内容：異音\n対策：交換", "内容：油漏れ\n対策：清掃"]
