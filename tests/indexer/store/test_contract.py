"""What every store must do. Each test runs on each engine."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

from indexer.store.queries import Filters, Query, Selection
from indexer.store.records import Amend, Progress, Put, Remove, TopicCopy, Verdict, digest_of, now
from summarizer.analysis import Analysis, analyze
from summarizer.document import Document
from summarizer.query.plan import plan_for
from summarizer.summary import Summary, SummarySentence
from summarizer.text.tokens import tokenizer_for
from tests.support.stores import put, record

WRITTEN, CONFLICT = Verdict.WRITTEN, Verdict.CONFLICT
SUMMARY = Summary(
    "default", (SummarySentence("弁を交換した。", "a", ((0, 7),), ("b",)),), reason="Something was left out."
)
COPY = TopicCopy("t1", "v1", "漏水", Summary("default", (SummarySentence("隧道で漏水した。", "z", ((0, 8),)),)))


def asking(text, every_term=True, **filters):
    return Query(plan_for(text, tokenizer_for()).wanted, text, every_term, Filters(**filters))


def found(store, query, offset=0, limit=50):
    return [hit.record.id for hit in store.search(query, offset, limit).hits]


def amend(store, id_, progress=None, copies=()):
    assert store.write([Amend(id_, record(store, id_).version, progress or Progress(), copies)]) == [WRITTEN]
    store.flush()


def test_a_store_that_was_never_written_reads_as_empty_and_is_not_created(store):
    assert store.get(["a"]) == {}
    assert store.search(asking("弁"), 0, 10).total == 0
    assert store.date_counts(asking("弁")) == {}
    assert list(store.ids(Selection())) == []
    assert store.tally(Selection()).count == 0
    assert (store.topic_tags(), store.notes(""), store.note("a"), store.delete_note("a")) == ({}, [], None, False)
    store.flush()
    assert not store.info().exists


def test_a_document_comes_back_whole(store):
    document = Document(
        "a",
        "𠮷田工場の\x00弁を\r\n交換した。",
        "ﾀｲﾄﾙ",
        date(2024, 4, 1),
        "article",
        {"機械": "MC-3", "a.b": "", "a": "007"},
    )
    before = now()
    assert store.write([Put(document, "/drive/日報.csv")]) == [WRITTEN]
    got = record(store, "a")
    assert (got.document, got.source, got.digest) == (document, "/drive/日報.csv", digest_of(document))
    assert (got.progress, got.topic_copies) == (Progress(), ())
    assert before <= got.indexed_at <= datetime.now(UTC)
    assert Analysis.decode(got.analysis).encode() == analyze(document, tokenizer_for()).encode()
    assert store.info().exists


def test_any_id_is_only_an_id(store):
    ids = ["a/b", "..", ".", "a,b", "*", "_search", "日報 #1?x=%2F", "'\"", "A", "a", "あ" * 170]
    assert put(store, *(Document(id_, f"{i}番の弁。") for i, id_ in enumerate(ids))) == ["added"] * len(ids)
    assert {id_: got.document.body for id_, got in store.get(ids).items()} == {
        id_: f"{i}番の弁。" for i, id_ in enumerate(ids)
    }
    assert list(store.ids(Selection())) == sorted(ids)
    assert store.write([Remove("*", record(store, "*").version)]) == [WRITTEN]
    assert set(store.get(ids)) == set(ids) - {"*"}


def test_each_write_is_conditional_and_has_its_own_outcome(store):
    put(store, a="弁を交換した。", b="管を交換した。", c="軸を交換した。")
    old = store.get(["a", "b", "c"])
    put(store, a="弁を外した。", b="管を外した。", c="軸を外した。")
    stale = [
        Put(Document("a", "古い。"), "test", old["a"].version),
        Amend("b", old["b"].version, Progress(SUMMARY, "r"), ()),
        Remove("c", old["c"].version),
    ]
    assert store.write([*stale, Put(Document("d", "新しい。"), "test")]) == [CONFLICT, CONFLICT, CONFLICT, WRITTEN]
    assert store.write([Put(Document("d", "二度目。"), "test")]) == [CONFLICT]
    assert [each.document.body for _, each in sorted(store.get(list("abcd")).items())] == [
        "弁を外した。",
        "管を外した。",
        "軸を外した。",
        "新しい。",
    ]
    assert record(store, "b").progress == Progress()


def test_a_version_dies_with_its_document(store):
    put(store, a="弁を交換した。")
    version = record(store, "a").version
    assert store.write([Remove("a", version)]) == [WRITTEN]
    assert store.write([Amend("a", version, Progress(SUMMARY, "r"), ())]) == [CONFLICT]
    assert record(store, "a") is None
    put(store, a="管を交換した。")
    assert store.write([Amend("a", version, Progress(SUMMARY, "r"), ())]) == [CONFLICT]


def test_of_many_writers_with_one_version_one_wins(store):
    put(store, a="弁を交換した。")
    version = record(store, "a").version
    with ThreadPoolExecutor(6) as threads:
        outcomes = list(
            threads.map(lambda n: store.write([Amend("a", version, Progress(attempts=n), ())])[0], range(1, 7))
        )
    assert outcomes.count(WRITTEN) == 1
    assert record(store, "a").progress.attempts == outcomes.index(WRITTEN) + 1


def test_many_writers_can_create_the_store_at_once(store):
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda id_: put(store, **{id_: "弁。"}), "abcd")) == [["added"]] * 4
    assert list(store.ids(Selection())) == list("abcd")


def test_an_amendment_replaces_all_that_was_there(store):
    put(store, a="弁を交換した。")
    amend(store, "a", Progress(SUMMARY, "r1", "It broke.", 2), (COPY,))
    assert (record(store, "a").progress, record(store, "a").topic_copies) == (
        Progress(SUMMARY, "r1", "It broke.", 2),
        (COPY,),
    )
    amend(store, "a", Progress(Summary("lead"), "r2"))
    assert (record(store, "a").progress, record(store, "a").topic_copies) == (Progress(Summary("lead"), "r2"), ())
    amend(store, "a")
    assert record(store, "a").progress == Progress()
    assert found(store, asking("弁")) == ["a"]


def test_a_changed_or_deleted_text_is_no_longer_found(store):
    put(store, a="弁を交換した。", b="弁を外した。")
    put(store, a="管を交換した。")
    store.write([Remove("b", record(store, "b").version)])
    store.flush()
    assert (found(store, asking("弁")), found(store, asking("管"))) == ([], ["a"])


def test_a_document_does_not_match_the_words_of_its_topic_copies(store):
    put(store, a="弁を交換した。")
    amend(store, "a", copies=(COPY,))
    assert found(store, asking("漏水")) == []


def test_terms_may_be_spread_over_title_and_body(store):
    put(
        store,
        Document("both", "摩耗が進んだ。", "工具"),
        Document("one", "工具を替えた。"),
        Document("none", "雨が降った。"),
    )
    assert found(store, asking("工具 摩耗")) == ["both"]
    assert found(store, asking("工具 摩耗", every_term=False)) == ["both", "one"]


def test_ranking_favours_titles_and_frequent_terms(store):
    others = [Document(f"x{i}", "雨が降った。風が吹いた。", "天気") for i in range(8)]
    put(
        store,
        *others,
        Document("a", "主軸を見た。雨が降った。風が吹いた。", "点検"),
        Document("b", "主軸を見た。主軸が鳴る。主軸が熱い。", "点検"),
        Document("c", "主軸を見た。主軸が鳴る。主軸が熱い。", "主軸"),
    )
    hits = store.search(asking("主軸"), 0, 10).hits
    assert [hit.record.id for hit in hits] == ["c", "b", "a"]
    assert hits[0].score > hits[1].score > hits[2].score > 0


def test_pages_cover_every_hit_once_with_ties_in_id_order(store):
    ids = [f"d{i:02}" for i in range(25)]
    put(store, *(Document(id_, "弁を交換した。") for id_ in reversed(ids)))
    pages = [store.search(asking("弁"), offset, 10) for offset in (0, 10, 20, 30)]
    assert [page.total for page in pages] == [25] * 4
    assert [hit.record.id for page in pages for hit in page.hits] == ids
    assert store.search(asking("弁"), 0, 0).total == 25


def test_filters(store):
    put(
        store,
        Document("a", "弁。", date=date(2024, 1, 1), metadata={"機械": "MC-3", "line": "1"}),
        Document("b", "弁。", date=date(2024, 1, 31), kind="article", metadata={"機械": "MC-30", "line": "1"}),
        Document("c", "弁。", date=date(2024, 1, 31), metadata={"line": "MC-3"}),
        Document("d", "弁。"),
    )
    for filters, expected in [
        ({"kind": "article"}, "b"),
        ({"since": date(2024, 1, 31)}, "bc"),
        ({"until": date(2024, 1, 1)}, "a"),
        ({"metadata": {"機械": "MC-3"}}, "a"),
        ({"metadata": {"機械": "mc-3"}}, ""),
        ({"metadata": {"line": "1", "機械": "MC-30"}}, "b"),
        ({"metadata": {"line": "1"}, "kind": "report"}, "a"),
    ]:
        for text in ("弁", ""):
            assert sorted(found(store, asking(text, **filters))) == list(expected), filters
    assert found(store, asking("")) == list("bcad")
    assert store.date_counts(asking("弁")) == {date(2024, 1, 1): 1, date(2024, 1, 31): 2}
    assert store.date_counts(asking("弁", kind="article")) == {date(2024, 1, 31): 1}


def test_selections(store):
    put(store, Document("news", "弁。", kind="article"), done="弁。", old="弁。", broken="弁。")
    put(store, new="弁。", source="other")
    amend(store, "done", Progress(SUMMARY, "r2"), (COPY,))
    amend(store, "old", Progress(SUMMARY, "r1"), (COPY,))
    amend(store, "broken", Progress(None, "r2", "It broke."))
    for selection, expected in [
        (Selection(pending_for="r2"), ["new", "old"]),
        (Selection(failed=True), ["broken"]),
        (Selection(source="other"), ["new"]),
        (Selection(kind="article"), ["news"]),
        (Selection(topic_tag=COPY.tag), ["done", "old"]),
        (Selection(source="test", pending_for="r2"), ["old"]),
    ]:
        assert list(store.ids(selection)) == expected
        tally = store.tally(selection)
        assert (tally.count, tally.oldest) == (
            len(expected),
            min(each.indexed_at for each in store.get(expected).values()),
        )
    assert store.tally(Selection(source="nobody")).oldest is None
    assert store.topic_tags() == {COPY.tag: 2}


def test_ids_go_past_one_page(store):
    ids = [f"d{i:04}" for i in range(1100)]
    put(store, *(Document(id_, "弁") for id_ in ids))
    assert list(store.ids(Selection())) == ids


def test_notes_are_conditional_and_apart_from_documents(store):
    value = {"query": "漏水", "members": {"a.b": "1", "": None}}
    assert store.put_note("topic:1", value, None)
    assert not store.put_note("topic:1", {}, None)
    first = store.note("topic:1")
    assert first.value == value
    assert store.put_note("topic:1", {"n": 2}, first.version)
    assert not store.put_note("topic:1", {"n": 3}, first.version)
    assert store.put_note("topic:0", {}, None) and store.put_note("recipe", {}, None)
    assert [(note.key, note.value) for note in store.notes("topic:")] == [("topic:0", {}), ("topic:1", {"n": 2})]
    second = store.note("topic:1")
    assert store.delete_note("topic:1") and not store.delete_note("topic:1")
    assert not store.put_note("topic:1", {"n": 4}, second.version)
    assert store.tally(Selection()).count == 0


def test_reindex_keeps_everything_but_the_analysis(store):
    put(store, Document("a", "面粗度を測った。", "測定", date(2024, 4, 1), metadata={"k": "v"}), b="弁を交換した。")
    amend(store, "a", Progress(SUMMARY, "r1"), (COPY,))
    store.put_note("recipe", {"n": 1}, None)
    before, steps = record(store, "a"), []
    assert store.reindex(("面粗度",), steps.append) == sum(steps) == 2
    after, info = record(store, "a"), store.info()
    for name in ("document", "source", "digest", "indexed_at", "progress", "topic_copies"):
        assert getattr(after, name) == getattr(before, name)
    assert info.dictionary == ("面粗度",)
    assert after.analysis == analyze(after.document, info.tokenizer()).encode() != before.analysis
    assert found(store, Query(plan_for("面粗度", info.tokenizer()).wanted, "面粗度")) == ["a"]
    assert store.note("recipe").value == {"n": 1}
    assert store.write([Amend("a", before.version, Progress(), ())]) == [CONFLICT]
    put(store, c="面粗度が悪い。")
    assert record(store, "c").analysis == analyze(Document("c", "面粗度が悪い。"), info.tokenizer()).encode()
