"""What only a long sentence may lose."""

from itertools import product

import pytest

from summarizer.report.pruning import sound_trees
from summarizer.text.sentences import split_sentences
from summarizer.text.tokens import tokenizer_for


def prunings(body):
    """Every text that the sentence's trees can show."""
    texts = set()
    for tree in sound_trees(body, split_sentences(body)[0], tokenizer_for()):
        for optional in product([False, True], repeat=len(tree.branches) - 1):
            kept = [True, *optional]
            if all(kept[branch.parent] for branch, keep in zip(tree.branches[1:], optional, strict=True) if keep):
                texts.add(tree.spell(body, kept)[0])
    return texts


FIRE = "18日の午後3時ごろ、静岡県浜松市の倉庫（鉄骨2階建て）で火災が発生し、青葉運輸株式会社が周辺の住民に謝罪した。"
OUTAGE = (
    "担当者が設定ファイルの文字コードを誤って変更し、受注管理システムの帳票出力機能が午前9時から正午まで停止しました。"
)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (FIRE, "静岡県の倉庫で火災が発生した。"),
        (FIRE, "静岡県浜松市の倉庫で火災が発生。"),
        (FIRE, "青葉運輸が周辺の住民に謝罪した。"),
        (OUTAGE, "担当者が設定ファイルの文字コードを誤って変更しました。"),
        (OUTAGE, "受注管理システムの帳票出力機能が午前9時から正午まで停止しました。"),
        (
            "中央新聞によると、港町の沖合で18日の午後3時ごろ、台風9号「アオバ」が発生し、県内の漁船が一斉に港へ引き返した。",
            "港町の沖合で台風9号が発生した。",
        ),
        (
            "中央新聞によると、産業用のポンプや送風機を港町の工場で製造している青葉製作所は18日、浄水器事業に参入することを明らかにした。",
            "産業用のポンプや送風機を港町の工場で製造している青葉製作所は浄水器事業に参入する。",
        ),
    ],
)
def test_may_be_cut_to(body, text):
    assert text in prunings(body)


@pytest.mark.parametrize(
    ("body", "never"),
    [
        ("第二工場の作業員が、朝の点検で見つけた配管を交換した。", "交換。"),
        (
            "第二工場の北側にある排水処理施設の古い配管を、協力会社から届いたばかりの新しいステンレス製の配管に交換した。",
            "交換。",
        ),
        (
            "青葉製作所は、東南アジア向けに開発した小型の省エネ型ポンプを、来年の春から現地の代理店を通じて発売する。",
            "発売。",
        ),
        (
            "保全係の担当者が、第二工場の北側にある排水処理施設の古い配管と継手の状態を、18日の午後の定期巡回で確認した。",
            "確認。",
        ),
    ],
    ids=["short", "no subject", "plan", "reads as an order"],
)
def test_a_verb_keeps_its_ending_where_the_noun_alone_would_not_tell_of_an_event(body, never):
    assert not any(text.endswith(never) for text in prunings(body))


def test_a_family_name_stays_with_its_title():
    body = "黄熱病の研究で知られる細菌学者の野口英世氏が1928年5月21日、研究のために滞在していた西アフリカのアクラで死去した。"
    texts = prunings(body)
    assert any("野口氏が" in text for text in texts)
    assert all("野口" in text and "氏が" in text for text in texts)


def test_a_comma_goes_with_all_that_it_set_off():
    body = "港町の警察署は、工事現場から銅線を盗んだ男を、18日の午後3時ごろに、市内にある廃品回収会社の資材置き場で逮捕した。"
    texts = prunings(body)
    assert any("男を逮捕した" in text for text in texts)
    assert not any("男を、逮捕" in text for text in texts)
