"""The parts of a handout, in no particular format. Every string in them is plain text."""

import datetime
import re
from dataclasses import dataclass
from typing import Literal

# What XML cannot hold, and what would drive a terminal or turn the text around.
_UNFIT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

Cell = str | int | float | datetime.date | None  # a float is a share


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    is_note: bool = False


@dataclass(frozen=True, slots=True)
class Facts:
    """Named values, under a heading if they tell of one thing among several."""

    pairs: tuple[tuple[str, str], ...]
    heading: str = ""


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    width: int  # in half-width characters
    is_number: bool = False


@dataclass(frozen=True, slots=True)
class Chart:
    """Draws its table's `columns` over the first: as ranked bars, or stacked along time."""

    kind: Literal["ranking", "trend"]
    title: str
    columns: range


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    chart: Chart | None = None


@dataclass(frozen=True, slots=True)
class Subheading:
    text: str


Block = Paragraph | Facts | Table | Subheading


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    opening: tuple[Block, ...]
    sections: tuple[Section, ...]


def printable(text: str) -> str:
    return _UNFIT.sub("", text)


def spelled(cell: Cell) -> str:
    """A cell for a format that has no types."""
    if isinstance(cell, float):
        return f"{cell:.1%}"
    return f"{cell:,}" if isinstance(cell, int) else printable(str(cell or ""))
