"""Excel workbooks, old and new: every sheet that is shown and holds a table or a form."""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from openpyxl.utils.cell import get_column_letter

from indexer.files.archives import is_archive, open_archive
from indexer.files.cells import Sheet
from indexer.files.forms import Merged
from indexer.files.rows import Fault, GridRow, Item, ReadOptions, Skip
from indexer.files.tables import NoTableError, read_table
from indexer.files.xls import xls_sheets
from indexer.files.xlsx import xlsx_sheets
from summarizer.errors import InputError

_HIDDEN = "it is hidden. Give --hidden to read it"


def read_workbook(path: Path, options: ReadOptions) -> list[Item]:
    items: list[Item] = []
    hidden: list[Item] = []
    no_table: dict[str, str] = {}
    with open_archive(path) if is_archive(path) else path.open("rb") as file:
        for name, is_hidden, read in xlsx_sheets(file) if is_archive(path) else xls_sheets(file.read()):
            if is_hidden and not options.hidden:
                hidden.append(Skip(_HIDDEN, sheet=name, certain=True))
                continue
            sheet = read()
            if not options.hidden and (columns := _drop_hidden_columns(sheet)):
                hidden.append(Skip(_HIDDEN, f"column {', '.join(map(get_column_letter, columns))}", name))
            try:
                items += read_table(_grid(sheet), options, name, boxes=sheet.boxes)
            except NoTableError as error:
                no_table[name] = error.message
            except InputError as error:
                items.append(Fault(error.message, sheet=name))
    # Beside a table, a sheet without one is a cover or a list of choices.
    outcome = Skip if items else Fault
    return hidden + items + [outcome(reason, sheet=name) for name, reason in no_table.items()]


def _drop_hidden_columns(sheet: Sheet) -> list[int]:
    """Returns those that held text. A merged cell is shown as long as one of its columns is."""
    hidden, dropped = sheet.hidden_columns, set()
    partly = {
        (top, left)
        for left, top, right, _ in sheet.merged
        if left in hidden and not hidden.issuperset(range(left, right + 1))
    }
    for number, row in sheet.cells.items() if hidden else ():
        for column in [column for column in row if column in hidden and (number, column) not in partly]:
            if row.pop(column).strip():
                dropped.add(column)
    return sorted(dropped)


def _grid(sheet: Sheet) -> Iterator[GridRow]:
    """A cell that is merged down several rows, such as the date of a day's entries, counts for each of them."""
    numbers = sorted(number for number, row in sheet.cells.items() if row)
    for left, top, _, bottom in sheet.merged:
        if text := sheet.cells.get(top, {}).get(left):
            for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                sheet.cells[number][left] = Merged(text)
    for number in numbers:
        row = sheet.cells.pop(number)
        yield number, [row.get(column, "") for column in range(1, max(row) + 1)]
