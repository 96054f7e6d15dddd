"""A verb that is shown keeps whoever, or whatever, did it."""

import pytest

from summarizer.document import Document
from summarizer.pruning.forms import form_of
from summarizer.pruning.prunable import Prunable
from summarizer.pruning.unsaid import subject_odds
from summarizer.report import report_card, summarize_report
from summarizer.text.clauses import tag
from summarizer.text.tokens import tokenizer_for


def test_a_tree_strikes_but_does_not_die():
    prunable = Prunable(
        tag(
            "枝を払っていたところ、隣の立木が根元から倒れ、作業者の頭に激突し、病院に搬送されたが死亡した。",
            tokenizer_for(),
        )[0]
    )
    parsed = prunable.parsed(len(prunable.phrases.forms) - 1)
    place = {form.text: at for at, form in enumerate(parsed.forms)}
    strikes, dies = (subject_odds(parsed, place["立木が"], place[verb]) for verb in ("激突し", "死亡した"))
    assert strikes > 0 > dies


@pytest.mark.parametrize(
    ("body", "shown", "needed"),
    [
        (
            "県道の橋の上において、反対側の車線を走ってきた大型ダンプが前の乗用車を無理に追い越そうとして欄干の縁石に乗り上げ、"
            "中央線を大きくはみ出して配達員の軽トラックと正面衝突した。",
            "正面衝突",
            "大型ダンプが",
        ),
        (
            "鋳物工場の東側にある仮置場において、作業者が重さ約600kgの鋳型を天井クレーンで吊り上げて隣の棚へ移そうとしたところ、"
            "高さ約2mの位置から落下し、作業者が下敷きになった。",
            "落下",
            "鋳型",
        ),
        (
            "倉庫の奥の通路で在庫の札を貼っていたところ、通路の反対側の端で同じ型の移動棚を使っていた別の作業員が、"
            "人がいることに気付かないまま操作盤で移動棚を動かしたため、棚の間に胸を挟まれて死亡した。",
            "別の作業員が",
            "動かした",
        ),
        (
            "用水路の改修工事において、深さ約2mの溝の底で作業者が管の位置を合わせていたところ、側面の土の壁が、"
            "幅約6m、高さ約2m、奥行約0.3mにわたって崩れ、作業者が腰まで埋まった。",
            "奥行",
            "幅約6m",
        ),
        (
            "作業者は、山林で枝払いをしていたところ、作業区域に接していた立木が根元から折れて倒れ、当該木に激突された。"
            "なお、班長1名も近くで作業しており、同様に被災して死亡した。",
            "同様に",
            "班長1名も",
        ),
    ],
    ids=["a vehicle", "an earlier object", "another person", "the items of a list", "a second victim"],
)
def test_no_length_shows_the_one_without_the_other(body, shown, needed):
    texts = {summarize_report(Document("r", body), max_chars=budget).text for budget in range(50, len(body), 2)}
    assert any(shown in text for text in texts)
    assert [text for text in texts if shown in text and needed not in text] == []


@pytest.mark.parametrize(
    ("phrase", "is_a_person"),
    [
        *((each, True) for each in ("作業者Aが", "運転手が", "2名が", "看護師らが", "オペレーターが", "工場長が")),
        *((each, False) for each in ("手が", "取っ手が", "全長が", "ポンプAが")),
    ],
)
def test_who_is_a_person(phrase, is_a_person):
    assert form_of(tuple(tokenizer_for().words(phrase))).person == is_a_person


def test_a_cause_keeps_the_other_person_who_brought_it_about():
    body = (
        "高さ約9mの棚板から地上まで墜落した。前日の夕方に、別の会社の作業員が、足場の解体のため、"
        "最上段の棚板だけを残して、棚板の下にあった支えの金具を外していた。"
    )
    lines = [report_card(Document("r", body)).cause.text]
    lines += [summarize_report(Document("r", body), max_chars=budget).text for budget in range(50, 80, 3)]
    assert [line for line in lines if "外していた" in line and "作業員が" not in line] == []


def test_a_cause_keeps_the_object_that_its_verb_leaves_unsaid():
    body = (
        "高さ3mに上昇した運転台の上で、隣の棚から箱を取っていた際に床に墜落したもの。運転台には可動式の手すりが設置されていたが、"
        "当時は上にあげられており、また、屋根の枠には安全帯が取り付けてあったが、作業者は使用していなかった。"
    )
    lines = [summarize_report(Document("r", body), max_chars=budget).text for budget in range(50, 90, 3)]
    lines.append(report_card(Document("r", body)).cause.text)
    assert any("使用していなかった" in line for line in lines)
    assert [line for line in lines if "使用していなかった" in line and "安全帯" not in line] == []
