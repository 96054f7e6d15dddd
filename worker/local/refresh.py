"""The pass with no broker: its jobs run in lanes, each a thread with a child process, one for each core."""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from indexer.child import usable_cores
from indexer.stages import Advance, Stages, unwatched
from indexer.store.protocol import Store
from indexer.store.records import now
from summarizer.batches import batches
from worker.jobs.passes import PassOptions, PassResult, failure_recorded
from worker.jobs.reports import Counts
from worker.jobs.states import JobKind
from worker.jobs.steps import Outcome, Pass, begin_pass
from worker.local.runner import JobRunner
from worker.settings import BATCH_REPORTS


def refresh(store: Store, options: PassOptions, stages: Stages = unwatched) -> PassResult:
    """The whole pass, on this machine."""
    started_at = now().isoformat()
    with failure_recorded(store, started_at), closing(Lanes(store)) as lanes:
        run, state = Pass(store, lanes, stages), begin_pass(store, started_at, options)
        while not state.ended:
            state = run.step(state)
    return state.result


class Lanes:
    def __init__(self, store: Store) -> None:
        self._runners = [JobRunner(store) for _ in range(usable_cores())]

    def work(self, kind: JobKind, ids: Iterable[str], advance: Advance) -> Outcome:
        jobs, turn, stop = batches(ids, BATCH_REPORTS if kind == "report" else 1), threading.Lock(), threading.Event()

        def next_job() -> list[str] | None:
            with turn:
                return None if stop.is_set() else next(jobs, None)

        def lane(runner: JobRunner) -> Outcome:
            outcome = Outcome()
            try:
                while job := next_job():
                    counts = runner.reports(job) if kind == "report" else Counts(int(runner.topic(job[0])))
                    outcome += Outcome(len(job), counts.summarized, counts.failed)
                    advance(len(job))
            finally:
                stop.set()
            return outcome

        # Topics share their documents, and would only get in each other's way in writing to them.
        runners = self._runners if kind == "report" else self._runners[:1]
        with ThreadPoolExecutor(len(runners)) as threads:
            try:
                return sum(threads.map(lane, runners), Outcome())
            finally:
                stop.set()

    def recount(self, counted: Counts) -> Counts:
        return counted

    def close(self) -> None:
        for runner in self._runners:
            runner.close()
