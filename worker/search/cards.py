"""Cards for reports that the pass has not reached yet. They are made for one answer, and not stored."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from indexer.store.excerpts import Excerpt
from indexer.store.lessons import read_taught
from indexer.store.protocol import Store
from indexer.store.records import Record
from summarizer.report import report_card


def with_cards(store: Store, records: Iterable[Record]) -> Iterator[Record]:
    """A report on which a job has failed or died is left alone: it would take the whole answer with it."""
    dictionary, lesson = store.info().dictionary, read_taught(store.note).lesson
    for record in records:
        progress = record.progress
        if record.document.kind == "report" and not (progress.card or progress.failure or progress.attempts):
            whole = store.get([record.id]).get(record.id) if isinstance(record.document.body, Excerpt) else record
            if whole and whole.digest == record.digest:
                card = report_card(whole.document, dictionary=dictionary, lesson=lesson)
                record = replace(record, progress=replace(progress, card=card))
        yield record
