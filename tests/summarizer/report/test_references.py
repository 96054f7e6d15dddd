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
