"""The embedded store: one SQLite file, searched by FTS5."""

import datetime
import json
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from indexer.store import sqlite_rows as rows
from indexer.store import sqlite_searches as searches
from indexer.store.analysts import Analysts
from indexer.store.excerpts import excerpted
from indexer.store.lessons import Analysed, Analyser, read_taught
from indexer.store.protocol import StoreInfo
from indexer.store.queries import MAX_NEAR_KEYS, SAMPLE_PER_READ, Filters, Hit, Page, Query, Selection, Tally
from indexer.store.records import Amend, Change, Note, Outcome, Put, Record, Verdict
from indexer.store.sqlite_file import SqliteFile
from indexer.store.sqlite_matches import expression, selected
from summarizer.analysis import ANALYSIS_VERSION
from summarizer.batches import batches
from summarizer.document import Document
from summarizer.query.conditions import Condition
from summarizer.query.distance import edits
from summarizer.text.tokens import tokenizer_for

_IDS_PER_READ = 1000
_LARGE_LOAD, _LARGE_SHARE = 1000, 0.2  # Merging rewrites the whole index, so the share keeps its cost linear.
_MERGE = "INSERT INTO terms (terms) VALUES ('optimize')"
_STATES_FIRST = "states CROSS JOIN documents USING (row)"


