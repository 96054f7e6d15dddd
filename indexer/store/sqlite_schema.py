"""The tables of a SQLite store."""

import json
import sqlite3
import string

from indexer.store.protocol import FORMAT_VERSION
from summarizer.analysis import ANALYSIS_VERSION

APPLICATION_ID = int.from_bytes(b"mtme")
# SQLite uses an index only for the very expression that it was made with.
LOT = "substr(encoded, 1, 12)"  # the hash that a case starts with
NOTHING_FITS = "failure IS NULL AND json_extract(summary, '$.text') = ''"

# Terms arrive joined by spaces. With every other character a token character, FTS5 takes them as they are.
_TOKENIZER = "ascii tokenchars '{}'".format(string.punctuation.replace("'", "''")).replace('"', '""')

# `documents` is narrow because a search visits one of its rows for every match.
_SCHEMA = (
    "CREATE TABLE analysis (version INTEGER NOT NULL, dictionary TEXT NOT NULL)",
    """CREATE TABLE documents (
        row INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, date TEXT)""",
    "CREATE INDEX documents_by_date ON documents (date DESC, id, kind)",
    # How many documents of each kind bear each date, so that counting them does not grow with the store.
    "CREATE TABLE days (kind TEXT NOT NULL, date TEXT, size INTEGER NOT NULL)",
    "CREATE UNIQUE INDEX days_by_date ON days (kind, coalesce(date, ''))",
    """CREATE TRIGGER count_in AFTER INSERT ON documents BEGIN
        INSERT INTO days VALUES (new.kind, new.date, 1)
        ON CONFLICT (kind, coalesce(date, '')) DO UPDATE SET size = size + 1; END""",
    """CREATE TRIGGER count_out AFTER DELETE ON documents BEGIN
        UPDATE days SET size = size - 1 WHERE kind = old.kind AND coalesce(date, '') = coalesce(old.date, '');
        DELETE FROM days WHERE kind = old.kind AND coalesce(date, '') = coalesce(old.date, '') AND size = 0; END""",
    """CREATE TABLE contents (
        row INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
        title TEXT NOT NULL, body TEXT NOT NULL, metadata TEXT NOT NULL, analysis TEXT NOT NULL,
        lesson TEXT NOT NULL)""",
    # Apart from `contents`, so that ten thousand are read without their bodies.
    "CREATE TABLE cases (row INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, encoded TEXT NOT NULL)",
    f"CREATE INDEX cases_by_lot ON cases ({LOT})",
    """CREATE TABLE states (
        row INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, revision INTEGER NOT NULL,
        source TEXT NOT NULL, place TEXT NOT NULL, digest TEXT NOT NULL, indexed_at TEXT NOT NULL,
        recipe TEXT, failure TEXT, attempts INTEGER NOT NULL, summary TEXT, card TEXT,
        topic_summaries TEXT NOT NULL)""",
    # A state is wide, so each kind of selection has an index that spares reading it.
    "CREATE INDEX states_by_source ON states (source, indexed_at)",
    "CREATE INDEX states_by_recipe ON states (recipe, indexed_at)",
    "CREATE INDEX states_failed ON states (indexed_at) WHERE failure IS NOT NULL",
    f"CREATE INDEX states_empty ON states (recipe, indexed_at) WHERE {NOTHING_FITS}",
    "CREATE INDEX states_by_time ON states (indexed_at)",
    """CREATE TABLE labels (
        row INTEGER REFERENCES documents ON DELETE CASCADE, family TEXT, label TEXT,
        PRIMARY KEY (row, family, label)) WITHOUT ROWID""",
    "CREATE INDEX labels_by_label ON labels (family, label)",
    # One row for each document whose terms were deleted, until they have been merged out of the full-text index.
    "CREATE TABLE remnants (number INTEGER PRIMARY KEY AUTOINCREMENT)",
    f'CREATE VIRTUAL TABLE terms USING fts5 (title, body, fields, tokenize = "{_TOKENIZER}")',
    "CREATE VIRTUAL TABLE vocabulary USING fts5vocab (terms, row)",
    """CREATE TABLE notes (
        revision INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, value TEXT NOT NULL)""",
)


def lay_out(db: sqlite3.Connection, dictionary: tuple[str, ...]) -> None:
    for statement in _SCHEMA:
        db.execute(statement)
    db.execute("INSERT INTO analysis VALUES (?, ?)", (ANALYSIS_VERSION, json.dumps(dictionary)))
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
