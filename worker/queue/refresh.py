"""The pass on workers. It is driven by a waiting `refresh`, or by a task that queues itself and so holds no process."""

import time
from collections.abc import Mapping
from functools import partial
from typing import Any

from indexer.stages import Advance, Stages, unwatched
from indexer.store.protocol import Store
from indexer.store.records import now
from summarizer.errors import MatomeError
from worker.jobs.passes import PassOptions, PassResult, failure_recorded, is_in_use, pending_reports
from worker.jobs.steps import Pass, PassState, begin_pass
from worker.queue.messages import PASS
from worker.queue.outages import outlast
from worker.queue.rounds import Rounds
from worker.queue.sending import Queue

WORKER_WAIT_SECONDS = 60
_LOOK_SECONDS, _TASK_LOOK_SECONDS = 0.25, 1


def refresh_on_workers(store: Store, queue: Queue, options: PassOptions, stages: Stages = unwatched) -> PassResult:
    """The whole pass, waited for."""
    started_at, await_worker = now().isoformat(), partial(_await_worker, queue, stages)
    rounds = Rounds(store, queue, await_worker)
    run = Pass(store, rounds, stages)
    with failure_recorded(store, started_at):
        state = _begin(run, queue, started_at, options)
        while not (state := _look(run, rounds, state)).ended:
            await_worker()
            time.sleep(_LOOK_SECONDS)
    return state.result


def hand_over_pass(store: Store, queue: Queue, options: PassOptions, stages: Stages = unwatched) -> PassResult:
    """Begin the pass and send its first jobs, and leave all the rest of it to the workers."""
    started_at, rounds = now().isoformat(), Rounds(store, queue)
    run = Pass(store, rounds, stages)
    with failure_recorded(store, started_at):
        state = _begin(run, queue, started_at, options)
        pending = store.tally(pending_reports(store)).count
        while state.at_jobs and not rounds.under_way:
            state = run.step(state)
        queue.send(PASS, [_message(state, rounds)])
    return PassResult(queued=state.due, pending=pending, sources=state.result.sources)


def nightly_pass(store: Store, queue: Queue) -> None:
    if outlast(lambda: is_in_use(store)):
        outlast(lambda: hand_over_pass(store, queue, PassOptions.from_settings()))


def carry_on(store: Store, queue: Queue, sent: Mapping[str, Any]) -> None:
    """Take one look at a pass that was handed over. End it, or queue the next look."""
    state, rounds = PassState.from_json(sent["pass"]), Rounds(store, queue).resumed(sent["rounds"])
    with failure_recorded(store, state.started_at):
        state = _look(Pass(store, rounds), rounds, state)
        if not state.ended:
            outlast(lambda: queue.send(PASS, [_message(state, rounds)], after_seconds=_TASK_LOOK_SECONDS))


def _begin(run: Pass, queue: Queue, started_at: str, options: PassOptions) -> PassState:
    """Up to the first jobs. A store or a broker that is wrongly named is not one to wait for."""
    state = begin_pass(run.store, started_at, options)
    while not state.at_jobs:
        state = run.step(state)
    queue.broker.status()
    return state


def _look(run: Pass, rounds: Rounds, state: PassState) -> PassState:
    """Go on until there are jobs to wait for, or to the end."""
    while True:
        state = outlast(partial(run.step, state))
        if state.ended or rounds.under_way:
            return state


def _message(state: PassState, rounds: Rounds) -> dict[str, Any]:
    return {"state": {"pass": state.to_json(), "rounds": rounds.to_json()}}


def _await_worker(queue: Queue, stages: Stages) -> None:
    waited: Advance | None = None
    for _ in range(int(WORKER_WAIT_SECONDS / _LOOK_SECONDS)):
        if any(worker.takes_backlog for worker in outlast(queue.broker.workers)):
            return
        waited = waited or stages("Waiting for a worker", None)
        time.sleep(_LOOK_SECONDS)
    raise MatomeError(
        f"No worker has taken the queue {queue.broker.backlog} on {queue.broker.location} for {WORKER_WAIT_SECONDS} "
        "seconds. The work stays pending. Start `matome worker`, or unset MATOME_BROKER to do it in this process."
    )
