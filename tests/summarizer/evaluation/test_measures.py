import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.evaluation.measures import MEASURES, measure, rouge_l, wording
from summarizer.text.tokens import tokenizer_for


def scores(summary, reference, statistic="recall"):
    return measure(wording(summary, tokenizer_for()), wording(reference, tokenizer_for()), statistic)


@pytest.mark.parametrize("statistic", ["recall", "precision", "f1"])
@pytest.mark.parametrize("text", ["橋を点検した。", "橋", "それである。", "MC-3 stopped", "橋\n道"])
def test_a_text_scores_1_against_itself(text, statistic):
    assert scores(text, text, statistic) == dict.fromkeys(MEASURES, 1.0)


@pytest.mark.parametrize("statistic", ["recall", "precision", "f1"])
@pytest.mark.parametrize("summary", ["", "。", "雨が降る。"])
def test_nothing_shared_scores_0(summary, statistic):
    assert scores(summary, "橋を点検した。", statistic) == dict.fromkeys(MEASURES, 0.0)


def test_a_worked_example():
    summary, reference = "橋を点検した。", "橋と道路を点検する。"
    assert scores(summary, reference) == pytest.approx(
        {"rouge1": 2 / 3, "rouge2": 2 / 5, "rougeL": 4 / 6, "cosine": 2 / math.sqrt(6)}
    )
    assert scores(summary, reference, "precision")["rouge2"] == pytest.approx(2 / 4)
    assert scores(summary, reference, "f1")["rouge1"] == pytest.approx(0.8)


def test_repeating_a_word_earns_nothing():
    assert scores("橋、橋、橋。", "橋と道路")["rouge1"] == 0.5


def test_width_and_case_do_not_matter():
    assert scores("ﾄﾞﾘﾙをｍｃで交換", "ドリルをMCで交換") == dict.fromkeys(MEASURES, 1.0)


def test_no_pair_spans_two_sentences_of_a_summary():
    assert scores("道路\n点検", "道路点検")["rouge2"] == 0


@given(st.text("abc", max_size=20), st.text("abcd", max_size=80))
def test_the_bit_vector_lcs_agrees_with_the_table(summary, reference):
    table = [[0] * (len(reference) + 1) for _ in range(len(summary) + 1)]
    for i, ours in enumerate(summary):
        for j, theirs in enumerate(reference):
            table[i + 1][j + 1] = table[i][j] + 1 if ours == theirs else max(table[i][j + 1], table[i + 1][j])
    assert rouge_l(summary, reference).shared == table[-1][-1]
