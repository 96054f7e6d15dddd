import re

import pytest
from hypothesis import given

from summarizer.text.lines import BLANK
from summarizer.text.sentences import body_offsets, sentence_tokens, split_sentences
from summarizer.text.tokens import tokenizer_for
from tests.support.texts import awkward_texts


def texts(body):
    return [sentence.text for sentence in split_sentences(body)]


@pytest.mark.parametrize(
    "marked",
    [
        "所長は「点検は終えた。異常はない」と述べた。|再開は明日だ。",
        '班長は"弁は閉めた。漏れはない"と答えた。',
        '弁を止めた。|"漏れはない。安全だ"と班長は答えた。|"確認した。"|再開は明日だ。',
        '3/4"の弁を閉めた。|1/2"の管を替えた。',
        "現象：主軸が停止| 原因：軸受の焼付き|　処置：軸受を交換",
        "【現象】主軸が停止|【原因】軸受の焼付き",
        "【処置】画面の【運転】を押した",
        "現象：測定値は 外径：10.3（規格：10 公差：0.1）だった",
        "・主軸が停止| ・軸受を交換",
        "朝の始業前の点検で二号機の主軸から異音がした|　分解すると前側の軸受が焼き付いていた|　予備品と交換して試運転は良好",
        "朝の始業前の点検で二号機の主軸から外れて落ちた　軸受の玉が、受け皿の中にたまった切粉の下から三個見つかった。",
        '班長は"確認中だ。|工事は来週始まる。',
        'He said "Stop the pump."| It was stopped.',
        "主軸から異音が発生したため運転を停止|\n軸受を交換した。",
        "1号機は異常なし|\n2号機は異常なし|\n3号機は異常なし|\n以上。",
        "1）弁を閉じた。|2）圧力を抜いた。",
        "担当者は「確認中だ。|\n\n工事は来週始まる。",
        "担当者は「確認中だ。|工事は（来週）始まる。",
        "本稿では劣化を調べた．|誤差は３．５％だった．",
        "第二工場　は操業を止めた。|復旧は未定",
        "点検した。|The pump failed at 3.5 bar.| It was replaced.|以上。",
        "See Fig. 3 and No. 12 for e.g. leaks.| Done.",
        "「異常はない。」|所長はそう述べた。",
        "「異常はない。」と所長は述べた。",
        "本当か？と尋ねた。|動いた！|次へ進む。",
        "Yahoo!ニュースと https://example.com/a?b=1.html を見た。",
        "1. 弁を閉じる|\n２．圧力を抜く",
        "配管を点検した。|\x00弁を交換した。",
        "点検の結果|\n異常はなかった。",
        "はじめに|\nこの報告は速報である。",
        "現象|\nびびりが発生した。",
        "ポンプを交換した|\nその後は異常なし",
        "・弁を閉じて|\n・圧力を抜く",
        "機械：MC-3|\n現象：仕上げ面にびびりが出た。",
        "第2工場の冷却ポンプ故障に関する調査結果の報告|\n原因は軸受だ。",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert texts(marked.replace("|", "")) == [part.strip(" 　\n\x00") for part in marked.split("|")]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("配管の腐食が進んでいたた\nめ、全面的に交換した。", "配管の腐食が進んでいたため、全面的に交換した。"),
        ("先日の件を確認したところ\r\n問題はありませんでした。", "先日の件を確認したところ問題はありませんでした。"),
        ("弁を閉じ、\n　圧力を抜いた。", "弁を閉じ、圧力を抜いた。"),
        ("The pump failed at\nthe second stage.", "The pump failed at the second stage."),
        (
            "第二工場の冷却水を送る配管では以前から腐\n食が進んでおり、先月の点検で肉厚の著しい減\n少が見つかったため、全区間を新しい配管に交\n換した。",
            "第二工場の冷却水を送る配管では以前から腐食が進んでおり、先月の点検で肉厚の著しい減少が見つかったため、全区間を新しい配管に交換した。",
        ),
    ],
)
def test_wrapped_lines_are_rejoined_and_a_heading_stays_apart(body, expected):
    assert texts(f"■経過\n{body}\n・弁") == ["■経過", expected, "・弁"]


@pytest.mark.parametrize("width", range(1, 42))
def test_a_sentence_wrapped_at_any_width_is_one(width):
    sentence = "今朝の巡回で北側の排水溝に落ち葉が詰まっているのを見つけたので、午前中に取り除いた。"
    assert texts("\n".join(sentence[at : at + width] for at in range(0, len(sentence), width))) == [sentence]


def test_layout_is_noted():
    found = split_sentences("点検の結果\n弁を閉じた。圧力を抜いた。\n・ 弁を交換")
    assert [(each.heading, each.whole_line, each.marker) for each in found] == [
        (True, True, 0),
        (False, False, 0),
        (False, False, 0),
        (False, True, 2),
    ]


def test_a_word_cut_by_a_wrap_is_one_token():
    body = "前文。\n腐食が進んでいたた\nめ、交換した。"
    tokens = sentence_tokens(body, split_sentences(body)[1], tokenizer_for())
    assert [body[token.start : token.end] for token in tokens if token.surface in ("ため", "交換")] == [
        "た\nめ",
        "交換",
    ]


@pytest.mark.parametrize(
    "piece", ["「", "。", "弁\n", " ", "a. ", "（弁。）", "弁を、\n", "1", '"', "点検済。\n点検\n"]
)
def test_a_long_run_of_one_thing_is_split_without_loss(piece):
    body = "点検" + piece * 30_000 + "終了"
    assert "".join("".join(texts(body)).split()) == "".join(body.split())


@given(awkward_texts)
def test_no_text_is_lost_and_offsets_are_true(body):
    sentences = split_sentences(body)
    assert re.sub(f"[{BLANK}]", "", "".join(each.text for each in sentences)) == re.sub(f"[{BLANK}]", "", body)
    end = 0
    for each in sentences:
        assert end <= each.start < each.end
        end = each.end
        for char, at in zip(each.text, body_offsets(body, each), strict=True):
            assert body[at] == char or (char == " " and body[at].isspace())
