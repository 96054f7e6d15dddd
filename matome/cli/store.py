"""`matome show`, `delete` and `reindex`."""

from typing import Annotated

import typer
from rich.text import Text

from matome.cli.citations import caption, print_card, print_reason, with_kept_marked
from matome.cli.options import AsJson
from matome.cli.terminal import complain, one_line, plain, print_json, progress_bars, say
from summarizer.errors import InputError


def show(document_id: Annotated[str, typer.Argument(metavar="ID")], as_json: AsJson = False) -> None:
    """Print a document with its stored summaries."""
    from indexer.files.sources import described
    from indexer.store import open_store
    from worker.search.show import show as read

    shown = read(open_store(), document_id)
    if shown is None:
        raise InputError(f"No document has the id {document_id!r}.")
    if as_json:
        print_json(shown.to_json())
        return
    document, progress = shown.record.document, shown.record.progress
    say(caption(document))
    say(one_line("  ".join([document.kind, *(f"{name}={value}" for name, value in document.metadata.items())]), "dim"))
    say(one_line(described(shown.record.source, shown.record.place), "dim"))
    say()
    say(with_kept_marked(document.body, progress.summary))
    if progress.summary:
        say(Text("\nSummary  ", "bold"), one_line(progress.summary.text))
        print_reason(progress.summary)
    if progress.card:
        print_card(progress.card.lines(), "  ")
    if progress.failure:
        say(Text("\nFailed  ", "bold red"), one_line(progress.failure))
    for topic in shown.topics:
        say(Text("\nSaved topic  ", "bold"), one_line(topic.query))
        say(plain(topic.summary.text if topic.summary else ""))


def delete(ids: Annotated[list[str], typer.Argument(metavar="ID...")], as_json: AsJson = False) -> None:
    """Delete documents, and every stored summary that quotes them."""
    from indexer.documents import delete_documents
    from indexer.store import open_store

    outcomes = dict(delete_documents(open_store(), dict.fromkeys(ids)))
    missing = [id_ for id_, deleted in outcomes.items() if not deleted]
    for id_ in missing:
        complain(f"No document has the id {id_!r}.")
    if as_json:
        print_json({"deleted": len(outcomes) - len(missing), "missing": missing})
    else:
        say(f"{len(outcomes) - len(missing):,} deleted")
    if missing:
        raise typer.Exit(1)


def reindex(as_json: AsJson = False) -> None:
    """Analyse every document again, with the terms in MATOME_DICTIONARY if that is set."""
    from indexer.settings import StoreSettings
    from indexer.store import existing, open_store
    from indexer.store.queries import Selection

    settings = StoreSettings.load()
    store = existing(open_store(settings))
    dictionary = settings.dictionary_terms() if settings.dictionary else store.info().dictionary
    with progress_bars() as begin:
        count = store.reindex(dictionary, begin("Documents", store.tally(Selection()).count))
    if as_json:
        print_json({"reindexed": count, "dictionary_terms": len(dictionary)})
    else:
        say(f"{count:,} reindexed, with {len(dictionary):,} dictionary terms")
