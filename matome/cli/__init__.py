"""The `matome` command. Its modules import what they need when a command runs, so that `--help` is quick."""

import atexit
import errno
import gc
import io
import os
import sys
from typing import Annotated

import typer

from indexer.child import GC_THRESHOLD
from matome import __version__
from matome.cli import (
    demo,
    evaluate,
    export,
    follow,
    handouts,
    index,
    patterns,
    processes,
    refresh,
    search,
    serve,
    status,
    store,
    summarize,
    topic,
    train,
)
from matome.cli.options import TAKES_MINUS_WORDS
from matome.cli.terminal import complain
from summarizer.errors import MatomeError

_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)

app = typer.Typer(
    help="Search Japanese news and field reports, and read a cited summary instead of the hits.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

app.command(rich_help_panel="Read")(demo.demo)
app.command(rich_help_panel="Read", context_settings=TAKES_MINUS_WORDS)(search.search)
app.command(rich_help_panel="Read", context_settings=TAKES_MINUS_WORDS)(patterns.patterns)
app.command(rich_help_panel="Read")(search.similar)
app.command(rich_help_panel="Read")(handouts.digest)
app.command(rich_help_panel="Read", context_settings=TAKES_MINUS_WORDS)(handouts.brief)
app.command(rich_help_panel="Read")(summarize.summarize)
app.command(rich_help_panel="Read")(store.show)
app.command(rich_help_panel="Read")(serve.serve)
app.command(rich_help_panel="Store")(index.index)
app.command(rich_help_panel="Store")(store.delete)
app.command(rich_help_panel="Store")(export.export)
app.command(rich_help_panel="Store")(status.status)
app.command(rich_help_panel="Store")(store.reindex)
app.command(rich_help_panel="Stored summaries")(refresh.refresh)
app.command(rich_help_panel="Run")(processes.worker)
app.command(rich_help_panel="Run")(processes.scheduler)
app.add_typer(topic.app, name="topic", rich_help_panel="Stored summaries")
app.add_typer(follow.app, name="follow", rich_help_panel="Store")
app.command(rich_help_panel="Measure and train")(evaluate.evaluate)
app.add_typer(train.app, name="train", rich_help_panel="Measure and train")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"matome {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


def _leave_quickly() -> None:
    """One collection closes what is left open. Python's own several would be a fifth of a short command's time."""
    gc.collect()
    gc.freeze()


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    atexit.register(_leave_quickly)
    # The matrices are small, and parallel work is done by processes: BLAS threads would only compete with them.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            # Expanded, `--exclude '下書き*'` would become paths. `expand_paths` serves what is meant as one.
            app(prog_name="matome", windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except MatomeError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        if error.errno not in _UNWRITABLE:
            raise
        if error.errno != errno.EPIPE:  # The reader has seen enough.
            complain(f"Cannot write to {error.filename or 'standard output or a temporary file'}: {error.strerror}.")
        # Python would try what is left in the buffer again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
