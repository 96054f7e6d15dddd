"""What the routes of one server share."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Request

from indexer.store.protocol import Store
from indexer.topics import stored_topic
from matome.web.access import Access
from matome.web.door import Door
from matome.web.refusals import no_document, no_topic, overloaded
from matome.web.settings import WebSettings
from worker.background import Background
from worker.jobs.reports import reopen_failures
from worker.jobs.states import Job, JobKind, read_job
from worker.jobs.topics import ask_update, save_topic


class Site:
    def __init__(self, store: Store, settings: WebSettings, background: Background) -> None:
        self.store, self.settings, self.background = store, settings, background
        self.door = Door(store, settings)
        self._summaries = threading.BoundedSemaphore(settings.max_summaries)

    @contextmanager
    def summarizing(self) -> Iterator[None]:
        """A turn at the costly work. Nobody waits for one, so that cheap requests always find a thread."""
        if not self._summaries.acquire(blocking=False):
            raise overloaded()
        try:
            yield
        finally:
            self._summaries.release()

    def start_job(self, kind: JobKind, id_: str) -> Job:
        """Have a report or a saved topic summarized, also one that has failed."""
        if self._job(kind, id_).state == "failed":
            if kind == "report":
                reopen_failures(self.store, [id_])
            elif topic := stored_topic(self.store, id_):
                save_topic(self.store, topic.query, topic.filters, topic.max_chars)
        if kind == "topic":
            ask_update(self.store, id_)
        if not self.background.submit(kind, id_):
            raise overloaded()
        return self.watch_job(kind, id_, Access.READ)

    def watch_job(self, kind: JobKind, id_: str, access: Access) -> Job:
        """A job's state. One that a restart or an outage dropped is taken up again, if the watcher may write."""
        in_hand = self.background.holds(kind, id_)
        job = self._job(kind, id_)
        if in_hand and kind == "topic":  # Its documents may still lack their copies of the summary.
            return Job(kind, id_, job.name, "pending")
        if job.state == "pending" and access is Access.FULL and self.background.stage(kind, id_) == "idle":
            self.background.submit(kind, id_)
        return job

    def _job(self, kind: JobKind, id_: str) -> Job:
        job = read_job(self.store, kind, id_)
        if job is None:
            raise no_document() if kind == "report" else no_topic()
        return job


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
