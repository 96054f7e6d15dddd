"""Rows of a sheet that are one report, since its id or the cell that tells its trouble is merged down over them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from indexer.files.columns import Columns, as_label, is_label, role_of, stage
from indexer.files.forms import Merged
from indexer.files.rows import Cells, Fault, GridRow, filled


def has_two_decks(rows: Sequence[Cells]) -> bool:
    """Whether a header has 現象 above 対策 in one column, and its first record likewise takes two rows."""
    if len(rows) < 4 or 0 not in _merged_at(rows[1]) or _merged_at(rows[2]) or not _merged_at(rows[3]):
        return False
    upper, lower = rows[:2]
    own = [at for at, cell in enumerate(lower) if cell.strip() and not isinstance(cell, Merged)]
    is_stacked = all(at < len(upper) and upper[at].strip() for at in own) and _merged_at(rows[3]) <= _merged_at(lower)
    if not is_stacked or any(role_of(lower[at]) == role_of(upper[at]) == "date" for at in own):
        return False  # Date below 日付 only translates it.
    return all(map(is_label, filled(lower))) and any(role_of(lower[at]) for at in own)


def _merged_at(cells: Cells) -> set[int]:
    return {at for at, cell in enumerate(cells) if isinstance(cell, Merged)}


def side_by_side(rows: Iterable[GridRow], width: int) -> Iterator[GridRow]:
    """Each record of such a table on one row, with the cells of its second row after those of its first."""
    waiting: list[tuple[int, Cells]] = []
    for row in rows:
        if isinstance(row, Fault):
            yield row
        elif waiting and _merged_at(row[1]):
            number, first = waiting.pop()
            second = ["" if isinstance(cell, Merged) else cell for cell in row[1]]
            yield number, [*first[:width], *[""] * (width - len(first)), *second, *first[width:]]
        else:
            yield from waiting
            waiting = [row]
    yield from waiting


def continues(cells: Cells, names: Sequence[str], columns: Columns) -> bool:
    """Whether the row goes on with the one above. With its own id, date or title, it only shares a wording."""
    if not any(isinstance(cell, Merged) for cell in cells):
        return False
    row = {name: cell for name, cell in zip(names, cells, strict=False) if cell.strip()}
    if columns.id in row:
        return isinstance(row[columns.id], Merged)
    events = [name for name in columns.body if stage(name) == 0]
    troubles = [name for name in [name for name in events if role_of(name)] or events if name in row]
    heading = [name for name in (columns.title, columns.date, *columns.date_parts) if name in row]
    return bool(troubles) and all(isinstance(row[name], Merged) for name in (*troubles, *heading))


def joined_fields(rows: Sequence[Mapping[str, str]], columns: Columns) -> dict[str, str]:
    """Each column's values, once each. A report has one id, title and date, so further ones go to the metadata."""
    single = {columns.id, columns.title, columns.date, columns.kind, *columns.date_parts}
    fields: dict[str, str] = {}
    for name in dict.fromkeys(name for row in rows for name in row):
        values = list(dict.fromkeys(row[name] for row in rows if row.get(name))) or [""]
        if name in single:
            fields |= {name: values[0], f"{name} (+)": "\n".join(values[1:])}
        else:
            # Without its label, a second remedy would read as the rest of a line that was wrapped.
            label = f"{as_label(name)}：" if name in columns.body and len(columns.body) > 1 else ""
            fields[name] = f"\n{label}".join(values)
    return fields
