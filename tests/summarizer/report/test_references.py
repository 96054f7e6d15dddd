"""A line never leaves a word pointing at the wrong person or thing."""

import pytest

from summarizer.document import Document
from summarizer.report import report_card, summarize_report


def summary(body, max_chars=60):
    return summarize_report(Document("r", body), max_chars=max_chars)


def card(body):
    return report_card(Document("r", body)).texts()


def test_a_death_is_not_told_of_the_colleague():
    body = (
        "同じ班の同僚がインフルエンザを発症した。"
        "作業者は体調が悪いため受けた検査で陽性となったので自宅で療養していたところ、数日後に自宅で死亡したもの。"
    )
    shown = [text for budget in range(20, 70) if "同僚" in (text := summary(body, budget).text) and "死亡" in text]
    assert shown
    assert [text for text in shown if "作業者は" not in text] == []


def test_a_topic_of_a_sentence_between_is_not_taken_for_the_victim():
    body = "作業者がローラーに足を滑らせ、台車の角へ落ちた。操作員は積み位置を確かめていて見ていない。右の腎臓を傷めて摘出した。"
    assert "腎臓" in card(body)["event"]
    assert "操作員" not in card(body)["event"]


@pytest.mark.parametrize(
    ("body", "role", "needed"),
    [
        (
            "ブラケットの溶接部が破断した。溶接ロボットは先月に治具と接触しており、その際曲がったトーチを手で戻しただけで、狙い位置の再教示をしていない。",
            "cause",
            "治具と接触しており、その際",
        ),
        (
            "給湯器の前板が異常着火により変形した。けが人はいない。給湯器は排気口ごとシートで覆われていた。この状態で点火が繰り返されたことが原因と考えられる。",
            "cause",
            "シートで覆われていた。この状態で",
        ),
        (
            "擁壁の基礎を打つための準備として、高さ約5mの斜面の根元を重機で深く掘ったところ崩壊し、作業者の全身が生き埋めとなったもの。",
            "event",
            "掘ったところ崩壊し",
        ),
    ],
    ids=["a clause referred to", "a sentence referred to", "a bare verb"],
)
def test_a_card_line_comes_with_what_it_leans_on(body, role, needed):
    assert needed in card(body)[role]


@pytest.mark.parametrize("of_them", ["うち", "内"])
def test_a_count_is_shown_with_those_that_it_is_counted_from(of_them):
    body = f"包装用フィルムの製造ラインにおいて、延伸設備で火災が発生した。同ラインでは８名が従事しており、{of_them}２名が中毒により死亡した。"
    shown = [text for budget in range(20, 66) if "２名" in (text := summary(body, budget).text)]
    assert shown
    assert [text for text in shown if "８名" not in text] == []


def test_a_card_line_goes_on_to_a_verb_that_can_end_it():
    body = "先週から第2工場のコンプレッサーが過熱で止まることが日に2、3回あり、そのたびに担当者が再起動でしのいでいた。冷却器を清掃した。"
    assert card(body)["event"].endswith("。")


def lines(body, budgets=range(15, 95)):
    return {summary(body, budget).text for budget in budgets} - {""}


@pytest.mark.parametrize(
    ("body", "pointing", "antecedent", "bare"),
    [
        (
            "塗装ブースの排気用に設けた送風機において、製造時の軸受の圧入が不適切なものがある。"
            "そのため、運転を続けるうちに当該送風機の軸が焼き付き、最悪の場合、発煙して火災に至るおそれがある。",
            "当該送風機",
            "設けた送風機",
            "続けるうちに送風機の軸が焼き付き",
        ),
        (
            "倉庫の棚の上段に仮置きしていた鋼製の部材を、作業者二名で台車に移し替える作業を朝から行っていた。"
            "その途中で、同部材が棚から滑り落ち、作業者の右足に当たって骨折した。",
            "同部材",
            "鋼製の部材",
            "部材が棚から滑り落ち",
        ),
    ],
    ids=["当該", "同"],
)
def test_a_noun_points_back_only_beside_what_it_points_to(body, pointing, antecedent, bare):
    shown = lines(body)
    assert {(pointing in text, antecedent in text) for text in shown if bare[-6:] in text} == {
        (True, True),
        (False, False),
    }
    assert any(bare in text and pointing not in text for text in shown)


def test_the_spans_leave_out_a_pointer_that_is_not_shown():
    body = (
        "倉庫の棚の上段に仮置きしていた鋼製の部材を、作業者二名で台車に移し替える作業を朝から行っていた。"
        "落下した同部材が作業者の右足に当たって骨折した。"
    )
    (sentence,) = summary(body, 30).sentences
    assert sentence.text == "落下した部材が作業者の右足に当たって骨折した。"
    assert "".join(body[start:end] for start, end in sentence.spans) == sentence.text


