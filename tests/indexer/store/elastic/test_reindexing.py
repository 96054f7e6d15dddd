import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from indexer.store import open_store
from indexer.store.elastic import reindexing
from indexer.store.elastic.faults import UnreachableError
from indexer.store.protocol import StoreError
from indexer.store.queries import Query, Selection
from indexer.store.records import Amend, Progress, Put, Verdict
from summarizer.analysis import analyze
from summarizer.document import Document
from summarizer.text.tokens import tokenizer_for
from tests.support.stores import put, record

TERMS = ("面粗度",)
KILLED = """
import os, signal
from indexer.store import open_store
open_store().reindex(("面粗度",), lambda _: os.kill(os.getpid(), signal.SIGKILL))
"""


@pytest.fixture
def store(traffic, server_store, monkeypatch):
    monkeypatch.setattr(reindexing, "_DOCUMENTS_PER_READ", 2)
    monkeypatch.setattr(reindexing, "_POLL_SECONDS", 0.1)
    put(server_store, a="面粗度を測った。", b="弁を交換した。", c="軸を交換した。")
    return server_store


@pytest.fixture
def alias(store):
    return os.environ["MATOME_INDEX"]


@pytest.fixture
def waiting(monkeypatch):
    """Set once someone waits for a reindex, which is then never taken for a stalled one."""
    event = threading.Event()
    monkeypatch.setattr(reindexing, "STALL_SECONDS", 300)
    monkeypatch.setattr(reindexing._log, "warning", lambda *_: event.set())
    return event


def unwatched(count):
    pass


def on_first_batch(event):
    events = [event]
    return lambda count: events.pop()() if events else None


def assert_whole(server, store, ids, dictionary):
    """One index is left. It holds these documents, analysed by this dictionary, and takes writes."""
    (index,) = server.admin("GET", f"/{os.environ['MATOME_INDEX']}*").values()
    assert "blocks" not in index["settings"]["index"]
    assert not any(name.endswith("-next") for name in index["aliases"])
    store.flush()
    assert (list(store.ids(Selection())), store.info().dictionary) == (list(ids), dictionary)
    for each in store.get(list(ids)).values():
        assert each.analysis == analyze(each.document, tokenizer_for(dictionary)).encode()


def test_writers_wait_and_readers_do_not(server, store, waiting):
    def write_meanwhile():
        writes.append(threads.submit(put, open_store(), a="面粗度が悪い。", d="面粗度は良い。"))
        assert waiting.wait(120)
        assert store.search(Query(("弁",)), 0, 5).total == 1

    writes = []
    with ThreadPoolExecutor() as threads:
        assert store.reindex(TERMS, on_first_batch(write_meanwhile)) == 3
    assert writes[0].result() == ["changed", "added"]
    assert record(store, "a").document.body == "面粗度が悪い。"
    assert_whole(server, store, "abcd", TERMS)


def test_no_write_is_lost_under_steady_writing(server, store, waiting):
    def keep_writing():
        while not done.is_set():
            ids.append(f"d{len(ids):05}")
            assert put(writer, Document(ids[-1], "面粗度を測った。")) == ["added"]

    ids, done, writer = [], threading.Event(), open_store()
    with ThreadPoolExecutor() as threads:
        writing = threads.submit(keep_writing)
        try:
            store.reindex((), unwatched)
            store.reindex(TERMS, unwatched)
        finally:
            done.set()
    writing.result()
    assert_whole(server, store, [*"abc", *ids], TERMS)


def test_a_write_prepared_before_the_swap_lands_on_no_other_text_and_is_analysed_again(server, store, traffic):
    old = record(store, "a")
    traffic.before("/_bulk", lambda: open_store().reindex(TERMS, unwatched))
    changes = [Amend("a", old.version, Progress(recipe="stale"), ()), Put(Document("d", "面粗度が悪い。"), "test")]
    assert store.write(changes) == [Verdict.CONFLICT, Verdict.WRITTEN]
    assert record(store, "a").version[1:] == old.version[1:], "the very numbers that would have matched"
    assert record(store, "a").progress == Progress()
    assert_whole(server, store, "abcd", TERMS)


def test_a_reader_follows_the_swap(store, traffic):
    traffic.before("/_mget", lambda: open_store().reindex(TERMS, unwatched))
    assert set(store.get(["a", "b"])) == {"a", "b"}
    traffic.before("/_search", lambda: open_store().reindex((), unwatched))
    assert store.search(Query(("弁",)), 0, 5).total == 1


