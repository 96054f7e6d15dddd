"""Store format 1 to today's: the old tables are set aside, and each document is stored anew with all it had.

It runs in one transaction, so a kill leaves the file as it was, and the next command begins again.
"""

import datetime
import json
import logging
import time
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from indexer.store import sqlite_rows as rows
from indexer.store.lessons import Analyser
from indexer.store.records import Progress, Put, TopicCopy
from indexer.store.sqlite_schema import lay_out
from summarizer.document import Document
from summarizer.errors import unpack_message
from summarizer.summary import Summary
from summarizer.text.tokens import tokenizer_for

_SECONDS_PER_LINE = 5

_SET_ASIDE = (
    "DROP TABLE terms",
    "DROP TABLE labels",
    "DROP TABLE analysis",
    "DROP INDEX documents_by_date",
    "DROP INDEX states_by_source",
    *(f"ALTER TABLE {table} RENAME TO old_{table}" for table in ("documents", "contents", "states", "notes")),
)
_FIRST_LEFT = """SELECT row, indexed_at, id, body, title, date, kind, metadata,
        source, summary, recipe, failure, attempts, topic_summaries
    FROM old_documents JOIN old_contents USING (row) JOIN old_states USING (row) ORDER BY row LIMIT 1"""

_log = logging.getLogger(__name__)


def upgrade(db: Connection, location: str) -> None:
    """Progress goes to the log, since a server or a worker may be the first to open the store."""
    (total,) = db.execute("SELECT count(*) FROM documents").fetchone()
    _log.warning("Upgrading %s: %s documents are analysed again. It is safe to interrupt.", location, f"{total:,}")
    dictionary = tuple(json.loads(db.execute("SELECT dictionary FROM analysis").fetchone()[0]))
    analyse = Analyser(tokenizer_for(dictionary))
    for statement in _SET_ASIDE:
        db.execute(statement)
    lay_out(db, dictionary)
    db.execute("INSERT INTO notes (key, value) SELECT key, value FROM old_notes")
    told = time.monotonic()
    for done in range(1, total + 1):
        row, *fields = db.execute(_FIRST_LEFT).fetchone()
        # Deleted first, so that its pages are used again and the file does not double.
        db.execute("DELETE FROM old_documents WHERE row = ?", (row,))
        put = _put(fields)
        rows.insert(db, put, *analyse([put.document]))
        if done == total or time.monotonic() - told > _SECONDS_PER_LINE:
            _log.warning("Upgrading: %s of %s", f"{done:,}", f"{total:,}")
            told = time.monotonic()
    for table in ("notes", "states", "contents", "documents"):
        db.execute(f"DROP TABLE old_{table}")


def _put(fields: Sequence[Any]) -> Put:
    indexed_at, id_, body, title, date, kind, metadata, source, summary, recipe, failure, attempts, copies = fields
    return Put(
        Document(id_, body, title, date and datetime.date.fromisoformat(date), kind, json.loads(metadata)),
        source,
        progress=Progress(
            summary and Summary.from_json(json.loads(summary)), recipe, unpack_message(failure), attempts
        ),
        topic_copies=tuple(map(TopicCopy.from_json, json.loads(copies))),
        indexed_at=datetime.datetime.fromisoformat(indexed_at),
    )
