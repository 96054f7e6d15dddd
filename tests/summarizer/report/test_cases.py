"""Of several troubles in one report, none is shown with the cause or the remedy of another."""

import pytest

from tests.support.reports import read

PUMP = ["冷却水ポンプから水が漏れた。", "パッキンが劣化していたことが原因である。", "パッキンを交換した。"]
BELT = ["搬送コンベヤが突然停止した。", "光電センサーが汚れていたことが原因である。", "センサーを清掃した。"]
WORDS = [("ポンプ", "パッキン"), ("コンベヤ", "センサー")]


def cases_told(text):
    return [any(word in text for word in words) for words in WORDS]


def form(case):
    return "現象：{}\n原因：{}\n処置：{}\n".format(*case)


@pytest.mark.parametrize("order", [(PUMP, BELT), (BELT, PUMP)])
@pytest.mark.parametrize(
    "write",
    [
        lambda one, other: f"①{''.join(one)}②{''.join(other)}",
        lambda one, other: f"(1) {''.join(one)}\n(2) {''.join(other)}",
        lambda one, other: f"本日の点検結果\n・{''.join(one)}\n・{''.join(other)}",
        lambda one, other: form(one) + "\n" + form(other),
    ],
)
def test_the_summary_and_the_card_keep_to_one_trouble(write, order):
    summary, card = read(write(*order))
    assert card["event"]
    assert card["cause"]
    assert card["action"]
    assert sum(cases_told(summary + card["event"] + card["cause"] + card["action"])) == 1


def test_with_room_for_both_the_summary_has_both():
    assert cases_told(read(f"①{''.join(PUMP)}②{''.join(BELT)}", 200)[0]) == [True, True]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\x0b", "\u2028"])
def test_a_line_after_the_list_speaks_of_every_trouble(end):
    card = read(f"①{''.join(PUMP)}{end}②{''.join(BELT)}{end}再発防止のため、今後は毎月の点検を徹底する。")[1]
    assert "毎月の点検" in card["prevention"]


def test_the_numbered_steps_of_one_trouble_stay_together():
    card = read(
        "\n".join(f"{number}. {step}" for number, step in enumerate(["朝から通常どおり運転していた。", *PUMP], 1))
    )[1]
    assert [card["event"], card["cause"], card["action"]] == PUMP


def test_the_end_of_one_item_is_no_heading_for_the_next():
    body = (
        "①給油口の蓋に小さな傷があった。最悪の場合、塗装がはがれるおそれがある。"
        "②ブレーキ配管の締め付けが不適切なため、ブレーキ液が漏れ、制動力が低下して事故に至るおそれがある。"
    )
    assert "塗装" not in read(body)[1]["cause"]


def test_a_purpose_does_not_pass_to_a_later_verb():
    body = (
        "来月の剪定作業の打ち合わせ、現地確認のため、作業者は自らが運転していたトラックを停車し、車両から降りたところ、"
        "車両が後退しこれを止めようとしたが、車両と門柱の間に挟まれ死亡した。"
    )
    texts = {read(body, budget)[0] for budget in range(30, 90, 2)}
    assert [text for text in texts if "挟まれ" in text]
    assert [text for text in texts if "のため、車両が" in text] == []
