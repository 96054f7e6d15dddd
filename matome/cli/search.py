"""`matome search` and `matome similar`: hits and their topic summary."""

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from rich.text import Text

from matome.cli.citations import caption, print_card, print_cited
from matome.cli.options import AsJson, OnlyKind, Since, TopicChars, Until, Where, Words, filters_from
from matome.cli.terminal import notify, one_line, print_json, say
from summarizer.errors import InputError, LimitError

if TYPE_CHECKING:
    from indexer.store.protocol import Store
    from summarizer.summary import Summary
    from worker.search.hits import Found


def search(
    query: Words,
    kind: OnlyKind = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    max_chars: TopicChars = 300,
    max_sentences: Annotated[int | None, typer.Option(min=1, help="The number of sentences at most.")] = None,
    compress: Annotated[bool, typer.Option("--compress", help="Prune sentences to fit more in.")] = False,
    method: Annotated[
        str, typer.Option(help="default, sentences, or the paper's mrw, kmeans or spectral.")
    ] = "default",
    max_documents: Annotated[int, typer.Option(help="How many of the best hits may feed the summary.")] = 50,
    order: Annotated[
        Literal["relevance", "newest", "oldest"], typer.Option(help="The order of the hits.")
    ] = "relevance",
    limit: Annotated[int, typer.Option(help="Hits on a page.")] = 10,
    page: Annotated[int, typer.Option(min=1, help="Which page of hits.")] = 1,
    related: Annotated[bool, typer.Option("--related", help="Offer other wordings of the event.")] = False,
    as_json: AsJson = False,
) -> None:
    """Search the store, and summarize the hits with a source for each sentence."""
    from indexer.store import open_store
    from worker.search.hits import SearchRequest, SummaryOptions, find, summarize_found, surveyed
    from worker.search.related import related_wordings

    filters = filters_from(kind, since, until, where)
    request = SearchRequest(" ".join(query), filters, (page - 1) * limit, limit, max_documents, order)
    options = SummaryOptions(max_chars, max_sentences, compress, method)
    store = open_store()
    found = surveyed(store, find(store, request))
    offers = related_wordings(store, found) if related else None
    _answer(store, found, summarize_found(found, options), request.offset, offers, as_json)


def similar(
    id_: Annotated[str, typer.Argument(metavar="ID", help="A stored document, or - for text on standard input.")],
    kind: OnlyKind = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    max_chars: TopicChars = 300,
    limit: Annotated[int, typer.Option(help="How many cases, of 20 at most.")] = 10,
    as_json: AsJson = False,
) -> None:
    """List the past cases most like a report, each with its card."""
    from indexer.store import open_store
    from worker.search.hits import (
        SearchRequest,
        SummaryOptions,
        find_like_document,
        find_like_text,
        summarize_found,
        surveyed,
    )

    request, options = (
        SearchRequest("", filters_from(kind, since, until, where), limit=limit),
        SummaryOptions(max_chars),
    )
    store = open_store()
    found = find_like_text(store, _piped_text(), request) if id_ == "-" else find_like_document(store, id_, request)
    if found is None:
        raise InputError(f"No document has the id {id_!r}. To compare a text, give - and pipe it in.")
    found = surveyed(store, found)
    _answer(store, found, summarize_found(found, options), 0, None, as_json)


def _piped_text() -> str:
    from summarizer.text.decoding import encoding_of
    from worker.search.hits import MAX_EXAMPLE_CHARS

    data = sys.stdin.buffer.read(4 * MAX_EXAMPLE_CHARS + 1)
    if len(data) > 4 * MAX_EXAMPLE_CHARS:
        raise LimitError(f"The text on standard input is limited to {MAX_EXAMPLE_CHARS:,} characters.")
    try:
        text = data.decode(encoding_of(data)) if data.strip() else ""
    except InputError as error:
        raise InputError(f"Standard input cannot be read: {error} Send it as UTF-8.") from None
    if not text.strip():
        raise InputError("Standard input holds no text.")
    return text


def _answer(
    store: "Store", found: "Found", summary: "Summary", offset: int, related: Mapping[str, str] | None, as_json: bool
) -> None:
    from worker.search.hits import search_json

    if not found.total and not store.info().exists:
        notify(f"There is no store at {store.location} yet. Fill one with `matome index PATH`.")
    if as_json:
        print_json(search_json(found, summary, related))
        return
    remarks = [*found.notices, *(f"Did you mean: {each}" for each in found.remarks.suggestions)]
    remarks += [f"Related wordings: {', '.join(related) or 'none'}"] if related is not None else []
    for remark in remarks:
        say(one_line(remark, "yellow"))
    if remarks:
        say()
    print_cited(summary, (record.document for record in found.sources.values()))
    if found.total:
        _print_hits(found, offset, found.survey.examined if summary.follows_patterns else len(found.cluster))


def _print_hits(found: "Found", offset: int, drawn_on: int) -> None:
    shown = f"{offset + 1}-{offset + len(found.hits)}" if found.hits else "none"
    say()
    say(Text("Hits  ", "bold"), f"{shown} of {found.total:,}; the summary draws on {drawn_on:,}")
    for number, record in enumerate(found.hits, offset + 1):
        say(f"{number:>3}. ", caption(record.document))
        if (summary := record.progress.summary) and summary.text:
            say("     ", one_line(summary.text, "green"))
        print_card(record.progress.further_lines(), "     ")
