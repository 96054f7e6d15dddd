"""`matome summarize`: a summary of files, with no store."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from matome.cli import reading
from matome.cli.citations import print_card, print_cited, print_reason
from matome.cli.options import AsJson, dictionary_terms
from matome.cli.tally import Tally
from matome.cli.terminal import one_line, out, print_json, say
from summarizer.document import Document
from summarizer.errors import InputError, LimitError

if TYPE_CHECKING:
    from indexer.files.inputs import Input, Inputs
    from indexer.files.rows import ReadOptions, Row

MAX_CHARS_READ = 20_000_000

_REPORT_CHARS, _TOPIC_CHARS = 60, 300
_TOPIC = "Topic summaries"


def summarize(
    paths: reading.Paths,
    max_chars: Annotated[
        int | None, typer.Option(min=1, help="The length at most. By default 60 for a report and 300 for a topic.")
    ] = None,
    method: Annotated[
        str,
        typer.Option(
            help="default; for a topic mrw, kmeans or spectral; for a report lead, tfidf, ga, ga-tfidf or svm."
        ),
    ] = "default",
    as_json: AsJson = False,
    query: Annotated[str | None, typer.Option(help="Words to focus on.", rich_help_panel=_TOPIC)] = None,
    max_sentences: Annotated[
        int | None, typer.Option(min=1, help="The number of sentences at most.", rich_help_panel=_TOPIC)
    ] = None,
    compress: Annotated[
        bool, typer.Option("--compress", help="Prune sentences to fit more in.", rich_help_panel=_TOPIC)
    ] = False,
    lambda_: Annotated[
        float | None, typer.Option("--lambda", help="ClusterCMRW's λ, from 0 to 1.", rich_help_panel=_TOPIC)
    ] = None,
    sigma: Annotated[float | None, typer.Option(help="Spectral clustering's σ.", rich_help_panel=_TOPIC)] = None,
    k: Annotated[int | None, typer.Option("--k", help="The number of clusters.", rich_help_panel=_TOPIC)] = None,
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
) -> None:
    """Summarize files without storing them: one document as a report, several as a topic with citations."""
    from indexer.files.inputs import find_inputs
    from summarizer.report import METHODS as REPORT_METHODS

    dictionary = dictionary_terms()
    how = reading.read_options(
        format_,
        body_column,
        id_column,
        title_column,
        date_column,
        date_order,
        encoding=encoding,
        hidden=hidden,
        join_cells=join_cells,
    )
    with find_inputs(paths, exclude or ()) as inputs:
        documents, failed = _read(inputs, how)
    if not documents:
        raise InputError("There is no document to summarize.")
    asks_for_topic = query or any(each is not None for each in (max_sentences, lambda_, sigma, k))
    card = None
    if len(documents) == 1 and not asks_for_topic and method in REPORT_METHODS:
        from summarizer.report import summaries_and_cards

        ((summary, card),) = summaries_and_cards(
            documents, max_chars=max_chars or _REPORT_CHARS, method=method, dictionary=dictionary
        )
    else:
        from summarizer.topic import summarize_topic
        from summarizer.topic.request import Model

        summary = summarize_topic(
            documents,
            query,
            max_chars=max_chars or _TOPIC_CHARS,
            max_sentences=max_sentences,
            compress=compress,
            method=method,
            dictionary=dictionary,
            lambda_=Model().lambda_ if lambda_ is None else lambda_,
            sigma=Model().sigma if sigma is None else sigma,
            k=k,
        )
    if as_json:
        print_json(summary.to_json() | ({"card": card.to_json()} if card else {}))
    elif len(documents) > 1:
        print_cited(summary, documents)
    else:
        for sentence in summary.sentences:
            say(one_line(sentence.text))
        print_reason(summary)
        if card and out.is_terminal:  # A pipe gets the summary alone.
            print_card(card.lines(), "  ")
    if failed:
        raise typer.Exit(1)


def _read(inputs: "Inputs", how: "ReadOptions") -> tuple[list[Document], bool]:
    """The documents, and whether anything could not be read."""
    from indexer.files.formats import Reader
    from indexer.files.rows import Fault, Row
    from indexer.importing import Event, Fate

    rows: list[tuple[Input, Row]] = []
    size, tally = 0, Tally()
    for fate, names in ((Fate.FAILED, inputs.failed), (Fate.SKIPPED, inputs.skipped)):
        for name, reason in names:
            tally.note(Event(fate, name, reason))
    with closing(tally), closing(Reader(how)) as reader:
        for file, item in ((each, item) for each in inputs.files for item in reader.read(each)):
            if isinstance(item, Row):
                rows.append((file, item))
                size += len(item.document.body) + len(item.document.title)
                if size > MAX_CHARS_READ:
                    raise LimitError(
                        f"A summary is made from {MAX_CHARS_READ:,} characters at most. "
                        "Use `matome index`, then `matome search`."
                    )
            else:
                fate = Fate.FAILED if isinstance(item, Fault) else Fate.SKIPPED
                tally.note(Event(fate, file.name, item.reason, item.sheet, item.at))
    return list(_cited(rows)), bool(tally.counts[Fate.FAILED])


def _cited(rows: list[tuple["Input", "Row"]]) -> Iterable[Document]:
    """A document is cited by its own id, or by its place where it has none or shares it."""
    from indexer.files.rows import NO_ID
    from indexer.files.sources import place

    counts = Counter(row.document.id for _, row in rows)
    for file, row in rows:
        if row.document.id == NO_ID or counts[row.document.id] > 1:
            yield replace(row.document, id=place(file.name, row.sheet, row.at))
        else:
            yield row.document
