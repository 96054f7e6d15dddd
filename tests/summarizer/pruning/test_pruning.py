import json
from pathlib import Path

import pytest

from summarizer.pruning.prunable import Prunable
from summarizer.text.clauses import tag
from summarizer.text.parser.parsing import Parser, bundled_parser
from summarizer.text.tokens import tokenizer_for


def shortest(body):
    """The least that the sentence can show, whole and then at each place where it may end early."""
    tagged = tag(body, tokenizer_for())[0]
    sentence = Prunable(tagged, tagged.word_at(tagged.sentence.marker))
    trees = filter(None, map(sentence.tree, [None, *tagged.clauses[1:]]))
    return [tree.quote(tree.closure([])).text for tree in trees if tree.closes]


@pytest.mark.parametrize(
    ("body", "least"),
    [
        ("また、倉庫で火災が起きた。", "火災が起きた。"),
        ("・昨日の点検で、配線の傷が見つかった。", "配線の傷が見つかった。"),
        ("作業者が屋根から墜落したものである。", "作業者が屋根から墜落した。"),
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
            "火災が発生した。",
        ),
        (
            "冷却水の配管から水が漏れていたため、止水弁を閉めて応急処置を行い、翌日に業者が継手を交換した。",
            "漏れていた。",
        ),
        ("荷台から落ちた鋼材が作業者の足に当たって、同僚がすぐに消防へ通報した。", "当たった。"),
    ],
)
def test_a_long_sentence_may_end_at_a_fact(body, ending):
    whole, *early = shortest(body)
    assert whole.endswith(body[-4:])
    assert any(text.endswith(ending) for text in early), early


@pytest.mark.parametrize(
    "body",
    [
        "配管が腐食したため、継手から薬液が漏れたものと推定される。",
        "荷が崩れ、作業者に当たるところだった。",
        "産業用ポンプを製造する青葉製作所は18日、東南アジア向けに開発した小型の省エネ型ポンプの設計に安全上の欠陥はないと発表した。",
        "18日の午後3時ごろ、港町にある化学工場の第二倉庫で火災が発生し、近くにいた運送会社の作業員3人がやけどを負ったとの誤報が流れた。",
        "18日の午後3時ごろ、港町にある化学工場の第二倉庫で火災が発生し、近くにいた運送会社の作業員3人がやけどを負ったという想定で訓練をした。",
    ],
)
def test_a_claim_or_a_guess_keeps_its_ending(body):
    assert len(shortest(body)) == 1


@pytest.mark.parametrize(
    "case_id", ["condition", "counterfactual", "exception", "possibility", "condition-1", "restriction-1"]
)
def test_a_condition_or_exception_survives_any_wrong_head(monkeypatch, case_id):
    lines = (Path(__file__).parent / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    body = next(case["body"] for case in map(json.loads, lines) if case["id"] == case_id)
    marker = next(word for word in ("場合は", "いれば", "除く", "続けると", "下回ったら", "だけに") if word in body)
    tagged = tag(body, tokenizer_for())[0]
    ((bounds, heads),) = bundled_parser().structures([tagged.words])
    end = tagged.normalized.text.index(marker) + len(marker)
    at = next(at for at, stop in enumerate(bounds[1:]) if tagged.ends[stop - 1] >= end)
    for head in range(at + 1, len(heads)):
        wrong = [*heads[:at], head, *heads[at + 1 :]]
        monkeypatch.setattr(Parser, "structures", lambda self, words, wrong=wrong: [(bounds, wrong)])
        assert marker in shortest(body)[0]
