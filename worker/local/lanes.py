"""Report batches on every core, with no broker.

Each lane is a thread that reads and writes the store, and a child process that only summarizes. So SQLite has
one writing process, and a report that kills or hangs its process takes no other lane's work with it.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from indexer.batches import batches
from indexer.store.protocol import Store
from summarizer.document import Document
from summarizer.errors import MatomeError
from summarizer.summary import Summary
from worker.jobs.recipe import Recipe, run_recipe
from worker.jobs.reports import SECONDS_PER_REPORT, Counts, ProcessLostError, Summarize, summarize_reports
from worker.settings import BATCH_REPORTS


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def summarize_on_all_cores(
    store: Store, ids: Iterable[str], advance: Callable[[int], None], summarize: Summarize = run_recipe
) -> Counts:
    work, turn, stop = batches(ids, BATCH_REPORTS), threading.Lock(), threading.Event()

    def next_batch() -> list[str] | None:
        with turn:
            return None if stop.is_set() else next(work, None)

    def lane() -> Counts:
        counts = Counts()
        try:
            with closing(_Child(summarize)) as child:
                while batch := next_batch():
                    counts += _see_through(store, batch, child)
                    advance(len(batch))
        finally:
            stop.set()
        return counts

    with ThreadPoolExecutor(usable_cores()) as threads:
        try:
            return sum((each.result() for each in [threads.submit(lane) for _ in range(usable_cores())]), Counts())
        finally:
            stop.set()


def _see_through(store: Store, batch: list[str], child: "_Child") -> Counts:
    child.start()
    with suppress(ProcessLostError):
        return summarize_reports(store, batch, summarize=child.summarize)
    counts = Counts()
    for id_ in batch:
        while True:  # ends, since each round records an attempt and their number is bounded
            child.start()
            with suppress(ProcessLostError):
                counts += summarize_reports(store, [id_], after_crash=True, summarize=child.summarize)
                break
    return counts


class _Child:
    """A process that summarizes what it is sent. It ends when its pipe closes, so it never outlives its parent."""

    def __init__(self, summarize: Summarize) -> None:
        self._summarize = summarize
        self._running: tuple[BaseProcess, Connection] | None = None

    def start(self) -> Connection:
        if self._running is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._summarize), daemon=True)
            process.start()
            theirs.close()
            self._running = process, ours
            try:
                ours.recv()
            except (EOFError, OSError):
                raise MatomeError("A summarizing process could not start. The reports stay pending.") from None
        return self._running[1]

    def summarize(self, document: Document, recipe: Recipe) -> Summary:
        pipe = self.start()
        try:
            pipe.send((document, recipe))
            answer = pipe.recv() if pipe.poll(SECONDS_PER_REPORT) else None
        except (EOFError, OSError) as error:
            self.close()
            raise ProcessLostError from error
        if answer is None:
            self.close()
            raise TimeoutError(f"no summary after {SECONDS_PER_REPORT} seconds")
        if isinstance(answer, Summary):
            return answer
        raise answer

    def close(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            pipe.close()
            process.kill()
            process.join()


def _serve(pipe: Connection, summarize: Summarize) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which lets the batch in hand finish.
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            document, recipe = pipe.recv()
            try:
                answer: Summary | Exception = summarize(document, recipe)
            except Exception as error:
                answer = error
            pipe.send(answer)
