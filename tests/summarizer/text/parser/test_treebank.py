import pytest

from summarizer.errors import InputError
from summarizer.text.parser import Parser
from summarizer.text.parser.treebank import measure, read_treebank
from tests.support.corpora import write_rows


@pytest.mark.parametrize(
    ("chunks", "heads", "bunsetsu_f1", "dependency_f1"),
    [
        (["担当者が", "工具を", "交換した。"], [2, 2, -1], 100, 100),
        (["担当者が", "工具を", "交換した。"], [1, 2, -1], 100, 50),
        (["担当者が工具を", "交換した。"], [1, -1], 40, 0),
        (["担当者が工", "具を", "交換した。"], [2, 2, -1], 100 / 3, 0),
    ],
)
def test_accuracy_counts_exact_extents_and_no_root(tmp_path, chunks, heads, bunsetsu_f1, dependency_f1):
    trees = read_treebank(write_rows(tmp_path / "t.jsonl", [{"chunks": chunks, "heads": heads}]))
    accuracy = measure(Parser.load(), trees)
    assert (accuracy.bunsetsu_f1, accuracy.dependency_f1) == pytest.approx((bunsetsu_f1, dependency_f1))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"heads": [-1]}, '"chunks" must list'),
        ({"chunks": [" "], "heads": [-1]}, '"chunks" must list'),
        ({"chunks": ["橋を", "見た"], "heads": [-1]}, "one index for each of the 2"),
        ({"chunks": ["橋を", "見た"], "heads": [2, -1]}, "index of a chunk"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        read_treebank(write_rows(tmp_path / "t.jsonl", [row]))
