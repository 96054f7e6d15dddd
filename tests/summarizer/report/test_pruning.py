import json
from pathlib import Path

import numpy as np
import pytest

from summarizer.report import pruning
from summarizer.report.pruning import sound_trees
from summarizer.text.sentences import split_sentences
from summarizer.text.tokens import tokenizer_for


def shortest(body):
    """The least that each of the sentence's trees can show."""
    trees = sound_trees(body, split_sentences(body)[0], tokenizer_for())
    return [tree.spell(body, np.arange(len(tree.branches)) == 0)[0] for tree in trees]


@pytest.mark.parametrize(
    ("body", "least"),
    [
        ("また、倉庫で火災が起きた。", "火災が起きた。"),
        ("・原因：昨日の点検で、配線の傷が見つかった。", "原因：配線の傷が見つかった。"),
        ("④の条件を標準とする。", "④の条件を標準とする。"),
        ("男性（45歳）が骨を折った。", "男性が骨を折った。"),
        ("全ライン（塗装を除く）が動いた。", "全ライン（塗装を除く）が動いた。"),
        ("㈱青葉が弁を納めた。", "㈱青葉が弁を納めた。"),
        ("倉庫で主軸振れNG→ベアリング交換→OK", "倉庫で主軸振れNG→ベアリング交換→OK"),
        ("倉庫で担当者は「確認中だと話した。", "倉庫で担当者は「確認中だと話した。"),
        ("The pump failed at 3.5 bar in the north store.", "The pump failed at 3.5 bar in the north store."),
    ],
)
def test_the_least_of_a_sentence(body, least):
    assert shortest(body) == [least]


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        (
            "18日の午後3時ごろ、港町にある化学工場の第二倉庫で火災が発生し、近くで荷下ろしをしていた運送会社の作業員3人が軽いやけどを負った。",
            "火災が発生。",
        ),
        (
            "中央新聞によると、港町にある化学工場の排水処理施設から基準を超える濃度の廃液が川に流れ出していたことが、18日に県の調査で分かった。",
            "流れ出していた。",
        ),
        (
            "産業用ポンプを製造する青葉製作所は18日、東南アジア向けに開発した小型の省エネ型ポンプを来年の春から現地の代理店で発売すると発表した。",
            "発売する。",
        ),
    ],
)
def test_a_long_sentence_may_end_at_a_fact(body, ending):
    whole, *early = shortest(body)
    assert whole.endswith(body[-4:])
    assert any(text.endswith(ending) for text in early), early


@pytest.mark.parametrize(
    "body",
    [
        "倉庫で火災が発生し、作業員がやけどを負った。",
        "産業用ポンプを製造する青葉製作所は18日、東南アジア向けに開発した小型の省エネ型ポンプの設計に安全上の欠陥はないと発表した。",
        "18日の午後3時ごろ、港町にある化学工場の第二倉庫で火災が発生し、近くにいた運送会社の作業員3人がやけどを負ったとの誤報が流れた。",
        "18日の午後3時ごろ、港町にある化学工場の第二倉庫で火災が発生し、近くにいた運送会社の作業員3人がやけどを負ったという想定で訓練をした。",
    ],
)
def test_a_short_sentence_or_a_claim_keeps_its_ending(body):
    assert len(shortest(body)) == 1


def test_the_ending_of_a_plan_does_not_take_the_day_of_its_announcement():
    body = "産業用ポンプを製造する青葉製作所は18日、東南アジア向けに開発した小型の省エネ型ポンプを来年の春から現地の代理店で発売すると発表した。"
    _, early = sound_trees(body, split_sentences(body)[0], tokenizer_for())
    assert "18日" not in early.spell(body, [True] * len(early.branches))[0]


@pytest.mark.parametrize(
    "case_id", ["condition", "counterfactual", "exception", "possibility", "condition-1", "restriction-1"]
)
def test_a_condition_or_exception_survives_any_wrong_head(monkeypatch, case_id):
    lines = (Path(__file__).parent / "meaning" / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    body = next(case["body"] for case in map(json.loads, lines) if case["id"] == case_id)
    marker = next(word for word in ("場合は", "いれば", "除く", "続けると", "下回ったら", "だけに") if word in body)
    chunks = pruning.parse(tokenizer_for().tokenize(body))
    at = next(index for index, chunk in enumerate(chunks) if marker[-2:] in body[chunk.start : chunk.end])
    for head in range(at + 1, len(chunks)):
        wrong = [chunk._replace(head=head) if index == at else chunk for index, chunk in enumerate(chunks)]
        monkeypatch.setattr(pruning, "parse", lambda tokens, wrong=wrong: wrong)
        assert marker in shortest(body)[0]
