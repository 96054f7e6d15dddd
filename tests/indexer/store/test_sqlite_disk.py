"""The SQLite store as files on a disk: what stays in them, and who may write to them."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from indexer.documents import delete_documents
from indexer.store.protocol import StoreUnavailableError
from indexer.store.queries import Query
from indexer.store.sqlite import SqliteStore
from indexer.store.sqlite_file import SqliteFile
from summarizer.document import Document
from tests.support.cli import MATOME, matome_json
from tests.support.stores import put

SECRET = Document("secret", "現象：カムチャツカの倉庫で弁が折れた。", "xylophone", metadata={"担当": "zeppelin"})
# The full-text index leaves out the bytes that a term shares with the one before it.
TRACES = ("ムチャツカ", "ylophone", "zeppelin")


def traces_in(folder):
    """Read by another process: closing a descriptor here would drop this one's locks."""
    held = subprocess.run(["cat", *folder.glob("matome.db*")], capture_output=True, check=True).stdout
    return [word for word in TRACES if word.encode() in held]


def without_privileges(*arguments):
    """The command, bound by files' modes even where the tests run as root."""
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    return subprocess.run([*unprivileged, *MATOME, *arguments], capture_output=True, encoding="utf-8")


@pytest.fixture
def shelved(tmp_path, monkeypatch):
    """A closed store in a folder of its own."""
    path = tmp_path / "棚 #1" / "matome.db"
    with closing(SqliteStore(path)) as store:
        put(store, a="弁が折れた。")
    monkeypatch.setenv("MATOME_STORE", str(path))
    yield path
    path.parent.chmod(0o700)


def test_a_deleted_documents_words_leave_the_files(sqlite_store, tmp_path):
    put(sqlite_store, SECRET, **{f"r{n}": f"{n}号機の弁を交換した。" for n in range(300)})
    matome_json("topic", "add", "倉庫")
    matome_json("refresh", "--limit=1")
    assert traces_in(tmp_path) == list(TRACES)
    assert dict(delete_documents(sqlite_store, ["secret"])) == {"secret": True}
    assert traces_in(tmp_path) == []
    assert sqlite_store.search(Query(("弁",)), 0, 1).total == 300


def test_a_replaced_texts_words_leave_with_the_next_pass(sqlite_store, tmp_path):
    put(sqlite_store, SECRET)
    put(sqlite_store, secret="弁が折れた。")
    matome_json("refresh")
    assert traces_in(tmp_path) == []


@pytest.mark.full
def test_words_that_a_reader_kept_from_being_erased_go_next_time(sqlite_store, tmp_path):
    put(sqlite_store, SECRET)
    with closing(sqlite3.connect(sqlite_store.location, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM documents").fetchall()
        list(delete_documents(sqlite_store, ["secret"]))
        assert traces_in(tmp_path)
    sqlite_store.erase_remnants()
    assert traces_in(tmp_path) == []


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_a_read_only_store_is_searched_and_left_as_it_was(shelved, locked):
    path = shelved.parent if locked == "folder" else shelved
    path.chmod(0o500)
    before = sorted(shelved.parent.iterdir())
    assert json.loads(without_privileges("search", "弁", "--json").stdout)["total"] == 1
    refused = without_privileges("delete", "a")
    assert refused.returncode == 1 and f"{path} is read-only" in refused.stderr
    assert sorted(shelved.parent.iterdir()) == before


def test_a_reader_who_may_not_write_sees_what_a_running_writer_wrote(shelved):
    with closing(SqliteStore(shelved)) as writer:
        put(writer, b="弁を替えた。")
        for path in (*shelved.parent.iterdir(), shelved.parent):
            path.chmod(0o500)
        assert json.loads(without_privileges("search", "弁", "--json").stdout)["total"] == 2


def test_a_read_with_no_lock_fails_if_the_file_changed_under_it(shelved, monkeypatch):
    file = SqliteFile(shelved, tuple)
    monkeypatch.setattr(file, "_read_only", lambda: shelved.parent)
    with pytest.raises(StoreUnavailableError, match="changed while it was read"), file.reading():
        put(writer := SqliteStore(shelved), b="弁を替えた。")
        writer.close()


def test_a_read_only_shm_file_is_named(shelved):
    Path(f"{shelved}-shm").touch(0o400)
    refused = without_privileges("delete", "a")
    assert refused.returncode == 1 and f"{shelved}-shm is read-only" in refused.stderr


def test_a_large_load_leaves_the_full_text_index_in_one_piece_and_a_small_one_rewrites_nothing(
    sqlite_store, monkeypatch
):
    def pieces():
        with closing(sqlite3.connect(sqlite_store.location)) as db:
            return db.execute("SELECT count(DISTINCT segid) FROM terms_idx").fetchone()[0]

    monkeypatch.setattr("indexer.store.sqlite._LARGE_LOAD", 2)
    put(sqlite_store, first="弁が折れた。")
    put(sqlite_store, **{f"r{number}": "軸が折れた。" for number in range(20)})
    assert pieces() == 1
    put(sqlite_store, a="管が折れた。", b="刃が折れた。")
    assert pieces() > 1
