import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.errors import InputError
from summarizer.text.brackets import bracket_pairs
from summarizer.text.parser import Parser, parse
from summarizer.text.parser.parsing import bundled_parser
from summarizer.text.tokens import tokenizer_for

PIECES = [
    "工具",
    "主軸の",
    "を",
    "が",
    "は",
    "と",
    "交換した",
    "止めて",
    "異音がする",
    "3",
    "㈱",
    "また",
    " ",
    *"、。！「」『』（）()【】[]",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=30)


def parsed(text):
    return parse(tokenizer_for().tokenize(text))


def arcs(text):
    tree = parsed(text)
    words = [text[each.start : each.end] for each in tree]
    return [(word, words[each.head] if each.head >= 0 else None) for word, each in zip(words, tree, strict=True)]


def assert_projective(tree):
    assert tree[-1].head == -1
    waiting = []
    for index, each in enumerate(tree[:-1]):
        waiting = [head for head in waiting if head > index]
        assert index < each.head <= min(waiting, default=len(tree) - 1)
        waiting.append(each.head)


def test_a_sentence_gets_its_bunsetsu_and_heads():
    assert arcs("担当者が旋盤の工具を新品に交換した。") == [
        ("担当者が", "交換した。"),
        ("旋盤の", "工具を"),
        ("工具を", "交換した。"),
        ("新品に", "交換した。"),
        ("交換した。", None),
    ]


@pytest.mark.parametrize(
    ("text", "dependent", "head"),
    [
        ("外径が公差の上限を外れた原因は、仕上げチップの工具摩耗でした。", "外径が", "外れた"),
        ("給脂は点検表に項目がなく、前任者の異動後に引き継がれていなかった。", "点検表に", "なく、"),
        ("フィルタを洗浄して段ボールを移動したところ、油温は下がりました。", "フィルタを", "洗浄して"),
        ("担当者（45）は工具を交換した。", "担当者（45）は", "交換した。"),
        ("（１）主軸（Ａ側（上））を点検した。", "（１）主軸（Ａ側（上））を", "点検した。"),
        ("昨日、㈱東和の装置を止めた。", "㈱東和の", "装置を"),
        ("（詳細は別紙を参照した。）", "別紙を", "参照した。）"),
        ("班長は「異音がする。止めてほしい」と伝えた。", "する。", "止めてほしい」と"),
        ("班長は「異音がする。止めてほしい」と伝えた。", "班長は", "伝えた。"),
        ("」工具を「交換した。", "」工具を", "「交換した。"),
    ],
)
def test_arcs(text, dependent, head):
    assert (dependent, head) in arcs(text)


@given(TEXTS)
def test_any_text_gives_a_projective_tree_over_all_its_tokens(text):
    tokens = tokenizer_for().tokenize(text)
    tree = parse(tokens)
    assert [token for each in tree for token in each.tokens] == tokens
    assert all((each.start, each.end) == (each.tokens[0].start, each.tokens[-1].end) for each in tree)
    if tree:
        assert_projective(tree)


@given(TEXTS)
def test_only_the_bunsetsu_that_closes_a_bracket_is_linked_across_it(text):
    tokens = tokenizer_for().tokenize(text)
    tree = parse(tokens)
    owner = [index for index, each in enumerate(tree) for _ in each.tokens]
    for start, end in bracket_pairs(tokens):
        first, last = owner[start], owner[end]
        assert all(each.head <= last for each in tree[first:last])
        assert not any(first <= each.head < last for each in tree[:first])


def test_a_remark_in_parentheses_changes_no_arc():
    plain = parsed("主軸の温度が上がったため、班長が装置を止めた。")
    remarked = parsed("主軸の温度（朝は正常だった。昼に再測定）が上がったため、班長が装置（MC-2）を止めた。")
    assert [each.head for each in remarked] == [each.head for each in plain]


def test_a_sentence_of_many_blocks_is_parsed_to_its_end():
    tree = parsed("古い工具を交換し、" * 700 + "終えた。")
    assert len(tree) == 2101
    assert_projective(tree)
    assert all(tree[index].head == index + 1 for index in range(0, 2100, 3))


@pytest.mark.parametrize(
    "text", ["「" * 5000 + "）" * 5000, "「工具を" * 3000 + "」" * 3000, "（" * 3000 + "油" + "）" * 3000], ids=len
)
def test_deep_brackets(text):
    assert_projective(parsed(text))


def test_parsing_loads_no_training_library():
    program = (
        "import sys; from summarizer.text.parser import parse; from summarizer.text.tokens import tokenizer_for;"
        "assert len(parse(tokenizer_for().tokenize('橋を点検した。'))) == 2;"
        "assert not {'sklearn', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_broken_model_is_named(tmp_path):
    (tmp_path / "chunker.npz").write_bytes(b"not a model")
    with pytest.raises(InputError, match=r"chunker\.npz is missing or is not a model"):
        Parser.load(tmp_path)


@given(st.lists(TEXTS, min_size=2, max_size=12))
def test_sentences_that_are_parsed_together_get_what_each_gets_alone(texts):
    parser, long = bundled_parser(), "主軸の工具を交換して、" * 40
    sentences = [tokens for text in (*texts, long, *texts) if (tokens := tokenizer_for().tokenize(text))]
    assert parser.structures(sentences) == [parser.structures([each])[0] for each in sentences]
