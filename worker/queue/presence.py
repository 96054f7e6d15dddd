"""A worker's heartbeat. It shows the worker to `status`, and keeps a lease on each job in hand.

Celery's own redelivery goes by a fixed timeout, which is too short for a long job or too long for a dead worker. So
it is turned off, and every live worker sends again the jobs whose lease has run out.
"""

from contextlib import suppress
from typing import Any

from celery import bootsteps, signals
from celery.exceptions import WorkerLostError
from celery.worker import state

from indexer.store import open_store
from worker.queue.app import app, broker
from worker.queue.broker import LEASE_SECONDS
from worker.queue.messages import BrokerError, Job, Worker

_BEATS_PER_LEASE = 6


class Presence(bootsteps.StartStopStep):  # type: ignore[misc]
    """Starts with every connection to the broker, and stops with it."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None
    _listed: Worker | None = None

    def start(self, consumer: Any) -> None:
        self._name = consumer.hostname
        if app.conf.matome_listed:
            queues = app.amqp.queues.consume_from
            takes = broker.awaited in queues, broker.backlog in queues
            self._listed = Worker(self._name, consumer.pool.num_processes, *takes, open_store().location)
        signals.task_received.connect(self._received)
        signals.task_failure.connect(self._failed)
        self._beat()
        self._timer = consumer.timer.call_repeatedly(LEASE_SECONDS / _BEATS_PER_LEASE, self._beat)

    def _received(self, request: Any, **_: object) -> None:
        with suppress(BrokerError):
            queue = request.delivery_info["routing_key"]
            broker.leases.take(self._name, Job(request.id, request.name, request.kwargs, queue))

    def _failed(self, task_id: str, exception: BaseException, **_: object) -> None:
        if isinstance(exception, WorkerLostError):
            with suppress(BrokerError):
                broker.leases.expire(self._name, task_id)
                broker.resend_expired()

    def _beat(self) -> None:
        with suppress(BrokerError):
            broker.leases.renew(self._name, [job.id for job in list(state.reserved_requests)])
            if self._listed:
                broker.announce(self._listed)
            broker.resend_expired()

    def stop(self, consumer: Any) -> None:
        if self._timer:
            self._timer.cancel()
            with suppress(BrokerError):  # Celery itself puts back the jobs that have not begun.
                broker.leases.keep_only(self._name, [job.id for job in list(state.active_requests)])
                if self._listed:
                    broker.withdraw(self._listed)
        self._timer = self._listed = None

    shutdown = stop


app.steps["consumer"].add(Presence)
