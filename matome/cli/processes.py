"""`matome worker` and `matome scheduler`."""

import logging
import signal
import sys
from typing import Annotated

import typer


def worker(
    concurrency: Annotated[
        int | None,
        typer.Option("--concurrency", "-c", min=1, help="Processes for the backlog.", show_default="one for each core"),
    ] = None,
) -> None:
    """Do the jobs on MATOME_BROKER's queues until stopped. One more process is kept for jobs that someone waits for."""
    from indexer.child import usable_cores
    from worker.queue.node import run_worker

    raise typer.Exit(run_worker(concurrency or usable_cores()))


def scheduler() -> None:
    """Run `refresh` every day at MATOME_SCHEDULE (02:00) in MATOME_TIMEZONE (Asia/Tokyo), until stopped."""
    from indexer.store import open_store
    from worker.jobs.passes import PassOptions
    from worker.local.refresh import refresh
    from worker.queue.refresh import refresh_on_workers
    from worker.queue.sending import open_queue
    from worker.scheduler import run_scheduler
    from worker.settings import ScheduleSettings

    store, schedule, options = open_store(), ScheduleSettings.load(), PassOptions.from_settings()
    queue = open_queue(store)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("worker").setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    run_scheduler(
        store, schedule, lambda: refresh_on_workers(store, queue, options) if queue else refresh(store, options)
    )
