"""Handing jobs to the workers. A message holds ids only, and losing it loses nothing: its work stays pending."""

import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from indexer.revise import revise_note
from indexer.settings import StoreSettings
from indexer.store import open_store
from indexer.store.protocol import Store
from summarizer.batches import batches
from worker.jobs.states import JobKind, Stage
from worker.queue.messages import REPORTS, TOPIC, BrokerError, Job, QueueStatus
from worker.settings import BATCH_REPORTS, BrokerSettings

if TYPE_CHECKING:
    from worker.queue.broker import Broker

REST_SECONDS = 30

_IDENTITY = "identity"


class Queue:
    """One object serves any number of threads. `failure` says why the last `submit_*` did not publish."""

    def __init__(self, broker: "Broker", store: Store) -> None:
        self.broker = broker
        self.failure: str | None = None
        self._store = store
        self._resting_until = 0.0

    def submit_reports(self, ids: Iterable[str], *, awaited: bool = False) -> bool:
        """Queue these reports' summaries and say whether all were published. On a failure, `ids` is read no further."""
        return self._submit(REPORTS, ({"ids": batch} for batch in batches(ids, BATCH_REPORTS)), awaited)

    def submit_topic(self, topic_id: str) -> bool:
        """Queue a saved topic's summary, as a job that someone waits for, and say whether it was published."""
        return self._submit(TOPIC, [{"topic_id": topic_id}], awaited=True)

    def _submit(self, task: str, jobs: Iterable[Mapping[str, Any]], awaited: bool) -> bool:
        # A frozen broker costs a timeout at every try, so after a failure it is left alone for a while.
        if time.monotonic() < self._resting_until:
            return False
        try:
            self.send(task, jobs, awaited=awaited)
        except BrokerError as error:
            self._rest(error)
            return False
        return True

    def stage(self, kind: JobKind, id_: str, *, on_its_way: bool) -> Stage | None:
        """Where an awaited job is, or None while the broker is down. It counts as queued while any awaited job is."""
        if time.monotonic() < self._resting_until:
            return None
        try:
            status, running = self.broker.status(), self.broker.leases.running()
        except BrokerError as error:
            self._rest(error)
            return None
        for job in running:
            if id_ in (job.arguments.get("ids", ()) if kind == "report" else [job.arguments.get("topic_id")]):
                return "running"
        if not (status.awaited or on_its_way):
            return "idle"
        return "queued" if any(worker.takes_awaited for worker in status.workers) else "no_worker"

    def _rest(self, error: BrokerError) -> None:
        self.failure, self._resting_until = str(error), time.monotonic() + REST_SECONDS

    def send(
        self,
        task: str,
        jobs: Iterable[Mapping[str, Any]],
        *,
        awaited: bool = False,
        ticket: str | None = None,
        after_seconds: float | None = None,
    ) -> int:
        """Publish a stream of jobs and return their number. Those with a `ticket` leave their receipts under it."""
        queue = self.broker.awaited if awaited else self.broker.backlog

        def addressed() -> Iterator[Job]:
            identity = None
            for number, job in enumerate(jobs):
                identity = identity or _identify(self._store)
                id_ = f"{ticket}/{number}" if ticket else str(uuid.uuid4())
                yield Job(id_, task, {**job, "store": identity, "ticket": ticket}, queue)

        return self.broker.publish(addressed(), after_seconds)

    def status(self) -> QueueStatus:
        """The live workers and the queues' lengths, or why they cannot be had."""
        try:
            return self.broker.status()
        except BrokerError as error:
            return QueueStatus(self.broker.location, error=str(error))


def open_broker() -> "Broker | None":
    url = BrokerSettings.load().url
    if url is None:
        return None
    from worker.queue.broker import Broker  # loads Celery, which no command needs without a broker

    return Broker(url, StoreSettings.load().index)


def open_queue(store: Store | None = None) -> Queue | None:
    """The queue for `store` (by default the one that the settings name), or None where no broker is set."""
    broker = open_broker()
    return Queue(broker, store or open_store()) if broker else None


def identity_of(store: Store) -> str | None:
    """What tells this store from any other, by whatever address or path it is reached."""
    note = store.note(_IDENTITY)
    return str(note.value["id"]) if note else None


def _identify(store: Store) -> str:
    value = revise_note(store, _IDENTITY, lambda old: old or {"id": uuid.uuid4().hex})
    return str((value or {})["id"])
