"""Cards for reports that the pass has not reached yet. They are made for one answer, and not stored."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from indexer.store.excerpts import Excerpt
from indexer.store.lessons import read_taught
from indexer.store.protocol import Store
from indexer.store.records import Record
from summarizer.batches import batches
from summarizer.report import report_cards

_BATCH_RECORDS, _BATCH_CHARS = 50, 8_000


def with_cards(store: Store, records: Iterable[Record]) -> Iterator[Record]:
    """A report on which a job has failed or died is left alone: it would take the whole answer with it."""
    dictionary, lesson = store.info().dictionary, read_taught(store.note).lesson
    for batch in batches(records, _BATCH_RECORDS, lambda each: len(each.document.body) / _BATCH_CHARS):
        wanted = [whole.document for each in batch if _lacks_a_card(each) and (whole := _whole(store, each))]
        cards = dict(zip([each.id for each in wanted], report_cards(wanted, dictionary, lesson), strict=True))
        for each in batch:
            yield replace(each, progress=replace(each.progress, card=cards[each.id])) if each.id in cards else each


def _lacks_a_card(record: Record) -> bool:
    progress = record.progress
    return record.document.kind == "report" and not (progress.card or progress.failure or progress.attempts)


def _whole(store: Store, record: Record) -> Record | None:
    """None if it has changed meanwhile."""
    whole = store.get([record.id]).get(record.id) if isinstance(record.document.body, Excerpt) else record
    return whole if whole and whole.digest == record.digest else None
