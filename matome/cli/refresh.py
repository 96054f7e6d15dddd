"""`matome refresh`."""

from typing import Annotated

import typer

from matome.cli.options import AsJson
from matome.cli.terminal import complain, notify, print_json, progress_bars, say


def refresh(
    limit: Annotated[int | None, typer.Option(min=0, help="Summarize at most this many reports, as a trial.")] = None,
    retry_failed: Annotated[bool, typer.Option("--retry-failed", help="Try the failed reports again.")] = False,
    no_wait: Annotated[bool, typer.Option("--no-wait", help="Queue the work for the workers, and return.")] = False,
    as_json: AsJson = False,
) -> None:
    """Summarize every new or changed report, and renew every saved topic whose documents changed."""
    from indexer.store import existing, open_store
    from worker.jobs.passes import PassOptions
    from worker.local.refresh import refresh as refresh_here
    from worker.queue.refresh import hand_over_pass, refresh_on_workers
    from worker.queue.sending import open_queue

    options = PassOptions.from_settings(limit, retry_failed)
    store = existing(open_store())
    queue = open_queue(store)
    if no_wait and not queue:
        notify("MATOME_BROKER is not set, so the work is done here and now.")
    with progress_bars() as stages:
        if queue:
            result = (hand_over_pass if no_wait else refresh_on_workers)(store, queue, options, stages)
        else:
            result = refresh_here(store, options, stages)
    if as_json:
        print_json(result.to_json())
    else:
        for source in result.sources:
            say(source.line)
        say(f"{result.queued:,} queued" if queue and no_wait else result.line)
    if queue and no_wait and not queue.status().workers:
        notify("No worker is running. The work waits for `matome worker`.")
    complaints = [complaint for source in result.sources for complaint in source.complaints]
    if result.failed or result.topics_failed:
        complaints.append("Some summaries failed. `matome status` gives the reasons.")
    for complaint in complaints:
        complain(complaint)
    if complaints:
        raise typer.Exit(1)
