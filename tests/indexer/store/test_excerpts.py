import pickle
import tracemalloc
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.store import excerpts
from indexer.store.excerpts import excerpted
from indexer.store.records import Progress, Record, now
from summarizer.analysis import Analysis, Trait, analyze
from summarizer.document import Document
from summarizer.text.tokens import tokenizer_for
from tests.support.stores import put
from tests.support.web import serve_in_thread
from worker.search.hits import SearchRequest, SummaryOptions, find, summarize_found
from worker.search.snippets import snippet

LATE = "三月の末に、北の倉庫の奥にある古いボイラーの配管が腐食して、大量の蒸気が漏れた。"


def log(sentences):
    return "".join(f"{n}号機の配管を点検した。" for n in range(sentences))


def spelled(body, sentence):
    return "".join(body[start:end] for start, end in sentence.spans).rstrip("。")


@pytest.mark.parametrize("options", [SummaryOptions(), SummaryOptions(max_chars=38, compress=True)])
def test_a_match_far_into_a_long_hit_is_quoted_from_its_true_place(store, options):
    body = log(1500) + LATE + log(100)
    put(store, long=body)
    found = pickle.loads(pickle.dumps(find(store, SearchRequest("配管 ボイラー"))))
    sentences = summarize_found(replace(found, query=replace(found.query, text="ボイラー")), options).sentences
    assert any("漏れた" in each.text for each in sentences)
    assert all(spelled(body, each) == each.text.rstrip("。") for each in sentences)
    assert snippet(found.hits[0], found.query.terms, tokenizer_for()).text.startswith(LATE)


def test_another_searchs_long_hits_are_read_around_the_query(store):
    put(store, long=log(1500) + LATE)
    with serve_in_thread(store) as client:
        answer = client.post("/api/summarize", json={"ids": ["long", "gone"], "query": "ボイラー"}).json()
    assert LATE in answer["summary"]["text"] and answer["missing"] == ["gone"]


@pytest.mark.full
def test_memory_does_not_grow_with_the_hits_length(store, monkeypatch):
    monkeypatch.setattr("indexer.store.elastic.store._CHARS_PER_READ", 1)

    def peak(hits):
        request = SearchRequest("配管", limit=hits, max_documents=hits)
        tracemalloc.start()
        try:
            summarize_found(find(store, request), SummaryOptions())
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    monkeypatch.setattr(excerpts, "EXCERPT_CHARS", 500)
    put(store, **{f"r{n}": log(3000 + n) for n in range(6)})
    peak(1)
    assert peak(6) < 1.5 * peak(2)


PIECES = [LATE, "同社は謝罪した。", "そのため、停止した。", log(3), "\n" * 300, "x" * 900, "【原因】\n"]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(PIECES), min_size=10, max_size=40))
def test_an_excerpt_is_small_and_true_and_parts_no_sentence_from_what_it_leans_on(pieces):
    document = Document("a", "弁。" + "".join(pieces) + "\n" * 1_000)
    whole = analyze(document, tokenizer_for())
    record = Record(document, "test", "", whole.encode(), now(), Progress(), (), 0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(excerpts, "EXCERPT_CHARS", 1_000)
        excerpt = excerpted(record, ["ボイラー", "謝罪"])
    body, kept = excerpt.document.body, Analysis.decode(excerpt.analysis).statements
    assert kept and sum(map(len, body.passages.values())) <= 1_000 + 200
    assert all(body[part.start : part.end] for part in Analysis.decode(excerpt.analysis).parts)
    for each in kept:
        assert body[each.start : each.end] == document.body[each.start : each.end]
        at = whole.statements.index(each)
        assert not (at and each.traits & Trait.LEANS) or whole.statements[at - 1] in kept
