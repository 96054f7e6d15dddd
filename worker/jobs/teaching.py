"""Teaching a store's model of roles. Its reports then become pending, and the pass renews them."""

import heapq
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from indexer.revise import scan
from indexer.stages import Stages, unwatched
from indexer.store.lessons import Taught, put_lesson, read_taught
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from summarizer.errors import InputError
from summarizer.roles.examples import Example, marked_by_labels
from summarizer.roles.teaching import LEAST_REPORTS, MOST_REPORTS, Teaching, teach
from summarizer.text.tokens import tokenizer_for
from worker.jobs.passes import pending_reports

MAX_REPORT_CHARS = 10_000

Learn = Callable[[Sequence[Example], Taught, tuple[str, ...]], Teaching]


@dataclass(frozen=True, slots=True)
class Outcome:
    """`kept` says that the store's model has changed."""

    teaching: Teaching
    kept: bool
    pending: int

    def to_json(self) -> dict[str, Any]:
        roles = {role: accuracy._asdict() for role, accuracy in self.teaching.accuracy.items()}
        return {"reports": self.teaching.reports, "accuracy": roles, "kept": self.kept, "pending": self.pending}


def learn(
    examples: Sequence[Example], taught: Taught, dictionary: tuple[str, ...], stages: Stages = unwatched
) -> Teaching:
    advance: Callable[[int], None] | None = None

    def on_progress(done: int, total: int) -> None:
        nonlocal advance
        advance = advance or stages("Training", total)
        advance(done > 0)

    return teach(examples, taught.lesson, tokenizer_for(dictionary), on_progress)


def teach_store(
    store: Store, examples: Sequence[Example] | None, learn: Learn = learn, stages: Stages = unwatched
) -> Outcome:
    """With no `examples`, from the store's own reports whose writers labelled their parts."""
    info, taught = store.info(), read_taught(store.note)
    info.tokenizer()
    if examples is None:
        # A hash draws evenly, the same reports each time, and in bounded memory.
        examples = heapq.nsmallest(MOST_REPORTS, _labelled(store, stages), lambda each: zlib.crc32(each.body.encode()))
        if len(examples) < LEAST_REPORTS:
            raise InputError(
                "Teaching needs {least} reports with labels such as 現象： and 原因：, and the store has {n}. "
                "Index more, or give a file of marked spans.",
                least=LEAST_REPORTS,
                n=len(examples),
            )
    teaching = learn(examples, taught, info.dictionary)
    gained = any(each.taught for each in teaching.accuracy.values())
    kept = gained and teaching.lesson is not None and put_lesson(store, teaching.lesson, taught)
    return Outcome(teaching, kept, store.tally(pending_reports(store)).count)


def _labelled(store: Store, stages: Stages) -> Iterator[Example]:
    reports = Selection(kind="report")
    advance = stages("Reading", store.tally(reports).count)
    for record in scan(store, reports):
        advance(1)
        if len(record.document.body) <= MAX_REPORT_CHARS and (example := marked_by_labels(record.document)):
            yield example
