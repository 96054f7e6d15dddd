"""`matome refresh`."""

from typing import Annotated

import typer

from matome.cli.options import AsJson
from matome.cli.terminal import complain, print_json, progress_bars, say


def refresh(
    limit: Annotated[int | None, typer.Option(min=0, help="Summarize at most this many reports, as a trial.")] = None,
    retry_failed: Annotated[bool, typer.Option("--retry-failed", help="Try the failed reports again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Summarize every new or changed report, and renew every saved topic whose documents changed."""
    from indexer.store import open_store
    from worker.refresh import PassOptions
    from worker.refresh import refresh as run
    from worker.settings import WorkerSettings

    settings = WorkerSettings.load()
    options = PassOptions(limit, settings.summary_method, settings.summary_chars, retry_failed)
    with progress_bars() as stages:
        result = run(open_store(), options, stages)
    if as_json:
        print_json(result.to_json())
    else:
        say(
            f"{result.summarized:,} summarized, {result.failed:,} failed, {result.pending:,} still pending; "
            f"{result.topics:,} saved topics renewed"
        )
    if result.failed or result.topics_failed:
        complain("Some summaries failed. `matome status` gives the reasons.")
        raise typer.Exit(1)
