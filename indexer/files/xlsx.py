"""The sheets of an .xlsx file.

openpyxl's parts are called one by one. Its whole-file reader holds an object for every cell, and refuses a workbook
over a fill or a print setting; its streaming reader knows nothing of hidden columns and merged cells.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse, parse

from openpyxl.cell.rich_text import TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import COL_TAG, ROW_TAG, WorkSheetParser

from indexer.files.cells import BUILT_IN, Look, Sheet, shown
from indexer.files.drawings import text_boxes, tick_boxes
from indexer.files.limits import MAX_COLUMNS
from indexer.files.typography import PLAIN, Style, with_symbols


def xlsx_sheets(file: IO[bytes]) -> Iterator[tuple[str, bool, Callable[[], Sheet]]]:
    """Each sheet's name, whether it is hidden, and how to read it."""
    book = ExcelReader(file, read_only=True, data_only=True, keep_links=False, rich_text=True)
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    styles = next((name for name in book.valid_files if name.lower().endswith("/styles.xml")), None)
    looks = dict(enumerate(_looks(parse(book.archive.open(styles)).getroot()))) if styles else {}
    for sheet, part in book.parser.find_sheets():
        if part.Type.endswith("/worksheet"):
            yield sheet.name, sheet.state in ("hidden", "veryHidden"), partial(_sheet, book, part.target, looks)


def _looks(styles: Element) -> Iterator[Look]:
    codes = {each.get("numFmtId"): each.get("formatCode") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    fonts = {
        str(at): _style(_value(font, "name"), _value(font, "vertAlign"), _value(font, "strike") in ("1", "true"))
        for at, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
    }
    for each in styles.iterfind("{*}cellXfs/{*}xf"):
        number = each.get("numFmtId", "0")
        yield Look(fonts.get(each.get("fontId", "0"), PLAIN), codes.get(number) or BUILT_IN.get(int(number), "General"))


def _value(font: Element, name: str) -> str:
    return "" if (found := font.find(f"{{*}}{name}")) is None else found.get("val", "1")


def _style(font: str | None, position: str | None, struck: bool | None) -> Style:
    return Style(font if font and with_symbols("m", font) != "m" else "", position or "", bool(struck))


def _sheet(book: ExcelReader, part: str, looks: dict[int, Look]) -> Sheet:
    parser, default = WorkSheetParser(None, book.shared_strings, data_only=True, rich_text=True), Look()
    cells: dict[int, dict[int, str]] = {}
    hidden: set[int] = set()
    merged = []
    for _, element in iterparse(book.archive.open(part)):
        if element.tag == ROW_TAG:
            for cell in parser.parse_row(element)[1]:
                if cell["value"] is not None and cell["data_type"] != "e":
                    text = shown(_unescaped(cell["value"]), looks.get(cell["style_id"], default), book.wb.epoch)
                    cells.setdefault(cell["row"], {})[cell["column"]] = text
            element.clear()
        elif element.tag == COL_TAG and (element.get("hidden") in ("1", "true") or element.get("width") == "0"):
            hidden.update(range(int(element.attrib["min"]), min(int(element.attrib["max"]), MAX_COLUMNS) + 1))
        elif element.tag.endswith("}mergeCell"):
            merged.append(range_boundaries(element.attrib["ref"]))
    for row, column, text in tick_boxes(book.archive, part):
        beside = cells.setdefault(row, {}).get(column, "")
        # A box without a caption takes the cell's text for one. TRUE and FALSE are the box's own state.
        beside = "" if beside in ("TRUE", "FALSE") else beside
        cells[row][column] = text + beside if len(text) == 1 else f"{beside} {text}".strip()
    return Sheet(cells, hidden, merged, list(text_boxes(book.archive, part)))


def _unescaped(value: Any) -> Any:
    if isinstance(value, str):
        return unescape(value)
    if not isinstance(value, list | tuple):
        return value
    return [
        (unescape(run.text), _style(run.font.rFont, run.font.vertAlign, run.font.strike))
        if isinstance(run, TextBlock)
        else (unescape(run), None)
        for run in value
    ]
