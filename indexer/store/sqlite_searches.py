"""Ranking, listing and counting a query's matches. Every function runs inside its caller's transaction."""

import datetime
import json
from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection

from indexer.store.queries import TITLE_WEIGHT, Filters, Query
from indexer.store.sqlite_matches import day_bound, matching, matching_rows, sized
from indexer.store.sqlite_schema import LOT
from summarizer.dates import from_iso

_SCORE = f"-bm25(terms, {TITLE_WEIGHT}, 1.0, 0.1)"  # title, body, and id and metadata
_BY_DATE = {"oldest": "date NULLS LAST", "changed": "(SELECT indexed_at FROM states WHERE row = documents.row) DESC"}


def page(db: Connection, query: Query, offset: int, limit: int) -> tuple[int, dict[str, float]]:
    """The number of all matches, and the ids and scores of those on the page."""
    return (_ranked if query.is_ranked and limit else _by_date)(db, query, offset, limit)


def _ranked(db: Connection, query: Query, offset: int, limit: int) -> tuple[int, dict[str, float]]:
    """The matches are gone through once, and only the best are looked up for their ids."""
    matches, values = matching(query, with_documents=False)
    listed = db.execute(
        f"""WITH scored AS MATERIALIZED (SELECT terms.rowid AS number, {_SCORE} AS score FROM {matches})
            SELECT id, score, (SELECT count(*) FROM scored) FROM scored CROSS JOIN documents ON row = number
            WHERE score >= coalesce((SELECT score FROM scored ORDER BY score DESC LIMIT 1 OFFSET ?), 0)
            ORDER BY score DESC, id LIMIT ? OFFSET ?""",
        (*values, offset + limit - 1, limit, offset),
    ).fetchall()
    total = listed[0][2] if listed else count(db, query) if offset else 0
    return total, {id_: score for id_, score, _ in listed}


def _by_date(db: Connection, query: Query, offset: int, limit: int) -> tuple[int, dict[str, float]]:
    matches, values = matching(query)
    order = _BY_DATE.get(query.order, "date DESC")
    listed = dict(
        db.execute(f"SELECT id, 0.0 FROM {matches} ORDER BY {order}, id LIMIT ? OFFSET ?", (*values, limit, offset))
    )
    return offset + len(listed) if len(listed) < limit and (listed or not offset) else count(db, query), listed


def count(db: Connection, query: Query) -> int:
    sizes, values = sized(query, with_dates=False)
    return int(db.execute(f"SELECT total(size) FROM ({sizes})", values).fetchone()[0])


def date_counts(db: Connection, query: Query) -> dict[datetime.date, int]:
    sizes, values = sized(query)
    counts = db.execute(f"SELECT date, sum(size) FROM ({sizes}) WHERE date IS NOT NULL GROUP BY date", values)
    return {from_iso(date): size for date, size in counts}


def counts_since(db: Connection, filters: Filters, days: Sequence[datetime.date]) -> list[int]:
    """A name that all documents have, as in a store of one ledger, is counted in its index and spares the visit."""
    having = "SELECT count(*) < (SELECT total(size) FROM days) FROM labels WHERE family = 'name' AND label = ?"
    names = tuple([name for name in filters.names if db.execute(having, (name,)).fetchone()[0]])
    sizes, values = sized(Query(filters=replace(filters, names=names)))
    counted = ", ".join(["coalesce(sum(size) FILTER (WHERE date >= ?), 0)"] * len(days))
    return list(db.execute(f"SELECT {counted} FROM ({sizes})", (*map(day_bound, days), *values)).fetchone())


def cases(db: Connection, query: Query, limit: int) -> tuple[int, list[str]]:
    chosen, values = matching_rows(query)
    if (total := count(db, query)) > limit:
        among = f"+row IN ({chosen})" if values else "TRUE"
        chosen = f"SELECT row FROM cases WHERE {among} ORDER BY {LOT} LIMIT {limit:d}"
    listed = db.execute(f"SELECT encoded FROM cases WHERE row IN ({chosen})", values)  # read in the file's order
    return total, [encoded for (encoded,) in listed]


def metadata_counts(db: Connection, query: Query, keys: Sequence[str]) -> dict[str, int]:
    """Words leave few of the documents, so those are looked up. With none, each label's documents are tried."""
    chosen, values = matching_rows(query)
    is_wanted = "label IN (SELECT value FROM json_each(?))"
    if query.terms:
        counted = f"""SELECT label, count(*) FROM ({chosen}) CROSS JOIN labels ON row = number AND family = 'metadata'
            GROUP BY +label HAVING {is_wanted}"""
    else:
        among = f"+row IN ({chosen})" if values else "TRUE"
        counted = f"SELECT label, count(*) FROM labels WHERE family = 'metadata' AND {among} AND {is_wanted} GROUP BY 1"
    return dict(db.execute(counted, (*values, json.dumps(keys))))
