"""What reading a file yields, and the options that steer it."""

import datetime
import enum
from collections.abc import Sequence
from dataclasses import dataclass

from indexer.files.dates import JAPAN, DateOrder
from summarizer.document import MAX_BODY_CHARS, Document, Kind
from summarizer.errors import LimitError

NO_COLUMN = "none"
NO_ID = "?"

Cells = Sequence[str]


class _StruckOut(str):
    """Empty text, which can be told from that of an empty cell."""


STRUCK_OUT = _StruckOut()


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """`kind` is for documents that state none. A column left as None is found by its name; NO_COLUMN means none."""

    kind: Kind = "report"
    format: str | None = None
    body_columns: tuple[str, ...] = ()
    id_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    date_order: DateOrder | None = None
    encoding: str | None = None
    hidden: bool = False
    join_cells: bool = False
    zone: datetime.tzinfo = JAPAN


class KnownBy(enum.Enum):
    ID = enum.auto()  # A key that a program gave.
    ROW_NUMBER = enum.auto()  # A number in a table: next month's sheet may use it again.
    CONTENT = enum.auto()  # A row with no id.
    FILE = enum.auto()  # The file's only document.


@dataclass(frozen=True, slots=True)
class Exported:
    """What a document had in the store that it was exported from."""

    source: str
    digest: str
    place: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    """One document, whose id is NO_ID until it is given one. `at` is its place in the file, such as "row 12".

    `undated` is the text in its date column, if that is no date. If it spans several rows of a sheet, `parts` are
    what each of them says alone.
    """

    document: Document
    known_by: KnownBy
    at: str = ""
    sheet: str = ""
    exported: Exported | None = None
    undated: str = ""
    parts: tuple[Document, ...] = ()


@dataclass(frozen=True, slots=True)
class Fault:
    """A row, a sheet or the rest of a file that could not be read. With `cells`, it is one row and no more."""

    reason: str
    at: str = ""
    sheet: str = ""
    cells: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Skip:
    """A row, a sheet or a file that holds no document. If it is `certain`, no document was missed by mistake."""

    reason: str
    at: str = ""
    sheet: str = ""
    certain: bool = False


Item = Row | Fault | Skip
GridRow = tuple[int, Cells] | Fault  # the number is the one that a spreadsheet shows


def filled(cells: Cells) -> list[str]:
    return [text for cell in cells if (text := cell.strip())]


def check_length(characters: int) -> None:
    if characters > MAX_BODY_CHARS:
        raise LimitError(f"the text is longer than the limit of {MAX_BODY_CHARS:,} characters. Split it up.")
