"""Rows of a sheet that are one report, since its id or the cell that tells its trouble is merged down over them."""

from collections.abc import Mapping, Sequence

from indexer.files.columns import Columns, as_label, role_of, stage
from indexer.files.forms import Merged
from indexer.files.rows import Cells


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
