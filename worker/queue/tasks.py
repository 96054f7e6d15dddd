"""The Celery tasks: each hands its ids to the job that also runs with no broker."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from celery import current_task

from indexer.store import open_store
from worker.local.runner import JobRunner
from worker.queue.app import app, broker
from worker.queue.delivery import Delivery, deliver, report_batch, saved_topic
from worker.queue.messages import PASS, REPORTS, TOPIC, BrokerError, Receipt
from worker.queue.refresh import carry_on, nightly_pass
from worker.queue.sending import Queue

_store = open_store()
_queue = Queue(broker, _store)
_runner = JobRunner(_store)  # It has no child yet, so each pool process starts its own.


def summarize_batch(ids: list[str], store: str, ticket: str | None) -> Receipt:
    return _deliver(store, ticket, lambda delivery: report_batch(delivery, _runner, ids))


def renew_saved_topic(topic_id: str, store: str, ticket: str | None) -> Receipt:
    return _deliver(store, ticket, lambda delivery: saved_topic(delivery, _runner, topic_id))


def run_pass(state: dict[str, Any] | None = None, store: str | None = None, ticket: str | None = None) -> Receipt:
    """With no arguments, as `celery beat` sends it, this begins a pass."""

    def job(_: Delivery) -> Receipt:
        if state:
            carry_on(_store, _queue, state)
        else:
            nightly_pass(_store, _queue)
        return Receipt()

    return _deliver(store, ticket, job)


def _deliver(identity: str | None, ticket: str | None, job: Callable[[Delivery], Receipt]) -> Receipt:
    request = current_task.request
    receipt = deliver(_store, broker, request.id, identity, ticket, job)
    with suppress(BrokerError):  # The job is then sent again, and finds nothing left to do.
        broker.leases.release(request.hostname, request.id)
    return receipt


for _name, _function in ((REPORTS, summarize_batch), (TOPIC, renew_saved_topic), (PASS, run_pass)):
    app.task(_function, name=_name)
