import pytest

from summarizer.document import Document
from summarizer.evaluation.cases import Case, CaseSet
from summarizer.evaluation.methods import methods_for


def run(name, task, bodies, max_chars, reference="橋"):
    case = Case("1", tuple(Document(str(number), body) for number, body in enumerate(bodies)), reference, max_chars)
    return methods_for(CaseSet("set", task, (case,)), [name])[name](case)


def test_lead_takes_each_document_in_turn_and_cuts_only_reports():
    assert run("lead", "topic", ["雨だ。とても長い二番目の文だ。", "雪だ。風だ。"], 10) == "雨だ。\n雪だ。\n風だ。"
    assert run("lead", "report", ["雨だ。橋を点検した。"], 7) == "雨だ。\n橋を点検"


def test_the_oracles():
    assert (
        run("oracle", "topic", ["雨だ。橋を点検した。", "道路を直した。雪だ。"], 17, "橋と道路")
        == "橋を点検した。\n道路を直した。"
    )
    assert run("oracle", "report", ["雨だ。担当者が古い橋を点検した。"], 20, "橋の点検") == "橋を点検した。"


@pytest.mark.parametrize("name", ["ga", "ga-tfidf", "svm"])
def test_the_ablations_drop_the_tree_and_the_filter(name):
    assert run(name, "report", ["主軸を点検しておきました。"], 4) == ""
    assert run(f"{name}-notree", "report", ["主軸を点検しておきました。"], 4) == "主軸を"
    body = "・主軸温度：60度\n担当者が油を補給した。"
    assert "主軸" not in run(name, "report", [body], 40)
    assert "主軸" in run(f"{name}-nofilter", "report", [body], 40)
