"""Jobs that a server sets going without waiting: one thread hands them to the queue, or runs them in a child."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice

from indexer.store.protocol import Store
from indexer.store.queries import Selection
from indexer.topics import stored_topics
from summarizer.batches import batches
from summarizer.errors import MatomeError
from worker.jobs.recipe import current_recipe
from worker.jobs.states import JobKind, Stage
from worker.local.runner import JobRunner
from worker.queue.sending import Queue
from worker.settings import BATCH_REPORTS

API_SOURCE = "api"
MAX_WAITING = 10_000

_log = logging.getLogger(__name__)


class Background:
    """Holds only ids, each once. What it drops stays pending in the store, for the next start or the next pass."""

    def __init__(self, store: Store, queue: Queue | None) -> None:
        self._store, self.queue = store, queue
        self._waiting: dict[JobKind, dict[str, None]] = {"topic": {}, "report": {}}
        self._taken: set[tuple[JobKind, str]] = set()
        self._summarizing: tuple[JobKind, list[str]] | None = None
        self._changed = threading.Condition()
        self._stopping = False
        self._runner = JobRunner(store)

    def start(self, *, resume: bool) -> None:
        """With `resume`, first do the jobs that an earlier server may have left. A queue keeps its own."""
        threading.Thread(target=self._work, args=(resume and not self.queue,), name="jobs", daemon=True).start()

    def stop(self) -> None:
        """Begin nothing more. A job is safe to cut short, so the one in hand is ended, and stays pending."""
        with self._changed:
            self._stopping = True
            self._changed.notify()
        self._runner.close()

    def submit(self, kind: JobKind, id_: str) -> bool:
        """Say whether there was room."""
        with self._changed:
            waiting = self._waiting[kind]
            if len(waiting) >= MAX_WAITING and id_ not in waiting:
                return False
            waiting[id_] = None
            self._changed.notify()
            return True

    def holds(self, kind: JobKind, id_: str) -> bool:
        with self._changed:
            return id_ in self._waiting[kind] or (kind, id_) in self._taken

    def stage(self, kind: JobKind, id_: str) -> Stage:
        held, here = self.holds(kind, id_), self._summarizing
        if here and here[0] == kind and id_ in here[1]:
            return "running"
        return (self.queue and self.queue.stage(kind, id_, on_its_way=held)) or ("queued" if held else "idle")

    def _work(self, resume: bool) -> None:
        if resume:
            _logging_failure(self._resume)
        while self._run_waiting(wait=True):
            pass

    def _run_waiting(self, *, wait: bool) -> bool:
        """One topic and one batch of reports, so that neither starves the other. Says whether to go on."""
        with self._changed:
            self._changed.wait_for(lambda: not wait or self._stopping or any(self._waiting.values()))
            if self._stopping:
                return False
            topics, reports = self._take("topic", 1), self._take("report", BATCH_REPORTS)
        for id_ in topics:
            _logging_failure(partial(self._topic, id_))
        if reports:
            _logging_failure(partial(self._reports, reports))
        with self._changed:
            self._taken.clear()
        return True

    def _take(self, kind: JobKind, most: int) -> list[str]:
        ids = list(islice(self._waiting[kind], most))
        for id_ in ids:
            del self._waiting[kind][id_]
            self._taken.add((kind, id_))
        return ids

    def _topic(self, id_: str) -> None:
        if not self._queued(lambda queue: queue.submit_topic(id_)):
            with self._here("topic", [id_]):
                self._runner.topic(id_)

    def _reports(self, ids: list[str]) -> None:
        if not self._queued(lambda queue: queue.submit_reports(ids, awaited=True)):
            with self._here("report", ids):
                self._runner.reports(ids)

    @contextmanager
    def _here(self, kind: JobKind, ids: list[str]) -> Iterator[None]:
        self._summarizing = kind, ids
        try:
            yield
        finally:
            self._summarizing = None

    def _queued(self, submit: Callable[[Queue], bool]) -> bool:
        if self.queue is None:
            return False
        if not (published := submit(self.queue)):
            _log.warning("The server runs a job itself, since the broker took none: %s", self.queue.failure)
        return published

    def _resume(self) -> None:
        for topic in stored_topics(self._store):
            if topic.is_pending:
                self.submit("topic", topic.id)
        left = Selection(source=API_SOURCE, pending_for=current_recipe(self._store).key)
        for ids in batches(self._store.ids(left), BATCH_REPORTS):
            # One of them may be what ended the last server, so each attempt is counted.
            with self._here("report", ids):
                self._runner.reports(ids, after_crash=True)
            if not self._run_waiting(wait=False):
                return


def _logging_failure(job: Callable[[], None]) -> None:
    try:
        job()
    except MatomeError as error:
        _log.error("A job stays pending: %s", error)
    except Exception:
        _log.exception("A job stays pending.")
