"""Excel workbooks, old and new: every sheet that holds a table."""

import datetime
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum

from indexer.files.archives import check_unpacked_size
from indexer.files.forms import Merged
from indexer.files.rows import Fault, Item, ReadOptions, Skip
from indexer.files.tables import GridRow, NoTableError, read_table
from summarizer.errors import InputError


def read_workbook(path: Path, options: ReadOptions) -> list[Item]:
    if zipfile.is_zipfile(path):
        check_unpacked_size(path)
    items: list[Item] = []
    no_table: dict[str, str] = {}
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for name in (sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet):
                try:
                    items += read_table(_grid(book.get_sheet_by_name(name)), options, name)
                except NoTableError as error:
                    no_table[name] = str(error)
                except InputError as error:
                    items.append(Fault(str(error), sheet=name))
                except CalamineError as error:
                    items.append(
                        Fault(f"it is damaged, or too large ({error}). Copy its table to a new sheet.", sheet=name)
                    )
    except PasswordError:
        raise InputError("it is protected by a password. Save a copy without one.") from None
    except CalamineError as error:
        raise InputError(f"it is damaged, or not an Excel workbook ({error}). Open it and save it again.") from error
    # Beside a table, a sheet without one is a cover or a list of choices.
    outcome = Skip if items else Fault
    return items + [outcome(reason, sheet=name) for name, reason in no_table.items()]


def _grid(sheet: CalamineSheet) -> Iterator[GridRow]:
    """A cell that is merged down several rows, such as the date of a day's entries, counts for each of them."""
    rows = sheet.to_python(skip_empty_area=False)
    merged: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for number in range(top + 1, min(bottom + 1, len(rows))):
            merged[number].append((top, left))
    for number, values in enumerate(rows):
        cells = [_text(value) for value in values]
        for top, left in merged[number] if any(cells) else ():
            if left < len(cells):
                cells[left] = Merged(_text(rows[top][left]))
        yield number + 1, cells


def _text(value: object) -> str:
    """As Excel shows a cell that has no format of its own: 15 digits at most, and no .0."""
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 2**53 else f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(value)
