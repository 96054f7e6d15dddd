import pytest

from summarizer.errors import InputError
from summarizer.report.paper.labels import Example, read_line_examples
from summarizer.report.paper.training import train_svm
from summarizer.text.tokens import tokenizer_for
from tests.support.corpora import write_rows


def test_cross_validation_gives_no_credit_for_memorizing_a_document():
    documents = [[Example([f"word={number}"], number % 3 == 0)] * 20 for number in range(48)]
    model, validation = train_svm(documents, 1.0)
    assert all((model.margin(each.features) > 0) == each.keep for each, *_ in documents)
    assert (validation.examples, validation.kept) == (960, 320)
    assert validation.accuracy < 0.7


def test_only_the_1900_commonest_words_get_weights():
    documents = [[Example([f"word={n}", f"word={n}'", f"word=is {n % 3 == 0}"], n % 3 == 0)] for n in range(1000)]
    model, validation = train_svm(documents, 1.0)
    assert 1000 < len(model.weights) <= 1900
    assert validation.f1 == 1


@pytest.mark.parametrize("labels", [[], [True, False] * 3, [True] * 20, [True] * 20 + [False]])
def test_too_few_examples_are_refused(labels):
    with pytest.raises(InputError, match="Too little to learn from"):
        train_svm([[Example(["a"], keep)] for keep in labels], 1.0)


def test_lines_are_labelled_by_the_user_or_by_layout(tmp_path):
    rows = [
        {"text": "工具を替えた。", "keep": False, "document": "a"},
        {"text": "一行だけ", "keep": True},
        {"body": "・径：3mm\n橋を点検した。"},
        {"text": "・径：4mm", "keep": True, "document": "a"},
    ]
    documents = read_line_examples(write_rows(tmp_path / "lines.jsonl", rows), tokenizer_for())
    assert [[([f for f in each.features if "position" in f], each.keep) for each in lines] for lines in documents] == [
        [([], True)],
        [(["position=1"], False), (["position=2"], True)],
        [(["position=1"], False), (["position=2"], True)],
    ]


@pytest.mark.parametrize("row", [{"text": "橋", "keep": "yes"}, {"keep": True}, {"line": "橋"}, {"documents": "橋"}])
def test_a_bad_row_is_named(tmp_path, row):
    with pytest.raises(InputError, match=r'line 1: .*"keep"'):
        read_line_examples(write_rows(tmp_path / "lines.jsonl", [row]), tokenizer_for())
