"""How a report is typed does not change what is found in it."""

import re

import pytest

from summarizer.analysis import analyze_for_search
from summarizer.document import Document
from summarizer.roles.labels import Role
from summarizer.text.keys import tag, text_keys
from summarizer.text.tokens import tokenizer_for
from tests.support.reports import read, squeezed

CITING = (
    "定期修理を終えて運転を再開したばかりの第2工場で、夜勤者が巡回していたところ、送風機の軸受が焼き付き{0}、主軸が折損した{0}。"
    "給脂が半年間行われていなかったため{0}、油膜が切れたものと推定される{0}。軸受と主軸を予備品に交換した。"
)


@pytest.mark.parametrize(
    "mark", ["（写真1）", "(図2-1)", "[1]", "[1][2]", "※1", "（注）", "（別紙参照）", "（写真1、2）"]
)
def test_a_reference_to_a_figure_or_a_note_changes_nothing(mark):
    summary, card = read(CITING.format(""))
    assert "折損した" in summary
    assert "給脂" in card["cause"]
    assert read(CITING.format(mark)) == (summary, card)


@pytest.mark.parametrize(
    "body", ["レジスタ[5]が書き換わった。", "破面の様子を（図1）に示す。", "規格は10（注1）20である。"]
)
def test_what_only_looks_like_a_reference_stays(body):
    assert read(body)[0] == body


def test_a_measure_before_the_comma_does_not_hide_the_clause():
    body = "連続運転の3日目に、第2工場の乾燥炉へ熱風を送る送風機の軸受の温度が急に上昇し（最高95℃）、送風機が非常停止し（14時05分）、当直の班長が保全課へ連絡した。"
    assert "非常停止" in read(body, 40)[0]


def test_a_hedge_before_the_comma_stays_with_its_verb():
    body = "倉庫の屋根で雨どいを清掃していた作業者が、足を滑らせて地面に墜落し（推定）、通りかかった同僚が救急車を呼んで事務所の所長へ電話で連絡した。"
    texts = {read(body, budget)[0] for budget in range(15, 66)}
    assert [text for text in texts if "墜落" in text]
    assert [text for text in texts if "墜落" in text and "推定" not in text] == []


PARTS = {
    "event": "自動運転中に主軸から異音が発生し停止",
    "cause": "前側の軸受にクーラントが入って焼き付いていた",
    "action": "軸受とシールを交換",
    "prevention": "月次点検にシールの確認を加える",
}


@pytest.mark.parametrize("form", ["現象：{} 原因：{} 処置：{} 対策：{}", "【現象】{}【原因】{}【処置】{}　【対策】{}"])
def test_a_form_on_one_line(form):
    summary, card = read(form.format(*PARTS.values()))
    assert card == PARTS
    assert PARTS["event"] in summary


def test_spaces_for_commas_and_full_stops():
    body = CITING.format("")
    summary, card = read(re.sub("[、。]", "　", body))
    assert "折損した" in summary
    assert squeezed(card["action"]) == "軸受と主軸を予備品に交換した"
    assert "給脂" in card["cause"]
    assert "交換" not in card["cause"] + card["event"]


def test_the_items_of_a_prohibition_are_not_shown_without_it():
    body = "禁止事項　回転している主軸に素手で触る　電源を入れたまま制御盤の扉を開ける　安全カバーを外したまま自動運転を始める"
    texts = {read(body, budget)[0] for budget in range(10, 70)} - {""}
    assert texts
    assert [text for text in texts if "禁止" not in text] == []


SAID = "昨日の夜、お風呂にお湯を張っていたら急に給湯器から大きな音がして、お湯が出なくなった。リモコンには111と出ている。小さい子供がいるので早く見に来てほしい"


@pytest.mark.parametrize(
    ("form", "shape"),
    [
        ("「{}」", "「.*お湯が出なくなった。.*」"),
        ('"{}"', '".*お湯が出なくなった。.*"'),
        ("【現象】「{}」（40代 女性）", "「.*お湯が出なくなった。.*」"),
        (
            "お客様より「{}」とのお申し出があった。",
            "(お客様より)?「.*お湯が出なくなった。.*」とのお申し出(があった。)?",
        ),
        ("「{}」という噂がある。", "「.*お湯が出なくなった。.*」という噂(がある。)?"),
        ("「{}」との連絡はなかった。", None),
    ],
)
def test_a_long_quotation_is_cut_within_its_marks(form, shape):
    summary, card = read(form.format(SAID))
    if shape:
        assert re.fullmatch(shape, summary)
        assert re.fullmatch(shape, card["event"])
    else:
        assert summary == ""


def test_what_follows_a_quotation_is_read_too():
    body = f"お客様から「{SAID}」との電話があり、同日訪問して点火基板を交換した。"
    _, card = read(body)
    assert card["event"].endswith("」との電話")
    assert card["action"] == "同日訪問して点火基板を交換した。"


def test_a_quotation_that_fits_is_shown_as_written():
    body = f"お客様より「{SAID}」とのお申し出があった。"
    assert read(body, 200)[0] == body


@pytest.mark.parametrize("body", [CITING.format("（写真1）"), f"お客様より「{SAID}」とのお申し出があった。"])
def test_the_store_has_the_text_as_written_and_finds_its_event(body):
    ((analysis, _, keys, _),) = analyze_for_search([Document("r", body)], tokenizer_for())
    assert keys == text_keys(tag(body, tokenizer_for()))
    assert "".join(body[each.start : each.end] for each in analysis.statements) == body
    assert [each.length for each in analysis.statements] == [each.end - each.start for each in analysis.statements]
    assert any(
        re.search("焼き付|出なく", body[each.start : each.end]) for each in analysis.parts if each.role == Role.EVENT
    )
