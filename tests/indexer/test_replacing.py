"""A correction replaces its report, and a different report in the same place never does."""

import pytest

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
