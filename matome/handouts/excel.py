"""An outline as a workbook: a sheet for each section, and one that lists the hits. Rows go to the disk as they come."""

import datetime
import unicodedata
from collections.abc import Iterable, Sequence
from tempfile import TemporaryDirectory
from typing import BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from matome.handouts import charts
from matome.handouts.outline import Block, Cell, Column, Facts, Outline, Paragraph, Subheading, Table, spelled

_CELL_UNITS = 32_767  # of UTF-16
_FIRST_DAY = datetime.date(1900, 3, 1)  # Excel has no earlier dates, or counts them wrongly
_PAGE_WIDTH, _NAME_WIDTH = 110, 16
_LINE_POINTS, _ROW_PIXELS, _MAX_POINTS = 16, 20, 409
_LISTED_POINTS = 3 * _LINE_POINTS + 4  # the same for every hit, since sorting moves cells but not heights
_A4 = 9
_RULED = {"bottom": 1, "bottom_color": "#E2DFD7"}
_HEADER = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#2B5291", "text_wrap": True}
_STYLES: dict[str, dict[str, object]] = {
    "title": {"bold": True, "font_size": 15, "text_wrap": True},
    "heading": {"bold": True, "font_color": "#2B5291", "text_wrap": True},
    "paragraph": {"text_wrap": True},
    "note": {"font_color": "#666C75", "text_wrap": True},
    "header": _HEADER,
    "number header": _HEADER | {"align": "right"},
    # Unwrapped, an event would run on under the next heading, or lose its end, which holds the verb.
    "wrapped": _RULED | {"text_wrap": True},
    "text": _RULED | {"text_wrap": True, "num_format": "@"},  # stays text even when the cell is edited
    "count": _RULED | {"num_format": "#,##0"},
    "plain number": _RULED | {"num_format": "0", "align": "left"},
    "share": _RULED | {"num_format": "0.0%"},
    "date": _RULED | {"num_format": "yyyy-mm-dd", "align": "left"},
}


def write_excel(
    outline: Outline, name: str, columns: Sequence[Column], rows: Iterable[Sequence[Cell]], file: BinaryIO
) -> None:
    """`name`, `columns` and `rows` are those of the list of hits."""
    with TemporaryDirectory() as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        try:
            with Workbook(file, options | {"default_format_properties": {"font_name": charts.FONT}}) as book:
                for number, section in enumerate(outline.sections):
                    opening = () if number else (*outline.opening, Subheading(section.title))
                    title = section.title if number else outline.title
                    _Sheet(book, section.title).lay_out(title, (*opening, *section.blocks))
                _Sheet(book, name).list_rows(columns, rows)
        except FileCreateError as error:
            raise error.args[0] from None


class _Sheet:
    def __init__(self, book: Workbook, name: str) -> None:
        self._book, self._sheet, self._row = book, book.add_worksheet(name), 0
        self._styles = {name: book.add_format({"valign": "top"} | style) for name, style in _STYLES.items()}
        self._widths: list[int] = []
        self._sheet.set_paper(_A4)
        self._sheet.fit_to_pages(1, 0)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576", "two_digit_text_year": "A1:XFD1048576"})

    def list_rows(self, columns: Sequence[Column], rows: Iterable[Sequence[Cell]]) -> None:
        self._set_widths([column.width for column in columns])
        self._sheet.set_landscape()
        self._sheet.freeze_panes(1, 1)
        self._sheet.repeat_rows(0)
        self._fit_row((column.name, column.width) for column in columns)
        self._cells([column.name for column in columns], "header")
        for row in rows:
            self._sheet.set_row(self._row, _LISTED_POINTS, self._styles["wrapped"])
            self._cells(row, "text", "plain number")
        self._sheet.autofilter(0, 0, self._row - 1, len(columns) - 1)

    def lay_out(self, title: str, blocks: Sequence[Block]) -> None:
        """The section's table, of which it has one at most, sets the columns."""
        tables = ([each.width for each in block.columns] for block in blocks if isinstance(block, Table))
        widths = next(tables, [_NAME_WIDTH, _NAME_WIDTH])
        self._set_widths([*widths, max(_PAGE_WIDTH - sum(widths), 1)])
        self._sheet.hide_gridlines(2)
        self._across(0, title, "title", scale=1.5)
        for block in blocks:
            match block:
                case Paragraph():
                    self._across(0, block.text, "note" if block.is_note else "paragraph")
                case Subheading():
                    self._row += 1
                    self._across(0, block.text, "heading")
                case Facts():
                    self._facts(block)
                case Table():
                    self._table(block)

    def _facts(self, facts: Facts) -> None:
        if facts.heading:
            self._row += 1
            self._across(0, facts.heading, "heading")
        for name, value in facts.pairs:
            self._sheet.write_string(self._row, 0, _fitted(name), self._styles["note"])
            self._across(1, value, "paragraph")

    def _table(self, table: Table) -> None:
        top = self._row
        self._fit_row(zip((column.name for column in table.columns), self._widths, strict=False))
        for at, column in enumerate(table.columns):
            style = self._styles["number header" if column.is_number else "header"]
            self._sheet.write_string(top, at, _fitted(column.name), style)
        self._row += 1
        for row in table.rows:
            self._fit_row(zip(map(spelled, row), self._widths, strict=False))
            self._cells(row, "wrapped")
        if table.chart:
            drawn = charts.draw(self._book, table, table.chart, self._sheet.name, top)
            self._sheet.insert_chart(self._row + 1, 0, drawn, {"description": table.chart.title, "object_position": 2})
            self._row += 2 + charts.HEIGHT_PIXELS // _ROW_PIXELS

    def _set_widths(self, widths: list[int]) -> None:
        self._widths = widths
        for at, width in enumerate(widths):
            self._sheet.set_column(at, at, width)

    def _fit_row(self, cells: Iterable[tuple[str, int]], scale: float = 1) -> None:
        """To texts and their room. Excel fits no row to a merged cell, and LibreOffice may fit none at all."""
        lines = max(_lines(text, 0.9 * room / scale) for text, room in cells)
        self._sheet.set_row(self._row, min(lines * _LINE_POINTS * scale + 4, _MAX_POINTS))

    def _across(self, first: int, text: str, style: str, scale: float = 1) -> None:
        """Text to the right edge."""
        self._fit_row([(text, sum(self._widths[first:]))], scale)
        self._sheet.merge_range(self._row, first, self._row, len(self._widths) - 1, "", self._styles[style])
        self._sheet.write_string(self._row, first, _fitted(text), self._styles[style])
        self._row += 1

    def _cells(self, cells: Sequence[Cell], text_style: str, number_style: str = "count") -> None:
        sheet, styles = self._sheet, self._styles
        for at, cell in enumerate(cells):
            if isinstance(cell, int | float):
                sheet.write_number(self._row, at, cell, styles["share" if isinstance(cell, float) else number_style])
            elif type(cell) is datetime.date and cell >= _FIRST_DAY:  # A month or a year must not turn into a day.
                sheet.write_datetime(self._row, at, cell, styles["date"])
            elif cell:
                sheet.write_string(self._row, at, _fitted(str(cell)), styles[text_style])
        self._row += 1


def _fitted(text: str) -> str:
    if len(text) * 2 <= _CELL_UNITS or len(units := text.encode("utf-16-le")) <= 2 * _CELL_UNITS:
        return text
    return units[: 2 * (_CELL_UNITS - 1)].decode("utf-16-le", "ignore") + "…"


def _lines(text: str, room: float) -> int:
    return sum(int(_width(line) // room) + 1 for line in text[:_CELL_UNITS].split("\n"))


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WFA") for each in text)
