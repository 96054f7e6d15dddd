import datetime

import pytest

from summarizer.document import Document
from summarizer.topic import summarize_topic

ACCIDENTS = (
    "3月1日午前、第一倉庫でフォークリフトが後退中に作業者と接触した。警報ブザーが故障していた。作業者は軽傷。",
    "3月8日午後、出荷場でフォークリフトが滑って棚に衝突した。製品20箱が破損した。出荷場の床に滑り止めを塗った。",
    "3月15日、資材置場でフォークリフトの荷が崩れた。積載量が上限を超えていた。積載量の表示を大きくした。",
)
MINUTES = (
    "1. 予算\n来期の広告予算は前年並みとする。配分は営業部が案を作る。\n"
    "2. 受注システムの移行\n旧サーバーの保守が9月に切れる。クラウドに移行することに決定した。\n"
    "3. 対策\n当日は紙の伝票を使う。\n"
    "4. 駐車場\n来月から北側が使えなくなる。"
)


def documents(*bodies, dated=True):
    return [
        Document(str(at), body, date=datetime.date(2025, 3, 1 + 7 * at) if dated else None)
        for at, body in enumerate(bodies)
    ]


@pytest.mark.parametrize("dated", [True, False], ids=["dated", "day-in-the-text"])
@pytest.mark.parametrize("compress", [False, True])
def test_a_detail_comes_only_with_the_sentence_that_tells_its_event(dated, compress):
    details = 0
    for max_chars in range(40, 160, 4):
        summary = summarize_topic(
            documents(*ACCIDENTS, dated=dated), "フォークリフト", max_chars=max_chars, compress=compress
        )
        told = {each.document_id for each in summary.sentences if "フォークリフト" in each.text}
        assert {each.document_id for each in summary.sentences} == told
        details += len(summary.sentences) - len(told)
    assert details


def test_an_event_that_another_document_tells_need_not_be_told_again():
    bodies = (
        "東町で水道管が破裂し、断水が起きた。",
        "東町では水道管の破裂による断水が起きている。給水車は公民館に来る。",
    )
    assert summarize_topic(documents(*bodies), "断水").text.endswith("給水車は公民館に来る。")


def test_where_no_opening_fits_one_detail_is_shown():
    assert summarize_topic(documents(*ACCIDENTS), max_chars=7).text == "作業者は軽傷。"


def test_a_time_reckoned_from_the_sentence_before_needs_that_sentence():
    body = "落雷で信号が消え、列車が止まった。6分後に列車は運転を再開した。"
    assert summarize_topic(documents(body), "再開", max_chars=20).text == "落雷で信号が消え、列車が止まった。"


def test_an_article_without_the_query_stays_out_though_it_is_like_one_that_mentions_it():
    bodies = (
        "東町で水道管が破裂し、断水が起きた。",
        "市は断水を防ぐため、水道管の更新に予算を付けた。橋の点検と補修も進める。",
        "県は大橋の点検で亀裂を見つけ、通行止めにした。補修の時期は未定だ。",
    )
    assert {each.document_id for each in summarize_topic(documents(*bodies), "断水").sentences} == {"0", "1"}


def test_the_other_business_of_minutes_stays_out():
    assert summarize_topic(documents(MINUTES), "移行").text.split("\n") == [
        "旧サーバーの保守が9月に切れる。",
        "クラウドに移行することに決定した。",
        "当日は紙の伝票を使う。",
    ]
    assert "広告予算" in summarize_topic(documents(MINUTES)).text
    assert "広告予算" in summarize_topic([Document("a", MINUTES, "移行の打ち合わせ")], "移行").text
