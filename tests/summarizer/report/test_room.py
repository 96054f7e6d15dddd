"""What the one line and the card spend their room on."""

import pytest

from summarizer.document import Document
from summarizer.report import report_card, summarize_report


def summary(body):
    return summarize_report(Document("r", body)).text


def test_a_trouble_that_fits_still_gives_up_its_scene_for_the_cause():
    text = summary(
        "先週の金曜の夕方から、3階の送風機で大きな振動と異音が出た。"
        "運転を止めて開放すると、芯ずれはなく、羽根に片寄って付いた粉の固まりが原因であった。"
    )
    assert "振動と異音が出た" in text
    assert "粉の固まりが原因" in text


def test_a_fall_goes_on_to_the_sentence_in_which_someone_is_struck():
    text = summary(
        "橋の架替工事の現場において、足場の部材をクレーンで移動させようとしたところ、地上から約8mの地点で、吊り荷がベルトから外れて落下した。"
        "斜面に落下した吊り荷は下の方へ倒れ、玉掛けの準備作業を行っていた作業者に激突した。"
    )
    assert "外れて落下した" in text
    assert "作業者に激突した" in text


def test_an_outcome_in_brackets_is_no_caption():
    body = "清掃員が、事務所の床を拭いていた際、2階と3階の間の階段の踊り場に仰向けに倒れているところを発見された。（脳挫傷により、5日後に死亡した。）"
    assert "死亡した" in summary(body)
    assert "死亡した" in report_card(Document("r", body)).event.text


@pytest.mark.parametrize("outlet", ["中央新聞", "中央通信社など", "NHK"])
def test_an_outlet_is_left_out_even_where_it_would_fit(outlet):
    text = summary(
        f"{outlet}によると、舞台で長く活躍した俳優が3月10日、肺炎のため港町の病院で死去した。葬儀は近親者のみで来週行われる予定で、喪主は長男が務める。"
    )
    assert "死去した" in text
    assert "によると" not in text


def test_the_event_line_has_the_clause_that_it_needs_and_not_its_cause():
    card = report_card(
        Document(
            "r",
            "岸壁に着けようとしていた貨物船で、点検を怠っていたため、船首の係船索が切れ、跳ねた端が近くにいた機関員の両脚を打ち、"
            "左すねの骨が折れた。機関員は救急車で港町の病院へ運ばれた。",
        )
    )
    assert "係船索が切れ" in card.event.text
    assert "怠って" not in card.event.text
    assert "怠って" in card.cause.text
