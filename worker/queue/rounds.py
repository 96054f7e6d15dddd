"""A pass's jobs on the workers.

They go in rounds: send jobs for what is pending now, collect their receipts, and ask the store again. So the queue's
size is bounded, and a lost job is simply sent in the next round.
"""

import time
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from itertools import chain, islice
from typing import Any, Self

from indexer.stages import Advance
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from summarizer.batches import batches
from summarizer.errors import MatomeError
from worker.jobs.passes import pending_reports
from worker.jobs.reports import Counts
from worker.jobs.states import JobKind
from worker.jobs.steps import Outcome
from worker.queue.messages import REPORTS, TOPIC
from worker.queue.sending import Queue
from worker.settings import BATCH_REPORTS

ROUND_REPORTS = 50_000
STALL_SECONDS = 3600
MAX_LOSSES = 5
# For a moment, a job that a worker has just taken is neither in the queue nor among those held.
_LOOKS_ADRIFT = 5


@dataclass(slots=True)
class _Sent:
    """The round in hand, and how it stood at the last look."""

    ticket: str
    jobs: int
    moved_at: float
    handled: int = 0
    queued: int = 0
    looks_adrift: int = 0


class Rounds:
    """A runner that never waits for a job, and can travel in a message. `before_sending` may wait for a worker."""

    def __init__(self, store: Store, queue: Queue, before_sending: Callable[[], None] = lambda: None) -> None:
        self._store, self._queue, self._before_sending = store, queue, before_sending
        self._settled_before: list[int] | None = None
        self._losses = 0
        self._sent: _Sent | None = None

    @property
    def under_way(self) -> bool:
        return self._sent is not None

    def work(self, kind: JobKind, ids: Iterable[str], advance: Advance) -> Outcome | None:
        if self._sent:
            return self._collect(self._sent, advance)
        self._settled_before = self._settled_before or _settled(self._store)
        round_ = islice(ids, ROUND_REPORTS)
        if (first := next(round_, None)) is None:
            return Outcome()
        self._before_sending()
        ticket, ids = uuid.uuid4().hex, chain([first], round_)
        if kind == "topic":
            jobs = self._queue.send(TOPIC, ({"topic_id": id_} for id_ in ids), ticket=ticket)
        else:
            jobs = self._queue.send(REPORTS, ({"ids": batch} for batch in batches(ids, BATCH_REPORTS)), ticket=ticket)
        self._sent = _Sent(ticket, jobs, time.time())
        return None

    def _collect(self, sent: _Sent, advance: Advance) -> Outcome | None:
        round_ = self._queue.broker.round(sent.ticket)
        if error := next((receipt.error for receipt in round_.receipts if receipt.error), None):
            raise MatomeError(f"A worker could not do its job: {error}")
        # A broker that came back empty has lost receipts too.
        newly = max(sum(receipt.handled for receipt in round_.receipts) - sent.handled, 0)
        advance(newly)
        if newly or round_.queued < sent.queued:
            sent.moved_at = time.time()
        sent.handled, sent.queued = sent.handled + newly, round_.queued
        sent.looks_adrift = (0 if newly else sent.looks_adrift) + round_.adrift
        lost = len(round_.receipts) < sent.jobs
        if lost and sent.looks_adrift < _LOOKS_ADRIFT:
            if time.time() - sent.moved_at > STALL_SECONDS:
                raise MatomeError(
                    f"No job has ended for {STALL_SECONDS} seconds. The work stays pending. See the workers' logs."
                )
            return None
        self._sent, self._losses = None, self._losses + lost
        if self._losses >= MAX_LOSSES:
            raise MatomeError(f"The broker lost the pass's jobs {MAX_LOSSES} times. The work stays pending.")
        stored, failed = sum(each.stored for each in round_.receipts), sum(each.failed for each in round_.receipts)
        return Outcome(sent.handled, stored, failed, left=lost)

    def recount(self, counted: Counts) -> Counts:
        # Receipts miss what was stored by a job that died or that `index` had queued. The store's own growth misses
        # what was deleted meanwhile. Neither counts too much.
        after = _settled(self._store)
        summarized, failed = (now - then for now, then in zip(after, self._settled_before or after, strict=True))
        return Counts(max(counted.summarized, summarized), max(counted.failed, failed))

    def to_json(self) -> dict[str, Any]:
        sent = self._sent and asdict(self._sent)
        return {"settled_before": self._settled_before, "losses": self._losses, "sent": sent}

    def resumed(self, data: Mapping[str, Any]) -> Self:
        self._settled_before, self._losses = data["settled_before"], data["losses"]
        self._sent = data["sent"] and _Sent(**data["sent"])
        return self


def _settled(store: Store) -> list[int]:
    """How many reports have a summary by the current recipe, and how many have failed by it."""
    pending = pending_reports(store)
    failed = store.tally(Selection(failed=True)).count - store.tally(replace(pending, failed=True)).count
    return [store.tally(Selection(kind="report")).count - store.tally(pending).count - failed, failed]
