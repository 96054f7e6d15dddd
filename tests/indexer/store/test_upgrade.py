"""Stores that 0.1.0 wrote. `format1/write.py` says what they hold."""

import json
import lzma
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from indexer.follow.source import stored_source
from indexer.revise import revise_note
from indexer.store.protocol import StoreError
from indexer.store.sqlite import SqliteStore
from indexer.topics import current_topics
from summarizer.analysis import analyze
from tests.support.cli import MATOME, matome_json
from tests.support.stores import put, record
from worker.search.hits import SearchRequest, find
from worker.search.show import show
from worker.status import status

FOLDER = Path(__file__).parent / "format1"
DUMPS = json.loads((FOLDER / "dumps.json").read_text(encoding="utf-8"))

KILLED_AT_THE_THIRD_DOCUMENT = """
import os, signal
from indexer.store import open_store, sqlite_rows

def insert(db, *rest, real=sqlite_rows.insert, seen=[]):
    seen.append(real(db, *rest))
    db.execute("PRAGMA cache_size = 1")  # so that half of the work is on the disk, as with a large store
    if len(seen) == 3:
        os.kill(os.getpid(), signal.SIGKILL)

sqlite_rows.insert = insert
open_store().info()
"""


@pytest.fixture
def old_file(tmp_path):
    (path := tmp_path / "matome.db").write_bytes(lzma.decompress((FOLDER / "matome.db.xz").read_bytes()))
    return path


def restore(server, indices, old_name, name):
    for index, dump in json.loads(json.dumps(indices).replace(old_name, name)).items():
        documents = dump.pop("documents")
        server.admin("PUT", f"/{index}", dump)
        lines = [line for id_, fields in documents.items() for line in ({"index": {"_id": id_}}, fields)]
        assert not server.admin("POST", f"/{index}/_bulk?refresh=true", lines)["errors"]


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement).fetchall()


def within(old, new):
    """Whether `new` says all that `old` said."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def check_whole(store, answers):
    assert store.info().dictionary == ("面粗度",)
    for id_, old in answers["show"].items():
        assert within(old, show(store, id_).to_json()), id_
        new = record(store, id_)
        assert new.analysis == analyze(new.document, store.info().tokenizer()).encode()
    assert answers["show"]["a"]["summary"]["text"] and answers["show"]["a"]["topic_summaries"]
    (topic,) = current_topics(store)
    assert within(answers["topics"], [topic.to_answer()])
    assert store.topic_tags() == {topic.copy.tag: len(topic.members)}
    assert stored_source(store, "plant").write_back == "gist"
    assert [hit.id for hit in find(store, SearchRequest("面粗度")).hits] == ["a"]
    state = status(store)
    assert (state.documents, state.pending, state.recipe.max_chars) == (4, 3, 50)
    assert state.last_pass["summarized"]
    assert put(store, record(store, "b").document, source=record(store, "b").source) == ["unchanged"]


def check_next_pass(store, server, source_index, monkeypatch):
    restore(server, DUMPS["followed"], "source-format1", source_index)
    revise_note(store, "follow:plant", lambda old: {**old, "index": source_index})
    monkeypatch.setenv("MATOME_SOURCE_PLANT", server.writer_url)
    monkeypatch.setenv("MATOME_SOURCE_PLANT_CA_FILE", server.ca_file or "")
    done = matome_json("refresh")
    assert (done["summarized"], done["pending"], done["sources"][0]["unchanged"]) == (3, 0, 1)
    written = server.admin("GET", f"/{source_index}/_doc/pump")["_source"]
    assert written["gist"] == record(store, "pump").progress.summary.text
    assert current_topics(store)[0].summary.text


def test_a_file_upgrades_itself_with_all_it_held(old_file, sqlite_store, caplog):
    check_whole(sqlite_store, DUMPS["sqlite"]["answers"])
    assert caplog.messages[-1] == "Upgrading: 4 of 4"


def test_an_upgrade_makes_nothing_new(old_file, sqlite_store):
    rows = sql(old_file, "SELECT id, indexed_at FROM documents JOIN states USING (row)")
    before = {id_: datetime.fromisoformat(at) for id_, at in rows}
    assert {id_: each.indexed_at for id_, each in sqlite_store.get(list(before)).items()} == before
    assert len(before) == 4


def test_an_upgraded_file_has_the_tables_of_a_new_one(old_file, sqlite_store, tmp_path):
    sqlite_store.info()
    put(SqliteStore(tmp_path / "new.db"), a="弁。")
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert sql(old_file, schema) == sql(tmp_path / "new.db", schema)
    assert sql(old_file, "PRAGMA integrity_check") == [("ok",)]


def test_a_kill_during_the_upgrade_loses_nothing(old_file, sqlite_store):
    assert subprocess.run([sys.executable, "-c", KILLED_AT_THE_THIRD_DOCUMENT]).returncode == -signal.SIGKILL
    assert Path(f"{old_file}-wal").stat().st_size
    assert sql(old_file, "SELECT user_version, count(*) FROM pragma_user_version, documents") == [(1, 4)]
    check_whole(sqlite_store, DUMPS["sqlite"]["answers"])


def test_commands_that_start_together_upgrade_once(old_file):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    running = [subprocess.Popen([*MATOME, "status", "--json"], **pipes) for _ in range(3)]
    printed = [each.communicate() for each in running]
    assert [json.loads(out)["documents"] for out, _ in printed] == [4, 4, 4]
    assert sum("Upgrading: 4 of 4" in err for _, err in printed) == 1


def test_an_upgraded_file_goes_on_following(old_file, sqlite_store, server, source_index, monkeypatch):
    check_next_pass(sqlite_store, server, source_index, monkeypatch)


def test_a_server_is_upgraded_by_one_reindex(server_store, server, source_index, monkeypatch):
    restore(server, DUMPS["server"]["indices"], "matome-format1", server_store.location.rpartition("/")[2])
    before = record(server_store, "a")
    for use in (lambda: put(server_store, c="弁。"), lambda: find(server_store, SearchRequest("主軸"))):
        with pytest.raises(StoreError, match="Run `matome reindex`"):
            use()
    assert matome_json("reindex")["reindexed"] == 4
    check_whole(server_store, DUMPS["server"]["answers"])
    assert record(server_store, "a").indexed_at == before.indexed_at
    check_next_pass(server_store, server, source_index, monkeypatch)


def test_the_upgrade_erases_the_words_that_a_deletion_left(old_file, sqlite_store):
    assert "ムチャツカ".encode() in old_file.read_bytes()
    sqlite_store.info()
    sqlite_store.close()
    assert "ムチャツカ".encode() not in old_file.read_bytes()
