"""`matome follow`: indices that the user already has."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from matome.cli.options import AsJson, KindChoice
from matome.cli.terminal import complain, notify, one_line, print_facts, print_json, progress_bars, say
from summarizer.errors import InputError

if TYPE_CHECKING:
    from indexer.follow.source import Source

app = typer.Typer(help="Indices that you already have, kept level with the store by `refresh`.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="As `follow list` shows it.", show_default=False)]


@app.command()
def add(
    index: Annotated[str, typer.Argument(metavar="INDEX", help="An index, an alias or a pattern.", show_default=False)],
    body: Annotated[list[str], typer.Option(metavar="FIELD", help="The text. May be repeated.", show_default=False)],
    title: Annotated[str | None, typer.Option(metavar="FIELD", help="The title.")] = None,
    date: Annotated[str | None, typer.Option(metavar="FIELD", help="The date.")] = None,
    metadata: Annotated[
        list[str] | None, typer.Option(metavar="FIELD", help="A field to show and filter by. May be repeated.")
    ] = None,
    modified: Annotated[
        str | None, typer.Option(metavar="FIELD", help="The modified time. With it, a pass reads only what changed.")
    ] = None,
    only: Annotated[
        str | None, typer.Option("--filter", metavar="QUERY", help="Only what matches: JSON, or a query string.")
    ] = None,
    kind: Annotated[KindChoice, typer.Option(help="What the documents are.")] = KindChoice.report,
    write_back: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Write each report's summary into this field of the source.")
    ] = None,
    write_card: Annotated[
        str | None, typer.Option(metavar="FIELD", help="And its card into this one.", show_default="FIELD_card")
    ] = None,
    no_card: Annotated[bool, typer.Option("--no-card", help="Write back the summary alone.")] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Accept written fields that already hold something.")
    ] = False,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="LABEL", help="The cluster in MATOME_SOURCE_<LABEL>, if it is not the store's own."),
    ] = None,
    prefix: Annotated[str, typer.Option(metavar="TEXT", help="Put this before every id.")] = "",
    time_zone: Annotated[
        str | None,
        typer.Option(metavar="ZONE", help="Whose day an instant in --date is.", show_default="MATOME_TIMEZONE"),
    ] = None,
    rate: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Read or write at most N documents a second.")
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The source's name, if not the index's.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the options of the source of this name.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check an index and follow it. It is only read, unless --write-back is given."""
    from indexer.follow.registry import add_source
    from indexer.follow.source import Source, name_for, parse_filter, stored_source
    from indexer.settings import ZoneSettings
    from indexer.store import open_store

    if write_card and no_card:
        raise InputError("Give --write-card or --no-card, not both.")
    source = Source(
        name=name or name_for(index),
        index=index,
        body=tuple(dict.fromkeys(body)),
        title=title,
        date=date,
        metadata=tuple(dict.fromkeys(metadata or ())),
        modified=modified,
        filter=parse_filter(only) if only else None,
        kind=kind.value,
        prefix=prefix,
        time_zone=time_zone or ZoneSettings.load().timezone.key,
        write_back=write_back,
        write_card=write_card,
        rate=rate,
        cluster=cluster and cluster.upper(),
    )
    store = open_store()
    with progress_bars() as stages:
        trial = add_source(store, source, stages, replace=replace, overwrite=overwrite, card=not no_card)
    source = stored_source(store, source.name) or source
    for warning in trial.warnings:
        notify(warning)
    if as_json:
        print_json(source.to_json() | {"matching": trial.documents, "warnings": list(trial.warnings)})
        return
    say(f"Following {source.name}: {trial.documents:,} documents. `matome refresh` reads and summarizes them.")
    if example := trial.example:
        facts = {"id": example.id, "title": example.title, "date": str(example.date or ""), "body": example.body}
        print_facts([(f"  {name}", text[:60]) for name, text in (*facts.items(), *example.metadata.items()) if text])


@app.command("list")
def list_sources(as_json: AsJson = False) -> None:
    """Print the followed indices, and how many documents the store holds from each."""
    from indexer.follow.source import stored_sources
    from indexer.store import open_store
    from indexer.store.queries import Selection

    store = open_store()
    sources = [(source, store.tally(Selection(source=source.owner)).count) for source in stored_sources(store)]
    if as_json:
        print_json([source.to_json() | {"documents": count} for source, count in sources])
        return
    for source, count in sources:
        say(one_line(source.name, "bold"), f"  {count:,} documents")
        print_facts(_facts(source))
        say()
    say(f"{len(sources):,} followed")


@app.command()
def sync(
    name: Name,
    read_all: Annotated[bool, typer.Option("--all", help="Read every document, whatever --modified says.")] = False,
    accept_deletions: Annotated[
        int, typer.Option(min=0, metavar="N", help="Delete up to N documents that a pass held back.")
    ] = 0,
    as_json: AsJson = False,
) -> None:
    """Bring the store level with one source now. Summaries are left to `refresh`."""
    from indexer.follow.levelling import LevelOptions
    from indexer.follow.source import stored_source
    from indexer.store import open_store
    from worker.jobs.follow import level_source

    store = open_store()
    if (source := stored_source(store, name)) is None:
        raise InputError(f"No source is named {name!r}. `matome follow list` shows them.")
    with progress_bars() as stages:
        result = level_source(store, source, LevelOptions(read_all, accept_deletions), stages)
    if as_json:
        print_json(result.to_json())
    else:
        say(result.line)
    for complaint in result.complaints:
        complain(complaint)
    if not result.ok:
        raise typer.Exit(1)


@app.command()
def remove(
    name: Name,
    delete: Annotated[
        bool, typer.Option("--delete-documents", help="Also delete the store's copies of its documents.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Stop following an index. The index itself is not touched."""
    from indexer.follow.registry import remove_source
    from indexer.store import open_store

    count = remove_source(open_store(), name, delete=delete)
    if as_json:
        print_json({"removed": name, "deleted": count if delete else 0, "kept": 0 if delete else count})
        return
    say(f"Removed {name}: {count:,} documents {'deleted from' if delete else 'kept in'} the store")
    if count and not delete:
        notify(f"To delete them too: matome follow remove {name} --delete-documents")


def _facts(source: "Source") -> list[tuple[str, str]]:
    options = source.to_json() | {
        "name": None,
        "body": ", ".join(source.body),
        "metadata": ", ".join(source.metadata),
        "filter": source.filter and json.dumps(source.filter, ensure_ascii=False),
        "time_zone": source.date and source.time_zone,
    }
    return [(f"  {option.replace('_', '-')}", str(value)) for option, value in options.items() if value]
