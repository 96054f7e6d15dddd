"""The pass on workers.

It goes in rounds: send jobs for the reports that are pending now, collect their receipts, and ask the store again.
So the queue's size is bounded, and a lost job is simply sent in the next round. `_look` never waits. Whoever
drives the pass calls it again and again: a waiting `refresh`, or a task that queues itself, holding no process.
"""

import time
import uuid
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, Literal

from indexer.batches import batches
from indexer.follow.results import SourceResult
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from indexer.store.records import now
from indexer.topics import stored_topics
from summarizer.errors import MatomeError
from worker.jobs.passes import (
    PassOptions,
    PassResult,
    Stages,
    begin_pass,
    end_pass,
    failure_recorded,
    is_in_use,
    pending_reports,
    unwatched,
)
from worker.jobs.reports import Counts
from worker.queue.outages import outlast
from worker.queue.sending import PASS, REPORTS, TOPIC, Queue, Receipt
from worker.settings import BATCH_REPORTS

ROUND_REPORTS = 50_000
WORKER_WAIT_SECONDS = 60
STALL_SECONDS = 3600
MAX_LOSSES = 5
# For a moment, a job that a worker has just taken is neither in the queue nor among those held.
_LOOKS_ADRIFT = 5
_LOOK_SECONDS, _TASK_LOOK_SECONDS = 0.25, 1

_Stage = Literal["reports", "edits", "topics", "done"]
_NEXT: dict[_Stage, _Stage] = {"reports": "edits", "edits": "topics", "topics": "done"}


@dataclass(frozen=True, slots=True)
class _State:
    """Travels in a message, so it holds only what JSON keeps as it is."""

    started_at: str
    sources: list[dict[str, Any]]
    due: int
    limited: bool
    settled_before: list[int]
    stage: _Stage = "reports"
    handled: int = 0
    summarized: int = 0
    failed: int = 0
    topics: int = 0
    losses: int = 0
    # The round in hand, and how it stood at the last look.
    ticket: str | None = None
    jobs: int = 0
    round_handled: int = 0
    queued: int = 0
    moved_at: float = 0
    looks_adrift: int = 0


def refresh_on_workers(store: Store, queue: Queue, options: PassOptions, stages: Stages = unwatched) -> PassResult:
    """The whole pass, waited for."""
    started_at = now().isoformat()
    with failure_recorded(store, started_at):
        state = _begin(store, queue, started_at, options, stages)
        if state.due or stored_topics(store):
            _await_worker(queue, stages)
        advance, shown = stages("Reports", state.due), 0
        while (state := outlast(partial(_look, store, queue, state))).stage != "done":
            if state.stage == "reports":
                advance(state.handled + state.round_handled - shown)
                shown = state.handled + state.round_handled
            _await_worker(queue, stages)
            time.sleep(_LOOK_SECONDS)
        return outlast(lambda: _end(store, state, stages))


def hand_over_pass(store: Store, queue: Queue, options: PassOptions, stages: Stages = unwatched) -> PassResult:
    """Begin the pass, and leave all the rest of it to the workers."""
    started_at = now().isoformat()
    with failure_recorded(store, started_at):
        state = _begin(store, queue, started_at, options, stages)
        pending = store.tally(pending_reports(store)).count
        queue.send(PASS, [{"state": asdict(_look(store, queue, state))}])
    return PassResult(queued=state.due, pending=pending, sources=tuple(map(SourceResult.from_json, state.sources)))


def nightly_pass(store: Store, queue: Queue) -> None:
    if outlast(lambda: is_in_use(store)):
        outlast(lambda: hand_over_pass(store, queue, PassOptions.from_settings()))


def carry_on(store: Store, queue: Queue, sent: Mapping[str, Any]) -> None:
    """Take one look at a pass that was handed over. End it, or queue the next look."""
    with failure_recorded(store, sent["started_at"]):
        state = outlast(lambda: _look(store, queue, _State(**sent)))
        if state.stage == "done":
            outlast(lambda: _end(store, state, unwatched))
        else:
            outlast(lambda: queue.send(PASS, [{"state": asdict(state)}], after_seconds=_TASK_LOOK_SECONDS))


def _begin(store: Store, queue: Queue, started_at: str, options: PassOptions, stages: Stages) -> _State:
    sources, due = begin_pass(store, started_at, options, stages)
    queue.broker.status()  # A broker that is wrongly named is not one to wait for.
    return _State(started_at, [each.to_json() for each in sources], due, options.limit is not None, _settled(store))


