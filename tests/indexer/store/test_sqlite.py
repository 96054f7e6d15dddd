import sqlite3
from contextlib import closing

import pytest

from indexer.store import open_store
from indexer.store.protocol import StoreError
from indexer.store.queries import Query, Selection
from indexer.store.sqlite import SqliteStore
from summarizer.errors import InputError
from tests.support.stores import put, record


def run(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_reading_creates_no_file_and_writing_a_private_one(tmp_path):
    store = SqliteStore(tmp_path / "new folder" / "a.db")
    assert store.tally(Selection()).count == 0
    assert list(tmp_path.iterdir()) == []
    put(store, a="弁。")
    assert (tmp_path / "new folder" / "a.db").stat().st_mode & 0o077 == 0


def test_another_programs_database_is_left_alone(tmp_path):
    run(path := tmp_path / "theirs.db", "CREATE TABLE documents (x)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="another program's database"):
        put(SqliteStore(path), a="弁。")
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (path := tmp_path / "日報.csv").write_text("番号,本文\n" * 100, encoding="utf-8")
    with pytest.raises(StoreError, match=r"日報\.csv: file is not a database"):
        put(SqliteStore(path), a="弁。")


def test_a_newer_format_is_refused(sqlite_store):
    put(sqlite_store, a="弁。")
    run(sqlite_store.location, "PRAGMA user_version = 99")
    with pytest.raises(StoreError, match=r"format 99.*Upgrade"):
        sqlite_store.get(["a"])


def test_an_older_analysis_can_be_read_and_asks_for_a_reindex(sqlite_store):
    put(sqlite_store, a="弁。")
    run(sqlite_store.location, "UPDATE analysis SET version = 0")
    assert record(sqlite_store, "a").document.body == "弁。"
    with pytest.raises(StoreError, match="matome reindex"):
        put(sqlite_store, b="管。")
    sqlite_store.reindex((), lambda _: None)
    assert put(sqlite_store, b="管。") == ["added"]


def test_an_interrupted_reindex_changes_nothing(sqlite_store):
    put(sqlite_store, a="面粗度を測った。")
    before = record(sqlite_store, "a")

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sqlite_store.reindex(("面粗度",), interrupt)
    assert (record(sqlite_store, "a"), sqlite_store.info().dictionary) == (before, ())


@pytest.mark.parametrize("term", ['"', "*", "AND", "NEAR(", "title:", "^", "a-b", "'"])
def test_a_term_is_never_syntax(sqlite_store, term):
    put(sqlite_store, a="弁を交換した。")
    assert sqlite_store.search(Query((term,)), 0, 10).total == 0


def test_a_bad_dictionary_is_refused_before_the_store_is_created(tmp_path, monkeypatch):
    monkeypatch.setenv("MATOME_DICTIONARY", str(tmp_path / "missing.txt"))
    with pytest.raises(InputError, match=r"missing\.txt"):
        put(open_store(), a="弁。")
    assert not (tmp_path / "matome.db").exists()
