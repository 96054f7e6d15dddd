import pytest

from summarizer.text.claims import claims_in
from summarizer.text.tokens import tokenizer_for


def claims(text):
    words = tokenizer_for().words(text)
    return [
        (each.predicate, each.subject, "".join(word.surface for word in words[each.first : each.stop]))
        for each in claims_in(words, 0, len(words))
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("燃料が漏れた。", [("漏れ", "燃料", "漏れた")]),
        ("燃料漏れが発生した。", [("漏れ", "燃料", "燃料漏れが発生した")]),
        ("燃料漏れ。", [("漏れ", "燃料", "燃料漏れ")]),
        ("燃料が外部に漏れるおそれがある。", [("漏れ", "燃料", "漏れる")]),
        ("走行できなくなる。", [("¬走行", "", "走行できなくなる")]),
        ("走行することができない。", [("¬走行", "", "走行することができない")]),
        ("走行不能となる。", [("¬走行", "", "走行不能となる")]),
        ("異音は発生しなかった。", [("¬異音", "", "異音は発生しなかった")]),
        ("形状が不適切なため、", [("¬適切", "形状", "不適切なため")]),
        ("エアバッグが誤作動する。", [("誤作動", "エアーバッグ", "誤作動する")]),
        ("原動機が停止した。", [("停止", "原動機", "停止した")]),
        ("配管に亀裂を確認した。", [("亀裂", "", "亀裂を確認した")]),
        ("倒れている作業員を発見した。", [("倒れ~", "", "倒れている")]),
        ("転倒しそうになった。", [("転倒?", "", "転倒しそうになった")]),
        ("作業者が頭部を挟まれた。", [("挟み", "", "挟まれた")]),
        ("屋根を踏み抜いて墜落した。", [("踏み抜き", "屋根を", "踏み抜いて"), ("墜落", "", "墜落した")]),
        ("回転している軸が折れた。", [("折れ", "軸", "折れた")]),
        ("。", []),
    ],
)
def test_a_clause_claims(text, expected):
    assert claims(text) == expected
