"""A grid of cells, from any format, into documents: find the header, then read the rows below it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

from indexer.files.columns import (
    Columns,
    choose_columns,
    document_from,
    folded,
    listed,
    matching,
    named_columns,
    no_body_column,
    unread_date,
)
from indexer.files.forms import form_lines, is_form, loose_field, stacked_forms
from indexer.files.headers import Header, find_header, header_at, is_prose, reordered, unnamed
from indexer.files.limits import MAX_HEADER_ROW
from indexer.files.merged_rows import continues, has_two_decks, joined_fields, side_by_side
from indexer.files.prose import Prose, joined, prose_items
from indexer.files.rows import NO_ID, STRUCK_OUT, Cells, Fault, GridRow, Item, KnownBy, ReadOptions, Row, Skip, filled
from summarizer.errors import InputError

TextBox = tuple[int, str]  # with the number of the row in which it starts

_MAX_FORM_ROWS = 200
_TOTALS = {"合計", "小計", "総計", "計", "平均", "以上", "total", "subtotal", "sum"}


class NoTableError(InputError):
    """The grid has no header with a column for the text."""


def read_table(
    grid: Iterable[GridRow],
    options: ReadOptions,
    sheet: str = "",
    *,
    separator: str = "",
    boxes: Sequence[TextBox] = (),
) -> Iterator[Item]:
    """In a grid with a `separator`, a cell beyond the header is the work of a stray one."""
    rows = (row for row in grid if isinstance(row, Fault) or any(each.strip() or each is STRUCK_OUT for each in row[1]))
    head = list(islice(rows, _MAX_FORM_ROWS))
    if not head and not boxes:
        return
    cells_of_head = [() if isinstance(row, Fault) else row[1] for row in head]
    header = find_header(cells_of_head[:MAX_HEADER_ROW], options) if head else None
    if len(head) < _MAX_FORM_ROWS and all(cells_of_head):
        placed = [row for row in head if not isinstance(row, Fault)] + [(number, [text]) for number, text in boxes]
        whole = [cells for _, cells in sorted(placed, key=lambda row: row[0])]
        in_boxes = any(is_prose(text) for _, text in boxes) and (header is None or header.end == len(head))
        if in_boxes or (head and is_form(cells_of_head, header, options)):
            yield from _form(whole, options, sheet)
            return
        if header is None and (forms := stacked_forms(whole, options)):
            yield from (item for form in forms for item in _form(form, options, sheet))
            return
    if header is None:
        widest = max(cells_of_head, key=lambda cells: len(filled(cells)), default=())
        raise NoTableError(str(no_body_column(widest, options)))
    for row in head[: header.end - len(header.rows)]:
        if not isinstance(row, Fault) and (label := loose_field(row[1])):
            yield Skip(f"its {label} stands above the table's header", f"row {row[0]}", sheet)
    below: Iterable[GridRow] = chain(head[header.end :], rows)
    if len(header.rows) == 1 and has_two_decks(decks := cells_of_head[header.end - 1 :]):
        below = side_by_side(chain(head[header.end - 1 :], rows), len(decks[0]))
        head = list(islice(below, MAX_HEADER_ROW))
        header = header_at([() if isinstance(row, Fault) else row[1] for row in head], 0)
        below = chain(head[header.end :], below)
    yield from _records(below, header, options, sheet, separator)
    yield from (Skip("a text box is no part of the table", f"row {number}", sheet) for number, _ in boxes)


def _records(
    rows: Iterable[GridRow], header: Header, options: ReadOptions, sheet: str, separator: str
) -> Iterator[Item]:
    columns, found = _columns(header, options), False
    for row, further, names in _reports(rows, header, columns):
        body_at = [names.index(name) for name in columns.body]
        if isinstance(row, Fault):
            yield row
        elif _is_struck_out([each[at] for each in (row[1], *further) for at in body_at if at < len(each)]):
            found = True
            yield Skip("its text is struck out", f"row {row[0]}", sheet)
        elif filled(row[1]):
            found = True
            try:
                cells = _fitted(row[1], len(names), body_at[-1], separator, options) if separator else row[1]
                fields = [_fields(each, names) for each in (cells, *further)]
                yield _item(fields, columns, options, f"row {row[0]}", sheet)
            except InputError as error:
                yield Fault(error.message, f"row {row[0]}", sheet, tuple(filled(row[1])))
    if not found:
        yield Skip("it has a header and no rows", sheet=sheet)


def _reports(
    rows: Iterable[GridRow], header: Header, columns: Columns
) -> Iterator[tuple[GridRow, list[Cells], Sequence[str]]]:
    """The first row of each report, the rows that go on with it, and the names that it stands under."""
    names = header.names
    first: GridRow | None = None
    further: list[Cells] = []
    try:
        for row in rows:
            if first is not None and not isinstance(row, Fault) and continues(row[1], names, columns):
                further.append(row[1])
                continue
            if first is not None:
                yield first, further, names
            first, further = row, []
            if isinstance(row, Fault):
                continue
            if any(_repeats(row[1], each) for each in header.rows):
                first, names = None, header.names
            elif later := reordered(row[1], columns):
                first, names = None, later
    except (InputError, OSError):
        if first is not None:  # The last row before a file breaks off is still good.
            yield first, further, names
        raise
    if first is not None:
        yield first, further, names


def _is_struck_out(body: Cells) -> bool:
    return any(cell is STRUCK_OUT for cell in body) and not filled(body)


def _form(rows: Sequence[Cells], options: ReadOptions, sheet: str) -> Iterator[Item]:
    for item in prose_items(Prose(joined(list(form_lines(rows)))), sheet, options):
        yield replace(item, known_by=KnownBy.CONTENT, sheet=sheet) if isinstance(item, Row) else item


def _columns(header: Header, options: ReadOptions) -> Columns:
    names = header.names
    for role, wanted in named_columns(options).items():
        for name in wanted:
            if not matching(names, name):
                raise InputError(f"no column is named {name}, as --{role}-column says; there are {listed(names)}.")
    return choose_columns(names, options, header.prose)


def _repeats(cells: Cells, header: Cells) -> bool:
    """A header comes again at the top of each printed page, and where files were joined."""
    same = all(
        cell.lstrip("\ufeff").strip() in ("", name.strip()) for cell, name in zip_longest(cells, header, fillvalue="")
    )
    return same and len(filled(cells)) >= min(2, len(filled(header)))


def _fitted(cells: Cells, width: int, text_at: int, separator: str, options: ReadOptions) -> Cells:
    extra = max((count for count, cell in enumerate(cells[width:], 1) if cell.strip()), default=0)
    if not extra:
        return cells
    if not options.join_cells:
        raise InputError(
            "it has more cells than the header. Put double quotes around text with a separator, "
            "or give --join-cells to join the extra cells to the text."
        )
    end = text_at + extra + 1
    return [*cells[:text_at], separator.join(cells[text_at:end]), *cells[end:]]


def _fields(cells: Cells, names: Sequence[str]) -> dict[str, str]:
    fields = {name: cell.strip() for name, cell in zip(names, cells, strict=False)}
    return fields | {unnamed(at): text for at in range(len(names), len(cells)) if (text := cells[at].strip())}


def _item(rows: list[dict[str, str]], columns: Columns, options: ReadOptions, at: str, sheet: str) -> Item:
    fields = joined_fields(rows, columns) if len(rows) > 1 else rows[0]
    if _is_filler(fields, columns):
        return Skip("it has no text", at, sheet)
    document = document_from(fields, columns, options)
    is_key = folded(columns.id or "").endswith("id") and not document.id.isdigit()
    known_by = KnownBy.CONTENT if document.id == NO_ID else KnownBy.ID if is_key else KnownBy.ROW_NUMBER
    told = [row for row in rows if any(map(row.get, columns.body))] if len(rows) > 1 else []
    parts = tuple(document_from(row, columns, options) for row in told)
    return Row(document, known_by, at, sheet, undated=unread_date(document, columns), parts=parts)


def _is_filler(fields: dict[str, str], columns: Columns) -> bool:
    """A row of units or totals, a footnote, or a line that was numbered or dated in advance: no report was meant."""
    used = {name for name, text in fields.items() if text}
    if not used.isdisjoint(columns.body):
        return False
    if any(folded(fields[name]) in _TOTALS for name in used):
        return True
    return used <= {columns.id, columns.date, *columns.date_parts} or used.isdisjoint((columns.id, columns.title))
