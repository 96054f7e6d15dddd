"""Queries and selections in SQL and in FTS5's query language."""

import datetime
import json
from dataclasses import replace

from indexer.store.queries import Filters, Query, Selection
from indexer.store.records import stamp
from indexer.store.sqlite_schema import NOTHING_FITS
from summarizer.query.conditions import AllOf, Condition, Without, any_of

_HAS_LABEL = "row IN (SELECT row FROM labels WHERE family = '{}' AND label IN (SELECT value FROM json_each(?)))"
_HAS_NAME = "EXISTS (SELECT 1 FROM labels WHERE labels.row = documents.row AND family = 'name' AND label = ?)"


def expression(condition: Condition) -> str:
    """FTS5 parses even bound text, so each phrase is quoted."""
    if isinstance(condition, str):
        return '"{}"'.format(condition.replace('"', '""'))
    if isinstance(condition, Without):
        return f"({expression(condition.wanted)} NOT {expression(condition.unwanted)})"
    return "({})".format((" AND " if isinstance(condition, AllOf) else " OR ").join(map(expression, condition.parts)))


def day_bound(since: datetime.date) -> str:
    """As text, 2017 and 2017-01 come before 2017-01-01, so a period that starts with them is named by them."""
    return since.isoformat().removesuffix("-01-01").removesuffix("-01")


def matching(query: Query, *, with_documents: bool = True) -> tuple[str, list[object]]:
    """With nothing to filter, the full-text index can answer without `documents`, which is much faster."""
    if not query.terms:
        return _meeting(query, "documents")
    is_joined = with_documents or query.filters != Filters()
    return _meeting(query, "terms CROSS JOIN documents ON row = terms.rowid" if is_joined else "terms")


def matching_rows(query: Query) -> tuple[str, list[object]]:
    """A SELECT of the matches' `number`, which is their `row` in every table."""
    matches, values = matching(query, with_documents=False)
    return f"SELECT {'terms.rowid' if query.terms else 'row'} AS number FROM {matches}", values


def sized(query: Query, *, with_dates: bool = True) -> tuple[str, list[object]]:
    """A SELECT of rows that each stand for `size` matches. One by kind and date alone needs no visit to them."""
    if query.terms or query.excluded or replace(query.filters, kind=None, since=None, until=None) != Filters():
        matches, values = matching(query, with_documents=with_dates)
        return f"SELECT 1 AS size{', date' * with_dates} FROM {matches}", values
    days, values = _meeting(query, "days")
    return f"SELECT size, date FROM {days}", values


def _meeting(query: Query, tables: str) -> tuple[str, list[object]]:
    filters, condition = query.filters, query.condition
    unwanted = any_of(query.excluded) if query.excluded and not condition else None
    return _where(
        tables,
        ("terms MATCH ?", condition and expression(condition)),
        ("row NOT IN (SELECT rowid FROM terms WHERE terms MATCH ?)", unwanted and expression(unwanted)),
        ("id IN (SELECT value FROM json_each(?))", None if filters.ids is None else json.dumps(filters.ids)),
        ("kind = ?", filters.kind),
        ("date >= ?", filters.since and day_bound(filters.since)),
        ("date <= ?", filters.until and filters.until.isoformat()),
        *(("date != ?", each) for each in filters.overrunning),
        (
            "+row IN (SELECT row FROM states WHERE indexed_at >= ?)",
            filters.changed_since and stamp(filters.changed_since),
        ),
        # The plus keeps SQLite from running the full-text query once for each labelled row.
        *(("+" + _HAS_LABEL.format("metadata"), json.dumps(keys)) for keys in filters.metadata_keys),
        *((_HAS_NAME, name) for name in filters.names),
    )


def selected(selection: Selection, tables: str) -> tuple[str, list[object]]:
    """`tables` is `states`, and `documents` too if the selection has a `kind` or is of pending reports."""
    return _where(
        tables,
        ("kind = ?", selection.kind),
        ("source = ?", selection.source),
        ("kind = 'report' AND (recipe IS NULL OR recipe < ? OR recipe > ?)", selection.pending_for),
        ("failure IS NOT NULL", selection.failed or None),
        (f"recipe = ? AND {NOTHING_FITS}", selection.nothing_fits_for),
        (_HAS_LABEL.format("topic"), selection.topic_tag and json.dumps([selection.topic_tag])),
    )


def _where(tables: str, *conditions: tuple[str, object]) -> tuple[str, list[object]]:
    """`tables WHERE …` and its values, from the conditions whose value is not None."""
    given = [(clause, value) for clause, value in conditions if value is not None]
    values = [value for clause, value in given for _ in range(clause.count("?"))]
    return f"{tables} WHERE {' AND '.join(clause for clause, _ in given) or 'TRUE'}", values
