"""CSV and TSV, with whichever separator makes a header of one of the first rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from indexer.files.encoding import lines_of, open_text
from indexer.files.headers import header_score
from indexer.files.limits import MAX_HEADER_ROW, MAX_LINE_CHARS
from indexer.files.rows import Cells, Fault, GridRow, Item, ReadOptions
from indexer.files.tables import read_table

_SEPARATORS = ",\t;|"
_HEAD_CHARS = 200_000
_EXCEL_TEXT = re.compile(r'="([^"]*)"')  # ="007" is how programs keep Excel from dropping the zeros

csv.field_size_limit(MAX_LINE_CHARS)


def read_delimited(path: Path, options: ReadOptions) -> Iterator[Item]:
    with open_text(path, options.encoding) as file:
        lines = lines_of(file)
        head = _head(lines)
        separator = max(_SEPARATORS, key=lambda each: _fitness(_cells(head, each), options))
        yield from read_table(_grid(chain(head, lines), separator), options, separator=separator)


def is_table(path: Path, options: ReadOptions) -> bool:
    """Whether a text file is a sheet that was saved as text, and not prose with a tab or a comma in it."""
    with open_text(path, options.encoding) as file:
        head = _head(lines_of(file))
    for separator in "\t,":
        rows = _cells(head, separator)
        roles = [header_score(cells, options)[0] for cells in rows]
        if max(roles, default=0) > (0 if options.body_columns else 1):
            return True
    rows = _cells(head, "\t")
    widths = {len(cells) for cells in rows}
    # Two columns throughout may as well be labels and their values, which the first column would then name.
    if len(rows) < 2 or len(widths) > 1 or not all(rows[0]):
        return False
    return widths.pop() > 2 or bool(header_score(rows[0][1:], options)[0])


def _head(lines: Iterator[str]) -> list[str]:
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line)
        if size > _HEAD_CHARS:
            break
    return head


def _cells(head: list[str], separator: str) -> list[Cells]:
    rows = (row[1] for row in _grid((line[:_HEAD_CHARS] for line in head), separator) if not isinstance(row, Fault))
    return list(islice((cells for cells in rows if any(cells)), MAX_HEADER_ROW))


def _fitness(rows: list[Cells], options: ReadOptions) -> tuple[tuple[int, bool], int]:
    """With no header under any separator, the one that splits most rows gives the clearest message."""
    score = max((header_score(cells, options) for cells in rows), default=(0, False))
    return score, 0 if score[0] else sum(len(cells) > 1 for cells in rows)


def _grid(lines: Iterable[str], separator: str) -> Iterator[GridRow]:
    record: list[str] = []

    def recorded() -> Iterator[str]:
        for line in lines:
            record.append(line)
            yield line

    # Strict, or a quote that is never closed would swallow the rows after it without a word.
    reader = csv.reader(recorded(), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        number += 1
        record.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if len(record) > 1 or "expected after" not in str(error):
                at = f"row {number} (lines {reader.line_num - len(record) + 1} to {reader.line_num})"
                yield Fault('a double quote is not closed. Close it, and write one inside a cell as "".', at)
                continue
            # Within one line, text after a closing quote ("至急" と連絡) loses nothing if the quotes count as text.
            cells = [_unquoted(cell) for cell in record[0].split(separator)]
        yield number, [found[1] if (found := _EXCEL_TEXT.fullmatch(cell)) else cell for cell in cells]


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
