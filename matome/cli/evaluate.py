"""`matome evaluate`: methods measured against reference summaries."""

import enum
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from matome.cli.options import AsJson, Dictionary, dictionary_terms, expand_paths
from matome.cli.terminal import one_line, print_json, progress_bars, say

if TYPE_CHECKING:
    from summarizer.evaluation.comparison import Comparison, Estimate


class Score(enum.Enum):
    recall = "recall"
    precision = "precision"
    f1 = "f1"


def evaluate(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", callback=expand_paths, help="JSON Lines: documents and their references."),
    ],
    method: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME[,NAME...]",
            help="The methods; each is tested against the first. May be repeated.",
            show_default="lead,default,oracle",
        ),
    ] = None,
    score: Annotated[Score, typer.Option(help="Which side of ROUGE to report.")] = Score.recall,
    limit: Annotated[int | None, typer.Option(min=1, help="Only this many cases of each file.")] = None,
    models: Annotated[Path | None, typer.Option(metavar="FOLDER", help="What `matome train` wrote.")] = None,
    dictionary: Dictionary = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw a chart: .png, .svg or .pdf.")] = None,
    as_json: AsJson = False,
) -> None:
    """Measure methods against reference summaries: ROUGE and cosine, with intervals and t-tests."""
    from summarizer.evaluation.cases import read_cases
    from summarizer.evaluation.comparison import compare
    from summarizer.evaluation.methods import DEFAULT_METHODS, methods_for
    from summarizer.evaluation.plot import check_plot, save_plot
    from summarizer.report.paper import Models
    from summarizer.text.tokens import tokenizer_for

    if plot:
        check_plot(plot)
    names = [name.strip() for listed in method or DEFAULT_METHODS for name in listed.split(",")]
    terms = dictionary_terms(dictionary)
    trained = Models.load(models) if models else None
    sets = [read_cases(path) for path in files]
    runs = [(replace(each, cases=each.cases[:limit]), methods_for(each, names, terms, trained)) for each in sets]
    comparisons = []
    with progress_bars() as begin:
        for cases, methods in runs:
            on_case = partial(begin(cases.name, len(cases.cases)), 1)
            comparisons.append(compare(cases, methods, tokenizer_for(terms), score.value, on_case))
    if as_json:
        print_json({"sets": [asdict(comparison) for comparison in comparisons]})
    else:
        for comparison in comparisons:
            _print_comparison(comparison)
        say(one_line(f"Means, their 95% bootstrap intervals, and the paired t-test against {names[0]}.", "dim"))
    if plot:
        save_plot(comparisons, plot)


def _print_comparison(comparison: "Comparison") -> None:
    """Padded by hand: a table that fits itself to the terminal would cut figures short."""
    from summarizer.evaluation.measures import MEASURES

    counted = f"{comparison.cases:,} {comparison.task}{'s' * (comparison.cases != 1)}"
    say(one_line(f"{comparison.name}: {counted}, ROUGE {comparison.statistic}", "bold"))
    rows = [["method", *MEASURES.values(), "chars", "empty"]]
    for result in comparison.methods:
        estimates = result.scores.values()
        means = [f"{each.mean:.3f}" for each in estimates]
        rows.append([result.method, *means, f"{result.mean_chars:.0f}", f"{result.empty:.1%}"])
        if comparison.cases > 1:
            rows.append(["  95%", *map(_interval, estimates), "", ""])
            if result is not comparison.methods[0]:
                rows.append(["  p", *map(_p_value, estimates), "", ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        line = "  ".join(map(str.ljust, row, widths)).rstrip()
        say(one_line(line, "bold" if row is rows[0] else "dim" if line.startswith(" ") else ""))
    say()


def _interval(estimate: "Estimate") -> str:
    return "-".join(f"{bound:.3f}" for bound in estimate.interval or ())


def _p_value(estimate: "Estimate") -> str:
    if estimate.p_value is None:
        return "-"
    return "<0.001" if estimate.p_value < 0.001 else f"{estimate.p_value:.3f}"
