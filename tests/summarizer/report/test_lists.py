"""A sentence that only brings in a list says nothing, and neither does a report's title."""

import pytest

from tests.support.reports import read

NOISE = "主軸から異音が発生し、加工中の製品3個が不良となった。"
CAUSES = "\n①給脂の周期が決まっていなかった\n②軸受が摩耗していた\n"


@pytest.mark.parametrize(
    "opening", ["調査の結果、以下の原因が判明した。", "原因は次の2点である。", "要因は下記の通り。"]
)
def test_the_items_stand_for_the_sentence_that_announces_them(opening):
    summary, card = read(NOISE + opening + CAUSES + "軸受を交換した。")
    assert card["cause"] == "給脂の周期が決まっていなかった 軸受が摩耗していた"
    assert card["action"] == "軸受を交換した。"
    assert opening not in summary


def test_announced_remedies_are_shown_and_not_their_announcement():
    card = read(NOISE + "再発防止のため、以下の対策を実施した。\n1. 給脂周期を月1回に変更\n2. 振動センサーを設置")[1]
    assert card["prevention"] == "給脂周期を月1回に変更 振動センサーを設置"
    assert "以下" not in "".join(card.values())


@pytest.mark.parametrize("sentence", ["次の工程が止まった。", "基準値以下の製品が流出した。"])
def test_a_sentence_that_only_stands_before_a_list_is_read(sentence):
    assert read(sentence + CAUSES)[1]["event"].startswith(sentence)


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("3号機で火災発生、以下の処置を実施。", "火災"),
        ("以下の要因を調査中。", "調査中"),
        ("台風のため、以下の障害が発生した。", "台風"),
    ],
)
def test_an_announcement_that_says_more_stays(sentence, word):
    assert word in read(sentence + "\n・電源を遮断\n・冷凍庫が停止")[0]


def test_an_announcement_leaves_the_heading_above_it_in_force():
    card = read("現象：主軸から異音\n【再発防止策】\n以下の通り。\n・給脂周期の見直し\n・振動センサー設置")[1]
    assert card == {"event": "主軸から異音", "prevention": "給脂周期の見直し 振動センサー設置"}


@pytest.mark.parametrize("note", ["※写真は別紙参照", "・ベルト張力は正常"])
def test_a_note_among_the_causes_is_none(note):
    assert read(f"現象：主軸から異音\n原因：\n・給脂不足\n{note}")[1]["cause"] == "給脂不足"


def test_a_list_of_guesses_is_not_shown_as_fact():
    assert "推定" in read(NOISE + "原因は以下のように推定される。" + CAUSES)[1]["cause"]


@pytest.mark.parametrize("title", ["【要対応】", "是正処置報告書\n", "■クレーム対応記録\n"])
def test_a_title_is_no_label(title):
    card = read(f"{title}{NOISE}\n・対象はプーリー500個\n・給脂を怠っていたため軸受が摩耗していた")[1]
    assert set(card) == {"event", "cause"}


def test_a_colon_inside_brackets_makes_no_label():
    body = "補助装置（略称：ＨＳＡ）を積んだ車両において、制御用の電磁弁の防水構造が不適切なため、内部に水が入って腐食し、ブレーキが過熱した。"
    summary, card = read(body)
    assert all(text.count("（") == text.count("）") for text in (summary, *card.values()))
