"""Options that several commands share."""

import datetime
import enum
import glob
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from indexer.store.queries import Filters


class KindChoice(enum.StrEnum):
    report = "report"
    article = "article"


def _date(text: str) -> datetime.date:
    from indexer.files.dates import date_if_any

    if date := date_if_any(text):
        return date
    raise typer.BadParameter("Write a day, a month or a year: 2025-04-01, 2025-04 or 2025.")


# For a command that takes `Words`: -腐食 is a word to leave out, and no option.
TAKES_MINUS_WORDS = {"ignore_unknown_options": True}


def _refuse_options(words: list[str] | None) -> list[str] | None:
    if unknown := [word for word in words or () if word.startswith("--") and word[2:3].isalpha()]:
        raise typer.BadParameter(f"No such option: {unknown[0]}")
    return words


AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
_QUERY = typer.Argument(
    metavar="QUERY", help="Words, 「a phrase」, -word and OR.", callback=_refuse_options, show_default=False
)
Words = Annotated[list[str], _QUERY]
SomeWords = Annotated[list[str] | None, _QUERY]
OnlyKind = Annotated[KindChoice | None, typer.Option("--kind", help="Only documents of this kind.")]
Since = Annotated[
    datetime.date | None, typer.Option(parser=_date, metavar="DATE", help="Only from this day, month or year on.")
]
Until = Annotated[
    datetime.date | None, typer.Option(parser=_date, metavar="DATE", help="Only up to this day, month or year.")
]
Where = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=VALUE", help="Only with this metadata. Repeat a name for any of its values."),
]
TopicChars = Annotated[int, typer.Option("--max-chars", help="The summary's length at most.")]
Dictionary = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your terms, one a line.", show_default="MATOME_DICTIONARY")
]


def expand_paths(paths: list[Path] | None) -> list[Path]:
    """Windows' shells leave ~ and *.csv to the program. A name that exists is never a pattern."""

    def matches(path: Path) -> list[Path]:
        if str(path) == "-" or os.path.lexists(path):
            return [path]
        # pathlib raises at a name such as ~$日報.xlsx, and takes no absolute pattern.
        pattern = os.path.expanduser(path).replace("[", "[[]")  # noqa: PTH111
        return sorted(map(Path, glob.glob(pattern, recursive=True))) or [path]  # noqa: PTH207

    return [each for path in paths or () for each in matches(path)]


def dictionary_terms(path: Path | None = None) -> tuple[str, ...]:
    """The terms in `path`, or else in the file that the settings name."""
    from indexer.settings import StoreSettings
    from summarizer.text.dictionary import read_dictionary

    return read_dictionary(path) if path else StoreSettings.load().dictionary_terms()


def filters_from(
    kind: KindChoice | None, since: datetime.date | None, until: datetime.date | None, where: list[str] | None
) -> "Filters":
    from indexer.store.queries import Filters, metadata_pairs

    return Filters(kind.value if kind else None, since, until, metadata_pairs(where or ()))
