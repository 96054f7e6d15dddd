"""The sheets of an old .xls file."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from indexer.files.cells import BUILT_IN, Look, Runs, Sheet, shown
from indexer.files.typography import Style
from summarizer.errors import InputError

_POSITIONS = {1: "superscript", 2: "subscript"}


def xls_sheets(content: bytes) -> Iterator[tuple[str, bool, Callable[[], Sheet]]]:
    """Each sheet's name, whether it is hidden, and how to read it."""
    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, ignore_workbook_corruption=True
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError("it is protected by a password. Save a copy without one.") from None
        raise
    for sheet in book.sheets():
        yield sheet.name, bool(sheet.visibility), partial(_sheet, book, sheet)


def _sheet(book: xlrd.Book, sheet: xlrd.sheet.Sheet) -> Sheet:
    styles = [Style(font.name, _POSITIONS.get(font.escapement, ""), bool(font.struck_out)) for font in book.font_list]
    codes = {key: each.format_str for key, each in book.format_map.items() if each.format_str}
    looks = [
        Look(styles[each.font_index], codes.get(each.format_key) or BUILT_IN.get(each.format_key, "General"))
        for each in book.xf_list
    ]
    epoch = MAC_EPOCH if book.datemode else WINDOWS_EPOCH
    cells: dict[int, dict[int, str]] = {}
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
            if changes := sheet.rich_text_runlist_map.get((row, column)):
                value = _runs(cell.value, [(at, styles[font]) for at, font in changes])
            if value != "" and cell.ctype != xlrd.XL_CELL_ERROR:
                cells.setdefault(row + 1, {})[column + 1] = shown(value, looks[cell.xf_index], epoch)
    hidden = {column + 1 for column, info in sheet.colinfo_map.items() if info.hidden or not info.width}
    return Sheet(cells, hidden, [(left + 1, top + 1, right, bottom) for top, bottom, left, right in sheet.merged_cells])


def _runs(text: str, changes: list[tuple[int, Style]]) -> Runs:
    """Offsets count UTF-16 units, of which 𠮷 has two."""
    units = text.encode("utf-16-le", "surrogatepass")
    edges: list[tuple[int, Style | None]] = [(0, None), *changes, (len(units), None)]
    return [
        (units[2 * at : 2 * end].decode("utf-16-le", "replace"), style) for (at, style), (end, _) in pairwise(edges)
    ]
