"""What the one line and the card spend their room on."""

import pytest

from tests.support.reports import read


def test_a_trouble_that_fits_still_gives_up_its_scene_for_the_cause():
    text, _ = read(
        "先週の金曜の夕方から、3階の送風機で大きな振動と異音が出た。"
        "運転を止めて開放すると、芯ずれはなく、羽根に片寄って付いた粉の固まりが原因であった。"
    )
    assert "振動と異音が出た" in text
    assert "粉の固まりが原因" in text


def test_an_outcome_in_brackets_is_no_caption():
    body = "清掃員が、事務所の床を拭いていた際、2階と3階の間の階段の踊り場に仰向けに倒れているところを発見された。（脳挫傷により、5日後に死亡した。）"
    summary, card = read(body)
    assert "死亡した" in summary
    assert "死亡した" in card["event"]


@pytest.mark.parametrize("outlet", ["中央新聞", "中央通信社など", "NHK"])
def test_an_outlet_is_left_out_even_where_it_would_fit(outlet):
    text, _ = read(
        f"{outlet}によると、舞台で長く活躍した俳優が3月10日、肺炎のため港町の病院で死去した。葬儀は近親者のみで来週行われる予定で、喪主は長男が務める。"
    )
    assert "死去した" in text
    assert "によると" not in text


def test_the_event_line_keeps_what_its_words_would_miss():
    body = "電動式ビルジポンプのフロートスイッチの封止が不完全なため、内部に水が入って浮かなくなり、自動排水されず、長雨の際に係留中の艇が沈む可能性がある。"
    assert "自動排水されず" in read(body)[1]["event"]


def test_the_event_line_leaves_the_cause_to_its_own_line():
    _, lines = read(
        "包装機のヒーター線が切れ、袋の口が開いたまま流れ続けた。箱詰め担当が気付くまでの約600袋を廃棄。処置はヒーターの交換と、前後ロットの抜き取り確認。"
    )
    assert "ヒーター線が切れ" in lines["cause"]
    assert lines["event"].startswith("袋の口が開いたまま")