def test_an_interrupted_reindex_leaves_the_store_as_it_was(server, store):
    def interrupt(count):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.reindex(TERMS, interrupt)
    assert_whole(server, store, "abc", ())


def test_a_killed_reindex_is_called_off_by_a_writer_or_by_the_next_run(server, store, alias, monkeypatch, caplog):
    def kill_one():
        assert subprocess.run([sys.executable, "-c", KILLED]).returncode == -9
        assert len(server.indices(alias)) == 2

    monkeypatch.setattr(reindexing, "STALL_SECONDS", 0.2)
    kill_one()
    assert put(store, d="管を交換した。") == ["added"]
    assert "is called off" in caplog.text
    assert_whole(server, store, "abcd", ())
    kill_one()
    assert store.reindex(TERMS, unwatched) == 4
    assert_whole(server, store, "abcd", TERMS)


@pytest.mark.parametrize("stalls_before", ["/_block/write", "/_bulk", "/_aliases"])
def test_a_reindex_that_wakes_after_it_was_called_off_loses_nothing(server, store, traffic, monkeypatch, stalls_before):
    def call_it_off_and_write():
        other = open_store()
        other._reindexer.wait()
        put(other, a="面粗度が悪い。")

    monkeypatch.setattr(reindexing, "STALL_SECONDS", 0.2)
    traffic.before(stalls_before, call_it_off_and_write)
    with pytest.raises(StoreError, match="Run `matome reindex` again"):
        store.reindex(TERMS, unwatched)
    assert record(store, "a").document.body == "面粗度が悪い。"
    assert_whole(server, store, "abc", ())


def test_calling_off_a_reindex_that_has_just_swapped_deletes_nothing(server, store, traffic, monkeypatch):
    swap_due, discard_due, swapped = threading.Event(), threading.Event(), threading.Event()

    def swap_late(send, body):
        swap_due.set()
        assert discard_due.wait(120)
        answer = send(body)
        swapped.set()
        return answer

    monkeypatch.setattr(reindexing, "STALL_SECONDS", 0.2)
    traffic.once("/_aliases", swap_late)
    traffic.before("/_aliases", lambda: (discard_due.set(), swapped.wait(120)))
    with ThreadPoolExecutor() as threads:
        run = threads.submit(open_store().reindex, TERMS, unwatched)
        assert swap_due.wait(120)
        assert put(store, d="面粗度が悪い。") == ["added"]
    assert run.result() == 3
    assert_whole(server, store, "abcd", TERMS)


def test_a_swap_whose_answer_was_lost_stands(server, store, traffic):
    def lose_the_answer(send, body):
        send(body)
        raise UnreachableError("The answer was lost.")

    traffic.once("/_aliases", lose_the_answer)
    assert store.reindex(TERMS, unwatched) == 3
    assert_whole(server, store, "abc", TERMS)


def test_no_swap_follows_a_block_that_someone_lifted(server, store, alias):
    def lift_and_write():
        server.admin("PUT", f"/{alias}/_settings", {"index.blocks.write": None})
        put(open_store(), a="面粗度が悪い。")

    with pytest.raises(StoreError, match="called off"):
        store.reindex(TERMS, on_first_batch(lift_and_write))
    assert record(store, "a").document.body == "面粗度が悪い。"
    assert_whole(server, store, "abc", ())


def test_two_reindexes_take_turns(server, store, waiting):
    def start_another():
        runs.append(threads.submit(open_store().reindex, TERMS, unwatched))
        assert waiting.wait(120)

    runs = []
    with ThreadPoolExecutor() as threads:
        assert store.reindex(("主軸",), on_first_batch(start_another)) == 3
    assert runs[0].result() == 3
    assert_whole(server, store, "abc", TERMS)


def test_other_aliases_move_to_the_new_index(server, store, alias):
    only_b = {"index": server.indices(alias)[0], "alias": f"{alias}-view", "filter": {"ids": {"values": ["b"]}}}
    server.admin("POST", "/_aliases", {"actions": [{"add": only_b}]})
    store.reindex(TERMS, unwatched)
    assert [hit["_id"] for hit in server.admin("GET", f"/{alias}-view/_search")["hits"]["hits"]] == ["b"]
