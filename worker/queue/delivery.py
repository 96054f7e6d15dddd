"""What every job goes through in a worker: the right store, a bound on deaths, a wait in an outage, a receipt."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from indexer.store.protocol import Store
from summarizer.errors import MatomeError
from worker.jobs.reports import MAX_ATTEMPTS
from worker.local.runner import JobRunner
from worker.queue.broker import Broker
from worker.queue.messages import BrokerError, Receipt
from worker.queue.outages import outlast
from worker.queue.sending import identity_of

# One start for each attempt, one that records the failure, and one to spare.
MAX_STARTS = MAX_ATTEMPTS + 2

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Delivery:
    """One start of a job. `deaths` counts its earlier starts that never ended."""

    broker: Broker
    job_id: str
    deaths: int


def deliver(
    store: Store,
    broker: Broker,
    job_id: str,
    identity: str | None,
    ticket: str | None,
    job: Callable[[Delivery], Receipt],
) -> Receipt:
    """Run `job` if it is meant for this store (`identity` None: for any), and leave its receipt under `ticket`."""
    starts = 1
    with suppress(BrokerError):
        starts = broker.count_start(job_id)
    try:
        if starts > MAX_STARTS:
            raise MatomeError(f"A job's process died {MAX_STARTS} times, on no report in particular. Check its memory.")
        if identity and identity != outlast(lambda: identity_of(store)):
            raise MatomeError(
                f"The job was sent for another store than this worker's, {store.location}. "
                "Give the worker the sender's MATOME_STORE, or give each store its own MATOME_INDEX."
            )
        receipt = job(Delivery(broker, job_id, starts - 1))
    except MatomeError as error:
        log.error("%s", error)
        receipt = Receipt(error=str(error))
    except Exception as error:
        log.exception("The job failed.")
        receipt = Receipt(error=f"{type(error).__name__}; the worker's log has the details.")
    with suppress(BrokerError):  # Whoever waits for it notices that it is missing.
        broker.end_job(job_id, ticket, receipt)
    return receipt


def report_batch(delivery: Delivery, runner: JobRunner, ids: Sequence[str]) -> Receipt:
    def on_begin() -> None:
        if delivery.deaths:  # This attempt is on record with its report, so a death now is not the batch's.
            with suppress(BrokerError):
                delivery.broker.forgive_starts(delivery.job_id)

    counts = outlast(lambda: runner.reports(ids, after_crash=delivery.deaths > 0, persist=outlast, on_begin=on_begin))
    return Receipt(len(ids), counts.summarized, counts.failed)


def saved_topic(delivery: Delivery, runner: JobRunner, topic_id: str) -> Receipt:
    return Receipt(1, int(outlast(lambda: runner.topic(topic_id, delivery.deaths))))
