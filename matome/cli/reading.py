"""The options that `index` and `summarize` share: how files are read."""

import codecs
import enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from matome.cli.options import expand_paths
from summarizer.document import Kind

if TYPE_CHECKING:
    from indexer.files.rows import ReadOptions


class FormatChoice(enum.StrEnum):
    jsonl = "jsonl"
    json = "json"
    csv = "csv"
    excel = "excel"
    text = "text"
    markdown = "markdown"
    html = "html"
    docx = "docx"
    pdf = "pdf"


class DateOrderChoice(enum.StrEnum):
    ymd = "ymd"
    mdy = "mdy"
    dmy = "dmy"


_PANEL = "Reading files"
# Files that go by these names hold a BOM, ① or ㈱, which only the wider codecs read.
_AS_SAVED = {"utf-8": "utf_8_sig", "shift_jis": "cp932", "euc_jp": "euc_jis_2004", "iso2022_jp": "iso2022_jp_ext"}

Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH...",
        help="Files and folders; - is standard input.",
        readable=False,
        show_default=False,
        callback=expand_paths,
    ),
]
Format = Annotated[
    FormatChoice | None,
    typer.Option("--format", help="Read every file as this, whatever its name.", rich_help_panel=_PANEL),
]
BodyColumns = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="The text's column. May be repeated.", rich_help_panel=_PANEL)
]
IdColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The id's column, or none.", rich_help_panel=_PANEL)]
TitleColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The title's column, or none.", rich_help_panel=_PANEL)
]
DateColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The date's column, or none.", rich_help_panel=_PANEL)
]
Order = Annotated[
    DateOrderChoice | None, typer.Option(help="How to read dates such as 01/02/2024 or 24/1/2.", rich_help_panel=_PANEL)
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The encoding of text files, such as cp932 or euc-jp.", rich_help_panel=_PANEL),
]
Hidden = Annotated[bool, typer.Option("--hidden", help="Read hidden sheets and columns too.", rich_help_panel=_PANEL)]
JoinCells = Annotated[
    bool,
    typer.Option("--join-cells", help="Join a CSV row's cells beyond the header to its text.", rich_help_panel=_PANEL),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option(metavar="PATTERN", help="Skip files and folders so named. May be repeated.", rich_help_panel=_PANEL),
]


def read_options(
    format_: FormatChoice | None,
    body_columns: list[str] | None,
    id_column: str | None,
    title_column: str | None,
    date_column: str | None,
    date_order: DateOrderChoice | None,
    kind: Kind = "report",
    *,
    encoding: str | None,
    hidden: bool,
    join_cells: bool,
) -> "ReadOptions":
    from indexer.files.rows import ReadOptions
    from indexer.files.sources import spelled
    from indexer.settings import ZoneSettings

    return ReadOptions(
        kind,
        format_.value if format_ else None,
        tuple(dict.fromkeys(map(spelled, body_columns or ()))),
        id_column and spelled(id_column),
        title_column and spelled(title_column),
        date_column and spelled(date_column),
        date_order.value if date_order else None,
        encoding=encoding and _codec(encoding),
        hidden=hidden,
        join_cells=join_cells,
        zone=ZoneSettings.load().timezone,
    )


def _codec(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise typer.BadParameter(f"{name!r} is not a text encoding. Try cp932.", param_hint="--encoding") from None
    return _AS_SAVED.get(codecs.lookup(name).name, name)
