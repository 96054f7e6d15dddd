import pytest

import matome


@pytest.mark.parametrize(
    "body",
    [
        "現象：□油漏れ\n■異音\n□振動\n原因：□操作ミス\n■軸受の摩耗",
        "現象：□油漏れ ■異音 □振動\n原因：■軸受の摩耗　□操作ミス　□その他（　　）",
        "現象：\r\n■異音\r\n□油漏れ\r\n□振動\r\n原因：\r\n□ 操作ミス\r\n■ 軸受の摩耗",
        "現象：○油漏れ　●異音　○振動\n原因：○操作ミス　●軸受の摩耗",
        "【現象】☐油漏れ☑異音☐振動\n【原因】□操作ミス、☒軸受の摩耗（写真1）\n【対策】□教育　□設備改善",
    ],
)
def test_only_what_is_ticked_is_told_and_counted(body):
    document = matome.Document("r", body)
    assert matome.report_card(document).texts() == {"event": "異音", "cause": "軸受の摩耗"}
    summary = matome.summarize_report(document)
    assert [word for word in ("油漏れ", "異音", "振動", "ミス", "摩耗") if word in summary.text] == ["異音", "摩耗"]
    assert all("".join(body[a:b] for a, b in each.spans) == each.text for each in summary.sentences)
    (pattern,) = matome.find_patterns([document, matome.Document("s", body)])
    assert (pattern.label, [each.label for each in pattern.causes]) == ("異音", ["軸受の摩耗"])


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("■今週の予定\n□点検\n□清掃", "今週の予定\n点検\n清掃"),
        ("□50の角材と □75の支柱が曲がった。", "□50の角材と □75の支柱が曲がった。"),
        ("○割れはなかった。○樹脂が焼けていた。●短絡した。", "割れはなかった。\n樹脂が焼けていた。\n短絡した。"),
        ("●状況\n○油漏れ　○異音\n●処置\n○シール交換", "油漏れ　○異音\nシール交換"),
        ("○1号機で油漏れ　●3号機は点検中", "○1号機で油漏れ　●3号機は点検中"),
        ("現象：☑油漏れ ☐異音\n○シールを交換した。", "現象：油漏れ\nシールを交換した。"),
        ("【報告】\n■現象\n□油が漏れた。", "油が漏れた。"),
        ("□油が漏れた。\n■原因\nシールの劣化", "油が漏れた。\nシールの劣化"),
        ("確認欄☐が空のまま出荷した。", "確認欄☐が空のまま出荷した。"),
        ("種別：□人身 ■物損 □その他、台車が棚に衝突した。", "種別：物損 、台車が棚に衝突した。"),
        ("油が漏れた。\n■対策\n☐シールを交換する\n☐床を拭く", "油が漏れた。\n☐シールを交換する\n☐床を拭く"),
        ("油漏れ□ 異音■", "油漏れ□ 異音■"),
        ("油漏れ☐あり☑なし", "油漏れなし"),
        ("現象：□油漏れ☑異音☑振動", "現象：異音☑振動"),
    ],
)
def test_bullets_and_sizes_are_no_boxes_and_ticked_items_stay_apart(body, told):
    assert matome.summarize_report(matome.Document("r", body)).text == told


def test_a_topic_summary_shows_no_unticked_item_without_its_box():
    documents = [matome.Document("a", "現象：\n□油漏れ\n■異音"), matome.Document("b", "□転倒 ☑墜落")]
    assert set(matome.summarize_topic(documents).text.split("\n")) - {"現象："} == {"異音", "□転倒 ☑墜落"}


def test_a_dash_is_no_cause_and_a_line_has_no_colon():
    card = matome.report_card(matome.Document("r", "現象：※ポンプが停止した。\n原因：－\n対策：-"))
    assert card.texts() == {"event": "※ポンプが停止した。"}
