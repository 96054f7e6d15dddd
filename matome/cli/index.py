"""`matome index`: files and folders into the store."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from matome.cli import reading
from matome.cli.options import AsJson, KindChoice
from matome.cli.tally import Tally
from matome.cli.terminal import notify, print_json, progress_bars, say

if TYPE_CHECKING:
    from indexer.pruning import Left
    from indexer.store.protocol import Store
    from indexer.twins import Twin

_COUNTED = ("added", "changed", "unchanged", "skipped", "failed")
_EVENTS_PER_STEP = 250
_SHOWN_SOURCES = 10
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
    from indexer.files.inputs import find_inputs
    from indexer.importing import Import, ImportOptions
    from indexer.pruning import find_left, follow_moves
    from indexer.resuming import noted_run, with_earlier_additions
    from indexer.store import open_store
    from indexer.twins import remove_twins
    from summarizer.batches import batches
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
    tally = Tally()
    with (
        closing(open_store()) as store,
        find_inputs(paths, exclude or (), source) as inputs,
        noted_run(store, paths) as unfinished,
    ):
        queue = open_queue(store)
        run = Import(store, ImportOptions(how, id_prefix, replace))
        with closing(tally), progress_bars() as begin:
            events = run.run(inputs, begin("Files", len(inputs.files)))
            advance = begin("Documents", None)
            for batch in batches(map(tally.note, events), _EVENTS_PER_STEP):
                advance(len(batch))
                reports = [event.to_summarize for event in batch if event.to_summarize]
                if queue and reports:
                    tally.counts["queued" if queue.submit_reports(reports) else "unqueued"] += len(reports)
        if queue and tally.counts["unqueued"]:
            notify(f"{queue.failure} {tally.counts['unqueued']:,} reports wait for the next `matome refresh`.")
        follow_moves(store, run.sighting)
        twins = remove_twins(store, with_earlier_additions(store, run.sighting, unfinished), thorough=prune)
        _recount(tally.counts, twins, run.sighting.added)
        left, pruned = _settle(store, find_left(store, run.sighting, inputs), prune)
    counts = {name: tally.counts[name] for name in _COUNTED}
    if as_json:
        print_json(
            counts
            | {name: tally.counts[name] for name in ("undated", "queued")}
            | {"left": left, "pruned": pruned, "errors": tally.errors}
        )
    else:
        say(", ".join(f"{count:,} {name}" for name, count in (counts | ({"pruned": pruned} if prune else {})).items()))
    if counts["failed"]:
        raise typer.Exit(1)


def _recount(counts: Counter[str], twins: list["Twin"], added: set[str]) -> None:
    """A report that has only taken another id was not added."""
    for is_same in {twin.heir: bool(twin.indexed_at) for twin in twins if twin.heir in added}.values():
        counts["added"] -= 1
        counts["unchanged" if is_same else "changed"] += 1
    if twins:
        notify(f"{len(twins):,} documents were found again under other ids, and their old copies removed.")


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
