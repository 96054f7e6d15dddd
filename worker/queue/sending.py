"""Handing jobs to the workers. A message holds ids only, and losing it loses nothing: its work stays pending."""

import time
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from indexer.batches import batches
from indexer.revise import revise_note
from indexer.settings import StoreSettings
from indexer.store import open_store
from indexer.store.protocol import Store
from summarizer.errors import MatomeError
from worker.settings import BATCH_REPORTS, BrokerSettings

if TYPE_CHECKING:
    from worker.queue.broker import Broker

REPORTS, TOPIC, PASS = "matome.reports", "matome.topic", "matome.pass"
REST_SECONDS = 30

_IDENTITY = "identity"


class BrokerError(MatomeError):
    """The broker did not answer, or refused. The message holds no password."""


@dataclass(frozen=True, slots=True)
class Worker:
    """`store` is where the worker finds its store, which need not be how others spell the same one."""

    name: str
    processes: int
    takes_awaited: bool
    takes_backlog: bool
    store: str


@dataclass(frozen=True, slots=True)
class QueueStatus:
    """`awaited` and `backlog` count waiting jobs. With an `error`, nothing else but `location` is known."""

    location: str
    workers: tuple[Worker, ...] = ()
    awaited: int = 0
    backlog: int = 0
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Receipt:
    """How a job ended: how many reports or topics it `handled`, and of those, how many it `stored` and `failed`."""

    handled: int = 0
    stored: int = 0
    failed: int = 0
    error: str | None = None


class Queue:
    """One object serves any number of threads. `failure` says why the last `submit_*` did not publish."""

    def __init__(self, broker: "Broker", store: Store) -> None:
        self.broker = broker
        self.failure: str | None = None
        self._store = store
        self._app = broker.celery(sender=True)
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
            self.failure, self._resting_until = str(error), time.monotonic() + REST_SECONDS
            return False
        return True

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
        queue, sent, identity = self.broker.awaited if awaited else self.broker.backlog, 0, None
        with self._app.connection_for_write() as connection:
            for job in jobs:
                identity = identity or _identify(self._store)
                with self.broker.explained():
                    self._app.send_task(
                        task,
                        kwargs={**job, "store": identity, "ticket": ticket},
                        task_id=f"{ticket}/{sent}" if ticket else None,
                        queue=queue,
                        countdown=after_seconds,
                        connection=connection,
                        ignore_result=True,
                    )
                sent += 1
        return sent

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
    from worker.queue.broker import Broker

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
