from itertools import pairwise

import pytest

from summarizer.text.clauses import tag
from summarizer.text.tokens import tokenizer_for


@pytest.mark.parametrize(
    "clauses",
    [
        "点検していたところ、|足場板が外れ、|墜落した。",
        "坂道であったため|車体が後進した。",
        "工場において、弁、継手、配管を替えた。",
        "つりベルトが切断し荷が落下、|作業者に当たった。",
        "一人は胸を挟まれ死亡、|もう一人は指を骨折した。",
        "配線に接触して感電、|その場に倒れた。",
        "タンク上部より墜落、|地面に頭を打った。",
        "流水で洗って保護パッド貼付、|園長に報告した。",
        "開放点検で摩耗、変形とも認めず。",
        "分解して摩耗、傷は見られなかった。",
        "接触不良により発熱、発火した。",
        "班長は「弁を閉め、圧を抜いた」と答えた。",
        "作業台（装置とともに動き、固定されない）から落ちた。",
        "病院に運ばれたものの、|翌日死亡した。",
        "部品を交換するとともに、|点検の周期を見直す。",
        "1階を焼いたほか、|隣の倉庫も焦がした。",
        "薬品が流出した事故で、|県は改善を命じた。",
        "ブレーキが効かない、または火災に至るおそれがある。",
        "㈱青葉がｶﾞｽ管を切り、|ガスが漏れた。",
    ],
)
def test_a_clause_ends_after_a_predicate_and_outside_brackets(clauses):
    body = clauses.replace("|", "")
    (tagged,) = tag(body, tokenizer_for())
    spans = [tagged.span(first, stop) for first, stop in pairwise([*tagged.clauses, len(tagged.words)])]
    assert "|".join(body[start:end] for start, end in spans) == clauses
