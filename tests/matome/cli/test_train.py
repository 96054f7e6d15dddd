import pytest

from matome import Document, Models, summarize_report
from summarizer.text.tokens import tokenizer_for
from tests.support.cli import matome_json
from tests.support.corpora import PARTS, report_rows, topic_rows, treebank_rows, write_rows


def test_a_parser_learns_the_convention_of_its_treebank(tmp_path):
    write_rows(tmp_path / "latest.jsonl", treebank_rows(PARTS) * 40)
    write_rows(tmp_path / "mine-test.jsonl", treebank_rows(["部品"]))
    result = matome_json("train", "parser", tmp_path)
    assert result["sentences"] == 1920
    assert result["held_out"] == {"mine-test": {"bunsetsu_f1": 100, "dependency_f1": 100}}
    tokens = tokenizer_for().tokenize("担当者が部品を丁寧に交換した。")
    assert [each.head for each in Models.load("matome-models").parser.parse(tokens)] == [1, 3, 3, -1]


def test_a_filter_trained_on_own_labels_changes_the_summary(tmp_path):
    rows = [
        {"text": text, "keep": keep, "document": number}
        for number, part in enumerate(PARTS * 3)
        for text, keep in ((f"{part}を確認した。", False), (f"・原因：{part}", True))
    ]
    result = matome_json("train", "filter", write_rows(tmp_path / "lines.jsonl", rows), "--output", "mine")
    assert (result["examples"], result["folds"], result["accuracy"]) == (36, 8, 1)
    report = Document("d", "部品を確認した。\n・原因：部品")
    assert summarize_report(report, method="lead").text == "部品を確認した。"
    assert summarize_report(report, method="lead", models=Models.load("mine")).text == "・原因：部品"


@pytest.mark.parametrize(("reference", "kept"), [("{}", "主軸を"), ("担当者", "担当者が")])
def test_a_compressor_learns_what_the_references_keep(cli, tmp_path, reference, kept):
    rows = [row | {"reference": reference.format(row["reference"]), "max_chars": 9} for row in report_rows()]
    cases = write_rows(tmp_path / "cases.jsonl", rows)
    assert "8-fold accuracy" in cli("train", "compressor", cases).stdout
    [result] = matome_json("evaluate", cases, "--method", "svm", "--models", "matome-models", "--limit", 1)["sets"]
    assert result["methods"][0]["outcomes"][0]["summary"] == f"{kept}交換した。"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["parser", "nowhere"], "has no treebank to train on"),
        (["parser", "tiny"], "too few sentences"),
        (["compressor", "topics.jsonl"], "holds topics"),
        (["filter", "topics.jsonl"], "Too little to learn from"),
        (["compressor", "reports.jsonl", "--output", "topics.jsonl"], "Cannot write to topics.jsonl"),
    ],
)
def test_mistakes(cli, tmp_path, arguments, message):
    write_rows(tmp_path / "topics.jsonl", topic_rows())
    write_rows(tmp_path / "reports.jsonl", report_rows())
    (tmp_path / "tiny").mkdir()
    write_rows(tmp_path / "tiny" / "a.jsonl", [{"chunks": ["橋を", "見た。"], "heads": [1, -1]}])
    assert message in cli("train", *arguments, status=1).stderr
