"""The two jobs, with the summarizing done in a child process under a time limit.

The caller's thread reads and writes the store. So SQLite has one writing process, and a report that kills or hangs
its process takes nothing else with it. A pass, a server and a worker all run their jobs this way.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from indexer.child import Child, ProcessLostError
from indexer.store.protocol import Store
from summarizer.document import Document
from summarizer.summary import Card, Summary
from worker.jobs.recipe import Recipe, run_recipe
from worker.jobs.reports import MAX_ATTEMPTS, Counts, Persist, summarize_reports
from worker.jobs.topics import TOPIC_KEEPS_CRASHING, fail_topic, renew_topic
from worker.search.hits import summarize_found

SECONDS_PER_SUMMARY = 120


class JobRunner:
    """One thread uses it. Any may close it, and the job in hand then stays pending."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._child = Child(SECONDS_PER_SUMMARY, preload=(run_recipe, summarize_found))

    def reports(
        self,
        ids: Sequence[str],
        *,
        after_crash: bool = False,
        persist: Persist = lambda step: step(),
        on_begin: Callable[[], None] = lambda: None,
    ) -> Counts:
        """`summarize_reports`, seen through any death of the child. `on_begin` is called before each call of it."""

        def summarize(documents: Sequence[Document], recipe: Recipe) -> list[tuple[Summary, Card]]:
            on_begin()
            return self._child.call_with(recipe, run_recipe, documents)

        run = partial(summarize_reports, self._store, summarize=summarize, persist=persist)
        if not after_crash:
            with suppress(ProcessLostError):
                return run(ids)
        counts = Counts()
        for id_ in ids:
            while True:  # ends, since each round records an attempt and their number is bounded
                self._child.start()
                with suppress(ProcessLostError):
                    counts += run([id_], after_crash=True)
                    break
        return counts

    def topic(self, topic_id: str, deaths: int = 0) -> bool:
        """`renew_topic`, which fails once its process has died too often, counting `deaths` before this call."""
        for _ in range(deaths, MAX_ATTEMPTS):
            with suppress(ProcessLostError):
                return renew_topic(self._store, topic_id, partial(self._child.call, summarize_found))
        fail_topic(self._store, topic_id, TOPIC_KEEPS_CRASHING)
        return False

    def close(self) -> None:
        self._child.close()
