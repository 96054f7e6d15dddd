"""Write-back of reports' own summaries, in one process."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from indexer.documents import delete_documents
from indexer.store.protocol import StoreError
from summarizer.document import Document
from tests.support.stores import put, record
from worker.jobs.recipe import adopt_recipe, run_recipe
from worker.jobs.reports import Counts, reopen_failures, summarize_reports
from worker.status import status


def meanwhile(event):
    """A summarizer during whose work `event` happens."""

    def summarize(documents, recipe):
        event()
        return run_recipe(documents, recipe)

    return summarize


def text_of(store, id_):
    summary = record(store, id_).progress.summary
    return summary and summary.text


def pending(store):
    store.flush()
    return status(store).pending


def test_only_reports_get_a_summary_and_only_once(store):
    put(store, Document("news", "橋が開通した。", kind="article"), r1="弁を交換した。")
    assert summarize_reports(store, ["news", "r1"]) == Counts(1, 0)
    assert (text_of(store, "news"), text_of(store, "r1")) == (None, "弁を交換した。")
    assert summarize_reports(store, ["news", "r1"]) == Counts(0, 0)


def test_a_summary_of_a_text_that_has_since_changed_is_never_stored(store):
    put(store, r1="工事は五月に終わる。")
    assert summarize_reports(
        store, ["r1"], summarize=meanwhile(lambda: put(store, r1="工事は七月に終わる。"))
    ) == Counts(0, 0)
    assert (text_of(store, "r1"), pending(store)) == (None, 1)
    summarize_reports(store, ["r1"])
    assert text_of(store, "r1") == "工事は七月に終わる。"


def test_new_metadata_meanwhile_is_kept_and_so_is_the_summary(store):
    put(store, r1="弁を交換した。")
    summarize_reports(
        store, ["r1"], summarize=meanwhile(lambda: put(store, Document("r1", "弁を交換した。", metadata={"line": "2"})))
    )
    assert (text_of(store, "r1"), record(store, "r1").document.metadata) == ("弁を交換した。", {"line": "2"})


def test_a_report_deleted_meanwhile_is_not_created_again(store):
    put(store, r1="弁を交換した。", r2="管を交換した。", r3="軸を交換した。")
    assert summarize_reports(
        store, ["r1", "r2", "r3"], summarize=meanwhile(lambda: list(delete_documents(store, ["r2"])))
    ) == Counts(2, 0)
    assert record(store, "r2") is None


def test_a_job_run_twice_at_once_stores_one_result(store):
    put(store, r1="弁を交換した。")
    both_have_read = threading.Barrier(2, timeout=120)
    with ThreadPoolExecutor(2) as threads:
        counts = threads.map(
            lambda _: summarize_reports(store, ["r1"], summarize=meanwhile(both_have_read.wait)), range(2)
        )
    assert sum(counts, Counts()) == Counts(1, 0)


def test_an_empty_summary_has_a_reason_and_is_not_pending_again(store):
    put(store, a="", b="　\n", c="。。。")
    assert summarize_reports(store, list("abc")) == Counts(3, 0)
    assert all(
        each.progress.summary.reason and not each.progress.summary.text for each in store.get(list("abc")).values()
    )
    assert pending(store) == 0


def test_a_failure_is_recorded_on_its_report_alone_until_it_is_reopened(store):
    def summarize(documents, recipe):
        if any(each.id == "bad" for each in documents):
            raise RuntimeError("no luck")
        return run_recipe(documents, recipe)

    put(store, bad="弁を交換した。", good="管を交換した。")
    assert summarize_reports(store, ["bad", "good"], summarize=summarize) == Counts(1, 1)
    assert (pending(store), status(store).failures) == (0, (("bad", "RuntimeError: no luck"),))
    reopen_failures(store)
    assert summarize_reports(store, ["bad", "good"]) == Counts(1, 0)
    assert record(store, "bad").progress.failure is None


def test_a_new_recipe_makes_reports_pending_and_shows_the_old_summary_meanwhile(store):
    put(store, r1="ポンプが故障した。ポンプの故障で送水が止まった。")
    summarize_reports(store, ["r1"])
    old = text_of(store, "r1")
    adopt_recipe(store, max_chars=10)
    assert (pending(store), text_of(store, "r1")) == (1, old)
    summarize_reports(store, ["r1"])
    assert 0 < len(text_of(store, "r1")) <= 10 < len(old)
    store.reindex(("送水",), lambda _: None)
    assert pending(store) == 1


def test_an_older_program_leaves_a_newer_recipe_alone(sqlite_store):
    put(sqlite_store, r1="弁を交換した。")
    adopt_recipe(sqlite_store)
    note = sqlite_store.note("recipe")
    sqlite_store.put_note("recipe", {**note.value, "version": note.value["version"] + 1}, note.version)
    with pytest.raises(StoreError, match="newer matome"):
        summarize_reports(sqlite_store, ["r1"])
    assert text_of(sqlite_store, "r1") is None
