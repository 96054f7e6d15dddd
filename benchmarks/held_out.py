"""The evaluation sets' halves. Even-numbered cases, counting from 0, are for tuning and training; odd ones report."""

import argparse
from dataclasses import replace
from pathlib import Path

from summarizer.evaluation.cases import CaseSet, read_cases

SETS = ("topics-wiki", "reports-blog", "reports-news", "topics-news")


def set_arguments(description: str | None) -> argparse.ArgumentParser:
    """The command line of a script that reads the evaluation sets."""
    arguments = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--cases", type=int, help="at most this many cases of each set")
    return arguments


def held_out_sets(description: str | None) -> list[CaseSet]:
    """Those that the command line asks for."""
    arguments = set_arguments(description)
    arguments.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    options = arguments.parse_args()
    sets = [read_cases(options.data / "eval" / f"{name}.jsonl") for name in options.sets]
    return [replace(each, cases=each.cases[1::2][: options.cases]) for each in sets]
