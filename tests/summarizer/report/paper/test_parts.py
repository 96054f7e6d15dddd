import math

import pytest

from summarizer.document import Document
from summarizer.pruning.forest import Forest
from summarizer.report.paper import DocumentFrequencies
from summarizer.report.paper.compressor import bunsetsu_features
from summarizer.report.paper.extraction import importance, tf_idf
from summarizer.report.paper.fitness import tf_idep_values, tf_idf_values
from summarizer.report.paper.line_filter import candidate_lines, is_prose, line_features
from summarizer.report.paper.models import bundled_models
from summarizer.report.paper.oracle import greedy_oracle
from summarizer.report.paper.passage import parse_passage
from summarizer.report.paper.reading import read_lines
from summarizer.text.tokens import tokenizer_for

REPORT = "【概要】\n溶接の後で部材に割れが見つかった。\n・板厚：9mm\n・電流 220A\n予熱の温度を上げたところ、割れは出なくなった。"


def lines_of(body):
    return read_lines(body, tokenizer_for())


def nodes_of(body):
    return parse_passage(body, lines_of(body), bundled_models().parser)


def test_table_1():
    assert set(line_features(lines_of("見た。\n・ドリル3.5mmを交換")[1])) >= {
        "length=12",
        "position=2",
        "opening=symbol",
        "kanji=2",
        "kanji share=1",
        "katakana=3",
        "katakana share=2",
        "hiragana=1",
        "hiragana share=0",
        "alphanumeric=4",
        "alphanumeric share=3",
        "word=交換",
    }


@pytest.mark.parametrize(("text", "has"), [("径は3.5mm", False), ("径を測った。", True), ("径, 長さ", True)])
def test_a_decimal_point_is_no_punctuation(text, has):
    assert ("punctuation" in line_features(lines_of(text)[0])) == has


def test_layout_and_the_bundled_filter_keep_sentences_only():
    lines = lines_of(REPORT)
    assert [line.number for line in lines if is_prose(line)] == [1, 4]
    assert [line.number for line in candidate_lines(lines, bundled_models().line_filter)] == [1, 4]


def test_a_report_of_list_items_keeps_them_all():
    lines = lines_of("・板厚：9mm\n・電流 220A")
    assert candidate_lines(lines, bundled_models().line_filter) == lines


def test_tf_idf_counts_nouns_only():
    lines = lines_of("工具と工具と主軸を運ぶ。")
    collection = DocumentFrequencies.of(
        [Document("a", "工具、工具。"), Document("b", "工具と主軸。"), Document("c", "工具")]
    )
    weights = tf_idf(lines, collection)
    assert weights == pytest.approx({"工具": 2.0, "主軸": 1 + math.log(2)})
    assert importance(lines[0], weights) == pytest.approx(5 + math.log(2))


def test_the_fitness_of_each_bunsetsu():
    body = "工具の刃を見た。工具だ。"
    nodes = nodes_of(body)
    assert [(node.parent, node.depth) for node in nodes] == [(1, 3), (2, 2), (-1, 1), (-1, 1)]
    values = tf_idep_values(nodes, lines_of(body))
    assert [values[0], values[1], values[3]] == pytest.approx([math.log(3) / 9, math.log(2) / 4, math.log(3)])
    assert tf_idf_values(nodes, {"工具": 5.0, "刃": 2.0}) == [5, 2, 0, 5]


def test_tables_2_and_3():
    features = bunsetsu_features(nodes_of("雨だ。担当者が古い工具を丁寧に交換した。"))
    assert set(features[3]) == {
        "dependents=1",
        "number in sentence=2",
        "number in passage=3",
        "word position=7",
        "distance to head=2",
        "depth=2",
        "words=2",
        "word=工具",
        "word=を",
        "pos=名詞-普通名詞-一般",
        "pos=助詞-格助詞-",
    }
    assert ["last" in each for each in features] == [True, False, False, False, False, True]


@pytest.mark.parametrize(
    ("reference", "budget", "kept"),
    [
        ("工具", 9, [True, True, False, True]),
        ("工具", 8, [False] * 4),
        ("工具と主軸", 8, [False, False, True, True]),
        ("刃", 99, [False, True, False, True]),
    ],
)
def test_the_oracle_keeps_what_matches_with_its_ancestors(reference, budget, kept):
    tokenize = tokenizer_for().tokenize
    words = [tokenize(text) for text in ("工具の", "刃と", "主軸を", "替えた。")]
    assert greedy_oracle(Forest([1, 3, 3, -1], [3, 2, 3, 4]), words, tokenize(reference), budget) == kept


def test_the_oracle_takes_a_word_no_more_often_than_the_reference_has_it():
    tokenize = tokenizer_for().tokenize
    assert greedy_oracle(Forest([-1] * 3, [4, 2, 3]), [tokenize("工具")] * 3, tokenize("工具と工具"), 99) == [
        False,
        True,
        True,
    ]
