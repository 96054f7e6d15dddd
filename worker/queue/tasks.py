"""The Celery tasks: each hands its ids to the job that also runs with no broker."""

from collections.abc import Callable
from typing import Any

from celery import current_task

from indexer.store import open_store
from worker.queue.app import app, broker
from worker.queue.delivery import MAX_STARTS, Delivery, deliver, report_batch, saved_topic
from worker.queue.refresh import carry_on, nightly_pass
from worker.queue.sending import PASS, REPORTS, TOPIC, Queue, Receipt
from worker.settings import BATCH_REPORTS

_store = open_store()
_queue = Queue(broker, _store)


def summarize_batch(ids: list[str], store: str, ticket: str | None) -> Receipt:
    return _deliver(store, ticket, lambda delivery: report_batch(delivery, ids))


def renew_saved_topic(topic_id: str, store: str, ticket: str | None) -> Receipt:
    return _deliver(store, ticket, lambda delivery: saved_topic(delivery, topic_id))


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
    return deliver(_store, broker, current_task.request.id, identity, ticket, job)


for _name, _function in ((REPORTS, summarize_batch), (TOPIC, renew_saved_topic), (PASS, run_pass)):
    # `deliver` and the attempts on the reports end a run of deaths well before Celery's own bound.
    app.task(
        _function, name=_name, retry_on_worker_lost=True, default_retry_delay=0, max_retries=BATCH_REPORTS * MAX_STARTS
    )