def test_all_of_those_bolts_never_becomes_all_bolts():
    body = (
        "搬送機の架台を固定するボルトのうち、海側の列に使ったボルトに材質の違うものが混入していた。"
        "その後の定期点検で、全ての当該ボルトが腐食して折損した。"
    )
    shown = [text for text in lines(body) if "全ての" in text]
    assert shown
    assert [text for text in shown if "全ての当該ボルト" not in text] == []


def test_the_next_day_is_not_counted_from_the_wrong_day():
    body = "作業者は脚立から転落して頭を打った。5日後に頭痛を訴えて近くの診療所を受診し、薬をもらって帰宅したが、翌日、自宅で死亡した。"
    shown = [text for text in lines(body) if "死亡" in text]
    assert {("翌日" in text, "5日後" in text) for text in shown} == {(True, True), (False, False)}


def test_the_same_day_keeps_a_date_within_a_source():
    body = "5月8日の中央新聞によると、産業用のポンプを港町で製造している青葉製作所は若葉工業を同日付で完全子会社とすることを発表した。"
    text = summary(body).text
    assert "同日付" in text
    assert "5月8日" in text


def test_a_death_is_not_told_of_the_vehicle():
    body = "林道で木材を運んでいた運搬車の車体は、路肩が崩れたため約20m下の沢へ転落した。運転していた作業者は車外に投げ出され、全身を強く打って死亡した。"
    shown = [text for text in lines(body) if "車体" in text and "死亡" in text]
    assert shown
    assert [text for text in shown if "作業者は" not in text] == []


@pytest.mark.parametrize(
    ("scene", "trouble", "bare"),
    [
        (
            "天井クレーンで積み上げたH型鋼の上を通過させようとした際、",
            "当該H型鋼が落下し、作業者が下敷きとなった。",
            "H型鋼が落下",
        ),
        (
            "作業者は、法面の復旧工事の現場で、金網につないだロープで体を支えた状態で落石防止の金網を直していたところ、",
            "当該ロープが破断したことにより地上に墜落。",
            "ロープが破断",
        ),
        (
            "馬場において、騎手が競走馬に乗り、出走を控えた別の馬と併走させる調教をしていたところ、",
            "その競走馬が左前脚を折って転倒し、騎手が地面に投げ出され、全身を打って重体となった。",
            "競走馬が左前脚",
        ),
        (
            "運転士と荷主の2名で荷を積んでいたところ、",
            "荷がトラックから落ち、同運転士が下敷きとなった。",
            "運転士が下敷き",
        ),
    ],
    ids=["a Latin letter", "a note without a tense", "その", "a namesake, and not any name"],
)
def test_a_noun_that_explains_itself_does_without_its_pointer(scene, trouble, bare):
    body = scene + trouble + "現場の責任者は当日の朝に作業の手順を全員に説明していた。"
    shortest = min((text for text in lines(body) if bare[1:] in text), key=len)
    assert bare in shortest
    assert not any(pointer in shortest for pointer in ("当該", "その", "同"))


def test_a_place_keeps_the_pointer_that_makes_it_a_phrase():
    body = "作業場の床は朝から濡れており、係員が通路の角で足を滑らせ、その場に倒れて手首を骨折した。"
    shown = [text for text in lines(body) if "場に倒れ" in text]
    assert shown
    assert [text for text in shown if "その場に" not in text] == []


def test_a_person_is_not_set_before_what_befell_a_thing():
    body = "運転員が監視画面を見ていたところ、破砕機の内部で爆発が起きた。負傷者はなかったが、コンベヤが損傷して受入れを3週間停止した。"
    shown = [text for text in lines(body) if "損傷" in text]
    assert shown
    assert [text for text in shown if "負傷者は" in text and "なかった" not in text] == []


def test_a_court_is_not_said_to_have_done_the_deed():
    body = (
        "港町の地方裁判所は22日、有害な添加物を混ぜた原料を製造し、業務上過失傷害の罪に問われた食品会社の元社長ら3人に実刑判決を言い渡した。"
        "原因は、長期の使用で制御基板のはんだ付け部に亀裂が入ったためと推定される。"
    )
    shown = [text for text in (*lines(body), *card(body).values()) if text and "製造し、" in text]
    assert shown
    assert [text for text in shown if "問われた" not in text] == []
