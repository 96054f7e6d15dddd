"""Whatever shortcut a store takes to count, it gives what counting the hits gives. Each test runs on each engine."""

from collections import Counter
from datetime import date

from indexer.documents import delete_documents
from indexer.store.queries import Filters, Query, Selection
from indexer.store.records import metadata_key
from summarizer.dates import first_day, from_iso
from summarizer.document import Document
from tests.support.stores import put

DATES = [None, *map(from_iso, ("2017", "2017-01", "2017-01-01", "2017-06-15", "2018-02-01"))]
DAYS = [date.min, date(2017, 1, 1), date(2017, 1, 2), date(2030, 1, 1)]
FILTERS = [
    Filters(),
    Filters("article"),
    Filters(since=date(2017, 1, 2)),
    Filters("report", until=date(2017, 1, 31)),
    Filters(metadata={"line": "1"}),
    Filters(ids=("d6", "d7", "d8")),
]


def document(number, dated):
    kind, body = "report" if number % 5 else "article", "弁。" if number % 7 < 4 else "軸。"
    return Document(f"d{number}", body, date=DATES[dated % len(DATES)], kind=kind, metadata={"line": str(number % 3)})


def test_counts_agree_with_the_hits_after_edits_and_deletions(store):
    put(store, *(document(number, number) for number in range(40)), Document("alone", "弁。", date=date(2019, 1, 1)))
    put(store, *(document(number, number + 1) for number in range(10)))
    list(delete_documents(store, ["alone", "d12", "d13", "d15"]))
    assert [store.tally(Selection(kind)).count for kind in (None, "report", "article")] == [37, 30, 7]
    keys = [metadata_key("line", value) for value in "019"]
    for filters in FILTERS:
        for query in (
            Query(("弁",), filters=filters),
            Query(filters=filters, excluded=("弁",)),
            Query(filters=filters),
        ):
            hits = [hit.record.document for hit in store.search(query, 0, 50).hits]
            assert store.search(query, 0, 0).total == len(hits) > 0
            assert store.date_counts(query) == Counter(each.date for each in hits if each.date)
            held = (metadata_key("line", each.metadata["line"]) for each in hits)
            assert store.metadata_counts(query, keys) == Counter(filter(keys.__contains__, held))
            (total, every), (_, sample) = store.cases(query, 50), store.cases(query, 4)
            assert (total, len(every), sorted(sample)) == (len(hits), len(hits), sorted(every)[:4])
        firsts = [first_day(each.date) for each in hits if each.date]
        assert store.counts_since(filters, DAYS) == [sum(first >= day for first in firsts) for day in DAYS]
