"""What every job goes through in a worker: the right store, a bound on deaths, a wait in an outage, a receipt."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from indexer.store.protocol import Store
from summarizer.document import Document
from summarizer.errors import MatomeError
from summarizer.summary import Summary
from worker.jobs.recipe import Recipe, run_recipe
from worker.jobs.reports import MAX_ATTEMPTS, SECONDS_PER_REPORT, summarize_reports
from worker.jobs.topics import TOPIC_KEEPS_CRASHING, fail_topic, renew_topic
from worker.queue.broker import Broker
from worker.queue.outages import outlast
from worker.queue.sending import BrokerError, Receipt, identity_of

# One start for each attempt, one that records the failure, and one to spare.
MAX_STARTS = MAX_ATTEMPTS + 2

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Delivery:
    """One start of a job. `deaths` counts its earlier starts that never ended."""

    store: Store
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
        receipt = job(Delivery(store, broker, job_id, starts - 1))
    except MatomeError as error:
        log.error("%s", error)
        receipt = Receipt(error=str(error))
    except Exception as error:
        log.exception("The job failed.")
        receipt = Receipt(error=f"{type(error).__name__}; the worker's log has the details.")
    with suppress(BrokerError):  # Whoever waits for it notices that it is missing.
        broker.end_job(job_id, ticket, receipt)
    return receipt


def report_batch(delivery: Delivery, ids: Sequence[str]) -> Receipt:
    def summarize(document: Document, recipe: Recipe) -> Summary:
        if delivery.deaths:  # This attempt is on record with its report, so a death now is not the batch's.
            with suppress(BrokerError):
                delivery.broker.forgive_starts(delivery.job_id)
        with _time_limit(SECONDS_PER_REPORT):
            return run_recipe(document, recipe)

    store, after_crash = delivery.store, delivery.deaths > 0
    counts = outlast(
        lambda: summarize_reports(store, ids, after_crash=after_crash, summarize=summarize, persist=outlast)
    )
    return Receipt(len(ids), counts.summarized, counts.failed)


def saved_topic(delivery: Delivery, topic_id: str) -> Receipt:
    store = delivery.store
    if delivery.deaths >= MAX_ATTEMPTS:
        outlast(lambda: fail_topic(store, topic_id, TOPIC_KEEPS_CRASHING))
        return Receipt(1)
    return Receipt(1, int(outlast(lambda: renew_topic(store, topic_id))))


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """A limit on one report. Celery's limits time the whole batch, and would strike whichever report came last."""

    def expire(*_: object) -> None:
        raise TimeoutError(f"no summary after {seconds} seconds")

    if threading.current_thread() is not threading.main_thread():  # a pool of threads, which signals do not reach
        yield
        return
    before = signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    # A loop in native code never runs `expire`. SIGPROF has no handler, so it ends the process, as a crash would.
    signal.setitimer(signal.ITIMER_PROF, 2 * seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGALRM, before)
