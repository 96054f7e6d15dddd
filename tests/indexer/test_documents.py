from datetime import date

import pytest

from indexer.documents import Entry, delete_documents, put_documents
from indexer.store.records import Progress
from summarizer.document import Document
from tests.support.stores import put, record
from worker.jobs.reports import summarize_reports


def test_an_unchanged_document_is_not_written(store):
    put(store, a="弁を交換した。")
    summarize_reports(store, ["a"])
    before = record(store, "a")
    assert put(store, a="弁を交換した。") == ["unchanged"]
    assert record(store, "a") == before


def test_a_new_text_clears_the_summary_and_new_metadata_does_not(store):
    put(store, a="弁を交換した。")
    summarize_reports(store, ["a"])
    assert put(store, Document("a", "弁を交換した。", date=date(2024, 4, 1), metadata={"line": "2"})) == ["changed"]
    assert record(store, "a").progress.summary.text == "弁を交換した。"
    assert put(store, a="管を交換した。") == ["changed"]
    assert record(store, "a").progress == Progress()


def test_another_source_keeps_its_id_unless_it_is_taken_over(store):
    put(store, a="四月の報告。", source="april")
    assert put(store, a="五月の報告。", source="may") == ["held"]
    assert put(store, a="四月の報告。", source="copy") == ["duplicate"]
    assert dict(delete_documents(store, ["a"], source="may")) == {"a": False}
    assert (record(store, "a").source, record(store, "a").document.body) == ("april", "四月の報告。")
    (result,) = put_documents(store, [Entry(Document("a", "五月の報告。"), "may")], take_over=True)
    assert (result.status.value, record(store, "a").source) == ("changed", "may")


def test_one_id_twice_in_a_stream_is_applied_in_order(store):
    assert put(store, Document("a", "一。"), Document("b", "二。"), Document("a", "三。")) == [
        "added",
        "added",
        "changed",
    ]
    assert record(store, "a").document.body == "三。"


@pytest.mark.parametrize(
    "bad",
    [
        Document("あ" * 171, "弁。"),
        Document("a\nb", "弁。"),
        Document("\ud800", "弁。"),
        Document("x", "弁。", "題" * 10_001),
        Document("x", "弁。", metadata={str(i): "" for i in range(1001)}),
    ],
)
def test_a_document_past_a_limit_fails_alone(store, bad):
    assert put(store, Document("a", "弁。"), bad, Document("b", "管。")) == ["added", "failed", "added"]


def test_half_a_surrogate_pair_is_stored_without_moving_an_offset(store):
    assert put(store, a="弁\ud800を交換") == ["added"]
    assert record(store, "a").document.body == "弁\ufffdを交換"
    assert put(store, a="弁\ud800を交換") == ["unchanged"]


def test_delete_says_what_existed(store):
    put(store, a="弁。", b="管。")
    assert dict(delete_documents(store, ["a", "nobody", "", "\udc80"])) == {
        "a": True,
        "nobody": False,
        "": False,
        "\udc80": False,
    }
    assert list(store.get(["a", "b"])) == ["b"]
