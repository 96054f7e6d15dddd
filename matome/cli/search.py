"""`matome search`: hits and their topic summary."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer
from rich.text import Text

from matome.cli.citations import caption, print_card, print_cited
from matome.cli.options import AsJson, OnlyKind, Since, TopicChars, Until, Where, Words, filters_from
from matome.cli.terminal import notify, one_line, print_json, say

if TYPE_CHECKING:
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
    method: Annotated[str, typer.Option(help="default, or the paper's mrw, kmeans or spectral.")] = "default",
    max_documents: Annotated[int, typer.Option(help="How many of the best hits may feed the summary.")] = 50,
    order: Annotated[
        Literal["relevance", "newest", "oldest"], typer.Option(help="The order of the hits.")
    ] = "relevance",
    limit: Annotated[int, typer.Option(help="Hits on a page.")] = 10,
    page: Annotated[int, typer.Option(min=1, help="Which page of hits.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Search the store, and summarize the hits with a source for each sentence."""
    from indexer.store import open_store
    from worker.search.hits import SearchRequest, SummaryOptions, find, search_json, summarize_found

    filters = filters_from(kind, since, until, where)
    request = SearchRequest(" ".join(query), filters, (page - 1) * limit, limit, max_documents, order)
    options = SummaryOptions(max_chars, max_sentences, compress, method)
    store = open_store()
    found = find(store, request)
    summary = summarize_found(found, options)
    if not found.total and not store.info().exists:
        notify(f"There is no store at {store.location} yet. Fill one with `matome index PATH`.")
    if as_json:
        print_json(search_json(found, summary))
        return
    remarks = [*found.notices, *(f"Did you mean: {each}" for each in found.remarks.suggestions)]
    for remark in remarks:
        say(one_line(remark, "yellow"))
    if remarks:
        say()
    print_cited(summary, (record.document for record in found.cluster))
    if found.total:
        _print_hits(found, request.offset)


def _print_hits(found: "Found", offset: int) -> None:
    shown = f"{offset + 1}-{offset + len(found.hits)}" if found.hits else "none"
    say()
    say(Text("Hits  ", "bold"), f"{shown} of {found.total:,}; the summary draws on {len(found.cluster)}")
    for number, record in enumerate(found.hits, offset + 1):
        say(f"{number:>3}. ", caption(record.document))
        if (summary := record.progress.summary) and summary.text:
            say("     ", one_line(summary.text, "green"))
        print_card(record.progress.further_lines(), "     ")
