"""The pass: every new or changed report, then every saved topic whose documents changed."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any

from indexer.revise import NoteValue, revise_note
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from indexer.store.records import now
from indexer.topics import stored_topics, sweep_copies
from worker.lanes import summarize_on_all_cores
from worker.recipe import adopt_recipe
from worker.reports import reopen_failures
from worker.topics import renew_topic

_LAST_PASS = "last-pass"

# Told of a stage's name and size when it begins; returns the function to tell of each step.
Stages = Callable[[str, int | None], Callable[[int], None]]


def unwatched(name: str, total: int | None) -> Callable[[int], None]:
    return lambda steps: None


@dataclass(frozen=True, slots=True)
class PassOptions:
    """`limit` caps the reports, for a trial. `method` and `max_chars` change the store's recipe."""

    limit: int | None = None
    method: str | None = None
    max_chars: int | None = None
    retry_failed: bool = False


@dataclass(frozen=True, slots=True)
class PassResult:
    summarized: int = 0
    queued: int = 0
    failed: int = 0
    pending: int = 0
    topics: int = 0
    topics_failed: int = 0

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def refresh(store: Store, options: PassOptions, stages: Stages = unwatched) -> PassResult:
    started_at = now()
    pending = Selection(pending_for=adopt_recipe(store, method=options.method, max_chars=options.max_chars).key)
    if options.retry_failed:
        reopen_failures(store)
    store.flush()
    backlog = store.tally(pending).count
    advance = stages("Reports", backlog if options.limit is None else min(backlog, options.limit))
    counts = summarize_on_all_cores(store, islice(store.ids(pending), options.limit), advance)
    topics = renew_topics(store, stages)
    topics_failed = sum(topic.failure is not None for topic in stored_topics(store))
    result = PassResult(counts.summarized, 0, counts.failed, store.tally(pending).count, topics, topics_failed)
    times = {"started_at": started_at.isoformat(), "finished_at": now().isoformat()}
    revise_note(store, _LAST_PASS, lambda _: times | result.to_json())
    return result


def renew_topics(store: Store, stages: Stages = unwatched) -> int:
    topics, renewed = stored_topics(store), 0
    advance = stages("Saved topics", len(topics))
    for topic in topics:
        renewed += renew_topic(store, topic.id)
        advance(1)
    sweep_copies(store)
    return renewed


def last_pass(store: Store) -> NoteValue | None:
    note = store.note(_LAST_PASS)
    return note.value if note else None
