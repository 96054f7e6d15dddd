"""A correction replaces its report, and a different report in the same place never does."""

from pathlib import Path

import pytest

from indexer.revise import scan
from indexer.store.queries import Selection
from tests.support.files import bodies, index, write

PUMP, LIGHT = "ポンプが故障した。", "照明を交換した。"
GREETING = "お疲れさまです。生産技術課の担当です。\n{}\nよろしくお願いします。"
LAYOUTS = {
    "numbered": ("a.csv", 'No.,内容\n1,"{}"\n'),
    "numbered and dated": ("a.csv", 'No.,日付,内容\n1,2024/4/1,"{}"\n'),
    "lettered": ("a.csv", '管理番号,内容\nA-1,"{}"\n'),
    "dated": ("a.csv", '日付,内容\n2024/4/1,"{}"\n'),
    "titled": ("a.csv", '件名,内容\n日報,"{}"\n'),
    "text": ("a.txt", "日付：2024/4/1\n{}"),
}


@pytest.fixture
def db(sqlite_store):
    return sqlite_store


def holds(db, text):
    return sum(text in body for body in bodies(db))


@pytest.mark.parametrize(("name", "layout"), LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (PUMP, LIGHT),
        (PUMP, "ベルトが故障した。"),
        ("弁を交換した。", "軸を交換した。"),
        ("現象：異音\n原因：摩耗", "現象：油漏れ\n原因：腐食"),
        (GREETING.format(PUMP), GREETING.format(LIGHT)),
        ("1号機のポンプを点検し、異常はなかった。", "2号機のポンプを点検し、異常はなかった。"),
    ],
    ids=range(6),
)
def test_a_different_report_is_kept_beside_the_old_one_or_refused(db, name, layout, old, new):
    index(db, write(name, layout.format(old)))
    for _ in range(2):
        run = index(db, write(name, layout.format(new)))
        assert holds(db, old) == 1
        assert holds(db, new) == 1 or "--id-prefix" in run.errors[0]


@pytest.mark.parametrize(("name", "layout"), LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ポンプが故章した。", PUMP),
        ("ポンプがが故障しした。", PUMP),
        (PUMP, PUMP + "軸受の摩耗が原因だったので、予備品に交換して試運転をした。"),
        ("1号機の摩耗量は0.2mmだった。", "1号機の摩耗量は0.5mmだった。"),
        ("ポンプが故障した。軸受を交換した。", "ポンプが故障したので、軸受を交換した。"),
    ],
    ids=range(5),
)
def test_a_correction_replaces(db, name, layout, old, new):
    index(db, write(name, layout.format(old)))
    assert index(db, write(name, layout.format(new))).counts == {"changed": 1}
    assert (len(bodies(db)), holds(db, new)) == (1, 1)


@pytest.mark.parametrize("machines", ["2", "23", "012", "21"])
def test_rows_that_look_alike_are_not_lost_by_renumbering(db, machines):
    def sheet(numbers):
        rows = (f"{row},2024/4/1,{number}台のポンプを点検した。\n" for row, number in enumerate(numbers, 1))
        return write("a.csv", "No.,日付,内容\n" + "".join(rows))

    def stored():
        return [body[0] for body in bodies(db)]

    index(db, sheet("12"))
    assert "--id-column none" in index(db, sheet(machines), pruning=True).errors[0]
    assert stored() == ["1", "2"]
    assert not index(db, "a.csv", id_column="none").errors
    assert stored() == sorted({*"12", *machines})


@pytest.mark.parametrize(("body", "fate"), [(PUMP, "changed"), ("異常なし。", "failed")])
def test_another_date_is_a_correction_unless_the_text_is_routine(db, body, fate):
    index(db, write("a.csv", f"No.,日付,内容\n1,2024/4/1,{body}\n"))
    assert index(db, write("a.csv", f"No.,日付,内容\n1,2024/5/1,{body}\n")).counts == {fate: 1}


@pytest.mark.parametrize(("old", "new"), [(PUMP, LIGHT), ("異常なし。", "異常なし。")])
def test_a_text_file_used_again_under_another_subject(db, old, new):
    index(db, write("報告.txt", f"件名：1号機の点検\n{old}"))
    index(db, write("報告.txt", f"件名：2号機の点検\n{new}"))
    assert len(bodies(db)) == 2


@pytest.mark.parametrize(("name", "layout"), [LAYOUTS["dated"], LAYOUTS["text"]])
def test_the_second_report_in_one_place_can_be_corrected_too(db, name, layout):
    for body in (LIGHT, "ポンプが故章した。", PUMP):
        index(db, write(name, layout.format(body)))
    assert (len(bodies(db)), holds(db, LIGHT), holds(db, PUMP)) == (2, 1, 1)


def test_a_programs_key_is_trusted(db):
    for body in (PUMP, LIGHT):
        index(db, write("a.jsonl", f'{{"id": 1, "body": "{body}"}}'), write("a.csv", f"id,body\nr1,{body}\n"))
    assert bodies(db) == [LIGHT, LIGHT]


STOPPED = "コンベヤが停止した。"
CHECKED = "".join(
    f"{part}の外観と動作を点検表に従って確かめ、異常のないことを確認した。" for part in ("本体", "配管", "計器")
)


