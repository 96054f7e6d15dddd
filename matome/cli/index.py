"""`matome index`: files and folders into the store."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

import typer

from matome.cli import reading
from matome.cli.options import AsJson, KindChoice
from matome.cli.terminal import complain, notify, print_json, progress_bars, say

if TYPE_CHECKING:
    from indexer.importing import Event
    from indexer.pruning import Left
    from indexer.store.protocol import Store

_COUNTED = ("added", "changed", "unchanged", "skipped", "failed")
_EVENTS_PER_STEP = 250
_SHOWN_SKIPS = 10
_SHOWN_SOURCES = 10
_LISTED_ERRORS = 1_000
_PANEL = "Ids and sources"


def index(
    paths: reading.Paths,
    kind: Annotated[KindChoice, typer.Option(help="The kind of documents that state none.")] = KindChoice.report,
    as_json: AsJson = False,
    format_: reading.Format = None,
    body_column: reading.BodyColumns = None,
    id_column: reading.IdColumn = None,
    title_column: reading.TitleColumn = None,
    date_column: reading.DateColumn = None,
    date_order: reading.Order = None,
    encoding: reading.Encoding = None,
    hidden: reading.Hidden = False,
    join_cells: reading.JoinCells = False,
    exclude: reading.Exclude = None,
    id_prefix: Annotated[
        str,
        typer.Option(
            help="Put this before the files' ids. May hold {folder}, {file}, {sheet}.", rich_help_panel=_PANEL
        ),
    ] = "",
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Overwrite other documents that have the same ids.", rich_help_panel=_PANEL),
    ] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="Delete documents that have left these files.", rich_help_panel=_PANEL)
    ] = False,
    source: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Name standard input, so that a later run updates it.", rich_help_panel=_PANEL
        ),
    ] = None,
) -> None:
    """Read files and folders into the store: tables, JSON, text, Markdown, HTML, Word and PDF."""
    from indexer.batches import batches
    from indexer.files.inputs import find_inputs
    from indexer.importing import Import, ImportOptions
    from indexer.pruning import find_left, follow_moves
    from indexer.store import open_store
    from worker.queue.sending import open_queue

    how = reading.read_options(
        format_,
        body_column,
        id_column,
        title_column,
        date_column,
        date_order,
        kind.value,
        encoding=encoding,
        hidden=hidden,
        join_cells=join_cells,
    )
    tally = _Tally()
    with closing(open_store()) as store, find_inputs(paths, exclude or (), source) as inputs:
        queue = open_queue(store)
        run = Import(store, ImportOptions(how, id_prefix, replace))
        with progress_bars() as begin:
            events = run.run(inputs, begin("Files", len(inputs.files)))
            advance = begin("Documents", None)
            for batch in batches(tally.watch(events), _EVENTS_PER_STEP):
                advance(len(batch))
                reports = [event.to_summarize for event in batch if event.to_summarize]
                if queue and reports:
                    tally.counts["queued" if queue.submit_reports(reports) else "unqueued"] += len(reports)
        if queue and tally.counts["unqueued"]:
            notify(f"{queue.failure} {tally.counts['unqueued']:,} reports wait for the next `matome refresh`.")
        follow_moves(store, run.sighting)
        left, pruned = _settle(store, find_left(store, run.sighting, inputs), prune)
    counts = {name: tally.counts[name] for name in _COUNTED}
    if as_json:
        print_json(counts | {"queued": tally.counts["queued"], "left": left, "pruned": pruned, "errors": tally.errors})
    else:
        say(", ".join(f"{count:,} {name}" for name, count in (counts | ({"pruned": pruned} if prune else {})).items()))
    if counts["failed"]:
        raise typer.Exit(1)


@dataclass(slots=True)
class _Tally:
    counts: Counter[str] = field(default_factory=Counter)
    errors: list[dict[str, str]] = field(default_factory=list)

    def watch(self, events: Iterable["Event"]) -> Iterator["Event"]:
        """Pass the events on, counting them and telling the user of those that need it."""
        explained_skips = 0
        for event in events:
            self.counts[event.fate] += 1
            if event.fate == "failed":
                complain(f"{event.place}: {event.reason}")
                if len(self.errors) < _LISTED_ERRORS:
                    self.errors.append({"place": event.place, "reason": event.reason})
            elif event.reason:
                explained_skips += 1
                if explained_skips <= _SHOWN_SKIPS:
                    notify(f"skipped: {event.place}: {event.reason}")
            yield event
        if explained_skips > _SHOWN_SKIPS:
            notify(f"skipped: {explained_skips - _SHOWN_SKIPS:,} more")


def _settle(store: "Store", found: Iterable["Left"], asked_to_prune: bool) -> tuple[int, int]:
    """Say what has left the files, or delete it. Returns how many such documents stay, and how many were deleted."""
    from indexer.files.sources import described
    from indexer.pruning import prune

    staying = pruned = 0
    for number, left in enumerate(found):
        what = f"{described(left.source)}{' is gone' if left.gone else ''}: {len(left.ids):,} of its documents"
        if left.doubt:
            if asked_to_prune:
                notify(f"{what} were not seen, but are not pruned, since {left.doubt}.")
            continue
        if asked_to_prune:
            pruned += prune(store, left)
        else:
            staying += len(left.ids)
        if number < _SHOWN_SOURCES:
            notify(f"{what} {'pruned' if asked_to_prune else 'no longer there'}")
    if staying:
        notify(f"Documents that have left their files stay in the store: {staying:,}. Remove them with --prune.")
    return staying, pruned
