"""Records to and from SQLite rows. Every function runs inside its caller's transaction."""

import datetime
import json
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from sqlite3 import Connection
from typing import Any

from indexer.store.lessons import Analysed
from indexer.store.records import (
    Amend,
    Progress,
    Put,
    Record,
    TopicCopy,
    digest_of,
    metadata_key,
    metadata_names,
    stamp,
)
from summarizer.dates import from_iso
from summarizer.document import Document
from summarizer.errors import pack_message, unpack_message
from summarizer.summary import Card, Summary

to_json = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


def read(db: Connection, ids: Sequence[str]) -> Iterator[Record]:
    rows = db.execute(
        """SELECT id, body, title, date, kind, metadata, source, digest, analysis, indexed_at,
                  summary, recipe, failure, attempts, card, topic_summaries, place, lesson, row, revision
           FROM documents JOIN contents USING (row) JOIN states USING (row)
           WHERE id IN (SELECT value FROM json_each(?))""",
        (json.dumps([each for each in ids if "\0" not in each]),),  # json_each would cut an id at a NUL
    )
    return map(_record, rows)


def _record(row: Sequence[Any]) -> Record:
    id_, body, title, date, kind, metadata, source, digest, analysis, indexed_at, summary = row[:11]
    recipe, failure, attempts, card, copies, place, lesson, *version = row[11:]
    return Record(
        Document(id_, body, title, date and from_iso(date), kind, json.loads(metadata) if metadata != "{}" else {}),
        source,
        digest,
        analysis,
        datetime.datetime.fromisoformat(indexed_at),
        Progress(
            summary and Summary.from_json(json.loads(summary)),
            recipe,
            unpack_message(failure),
            attempts,
            card and Card.from_json(json.loads(card)),
        ),
        tuple(map(TopicCopy.from_json, json.loads(copies))) if copies != "[]" else (),
        tuple(version),
        place,
        lesson,
    )


def version_of(db: Connection, id_: str) -> tuple[int, int] | None:
    """A row number is never used twice, so a document that was deleted and added again has another version."""
    found: tuple[int, int] | None = db.execute(
        "SELECT row, revision FROM documents JOIN states USING (row) WHERE id = ?", (id_,)
    ).fetchone()
    return found


def insert(db: Connection, put: Put, terms: Analysed) -> None:
    document = put.document
    date = document.date.isoformat() if document.date else None
    row = db.execute("INSERT INTO documents VALUES (NULL, ?, ?, ?)", (document.id, document.kind, date)).lastrowid
    db.execute(
        "INSERT INTO contents VALUES (?, ?, ?, ?, ?, ?)",
        (row, document.title, document.body, to_json(document.metadata), terms.analysis, terms.lesson),
    )
    db.execute("INSERT INTO cases VALUES (?, ?)", (row, terms.case))
    db.execute(
        "INSERT INTO states VALUES (?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (row, put.source, put.place, digest_of(document), stamp(put.indexed_at), *_state(put)),
    )
    db.execute(
        "INSERT INTO terms (rowid, title, body, fields) VALUES (?, ?, ?, ?)",
        (row, terms.title, terms.body, terms.fields),
    )
    _label(db, row, "name", metadata_names(document))
    _label(db, row, "metadata", (metadata_key(*pair) for pair in document.metadata.items()))
    _label(db, row, "topic", (copy.tag for copy in put.topic_copies))


def amend(db: Connection, row: int, change: Amend) -> None:
    db.execute(
        """UPDATE states SET revision = revision + 1, recipe = ?, failure = ?, attempts = ?, summary = ?,
           card = ?, topic_summaries = ? WHERE row = ?""",
        (*_state(change), row),
    )
    if change.place is not None:
        db.execute("UPDATE states SET place = ? WHERE row = ?", (change.place, row))
    if change.indexed_at:
        db.execute("UPDATE states SET indexed_at = ? WHERE row = ?", (stamp(change.indexed_at), row))
    db.execute("DELETE FROM labels WHERE row = ? AND family = 'topic'", (row,))
    _label(db, row, "topic", (copy.tag for copy in change.topic_copies))


def delete(db: Connection, row: int) -> None:
    db.execute("DELETE FROM terms WHERE rowid = ?", (row,))
    db.execute("INSERT INTO remnants VALUES (NULL)")
    db.execute("DELETE FROM documents WHERE row = ?", (row,))


def reanalyse(db: Connection, id_: str, terms: Analysed) -> None:
    (row,) = db.execute("SELECT row FROM documents WHERE id = ?", (id_,)).fetchone()
    db.execute("UPDATE contents SET analysis = ?, lesson = ? WHERE row = ?", (terms.analysis, terms.lesson, row))
    db.execute("UPDATE cases SET encoded = ? WHERE row = ?", (terms.case, row))
    db.execute("UPDATE states SET revision = revision + 1 WHERE row = ?", (row,))
    db.execute(
        "UPDATE terms SET title = ?, body = ?, fields = ? WHERE rowid = ?", (terms.title, terms.body, terms.fields, row)
    )


def _state(change: Put | Amend) -> tuple[Hashable, ...]:
    progress = change.progress
    summary = to_json(progress.summary.to_json()) if progress.summary else None
    card = to_json(progress.card.to_json()) if progress.card else None
    copies = to_json([copy.to_json() for copy in change.topic_copies])
    return progress.recipe, pack_message(progress.failure), progress.attempts, summary, card, copies


def _label(db: Connection, row: int | None, family: str, labels: Iterable[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO labels VALUES (?, ?, ?)", ((row, family, label) for label in labels))