@pytest.mark.parametrize("second", ["4月.csv", "5月.csv"])
@pytest.mark.parametrize("number", ["No.", "行"])
@pytest.mark.parametrize(
    ("names", "old", "new", "text"),
    [
        ("月日,設備", "2025/4/5,CV-1", "2025/5/9,CV-7", STOPPED),
        ("日付,設備", "2025/4/5,CV-1", "2025/5/9,CV-7", STOPPED),
        ("日付,設備", "4/5,CV-1", "5/9,CV-7", STOPPED),
        ("日付,設備", "4/5,CV-1", "5/9,CV-1", STOPPED),
        ("日付,設備", "4/5,CV-1", "2025/5/9,CV-1", STOPPED),
        ("日付,場所", "2025/4/5,東棟", "2025/4/5,西棟", STOPPED),
        ("日付,呼称", "2025/4/5,CV-1", "2025/4/5,CV-12", STOPPED),
        ("積荷", "砂", "石炭", STOPPED),
        ("設備", "CV-1", "CV-7", CHECKED),
    ],
    ids=range(9),
)
def test_stock_wording_does_not_tie_rows_whose_other_cells_differ(db, second, number, names, old, new, text):
    index(db, write("4月.csv", f"{number},{names},内容\n1,{old},{text}\n"))
    Path("4月.csv").unlink()
    run = index(db, write(second, f"{number},{names},内容\n1,{new},{text}\n"))
    assert run.counts == {"failed" if number == "No." else "added": 1}
    assert len(bodies(db)) == 1 + (number != "No.")


def test_next_months_file_does_not_correct_a_date(db):
    index(db, write("4月.csv", f"No.,日付,内容\n1,2025/4/5,{STOPPED}\n"))
    Path("4月.csv").unlink()
    (error,) = index(db, write("5月.csv", f"No.,日付,内容\n1,2025/5/9,{STOPPED}\n")).errors
    assert "the id 1 belongs to another document" in error


@pytest.mark.parametrize(
    ("names", "old", "new", "text"),
    [
        ("設備,状況", "CV-1,対応中", "CV-1,完了", STOPPED),
        ("設備,状況", "不明,", "CV-1,完了", STOPPED),
        ("設備", "ＣＶ－１", "CV-1", STOPPED),
        ("日付,担当,停止時間", "2025/4/5,班長,30", "2025/4/5,係長,45", STOPPED),
        ("日付,担当", "4/5,班長", "2025/4/5,係長", STOPPED),
        ("日付", "4/31", "2025/4/30", STOPPED),
        ("日付,設備", "2025/4/5,コンベア", "2025/4/5,コンベヤ", STOPPED),
        ("日付,状況", "2025/4/5,対応中", "2025/4/6,完了", STOPPED),
        ("年,月,日", "2025,4,5", "2025,4,6", STOPPED),
        ("日付,設備", "2025/4/5,CV-1", "2025/4/5,CV-7", CHECKED),
    ],
    ids=range(10),
)
def test_an_edited_cell_is_a_correction(db, names, old, new, text):
    index(db, write("a.csv", f"No.,{names},内容\n1,{old},{text}\n"))
    assert index(db, write("a.csv", f"No.,{names},内容\n1,{new},{text}\n")).counts == {"changed": 1}


def test_one_wording_of_several_machines_in_turn_is_kept_for_each(db):
    for machine in "1231213":
        index(db, write("a.csv", f"日付,設備,内容\n2025/4/5,CV-{machine},{STOPPED}\n"))
    assert sorted(each.document.metadata["設備"] for each in scan(db, Selection())) == ["CV-1", "CV-2", "CV-3"]


LEDGER = "管理番号,日付,設備,現象,原因,対策,進捗\n"
OPEN = "K-2025-002,2025/4/1,P-2,ポンプが停止した。,調査中,未定,対応中\n"
CLOSED = "K-2025-002,2025/4/1,P-2,ポンプが停止した。,インペラに異物が噛み込んでいた。,異物を除去した。,完了\n"


@pytest.mark.parametrize("options", [{}, {"id_column": "none"}])
@pytest.mark.parametrize("namesake", ["", "K-2025-003,2025/4/1,P-3,ポンプが停止した。,調査中,未定,対応中\n"])
@pytest.mark.parametrize("pending", ["調査中,未定", "メーカーにて解析中。,部品待ち", "不明,様子見"])
def test_a_cause_and_a_remedy_that_are_filled_in_later(db, options, namesake, pending):
    index(db, write("a.csv", LEDGER + namesake + OPEN.replace("調査中,未定", pending)), **options)
    run = index(db, write("a.csv", LEDGER + namesake + CLOSED), **options)
    assert (run.errors, run.left, len(bodies(db)), holds(db, "異物を除去した。")) == ([], 0, 1 + bool(namesake), 1)


@pytest.mark.parametrize("options", [{}, {"id_column": "none"}])
@pytest.mark.parametrize(("old", "new"), [("P-2", "P-3"), ("4/1", "5/1"), ("ポンプが停止", "配管が破裂")])
def test_an_open_report_is_not_closed_by_another(db, options, old, new):
    index(db, write("a.csv", LEDGER + OPEN), **options)
    index(db, write("a.csv", LEDGER + CLOSED.replace(old, new)), **options)
    assert holds(db, "調査中") == 1


def test_answers_are_not_given_up_for_an_open_report(db):
    index(db, write("a.csv", LEDGER + CLOSED))
    assert index(db, write("a.csv", LEDGER + OPEN)).counts == {"failed": 1}


@pytest.mark.parametrize(("id_", "fate"), [("K-2025-002", "changed"), ("1", "failed")])
def test_an_undated_report_is_closed_only_under_an_id_of_its_own(db, id_, fate):
    for row in (OPEN, CLOSED):
        run = index(db, write("a.csv", LEDGER + row.replace("K-2025-002,2025/4/1", f"{id_},")))
    assert run.counts == {fate: 1}
