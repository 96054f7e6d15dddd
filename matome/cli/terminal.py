"""The terminal: results on standard output, progress and errors on standard error."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.text import Text

# No markup, emoji codes or highlighting: what is printed is mostly users' text.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str, style: str = "") -> Text:
    """Users' text, without the characters that would drive a terminal."""
    return Text(_CONTROL.sub("", text), style=style)


def one_line(text: str, style: str = "") -> Text:
    return plain(re.sub(r"(?<!\s)\s*[\r\n]\s*", " ", text), style)


def say(*parts: str | Text) -> None:
    """One line of a result. The terminal wraps it, so that a pipe or a copy gets it whole."""
    out.print(Text.assemble(*(plain(part) if isinstance(part, str) else part for part in parts)), soft_wrap=True)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def print_facts(facts: list[tuple[str, str]]) -> None:
    width = max(len(name) for name, _ in facts)
    for name, value in facts:
        say(Text(f"{name:{width}}  ", "bold"), one_line(value))


def notify(message: str) -> None:
    err.print(plain(message, "dim"), soft_wrap=True)


def complain(message: str) -> None:
    err.print(Text.assemble(("error: ", "bold red"), plain(message)), soft_wrap=True)


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int | None], Callable[[int], None]]]:
    """Yields a function that begins a bar (name, total or None) and returns the function that advances it."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=err, transient=True, redirect_stdout=False, disable=not err.is_terminal) as bars:
        yield lambda name, total: partial(bars.advance, bars.add_task(one_line(name).plain, total=total))
