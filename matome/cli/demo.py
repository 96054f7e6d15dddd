"""`matome demo`."""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from rich.text import Text

from matome.cli.citations import caption, print_card, print_cited, with_kept_marked
from matome.cli.options import AsJson
from matome.cli.patterns import print_patterns
from matome.cli.serve import LOOPBACK, PORT, Host, Port, serve_until_stopped
from matome.cli.terminal import one_line, print_json, say

_PATTERNS = "コンベヤ"
_TOPIC = "断水"
_REPORTS = "クーラント 腐敗"


def demo(
    serve: Annotated[bool, typer.Option("--serve", help="Then serve the search page on the sample.")] = False,
    host: Host = LOOPBACK,
    port: Port = PORT,
    as_json: AsJson = False,
) -> None:
    """Find patterns, and summarize a topic and a report, in the bundled sample. Your own store is not touched."""
    from indexer.store.queries import Filters, Selection
    from matome.demo import sample_store
    from worker.search.hits import (
        SearchRequest,
        SummaryOptions,
        find,
        search_json,
        summarize_found,
        survey_of,
        surveyed,
    )
    from worker.search.show import Shown

    with TemporaryDirectory(prefix="matome-demo-") as folder, closing(sample_store(Path(folder))) as store:
        survey = survey_of(store, find(store, SearchRequest(_PATTERNS)))
        found = surveyed(store, find(store, SearchRequest(_TOPIC)))
        summary = summarize_found(found, SummaryOptions())
        report = find(store, SearchRequest(_REPORTS, Filters(kind="report"))).hits[0]
        if as_json:
            topic = search_json(found, summary)
            print_json({"patterns": survey.to_json(_PATTERNS), "topic": topic, "report": Shown(report, ()).to_json()})
        else:
            say(Text(f"Indexed {store.tally(Selection()).count} fictional articles and reports.\n", "dim"))
            say(Text(f"Patterns: {_PATTERNS}", "bold"))
            print_patterns(survey)
            say(Text(f"\nTopic summary: {_TOPIC}", "bold"), Text(f"  {found.total} hits", "dim"))
            print_cited(summary, (record.document for record in found.cluster))
            say(Text("\nReport: ", "bold"), caption(report.document))
            say(with_kept_marked(report.document.body, own := report.progress.summary))
            say(Text("\nReport summary: ", "bold"), one_line(own.text if own else "", "green"))
            say(Text("\nReport card", "bold"))
            print_card(card.lines() if (card := report.progress.card) else {})
        if serve:
            sys.stdout.flush()
            serve_until_stopped(store, None, host, port)  # No worker could reach this store.
