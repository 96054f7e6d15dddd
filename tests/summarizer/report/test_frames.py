"""A reply or a minute often only mentions its trouble, in a sentence that is too long to show."""

import pytest

from summarizer.document import Document
from summarizer.report import reasons, report_card, summarize_report

REMEDY = "代わりの品を本日お送りしました。"


def summary(body, max_chars=60):
    return summarize_report(Document("r", body), max_chars=max_chars)


@pytest.mark.parametrize(
    ("sentence", "mention"),
    [
        (
            "ご注文のキャビティ入れ子につきまして、リブ溝の深さが図面より0.15mm浅いとのご連絡をいただき、誠に申し訳ございません。",
            "図面より0.15mm浅いとのご連絡。",
        ),
        (
            "卵の除去食を申請している1年生の児童に卵入りのスープが配膳され、数口食べた後にじんましんが出て受診した件について、学校からの説明が担任の口頭だけなのはおかしいとの抗議。",
            "じんましんが出て受診した件。",
        ),
        (
            "地下の受水槽の内面を塗っていた2名が有機溶剤中毒で倒れたのは、排風機のダクトが途中で折れて空気が入れ替わらなかったからである。",
            "中毒で倒れた。",
        ),
    ],
    ids=["との", "件", "のは"],
)
def test_a_mentioned_trouble_is_shown_with_its_frame(sentence, mention):
    found = summary(sentence + REMEDY)
    assert mention in found.text
    for each in found.sentences:
        assert "".join((sentence + REMEDY)[start:end] for start, end in each.spans) == each.text


@pytest.mark.parametrize(
    "body",
    [
        "天井裏で給水管が抜けて階下の事務所が水浸しになったとの報告はなく、製品側の不備も見当たらないというのが弊社の見解です。",
        "今回の防災訓練では、天井裏で給水管が抜けて階下の事務所が水浸しになったとの連絡を受けたものとして手順を確かめていただきます。",
        "管理会社の担当者によると、天井裏で給水管が抜けて階下の事務所が水浸しになった件は製品側の不備ではないかと疑われています。",
    ],
    ids=["denied", "a drill", "somebody's claim"],
)
def test_a_mention_is_not_taken_from_under_what_governs_it(body):
    shown = {summary(body, budget).text for budget in range(10, len(body))}
    assert [text for text in shown if text.endswith(("報告。", "連絡。", "件。"))] == []


def test_the_remedy_is_not_shown_in_place_of_a_trouble_that_does_not_fit():
    body = "洗浄機の排水ポンプが過熱して停止し、槽から洗浄液があふれた。ポンプを交換した。"
    assert summary(body, 10).reason == reasons.NOTHING_FITS
    assert report_card(Document("r", body)).action.text == "ポンプを交換した。"