class SqliteStore:
    """See `Store`. `first_dictionary` is asked once, when the file is created."""

    def __init__(self, path: Path, first_dictionary: Callable[[], tuple[str, ...]] = tuple) -> None:
        self._file = SqliteFile(path.absolute(), first_dictionary)
        self._analysts = Analysts()
        self._puts = 0  # since the last flush
        self._arguments = self._file.path, first_dictionary

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), self._arguments

    @property
    def location(self) -> str:
        return str(self._file.path)

    def info(self) -> StoreInfo:
        if not self._file.exists():
            return StoreInfo("sqlite", exists=False)
        with self._file.reading() as db:
            return _info(db)

    def get(self, ids: Sequence[str]) -> dict[str, Record]:
        with self._file.reading() as db:
            return {record.id: record for record in rows.read(db, ids)}

    def excerpts(self, ids: Sequence[str], terms: Sequence[Condition]) -> dict[str, Record]:
        with self._file.reading() as db:
            return {record.id: excerpted(record, terms) for record in rows.read(db, ids)}

    def write(self, changes: Sequence[Change]) -> list[Outcome]:
        if not changes:
            return []
        self._file.create()
        while True:
            # Analysis is the slow part, so it runs before the lock is taken, and again if a reindex came between.
            info = self.info()
            terms = {}
            if documents := [change.document for change in changes if isinstance(change, Put)]:
                analyse = self._analysts.begin(Analyser(info.tokenizer(), read_taught(self.note)), documents)
                terms = {document.id: analyse(document) for document in documents}
            with self._file.writing() as db:
                if _info(db) == info:
                    self._puts += len(documents)
                    return [_apply(db, change, terms) for change in changes]

    def expect(self, documents: Sequence[Document]) -> None:
        self._analysts.begin(Analyser(self.info().tokenizer(), read_taught(self.note)), documents)

    def flush(self) -> None:
        """A committed write is searchable at once. A large load leaves the full-text index in many pieces, each of
        which every search would open, so they are merged."""
        self._analysts.close()
        puts, self._puts = self._puts, 0
        if puts >= _LARGE_LOAD and puts >= _LARGE_SHARE * self.search(Query(), 0, 0).total:
            with self._file.writing() as db:
                db.execute(_MERGE)

    def erase_remnants(self) -> None:
        """FTS5 only marks terms as deleted. Its `secure-delete` option would lock out every SQLite before 3.42."""
        with self._file.reading() as db:
            (last,) = db.execute("SELECT max(number) FROM remnants").fetchone()
        if last is None:
            return
        with self._file.writing() as db:
            db.execute(_MERGE)
        if self._file.empty_log():
            with self._file.writing() as db:
                db.execute("DELETE FROM remnants WHERE number <= ?", (last,))

    def search(self, query: Query, offset: int, limit: int) -> Page:
        with self._file.reading() as db:
            total, scores = searches.page(db, query, offset, limit)
            records = {record.id: excerpted(record, query.terms) for record in rows.read(db, list(scores))}
        return Page(total, tuple(Hit(records[id_], score) for id_, score in scores.items()))

    def date_counts(self, query: Query) -> dict[datetime.date, int]:
        with self._file.reading() as db:
            return searches.date_counts(db, query)

    def counts_since(self, filters: Filters, days: Sequence[datetime.date]) -> list[int]:
        with self._file.reading() as db:
            return searches.counts_since(db, filters, days)

    def cases(self, query: Query, limit: int) -> tuple[int, list[str]]:
        with self._file.reading() as db:
            return searches.cases(db, query, limit)

    def metadata_counts(self, query: Query, keys: Sequence[str]) -> dict[str, int]:
        with self._file.reading() as db:
            return searches.metadata_counts(db, query, keys)

    def counts(self, conditions: Sequence[Condition]) -> list[int]:
        with self._file.reading() as db:
            counted = "SELECT count(*) FROM terms WHERE terms MATCH ?"
            return [db.execute(counted, (expression(each),)).fetchone()[0] for each in conditions]

    def keys_near(self, key: str) -> list[str]:
        with self._file.reading() as db:
            alike = db.execute(
                "SELECT term, doc FROM vocabulary WHERE term > ?1 AND term < ?1 || char(1114111)", key[:1]
            )
            ranked = sorted((edits(key, other, 2), -documents, other) for other, documents in alike)
        return [other for distance, _, other in ranked if 0 < distance <= min(2, len(key) // 2)][:MAX_NEAR_KEYS]

    def metadata_names(self) -> list[str]:
        with self._file.reading() as db:
            return [
                name for (name,) in db.execute("SELECT DISTINCT label FROM labels WHERE family = 'name' ORDER BY 1")
            ]

    def sample(self, size: int) -> Iterator[tuple[str, str]]:
        with self._file.reading() as db:
            # Knuth's multiplicative hash
            drawn = db.execute("SELECT row FROM documents ORDER BY row * 2654435761 % 4294967296 LIMIT ?", (size,))
            numbers = [row for (row,) in drawn]
        for batch in batches(numbers, SAMPLE_PER_READ):
            with self._file.reading() as db:
                page = db.execute(
                    """SELECT documents.id, analysis FROM json_each(?)
                       CROSS JOIN documents ON row = value JOIN contents USING (row)""",
                    (json.dumps(batch),),
                ).fetchall()
            yield from page

    def ids(self, selection: Selection) -> Iterator[str]:
        # A few are found by an index and sorted. Many would be sorted again for every page.
        chosen, values = selected(selection, _STATES_FIRST)
        with self._file.reading() as db:
            if db.execute(f"SELECT 1 FROM {chosen} LIMIT 1 OFFSET ?", (*values, 10 * _IDS_PER_READ)).fetchone():
                chosen, values = selected(selection, "documents CROSS JOIN states USING (row)")
        last = ""
        while True:
            with self._file.reading() as db:
                page = db.execute(
                    f"SELECT id FROM {chosen} AND id > ? ORDER BY id LIMIT ?", (*values, last, _IDS_PER_READ)
                ).fetchall()
            yield from (id_ for (id_,) in page)
            if len(page) < _IDS_PER_READ:
                return
            (last,) = page[-1]

    def tally(self, selection: Selection) -> Tally:
        needs_kind = selection.kind or selection.pending_for is not None
        chosen, values = selected(selection, _STATES_FIRST if needs_kind else "states")
        with self._file.reading() as db:
            if selection == Selection(kind=selection.kind):
                count = searches.count(db, Query(filters=Filters(selection.kind)))
                first = f"SELECT indexed_at FROM {chosen} ORDER BY 1 LIMIT 1"
                (oldest,) = db.execute(first, values).fetchone() if count else (None,)
            else:
                count, oldest = db.execute(f"SELECT count(*), min(indexed_at) FROM {chosen}", values).fetchone()
        return Tally(count, oldest and datetime.datetime.fromisoformat(oldest))

    def sources(self) -> dict[str, int]:
        with self._file.reading() as db:
            return dict(db.execute("SELECT source, count(*) FROM states GROUP BY source"))

    def topic_tags(self) -> dict[str, int]:
        with self._file.reading() as db:
            return dict(db.execute("SELECT label, count(*) FROM labels WHERE family = 'topic' GROUP BY label"))

    def note(self, key: str) -> Note | None:
        with self._file.reading() as db:
            return _note(db, key)

    def notes(self, prefix: str) -> list[Note]:
        with self._file.reading() as db:
            return _notes(db, "substr(key, 1, length(?1)) = ?1", prefix)

    def put_note(self, key: str, value: Mapping[str, Any], replaces: Hashable | None) -> bool:
        with self._file.writing() as db:
            (revision,) = db.execute("SELECT max(revision) FROM notes WHERE key = ?", (key,)).fetchone()
            if revision != replaces:
                return False
            db.execute("REPLACE INTO notes (key, value) VALUES (?, ?)", (key, json.dumps(value)))
            return True

    def delete_note(self, key: str) -> bool:
        if not self._file.exists():
            return False
        with self._file.writing() as db:
            return db.execute("DELETE FROM notes WHERE key = ?", (key,)).rowcount > 0

    def reindex(self, dictionary: tuple[str, ...], advance: Callable[[int], None]) -> int:
        tokenizer, count = tokenizer_for(dictionary), 0
        with self._file.writing() as db, closing(Analysts()) as analysts:
            analyser = Analyser(tokenizer, read_taught(partial(_note, db)))
            for ids in batches((id_ for (id_,) in db.execute("SELECT id FROM documents ORDER BY row")), 250):
                records = list(rows.read(db, ids))
                analyse = analysts.begin(analyser, [record.document for record in records])
                for record in records:
                    rows.reanalyse(db, record.id, analyse(record.document))
                count += len(ids)
                advance(len(ids))
            db.execute("UPDATE analysis SET version = ?, dictionary = ?", (ANALYSIS_VERSION, json.dumps(dictionary)))
            db.execute(_MERGE)
        return count

    def close(self) -> None:
        self._analysts.close()
        self._file.close()


def _info(db: Connection) -> StoreInfo:
    version, dictionary = db.execute("SELECT version, dictionary FROM analysis").fetchone()
    return StoreInfo("sqlite", True, version, tuple(json.loads(dictionary)))


def _note(db: Connection, key: str) -> Note | None:
    return next(iter(_notes(db, "key = ?1", key)), None)


def _notes(db: Connection, condition: str, key: str) -> list[Note]:
    found = db.execute(f"SELECT key, value, revision FROM notes WHERE {condition} ORDER BY key", (key,))
    return [Note(key, json.loads(value), revision) for key, value, revision in found]


def _apply(db: Connection, change: Change, terms: Mapping[str, Analysed]) -> Outcome:
    id_, expected = (change.document.id, change.replaces) if isinstance(change, Put) else (change.id, change.version)
    version = rows.version_of(db, id_)
    if version != expected:
        return Verdict.CONFLICT
    if version and isinstance(change, Amend):
        rows.amend(db, version[0], change)
    elif version:
        rows.delete(db, version[0])
    if isinstance(change, Put):
        rows.insert(db, change, terms[id_])
    return Verdict.WRITTEN
