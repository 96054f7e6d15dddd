"""`matome export`: the store's documents to a file or to standard output."""

import enum
import io
import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from matome.cli.options import OnlyKind
from matome.cli.output import Overwrite, check_target, whole_file
from matome.cli.terminal import notify, progress_bars
from summarizer.errors import InputError

if TYPE_CHECKING:
    from indexer.store.records import Record


class ExportFormat(enum.StrEnum):
    jsonl = "jsonl"
    csv = "csv"


_ENDINGS = {".jsonl": ExportFormat.jsonl, ".ndjson": ExportFormat.jsonl, ".csv": ExportFormat.csv}
_OTHER_ENDINGS = re.compile(
    r"\.(xls[xmb]?|od[st]|docx?|pptx?|rtf|pdf|x?html?|xml|md|markdown|json|ya?ml|tsv|parquet|sql|db|sqlite3?"
    r"|zip|t?gz|tar|bz2|xz|zst|7z)"
)


def export(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    format_: Annotated[
        ExportFormat | None, typer.Option("--format", help="By default csv for a file named .csv, or else jsonl.")
    ] = None,
    kind: OnlyKind = None,
    overwrite: Overwrite = False,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
) -> None:
    """Write out every document: as JSON Lines that `index` reads back, or as CSV for Excel."""
    from indexer.exporting import write_csv, write_json_lines
    from indexer.revise import scan
    from indexer.store import existing, open_store
    from indexer.store.queries import Selection

    if as_json and format_ is ExportFormat.csv:
        raise InputError("Give either --json or --format csv.")
    stated = ExportFormat.jsonl if as_json else format_
    as_csv = (_format_for(output, stated) if output else stated) is ExportFormat.csv
    selection = Selection(kind=kind.value if kind else None)
    with closing(existing(open_store())) as store:
        store.flush()
        total = store.tally(selection).count
        if output:
            check_target(output, Path(store.location), overwrite)
            if not total and output.exists() and output.stat().st_size:
                raise InputError(f"There is no document to export, so {output} is left as it is.")
        with _opened(output) as file, progress_bars() as begin:
            # A bar would be drawn among the lines that go to the same terminal.
            advance = (lambda _: None) if file.isatty() else begin("Documents", total)

            def records() -> Iterator["Record"]:
                for record in scan(store, selection):
                    yield record
                    advance(1)

            count = (write_csv if as_csv else write_json_lines)(records(), file)
    if output:
        notify(f"{count:,} documents written to {output}")


def _format_for(output: Path, stated: ExportFormat | None) -> ExportFormat:
    ending = output.suffix.lower()
    chosen = stated or _ENDINGS.get(ending, ExportFormat.jsonl)
    if ending == ".json" and stated is ExportFormat.jsonl:  # as Elasticsearch's tools name it
        return chosen
    if _OTHER_ENDINGS.fullmatch(ending) or _ENDINGS.get(ending, chosen) is not chosen:
        raise InputError(
            f"{output} would not hold what its ending promises. "
            "End its name in .jsonl for JSON Lines, or in .csv for a table that Excel opens."
        )
    return chosen


@contextmanager
def _opened(output: Path | None) -> Iterator[TextIO]:
    if output is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")
        yield sys.stdout
        return
    with whole_file(output) as file, io.TextIOWrapper(file, "utf-8", newline="") as text:
        yield text
