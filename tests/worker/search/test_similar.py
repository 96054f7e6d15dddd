from datetime import date

import pytest

import matome
from indexer.documents import delete_documents
from indexer.store.queries import Filters
from summarizer.document import Document
from summarizer.errors import LimitError
from tests.support.stores import put
from worker.search import learned, similar
from worker.search.hits import AS_AN_EXAMPLE, SearchRequest, find, find_like_document, find_like_text
from worker.search.related import related_wordings

EXAMPLE = "第二工場の組立ラインで、夜勤の作業者が部品の箱を台車で運んでいたところ、床の油で足を滑らせて転倒し、手首を骨折した。"
CASES = [
    Document("scene", "第二工場の組立ラインで、夜勤の作業者が部品の箱を台車で運んでいたところ、制御盤から出火した。"),
    Document(
        "event", "食堂の調理員が配膳に向かう途中、濡れた床で足を滑らせて転倒し、肘を骨折した。", date=date(2020, 1, 1)
    ),
    Document("other", "サーバの証明書が失効し、ログインできなくなった。"),
    Document("news", "駅の階段で足を滑らせて転倒する事故が増えている。", kind="article"),
]


def ids(found):
    return [hit.id for hit in found.hits]


def test_a_like_event_ranks_above_a_shared_background(store):
    put(store, Document("new", EXAMPLE), *CASES)
    found = find_like_document(store, "new", SearchRequest(""))
    assert (ids(found), found.total, found.match) == (["event", "scene"], 2, "similar")
    assert store.date_counts(found.query) == {date(2020, 1, 1): 1}
    assert ids(find_like_document(store, "new", SearchRequest("", Filters(kind="article")))) == ["news"]
    assert ids(find_like_document(store, "new", SearchRequest("", Filters(until=date(2021, 1, 1))))) == ["event"]
    assert find_like_document(store, "absent", SearchRequest("")) is None


def test_the_python_api_ranks_as_the_store_does():
    assert [each.id for each in matome.find_similar(Document("new", EXAMPLE), CASES[:3])] == ["event", "scene"]
    assert matome.find_similar(Document("new", "。"), []) == []


def test_a_pasted_report_is_taken_as_a_case_but_a_list_or_a_phrase_is_not(store):
    assert find(store, SearchRequest(EXAMPLE)).total == 0
    put(store, *CASES[:3])
    found = find(store, SearchRequest(EXAMPLE * 20))
    assert (ids(found), found.match, found.notices) == (["event", "scene"], "similar", (AS_AN_EXAMPLE,))
    assert find(store, SearchRequest(f"「{EXAMPLE}」")).match == "all"
    assert find(store, SearchRequest("転倒する 骨折 濡れた " * 10)).match == "all"
    with pytest.raises(LimitError):
        SearchRequest(EXAMPLE * 40)


def test_the_answer_follows_the_store_though_what_was_learned_is_older(store, monkeypatch):
    monkeypatch.setattr(learned, "SAMPLE_DOCUMENTS", 20)
    monkeypatch.setattr(similar, "_MATCHES_TO_SCORE", 10)
    put(store, *CASES[:3], **{f"x{n}": f"{n}号機の床を清掃する作業者が弁を点検した。" for n in range(60)})
    assert ids(find_like_text(store, EXAMPLE, SearchRequest("")))[0] == "event"
    before = learned.learned_from(store)
    list(delete_documents(store, ["event"]))
    put(store, later="通路で足を滑らせて転倒し、手首を骨折した。")
    found = ids(find_like_text(store, EXAMPLE, SearchRequest("", limit=30)))
    assert (found[0], "event" in found, len(before.ids)) == ("later", False, 20)


def test_another_wording_of_the_event_is_offered_and_not_searched(store):
    parts = ["燃料ポンプ", "点火コイル", "吸気センサ", "燃料配管", "制御装置"]
    endings = {"stall": "走行中にエンストした", "stop": "走行中にエンジンが停止した"}
    put(
        store,
        **{
            f"{name}{n}": f"現象：{part}が故障し、{end}。"
            for name, end in endings.items()
            for n, part in enumerate(parts)
        },
        **{f"door{n}": f"現象：{n}番の扉の留め具が外れた。" for n in range(10)},
    )
    found = find(store, SearchRequest("故障 エンスト"))
    related = related_wordings(store, found)
    assert (found.total, related) == (5, {"エンジンが停止": "故障 エンスト OR エンジンが停止"})
    assert find(store, SearchRequest(related["エンジンが停止"])).total == 10
    assert related_wordings(store, find(store, SearchRequest("留め具"))) == {}
