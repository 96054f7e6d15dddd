"""A job is a report or a saved topic that waits for its summary. Its state is read from the store, and nowhere kept."""

from dataclasses import dataclass
from typing import Literal

from indexer.documents import is_storable_id
from indexer.store.protocol import Store
from indexer.topics import checked, stored_topic
from summarizer.errors import InputError
from summarizer.summary import Card, Summary
from worker.jobs.recipe import current_recipe
from worker.jobs.reports import is_pending

JobKind = Literal["report", "topic"]
JobState = Literal["pending", "done", "failed"]
# Where a pending job is. Nobody has an idle one, and one with no worker is in a queue that nobody reads.
Stage = Literal["idle", "no_worker", "queued", "running"]


@dataclass(frozen=True, slots=True)
class Job:
    """`id` is the report's or the topic's, and `name` its title or query."""

    kind: JobKind
    id: str
    name: str
    state: JobState
    summary: Summary | None = None
    failure: str | None = None
    card: Card | None = None


def read_job(store: Store, kind: JobKind, id_: str) -> Job | None:
    """None if there is no such report or topic."""
    return _report_job(store, id_) if kind == "report" else _topic_job(store, id_)


def _report_job(store: Store, id_: str) -> Job | None:
    record = store.get([id_]).get(id_) if is_storable_id(id_) else None
    if record is None:
        return None
    if record.document.kind != "report":
        raise InputError("This document is an article. Only reports get a summary of their own.")
    name, progress = record.document.title or id_, record.progress
    if is_pending(record, current_recipe(store)):
        return Job("report", id_, name, "pending")
    if progress.failure:
        return Job("report", id_, name, "failed", failure=progress.failure)
    return Job("report", id_, name, "done", progress.summary, card=progress.card)


def _topic_job(store: Store, id_: str) -> Job | None:
    topic = stored_topic(store, id_)
    if topic is None:
        return None
    if topic.failure:
        return Job("topic", id_, topic.query, "failed", failure=topic.failure)
    if checked(store, topic).is_pending:
        return Job("topic", id_, topic.query, "pending")
    return Job("topic", id_, topic.query, "done", topic.summary)
