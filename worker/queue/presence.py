"""A worker's heartbeat. It shows the worker to `status`, and keeps the jobs in hand from going to another.

So a job may take any time, and still comes back within the lease when its worker is killed.
"""

import time
from contextlib import suppress
from typing import Any

from celery import bootsteps
from celery.worker import state

from indexer.store import open_store
from worker.queue.app import app, broker
from worker.queue.broker import LEASE_SECONDS
from worker.queue.sending import BrokerError, Worker

_BEATS_PER_LEASE = 6


class Presence(bootsteps.StartStopStep):  # type: ignore[misc]
    """Starts with every connection to the broker, and stops with it."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None
    _listed: Worker | None = None

    def start(self, consumer: Any) -> None:
        if app.conf.matome_listed:
            queues = app.amqp.queues.consume_from
            takes = broker.awaited in queues, broker.backlog in queues
            self._listed = Worker(consumer.hostname, consumer.pool.num_processes, *takes, open_store().location)
        self._beat()
        self._timer = consumer.timer.call_repeatedly(LEASE_SECONDS / _BEATS_PER_LEASE, self._beat)

    def _beat(self) -> None:
        with suppress(BrokerError):
            broker.renew([job.message.delivery_tag for job in list(state.reserved_requests)], time.time())
            if self._listed:
                broker.announce(self._listed)

    def stop(self, consumer: Any) -> None:
        if self._timer:
            self._timer.cancel()
        if self._listed:
            with suppress(BrokerError):
                broker.withdraw(self._listed)
        self._timer = self._listed = None

    shutdown = stop


app.steps["consumer"].add(Presence)
