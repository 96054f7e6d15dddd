"""Months and years as dates, and the time at which a document became new. Each test runs on each engine."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

from indexer.documents import Entry, put_documents
from indexer.store.queries import Filters, Query
from indexer.store.records import Put
from summarizer.dates import from_iso
from summarizer.document import Document
from tests.support.stores import put, record

DATES = ["2016-12-31", "2017", "2017-01", "2017-01-01", "2017-01-15", "2017-02", "2017-02-01", "2018"]
LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def found(store, order="oldest", **filters):
    store.flush()
    return [hit.record.id for hit in store.search(Query(filters=Filters(**filters), order=order), 0, 50).hits]


def test_a_month_or_a_year_is_kept_sorted_counted_and_filtered_as_that(store):
    put(store, *(Document(text, "一。", date=from_iso(text)) for text in DATES))
    assert [str(record(store, text).document.date) for text in DATES] == DATES
    assert (found(store), found(store, "newest")) == (DATES, DATES[::-1])
    assert store.date_counts(Query()) == Counter(map(from_iso, DATES))
    for since, until, expected in [
        ("2017-01-01", "2017-01-01", ["2017-01-01"]),
        ("2017-01-01", "2017-01-31", ["2017-01", "2017-01-01", "2017-01-15"]),
        ("2017-01", "2017-01", ["2017-01", "2017-01-01", "2017-01-15"]),
        ("2017-01-02", "2017-02-28", ["2017-01-15", "2017-02", "2017-02-01"]),
        ("2017-02-01", "2018-12-30", ["2017-02", "2017-02-01"]),
        ("2017", "2017", DATES[1:-1]),
    ]:
        assert found(store, since=from_iso(since), until=from_iso(until)) == expected


def test_only_new_content_makes_a_document_new(store):
    old = {id_: Document(id_, "一。") for id_ in ("same", "moved", "shifted", "edited", "tagged")}
    store.write([Put(each, "test", place="row 2", indexed_at=LONG_AGO) for each in old.values()])
    entries = [
        Entry(old["same"], "test", "row 2"),
        Entry(old["moved"], "other", "row 2"),
        Entry(old["shifted"], "test", "row 3"),
        Entry(replace(old["edited"], body="二。"), "test"),
        Entry(replace(old["tagged"], metadata={"状態": "完了"}), "test"),
        Entry(Document("added", "一。"), "test"),
    ]
    list(put_documents(store, entries, take_over=True))
    store.reindex((), lambda _: None)
    assert [record(store, id_).place for id_ in ("same", "shifted")] == ["row 2", "row 3"]
    assert found(store, changed_since=LONG_AGO + timedelta(milliseconds=1)) == ["added", "edited", "tagged"]
    assert len(found(store, changed_since=LONG_AGO.astimezone(timezone(timedelta(hours=9))))) == 6
