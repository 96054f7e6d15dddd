import pytest

from summarizer.text import cues
from summarizer.text.sentences import split_sentences


@pytest.mark.parametrize(
    "text",
    [
        "お疲れさまです。",
        "いつも大変お世話になっております。",
        "生産技術課の担当です。",
        "関係者各位",
        "平素は格別のご高配を賜り、厚く御礼申し上げます。",
        "先日の件についてご報告いたします。",
        "本日のヒヤリハットを1件報告します。",
        "結果は以下の通りです。",
        "お忙しいところ恐縮ですが、ご確認をよろしくお願いいたします。",
        "ご不明な点がございましたら、お気軽にお問い合わせください。",
        "本メールは送信専用です。",
        "それでは定例会議を始めます。",
        "以上",
        "朝晩は冷えますね。",
        "次回は5月10日に本社で開催する。",
    ],
)
def test_stock_wording(text):
    assert cues.is_stock(text)


@pytest.mark.parametrize(
    "text",
    [
        "お世話になっておりますが、納品されたポンプが昨日故障しました。",
        "申し訳ありませんが、納期は3月10日に遅れます。",
        "原因は制御部の基板です。",
        "主軸の仕様",
        "冷却水が冷えませんね。",
        "班長が異音を報告した。",
        "配信停止の処理に不具合があり、300人に誤ってメールが届いた。",
        "写真の無断転載で男が逮捕された。",
        "明日は第二工場の停電日です。",
        "株主の協力で再建が進んだ。",
    ],
)
def test_news_is_not_stock_wording(text):
    assert not cues.is_stock(text)


def test_links_and_mail_trappings_are_boilerplate():
    kept = ["ポンプが故障した。", "手順は https://example.com/a に従った。", "軸受を交換した。"]
    body = "\n".join(
        [
            "From: 保全課",
            kept[0],
            "> 状況を教えてください。",
            kept[1],
            "■関連リンク",
            "・ポンプの選び方",
            "故障の事例集",
            kept[2],
        ]
    )
    sentences = split_sentences(body + "\nポンプの手引き\nhttps://example.com/b")
    assert [each.text for each, flag in zip(sentences, cues.boilerplate(sentences), strict=True) if not flag] == kept


@pytest.mark.parametrize(
    ("body", "flags"),
    [
        ("弁が壊れた。\nよろしくお願いします。\n保全課　設備係\n第二工場", [False, True, True, True]),
        ("よろしくお願いします。\n保全課 弁の交換\n主軸振れNG", [True, False, False]),
        ("弁が壊れた。\n---\n保全課 確認\n原因：摩耗", [False, True, False, False]),
    ],
)
def test_a_signature_follows_a_sign_off_at_the_end(body, flags):
    assert cues.boilerplate(split_sentences(body)) == flags


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("このため、操業を止めた。", True),
        ("同社は謝罪した。", True),
        ("また、その後に再発した。", True),
        ("ただし、夜間は除く。", True),
        ("不良品を受け取った販売店が、6月12日に同社の工場を訪ねた。", True),
        ("調査によると、この事故で2人がけがをした。", True),
        ("青葉電機は8日、同社の製品を回収すると発表した。", False),
        ("このたび、新工場が完成しました。", False),
        ("これまで事故はなかった。", False),
        ("共同社宅を建てた。", False),
        ("同時に3台が止まった。", False),
        ("また、弁を交換した。", False),
    ],
)
def test_leaning_on_the_sentence_before(text, leans):
    assert cues.leans_on_previous(text) == leans


@pytest.mark.parametrize(
    ("text", "length"),
    [("また、弁を替えた。", 3), ("しかし弁は無事だ。", 3), ("また故障した。", 0), ("ただし、夜は除く。", 0)],
)
def test_only_a_connective_that_adds_no_fact_may_be_dropped(text, length):
    assert cues.connective_length(text) == length


def test_a_sentence_that_does_not_say_what_happened_is_elliptical():
    texts = [
        "夕方に復旧した。",
        "地元紙が報じた。",
        "市が進める一連の調査でわかった。",
        "弁の破損があったことが調査でわかった。",
        "弁を替えた。",
    ]
    assert list(filter(cues.is_elliptical, texts)) == texts[:3]


def test_fields():
    assert cues.field_label("・原因：切粉") == ("原因", 4)
    assert cues.field_label("10:30に停止") is None
    assert cues.field_label("処置（予定）：交換") == ("処置（予定）", 7)
    assert cues.field_label("補助装置（略称：ＨＳＡ）が止まった。") is None
    lines = ["機械：MC-3", "出席者：班長", "現象：びびり", "【原因】切粉", "対策：増量"]
    assert list(filter(cues.is_record_field, lines)) == lines[:2]
