"""`matome export`: the store's documents to a file or to standard output."""

import enum
import io
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from matome.cli.options import OnlyKind
from matome.cli.terminal import notify, progress_bars
from summarizer.errors import InputError

if TYPE_CHECKING:
    from indexer.store.records import Record


class ExportFormat(enum.StrEnum):
    jsonl = "jsonl"
    csv = "csv"


def export(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    format_: Annotated[
        ExportFormat | None, typer.Option("--format", help="By default csv for a file named .csv, or else jsonl.")
    ] = None,
    kind: OnlyKind = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
) -> None:
    """Write out every document: as JSON Lines that `index` reads back, or as CSV for Excel."""
    from indexer.exporting import write_csv, write_json_lines
    from indexer.revise import scan
    from indexer.store import open_store
    from indexer.store.queries import Selection

    if as_json and format_ is ExportFormat.csv:
        raise InputError("Give either --json or --format csv.")
    if output and os.path.lexists(output) and not (overwrite and output.is_file()):
        raise InputError(f"{output} exists. Name another file, or replace a plain file with --overwrite.")
    as_csv = format_ is ExportFormat.csv or (not (format_ or as_json) and output and output.suffix.lower() == ".csv")
    selection = Selection(kind=kind.value if kind else None)
    with closing(open_store()) as store:
        if not store.info().exists:
            notify(f"There is no store at {store.location} yet. Fill one with `matome index PATH`.")
        store.flush()
        with _opened(output) as file, progress_bars() as begin:
            # A bar would be drawn among the lines that go to the same terminal.
            advance = (lambda _: None) if file.isatty() else begin("Documents", store.tally(selection).count)

            def records() -> Iterator["Record"]:
                for record in scan(store, selection):
                    yield record
                    advance(1)

            count = (write_csv if as_csv else write_json_lines)(records(), file)
    if output:
        notify(f"{count:,} documents written to {output}")


@contextmanager
def _opened(output: Path | None) -> Iterator[TextIO]:
    """A file appears under its name only once it is whole."""
    if output is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")
        yield sys.stdout
        return
    target = output.resolve()
    try:
        with TemporaryDirectory(prefix=".matome-", dir=target.parent) as folder:
            with (draft := Path(folder, target.name)).open("w", encoding="utf-8", newline="") as file:
                yield file
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error
