"""A grid of cells, from any format, into documents: find the header, then read the rows below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from indexer.files.columns import (
    Columns,
    choose_columns,
    document_from,
    folded,
    listed,
    matching,
    named_columns,
    no_body_column,
    role_of,
    roles_in,
)
from indexer.files.limits import MAX_COLUMNS, MAX_HEADER_ROW
from indexer.files.prose import Prose, joined, prose_items, table_line
from indexer.files.rows import NO_ID, Fault, Item, KnownBy, ReadOptions, Row, Skip
from summarizer.errors import InputError, LimitError

Cells = Sequence[str]
GridRow = tuple[int, Cells] | Fault  # the number is the one that a spreadsheet shows

_MAX_NAME_CHARS = 100
_LABEL = re.compile(r"[^\d。]{1,12}")
_TOTALS = {"合計", "小計", "総計", "計", "平均", "以上", "total", "subtotal", "sum"}


class NoTableError(InputError):
    """The grid has no header with a column for the text."""


def header_score(cells: Cells, options: ReadOptions) -> tuple[int, bool]:
    """How many roles the row would fill as a header, and whether it has several cells. (0, False) if it is none."""
    names = [name for cell in cells[:MAX_COLUMNS] if (name := cell.strip())]
    roles = roles_in(names, options)
    # A form has its label 内容 beside a sentence, where a header has other labels.
    beside_prose = len(roles) == 1 and any(name.endswith("。") or len(name) > _MAX_NAME_CHARS for name in names)
    return (len(roles), len(names) > 1) if "body" in roles and not beside_prose else (0, False)


def find_header(rows: Sequence[Cells], options: ReadOptions) -> int | None:
    """The position of the first row that names the most roles, the body among them."""
    scores = [header_score(cells, options) for cells in rows]
    return scores.index(max(scores)) if scores and max(scores)[0] else None


def read_table(grid: Iterable[GridRow], options: ReadOptions, sheet: str = "", *, ruled: bool) -> Iterator[Item]:
    """In a `ruled` grid, as in a workbook, a cell beyond the header cannot be the work of a stray separator."""
    rows = (row for row in grid if isinstance(row, Fault) or any(map(str.strip, row[1])))
    head = list(islice(rows, MAX_HEADER_ROW))
    if not head:
        return
    cells_of_head = [() if isinstance(row, Fault) else row[1] for row in head]
    if len(head) < MAX_HEADER_ROW and all(cells_of_head) and _is_form(cells_of_head, options):
        yield from _form(cells_of_head, options, sheet)
        return
    at = find_header(cells_of_head, options)
    if at is None:
        widest = max(cells_of_head, key=lambda cells: sum(map(bool, cells)))
        raise NoTableError(str(no_body_column(widest, options)))
    header = cells_of_head[at]
    names = _names(header)
    columns = _columns(names, header, options)
    found = False
    for row in chain(head[at + 1 :], rows):
        if isinstance(row, Fault):
            yield row
        elif not _repeats(row[1], header):
            found = True
            try:
                yield _item(_fields(row[1], names, ruled), columns, options, f"row {row[0]}", sheet)
            except InputError as error:
                yield Fault(str(error), f"row {row[0]}", sheet)
    if not found:
        yield Skip("it has a header and no rows", sheet=sheet)


def _is_form(rows: list[Cells], options: ReadOptions) -> bool:
    """Whether the grid is one report, with labels such as 件名 and 内容 down its side and their values beside them."""
    if options.body_columns or any(header_score(cells, options)[0] > 1 for cells in rows):
        return False
    filled = [[text for cell in cells if (text := cell.strip())] for cells in rows]
    labels = [texts[0] for texts in filled if len(texts) > 1]
    return (
        len({role_of(label) for label in labels} - {None}) > 1
        and len(set(labels)) == len(labels)
        and all(_LABEL.fullmatch(label) for label in labels)
    )


def _form(rows: list[Cells], options: ReadOptions, sheet: str) -> Iterator[Item]:
    for item in prose_items(Prose(joined([table_line(cells) for cells in rows])), sheet, options):
        yield replace(item, known_by=KnownBy.CONTENT, sheet=sheet) if isinstance(item, Row) else item


def _names(header: Cells) -> list[str]:
    """A distinct name for every column."""
    if len(header) > MAX_COLUMNS:
        raise LimitError(f"it has more than the limit of {MAX_COLUMNS:,} columns.")
    names, seen = [], Counter[str]()
    for position, cell in enumerate(header):
        name = " ".join(cell.replace("\ufeff", "").split()) or _unnamed(position)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _unnamed(position: int) -> str:
    return f"column {position + 1}"


def _columns(names: list[str], header: Cells, options: ReadOptions) -> Columns:
    for role, wanted in named_columns(options).items():
        for name in wanted:
            if not matching(names, name):
                raise InputError(f"no column is named {name}, as --{role}-column says; there are {listed(header)}.")
    return choose_columns(tuple(names), options)


def _repeats(cells: Cells, header: Cells) -> bool:
    """A header comes again at the top of each printed page, and where files were joined."""
    return all(cell.lstrip("\ufeff").strip() == name.strip() for cell, name in zip(cells, header, strict=False))


def _fields(cells: Cells, names: list[str], ruled: bool) -> dict[str, str]:
    fields = {name: cell.strip() for name, cell in zip(names, cells, strict=False)}
    beyond = {_unnamed(at): text for at in range(len(names), len(cells)) if (text := cells[at].strip())}
    if beyond and not ruled:
        raise InputError(
            f"it has {len(cells)} cells and the header {len(names)}. Put double quotes around text with a separator."
        )
    return fields | beyond


def _item(fields: dict[str, str], columns: Columns, options: ReadOptions, at: str, sheet: str) -> Item:
    if _is_filler(fields, columns):
        return Skip("it has no text", at, sheet)
    document = document_from(fields, columns, options)
    known_by = KnownBy.CONTENT if document.id == NO_ID else KnownBy.ROW_NUMBER if document.id.isdigit() else KnownBy.ID
    return Row(document, known_by, at, sheet)


def _is_filler(fields: dict[str, str], columns: Columns) -> bool:
    """A row of units or totals, a footnote, or a line that was numbered or dated in advance: no report was meant."""
    filled = {name for name, text in fields.items() if text}
    if not filled.isdisjoint(columns.body):
        return False
    if any(folded(fields[name]) in _TOTALS for name in filled):
        return True
    return filled <= {columns.id, columns.date} or filled.isdisjoint((columns.id, columns.title))