def _await_worker(queue: Queue, stages: Stages) -> None:
    waited: Callable[[int], None] | None = None
    for _ in range(int(WORKER_WAIT_SECONDS / _LOOK_SECONDS)):
        if any(worker.takes_backlog for worker in outlast(queue.broker.status).workers):
            return
        waited = waited or stages("Waiting for a worker", None)
        time.sleep(_LOOK_SECONDS)
    raise MatomeError(
        f"No worker has taken the queue {queue.broker.backlog} on {queue.broker.location} for {WORKER_WAIT_SECONDS} "
        "seconds. The work stays pending. Start `matome worker`, or unset MATOME_BROKER to do it in this process."
    )


def _look(store: Store, queue: Queue, state: _State) -> _State:
    if state.ticket:
        state = _collect(queue, state, state.ticket)
    while state.stage != "done" and not state.ticket:
        state = _send_round(store, queue, state)
    return state


def _send_round(store: Store, queue: Queue, state: _State) -> _State:
    """Send the stage's next round, or move on a stage if it has nothing to send.

    Reports go on until as many are handled as were due, so that the pass ends however much is being indexed.
    One more round takes those that were edited under it.
    """
    ticket, left = uuid.uuid4().hex, state.due - state.handled
    if state.stage == "topics":
        jobs = queue.send(TOPIC, ({"topic_id": topic.id} for topic in stored_topics(store)), ticket=ticket)
    elif (state.stage == "reports" and left > 0) or (state.stage == "edits" and not state.limited):
        store.flush()
        ids = islice(store.ids(pending_reports(store)), min(left, ROUND_REPORTS) if state.limited else ROUND_REPORTS)
        jobs = queue.send(REPORTS, ({"ids": batch} for batch in batches(ids, BATCH_REPORTS)), ticket=ticket)
    else:
        jobs = 0
    if not jobs:
        return replace(state, stage=_NEXT[state.stage])
    return replace(state, ticket=ticket, jobs=jobs, round_handled=0, moved_at=time.time(), looks_adrift=0)


def _collect(queue: Queue, state: _State, ticket: str) -> _State:
    round_ = queue.broker.round(ticket)
    if error := next((receipt.error for receipt in round_.receipts if receipt.error), None):
        raise MatomeError(f"A worker could not do its job: {error}")
    handled = max(sum(receipt.handled for receipt in round_.receipts), state.round_handled)
    if handled > state.round_handled:
        state = replace(state, moved_at=time.time(), looks_adrift=0)
    elif round_.queued < state.queued:
        state = replace(state, moved_at=time.time())
    state = replace(state, round_handled=handled, queued=round_.queued, looks_adrift=state.looks_adrift + round_.adrift)
    whole = len(round_.receipts) >= state.jobs
    if whole or state.looks_adrift >= _LOOKS_ADRIFT:
        return _closed(state, round_.receipts, whole)
    if time.time() - state.moved_at > STALL_SECONDS:
        raise MatomeError(
            f"No job has ended for {STALL_SECONDS} seconds. The work stays pending. See the workers' logs."
        )
    return state


def _closed(state: _State, receipts: tuple[Receipt, ...], whole: bool) -> _State:
    state = replace(state, ticket=None, losses=state.losses + (not whole))
    if state.losses >= MAX_LOSSES:
        raise MatomeError(f"The broker lost the pass's jobs {MAX_LOSSES} times. The work stays pending.")
    stored = sum(receipt.stored for receipt in receipts)
    stage = _NEXT[state.stage] if whole and state.stage != "reports" else state.stage
    if state.stage == "topics":
        return replace(state, stage=stage, topics=state.topics + stored)
    return replace(
        state,
        stage=stage,
        handled=state.handled + state.round_handled,
        summarized=state.summarized + stored,
        failed=state.failed + sum(receipt.failed for receipt in receipts),
    )


def _end(store: Store, state: _State, stages: Stages) -> PassResult:
    # Receipts miss what was stored by a job that died or that `index` had queued. The store's own growth misses
    # what was deleted meanwhile. Neither counts too much.
    store.flush()
    summarized, failed = (after - before for after, before in zip(_settled(store), state.settled_before, strict=True))
    counts = Counts(max(state.summarized, summarized), max(state.failed, failed))
    sources = tuple(map(SourceResult.from_json, state.sources))
    return end_pass(store, state.started_at, sources, counts, state.topics, stages)


def _settled(store: Store) -> list[int]:
    """How many reports have a summary by the current recipe, and how many have failed by it."""
    pending = pending_reports(store)
    failed = store.tally(Selection(failed=True)).count - store.tally(replace(pending, failed=True)).count
    return [store.tally(Selection(kind="report")).count - store.tally(pending).count - failed, failed]
