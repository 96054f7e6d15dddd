"""What must stay together where a report chains its steps, parties and outcomes."""

import pytest

from summarizer.document import Document
from summarizer.report import report_card, summarize_report

BEE = "作業者が法面で草を刈っていたところ、左手の甲を蜂に刺された。しばらく木陰に座って様子を見ていたが、顔色が悪くなってきた。"


def told(body):
    """The summary, and each line of the card."""
    document = Document("r", body)
    lines = {name: line.text if line else "" for name, line in report_card(document).lines().items()}
    return lines | {"summary": summarize_report(document).text}


@pytest.mark.parametrize(
    "body",
    [
        BEE + "病院に搬送されたが、同日死亡が確認された。",
        BEE + "その後入院先で死亡した。",
        "倉庫の解体工事で、移動式クレーンを使って鉄骨を吊り上げていたところ、ワイヤが切れて鉄骨が作業者2名の上に落下したもの（1名死亡、1名休業）。",
    ],
)
def test_a_death_is_told_though_it_stands_apart(body):
    lines = told(body)
    assert "死亡" in lines["summary"]
    assert "死亡" in lines["event"]


def test_the_card_has_every_sure_step():
    body = (
        "作業者はショベルを運転し、刈り取った草を班長が指定した敷地の山側まで運んでいたところ、その途中、砂利道の路肩から転落し、"
        "約15m下の沢の底まで転がり落ち、ショベルと地山の間に身体が挟まれたもの。"
    )
    assert all(each in told(body)["event"] for each in ("転落", "挟まれた"))


def test_a_supposition_that_is_only_quoted_does_not_hide_the_event():
    body = (
        "店員が開店前に厨房でガスの臭いを感じたが、換気扇を回せば大丈夫だと思いそのまま仕込みを続け、オーブンに点火したところ爆発し、"
        "窓ガラスが割れて店員1名と通行人1名が負傷した。前夜の清掃でゴム管がガス栓から外れかかっていた。"
    )
    assert "爆発" in told(body)["summary"]


@pytest.mark.parametrize(
    ("body", "never"),
    [
        (
            "ベルト約300mが焼損し、翌日から全号機が停止した。"
            "軸受が破損して回らなくなったローラーとベルトとの摩擦で発熱し、下に堆積していた炭粉に着火したものと推定している。",
            "軸受が炭粉",
        ),
        (
            "バスが停留所で客を乗せた際、運転者は、中扉から乗った客が整理券を取ったのを鏡で見た後、着席を確かめず、"
            "案内もしないまま発進したため、手押し車を持って通路を移動していた客が後方へ転倒し、足を骨折した。",
            "運転者は、手押し車",
        ),
        (
            "【最終報】若松工場の集じん機DC-9の火災は、研削火花がダクト内に堆積したアルミ粉に着火したことが原因と判明した。負傷者3名は全員復職した。",
            "着火した。",
        ),
        (
            "後軸4バッグ式空気ばね緩衝装置付車両において、空気ばねに誤品を組付けたため、ばねとブラケットの隙間が少なく、干渉するものがある。"
            "そのため、そのままの状態で使用を続けると、車両が傾斜して走行安定性が損なわれるおそれがある。",
            "後空気ばね",
        ),
    ],
)
def test_no_word_is_joined_to_one_that_it_was_not_said_of(body, never):
    assert not [line for line in told(body).values() if never in line]


def test_one_party_is_not_blamed_alone():
    cause = told(
        "漁船とボートが衝突した。本事故は、漁船の船長が、前方を見ないまま航行し、また、ボートの船長が、"
        "接近する漁船がいずれ避けてくれるものと思って釣りを続けたため、発生したものと考えられる。"
    )["cause"]
    assert all(each in cause for each in ("漁船の船長", "ボートの船長"))


def test_a_verb_is_not_left_without_the_means_that_it_stands_for():
    body = (
        "復水器の真空度が低下し始めたため出力を下げて対応していたが、取水口に大量のクラゲが押し寄せて除じん機が過負荷で停止し、"
        "循環水ポンプの吸込水位が確保できなくなったことから、1号機および2号機の発電を停止した。"
    )
    assert not told(body)["event"].startswith("対応")


def test_what_was_done_before_any_sign_of_trouble_is_no_remedy():
    routine = "検査のため病棟から患者をストレッチャーで搬送した。ボンベが飛んで装置に当たり、カバーが割れた。"
    early = "ガス検知器が発報したため、直ちに元弁を閉止し、作業員を避難させた。調べたところ、配管の溶接部に亀裂があり、ガスが漏れていた。"
    assert not told(routine)["action"]
    assert "避難させた" in told(early)["action"]


def test_the_items_of_a_log_may_be_set_off_by_slashes():
    body = "お客様から電話を受けた／ブラウスを注文したが届いた商品の袖が破れていた／日中は不在が多いとのこと／代品を本日発送した"
    assert told(body)["event"] == "ブラウスを注文したが届いた商品の袖が破れていた"


@pytest.mark.parametrize(
    "body",
    [
        "トラックが交差点で乗用車と衝突し、トラックの運転者が軽傷を負った。乗用車の運転者は救急車で病院に運ばれた。同日死亡が確認された。",
        "入所者が廊下で転倒し、右手首を骨折した。骨折は1か月で完治したが、半年後に肺炎を発症して別の病院に入院した。その後死亡した。",
    ],
)
def test_a_death_is_not_handed_to_another_person_or_cause(body):
    for line in told(body).values():
        assert "死亡" not in line or "乗用車の運転者" in line or "肺炎" in line


@pytest.mark.parametrize(
    ("body", "word", "needs"),
    [
        (
            "入居者が食堂で椅子から滑り落ちた/看護師が確認し頭部打撲/骨折/出血は認められなかった/家族へ連絡した/経過観察とする",
            "骨折",
            "なかった",
        ),
        (
            "看護師は、患者にインスリンを4単位/時間で投与するところ、誤って40単位/時間で投与した/低血糖となり医師に報告した",
            "40単位",
            "40単位/時間",
        ),
        (
            "そのまま運転を続ければ軸受が焼き付くと考えられ、その結果主軸が折損してタービンが破損し、発電所が長期間停止するため、運転員は手動でタービンを停止した。",
            "折損",
            "続ければ",
        ),
        (
            "対象の切り身には、製造工程での温度管理が不適切だったため、ヒスタミンが高い濃度で含まれているおそれがあります。"
            "加熱しても分解されず、食べると口のまわりがしびれ、じんましんや頭痛などの中毒症状が出る場合があります。",
            "中毒症状",
            "食べると",
        ),
    ],
)
def test_a_word_keeps_its_denial_unit_or_condition(body, word, needs):
    assert not [line for line in told(body).values() if word in line and needs not in line]


def test_a_notice_may_tell_its_remedy_first():
    body = "当社は本日、対象製品の販売を中止し、自主回収を開始しました。製品の一部に金属片が混入していたことが判明したためです。"
    assert "回収" in told(body)["action"]
