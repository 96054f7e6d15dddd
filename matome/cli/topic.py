"""`matome topic`: saved queries whose summaries are written back."""

from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from matome.cli.citations import print_cited
from matome.cli.options import TAKES_MINUS_WORDS, AsJson, OnlyKind, Since, Until, Where, Words, filters_from
from matome.cli.terminal import one_line, print_json, say
from summarizer.errors import InputError, MatomeError

if TYPE_CHECKING:
    from indexer.store.protocol import Store
    from indexer.topics import SavedTopic

app = typer.Typer(help="Saved queries, whose summaries are written to their documents.", no_args_is_help=True)


@app.command(context_settings=TAKES_MINUS_WORDS)
def add(
    query: Words,
    kind: OnlyKind = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    max_chars: Annotated[
        int | None, typer.Option(help="The summary's length at most.", show_default="as saved before, or 300")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Save a query, summarize it, and write the summary to each of its documents."""
    from indexer.store import existing, open_store
    from indexer.topics import checked, stored_topic
    from worker.jobs.topics import renew_topic, save_topic
    from worker.search.digest import topic_json

    store = existing(open_store())
    topic = save_topic(store, " ".join(query), filters_from(kind, since, until, where), max_chars)
    renew_topic(store, topic.id)
    topic = checked(store, stored_topic(store, topic.id) or topic)
    if topic.failure:
        raise MatomeError(f"The topic is saved, but its summary failed: {topic.failure}")
    if as_json:
        print_json(topic_json(store, topic))
    else:
        _print_topic(store, topic)


@app.command("list")
def list_topics(as_json: AsJson = False) -> None:
    """Print the saved topics with their summaries."""
    from indexer.store import open_store
    from indexer.topics import current_topics
    from worker.search.digest import topic_json

    store = open_store()
    topics = current_topics(store)
    if as_json:
        print_json([topic_json(store, topic) for topic in topics])
        return
    for topic in topics:
        _print_topic(store, topic)
        say()
    say(f"{len(topics):,} saved")


@app.command(context_settings=TAKES_MINUS_WORDS)
def remove(
    words: Annotated[list[str], typer.Argument(metavar="QUERY_OR_ID", show_default=False)], as_json: AsJson = False
) -> None:
    """Forget a saved topic, and take its summary off its documents."""
    from indexer.store import open_store
    from indexer.topics import remove_topic, stored_topics

    store, name = open_store(), " ".join(" ".join(words).split())
    named = [topic for topic in stored_topics(store) if name in (topic.id, topic.query)]
    if not named:
        raise InputError(f"No saved topic has the query or id {name!r}. `matome topic list` shows them.")
    if len(named) > 1:
        raise InputError(f"Several topics have that query. Name one by its id: {', '.join(each.id for each in named)}.")
    remove_topic(store, named[0])
    if as_json:
        print_json({"removed": named[0].id})
    else:
        say("Removed ", one_line(named[0].query))


def _print_topic(store: "Store", topic: "SavedTopic") -> None:
    from worker.search.digest import topic_total
    from worker.search.wording import ANY_WORD

    pairs = [*topic.filters.pairs, *(pair for pair in topic.filters.to_json().items() if pair[0] != "metadata")]
    details = [f"{name}={value}" for name, value in pairs if value]
    details += [topic.id] if (total := topic_total(store, topic)) is None else [f"{total:,} documents", topic.id]
    say(one_line(topic.query, "bold"), one_line("  " + "  ".join(details), "dim"))
    if topic.match == "any":
        say(Text(ANY_WORD, "yellow"))
    records = store.get(list(topic.members))
    if topic.summary and len(records) == len(topic.members):
        print_cited(topic.summary, (record.document for record in records.values()))
    else:
        say(Text("(Pending: `matome refresh` renews it.)", "dim"))
