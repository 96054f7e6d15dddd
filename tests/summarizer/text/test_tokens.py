import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given

from summarizer.text.normalization import normalize
from summarizer.text.tokens import tokenizer_for
from tests.support.texts import awkward_texts


def tokenize(text):
    return tokenizer_for().tokenize(text)


def sources(text):
    return [text[token.start : token.end] for token in tokenize(text)]


def test_a_token_has_unidics_fields():
    assert tokenize("工具が折れた")[2] == ("折れ", 3, 5, "動詞", "一般", "", "下一段-ラ行", "連用形-一般", "折れる")


@pytest.mark.parametrize(
    "text",
    ["点検を続けた。" * 2400, "点検" * 10_000, "a" * 200_000, " " * 70_000, "点検 " * 900 + " " * 2500],
    ids=["sentences", "kanji", "letters", "spaces", "words-then-spaces"],
)
def test_the_tail_of_a_long_text_is_analysed(text):
    text += "、弁を交換"
    tokens = tokenize(text)
    assert tokens[-1][:3] == ("交換", len(text) - 2, len(text))
    assert "".join(token.surface for token in tokens) == text.replace(" ", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("配管を点検した。\x00弁を交換した。", "配管 を 点検 し た 。 弁 を 交換 し た 。"),
        ("弁\ud800を交換", "弁 を 交換"),
        ("型式 AB 12 を交換した。", "型式 AB 12 を 交換 し た 。"),
        ("㈱青葉はｶﾞｽ管を交換", "㈱ ㈱ ㈱ 青葉 は ｶﾞｽ 管 を 交換"),
        ("𠮷田工場", "𠮷田 工場"),
        ("カ\u3099スを交\u200b換", "カ\u3099ス を 交\u200b換"),
        ("①12個", "① 12 個"),
    ],
)
def test_offsets_are_true(text, expected):
    assert sources(text) == expected.split(" ")


def test_a_comma_of_either_width_is_punctuation():
    assert {token[3:5] for token in tokenize("弁，管,軸、") if token.surface in ",、"} == {("補助記号", "読点")}


def test_threads_get_the_same_results_as_one():
    texts = ["配管を点検した。" * 20, "ｶﾞｽ管の弁を交換する。" * 20] * 200
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tokenize, texts)) == [tokenize(text) for text in texts]


def test_a_child_forked_during_a_call_can_tokenize():
    with tokenizer_for()._lock:
        child = multiprocessing.get_context("fork").Process(target=tokenize, args=("弁を交換",), daemon=True)
        child.start()
    child.join(120)
    assert child.exitcode == 0


@given(awkward_texts)
def test_tokens_spell_the_normalized_text_in_order(text):
    tokens = tokenize(text)
    assert "".join(token.surface for token in tokens) == normalize(text).text.replace(" ", "")
    assert [token.start for token in tokens] == sorted(token.start for token in tokens)
    for token in tokens:
        assert token.surface in normalize(text[token.start : token.end]).text


@pytest.mark.parametrize("marks", ["]、", '"。', "(-", "][", "*、"])
def test_a_bracket_or_a_stop_is_a_word_of_its_own(marks):
    text = f"弁 {marks}閉止"
    tokens = tokenizer_for().tokenize(text)
    assert [text[token.start : token.end] for token in tokens] == ["弁", *marks, "閉止"]
