"""The SQLite file itself: its schema, connections and transactions."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from filelock import FileLock

from indexer.store.protocol import FORMAT_VERSION, StoreError, StoreUnavailableError, check_format
from indexer.store.sqlite_schema import APPLICATION_ID, lay_out
from indexer.store.sqlite_upgrade import upgrade

WRITER_WAIT_SECONDS = 1800  # long enough to sit out a reindex

_DENIED = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


class SqliteFile:
    """Hands each thread of each process its own connection, inside a transaction."""

    def __init__(self, path: Path, first_dictionary: Callable[[], tuple[str, ...]]) -> None:
        self.path = path
        self._first_dictionary = first_dictionary
        self._local = threading.local()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One snapshot. A store that does not exist yet reads as an empty one, and is not created."""
        with self._explained(), self._reader() if self.exists() else closing(_empty_store()) as db:
            db.execute("BEGIN")
            with db:
                yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        self.create()
        with self._explained(), self._turn_to_write():
            db = self._connection()
            db.execute("PRAGMA cache_size = -16000")
            db.execute("BEGIN IMMEDIATE")
            with db:
                yield db

    def exists(self) -> bool:
        """A store of an older format is upgraded first."""
        with self._explained():
            if not self.path.exists():
                return False
            with self._reader() as db:
                application, version, tables = db.execute(_IDENTITY).fetchone()
        if application == APPLICATION_ID:
            check_format(str(self.path), version)
            if version < FORMAT_VERSION:
                self._upgrade()
            return True
        if tables:
            raise StoreError(f"{self.path} is another program's database. Name another file in MATOME_STORE.")
        return False

    def create(self) -> None:
        if self.exists():
            return
        dictionary = self._first_dictionary()
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._turn_to_write():
                if self.exists():
                    return
                if not self.path.exists():  # closing a second descriptor would drop this process's locks on the file
                    self.path.touch(mode=0o600)
                db = self._connection()
                db.execute("PRAGMA journal_mode = WAL")
                db.execute("BEGIN IMMEDIATE")
                with db:
                    lay_out(db, dictionary)

    def empty_log(self) -> bool:
        """The write-ahead log keeps old versions of pages. False if a reader still needs them."""
        with self._explained(), self._turn_to_write():
            return not self._connection().execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    def _upgrade(self) -> None:
        if locked := self._read_only():
            raise StoreError(
                "The store {path} must be upgraded once, but {locked} is read-only. "
                "Run `matome status` as a user who may write to it, or on a copy.",
                path=self.path,
                locked=locked,
            )
        with self._explained(), self._turn_to_write():
            db = self._connection()
            db.execute("BEGIN IMMEDIATE")
            with db:
                if db.execute("PRAGMA user_version").fetchone()[0] < FORMAT_VERSION:  # else another process came first
                    upgrade(db, str(self.path))
        self.empty_log()

    def close(self) -> None:
        """Close this thread's connection. Those of other threads close when their threads end."""
        if db := vars(self._local).pop(str(os.getpid()), None):
            db.close()

    def _turn_to_write(self) -> AbstractContextManager[object]:
        """Before SQLite 3.51.3, a write during another writer's checkpoint can corrupt the file. This covers both."""
        if locked := self._read_only():
            raise StoreError(
                "Cannot write to the store {path}: {locked} is read-only for this user. Make it writable.",
                path=self.path,
                locked=locked,
            )
        return FileLock(self._beside("-lock")).acquire(WRITER_WAIT_SECONDS, poll_interval=0.01)

    def _beside(self, ending: str) -> Path:
        return Path(f"{self.path.resolve()}{ending}")

    def _read_only(self) -> Path | None:
        """The first of the files that a writer needs, or their folder, that this user may not write to."""
        file = self.path.resolve()
        needed = (file.parent, *(Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", "-lock")))
        # A companion comes and goes with other processes, and one that is absent must not be taken for read-only.
        return next((path for path in needed if path.exists() and not os.access(path, os.W_OK) and path.exists()), None)

    @contextmanager
    def _reader(self) -> Iterator[sqlite3.Connection]:
        """With no -wal there is no writer. Whoever may not create it then reads the bare file, with no lock."""
        if str(os.getpid()) in vars(self._local) or not self._read_only() or self._beside("-wal").exists():
            yield self._connection()
            return
        before = self.path.stat().st_mtime_ns
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?immutable=1", isolation_level=None, uri=True)) as db:
                yield db
        finally:
            if self.path.stat().st_mtime_ns != before:
                raise StoreUnavailableError("The store {path} changed while it was read. Try again.", path=self.path)

    def _connection(self) -> sqlite3.Connection:
        # Keyed by process id: a child must neither use nor close the connection that it inherited.
        connections: dict[str, sqlite3.Connection] = vars(self._local)
        process = str(os.getpid())
        if process not in connections:
            db = sqlite3.connect(self.path, isolation_level=None, timeout=5)
            for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL", _READER_CACHE):
                db.execute(f"PRAGMA {pragma}")
            connections[process] = db
        return connections[process]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            kind = StoreUnavailableError if _is_busy(error) else StoreError
            cause = f"{error}."
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DENIED and (locked := self._read_only()):
                cause += f" This user may not write to {locked}."
            raise kind(f"Cannot use the store {self.path}: {cause}") from error


# Ranking reads the length of every match, and 4 MB hold those of some 200,000. A server has a cache for each thread.
_READER_CACHE = "cache_size = -4000"
_IDENTITY = """SELECT application_id, user_version, application_id OR EXISTS (SELECT 1 FROM sqlite_master)
    FROM pragma_application_id, pragma_user_version"""


def _is_busy(error: Exception) -> bool:
    return isinstance(error, TimeoutError) or getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _empty_store() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    lay_out(db, ())
    return db
