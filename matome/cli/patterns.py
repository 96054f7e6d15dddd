"""`matome patterns`: what keeps happening among a query's hits."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer
from rich.cells import cell_len
from rich.text import Text

from matome.cli.citations import caption
from matome.cli.options import AsJson, OnlyKind, Since, SomeWords, Until, Where, filters_from
from matome.cli.terminal import notify, one_line, print_json, say

if TYPE_CHECKING:
    from summarizer.patterns import Pattern
    from worker.search.patterns import Survey

_BLOCKS = "▁▂▃▄▅▆▇█"
_MAX_LABEL_CELLS = 30
_MAX_IDS_BYTES = 6_000_000


def patterns(
    query: SomeWords = None,
    kind: OnlyKind = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    max_patterns: Annotated[int, typer.Option(help="How many patterns at most.")] = 8,
    ids: Annotated[
        typer.FileBinaryRead | None,
        typer.Option(metavar="FILE", help="Take these documents, one id a line, in place of a search. - is a pipe."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Count what keeps happening in the hits, with a quotation, the causes and the trend of each."""
    from indexer.store import open_store
    from summarizer.errors import LimitError
    from summarizer.text.decoding import encoding_of
    from worker.search.hits import SearchRequest, find, survey_of, survey_of_ids

    request = SearchRequest(" ".join(query or ()), filters_from(kind, since, until, where), limit=0, max_documents=1)
    store, remarks = open_store(), list[str]()
    if ids:
        if len(data := ids.read(_MAX_IDS_BYTES + 1)) > _MAX_IDS_BYTES:
            raise LimitError(f"A list of ids is limited to {_MAX_IDS_BYTES:,} bytes.")
        listed = [line.strip() for line in data.decode(encoding_of(data)).split("\n") if line.strip()] if data else []
        survey, missing = survey_of_ids(store, listed, request, max_patterns)
        answer = survey.to_json(request.text) | {"missing": missing}
        remarks += (
            [f"{len(missing):,} of the ids are not among the documents, such as {missing[0]}."] if missing else []
        )
    else:
        found = find(store, request)
        survey = survey_of(store, found, max_patterns)
        answer, remarks = survey.to_json(request.text), list(found.notices)
    if not survey.total and not store.info().exists:
        notify(f"There is no store at {store.location} yet. Fill one with `matome index PATH`.")
    if as_json:
        print_json(answer)
        return
    for remark in remarks:
        say(one_line(remark, "yellow"))
    print_patterns(survey)


def print_patterns(survey: "Survey") -> None:
    if not survey.patterns:
        say(f"No two of the {survey.total:,} hits tell of the same event." if survey.total else "There are no hits.")
        return
    periods = survey.patterns[0].periods
    span = f", {periods[0].first} to {periods[-1].last} in {len(periods)} periods" if periods else ""
    say(Text(f"{survey.total:,} hits{span}. {survey.notice or ''}".rstrip(), "dim"))
    if survey.trend_notice:
        say(Text(f"Trend: {survey.trend_notice}", "dim"))
    width = min(max(cell_len(each.label) for each in survey.patterns), _MAX_LABEL_CELLS)

    def counted(label: str, count: int) -> str:
        return f"{' ' * (max(width, 5) - cell_len(label))} {count:>6,} {count / survey.examined:>4.0%}"

    for number, each in enumerate(survey.patterns, 1):
        trend = Text.assemble(
            ("  " + _spark(each) if each.placed else "", "cyan"), ("  rising" * each.rising, "bold red")
        )
        say(one_line(each.label, "bold"), counted(each.label, each.count), trend)
        say("    ", one_line(each.sentence.text, "green"), Text(f" [{number}]", "cyan"))
        _print_parts("causes", [(part.label, part.count) for part in each.causes])
        _print_parts("actions", [(part.label, part.count) for part in each.actions])
        _print_parts("often", [(f"{name}={value}", count) for name, value, count in each.standouts])
    if survey.other:
        say(Text("other" + counted("other", survey.other), "dim"))
    say()
    for number, each in enumerate(survey.patterns, 1):
        say(Text(f"[{number}] ", "cyan"), caption(survey.sources[each.sentence.document_id].document))


def _print_parts(name: str, parts: Sequence[tuple[str, int]]) -> None:
    if parts:
        say(Text(f"    {name}: ", "dim"), one_line(", ".join(f"{label} {count:,}" for label, count in parts)))


def _spark(pattern: "Pattern") -> str:
    most = max((each.hits for each in pattern.periods), default=0)
    return "".join(_BLOCKS[(len(_BLOCKS) * each.hits - 1) // most] if each.hits else "·" for each in pattern.periods)
