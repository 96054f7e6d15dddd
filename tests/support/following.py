"""An index that another program loads, and passes over it."""

import os
import select
import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest

from indexer.follow import index
from indexer.follow.levelling import LevelOptions
from indexer.follow.registry import add_source
from indexer.follow.source import Source, stored_source
from indexer.stages import unwatched
from indexer.store.elastic.connection import Connection
from indexer.store.queries import Selection
from worker.jobs.follow import level_source, level_sources, write_back
from worker.jobs.recipe import adopt_recipe
from worker.jobs.reports import summarize_reports

MAY, JULY, PUMP = "工事は五月に終わる。", "工事は七月に終わる。", "ポンプが故障した。"


class Plant:
    """The user's side is done as the administrator. matome logs in as READER (only `read`) or as WRITER."""

    def __init__(self, server, name, store):
        self.server, self.index, self.store = server, name, store

    def create(self, suffix="", settings=None, **mappings):
        settings = {"number_of_replicas": 0, **(settings or {})}
        self.server.admin("PUT", f"/{self.index}{suffix}", {"settings": settings, "mappings": mappings})

    def load(self, documents, suffix="", refresh=True, **options):
        """`documents` maps each id to its `_source`, or to its text alone."""
        lines = []
        for id_, source in documents.items():
            lines += [{"index": {"_id": id_, **options}}, {"text": source} if isinstance(source, str) else source]
        self._bulk(lines, suffix, refresh)

    def amend(self, id_, **fields):
        self._bulk([{"update": {"_id": id_}}, {"doc": fields}])

    def delete(self, *ids, suffix=""):
        self._bulk([{"delete": {"_id": id_}} for id_ in ids], suffix)

    def _bulk(self, lines, suffix="", refresh=True):
        answer = self.server.admin("POST", f"/{self.index}{suffix}/_bulk?refresh={str(refresh).lower()}", lines)
        assert not answer["errors"], answer

    def hits(self, suffix=""):
        self.server.admin("POST", f"/{self.index}{suffix}/_refresh")
        body = {"size": 10_000, "seq_no_primary_term": True}
        return self.server.admin("POST", f"/{self.index}{suffix}/_search", body)["hits"]["hits"]

    def sources(self, suffix=""):
        return {hit["_id"]: hit["_source"] for hit in self.hits(suffix)}

    def versions(self, suffix=""):
        return {(hit["_index"], hit["_id"]): hit["_seq_no"] for hit in self.hits(suffix)}

    def follow(self, suffix="", replace=False, overwrite=False, card=False, **options):
        cluster = "WRITER" if options.get("write_back") else "READER"
        defaults = {"name": "plant", "index": self.index + suffix, "body": ("text",), "cluster": cluster}
        return add_source(
            self.store, Source(**defaults | options), unwatched, replace=replace, overwrite=overwrite, card=card
        )

    def sync(self, **options):
        return level_source(self.store, stored_source(self.store, "plant"), LevelOptions(**options), unwatched)

    def summarize(self):
        summarize_reports(self.store, list(self.store.ids(Selection(pending_for=adopt_recipe(self.store).key))))

    def write_back(self):
        return write_back(self.store, (), unwatched)[0]

    def passes(self):
        levelled = level_sources(self.store, unwatched)
        self.summarize()
        results = write_back(self.store, levelled, unwatched)
        self.server.admin("POST", f"/{self.index}*/_refresh")
        return {result.name: result for result in results}

    def run(self):
        return self.passes()["plant"]

    def documents(self):
        self.store.flush()
        return {id_: record.document for id_, record in self.store.get(list(self.store.ids(Selection()))).items()}

    def bodies(self):
        return {id_: document.body for id_, document in self.documents().items()}


@pytest.fixture
def plant(server, source_index, sqlite_store, monkeypatch):
    for label, url in (("READER", server.reader_url), ("WRITER", server.writer_url)):
        monkeypatch.setenv(f"MATOME_SOURCE_{label}", url)
        monkeypatch.setenv(f"MATOME_SOURCE_{label}_CA_FILE", server.ca_file or "")
    monkeypatch.setattr(index, "_SEARCHABLE_WITHIN_SECONDS", 0)  # `Plant` refreshes, which saves a second a pass.
    return Plant(server, source_index, sqlite_store)


@pytest.fixture
def meddle(monkeypatch):
    """`meddle(ending, act)` acts just before the next request whose path ends so, after letting `skip` go by.

    `meddle(ending, answer=change)` changes that request's answer instead.
    """
    send, waiting = Connection._send, []

    def meddled(connection, method, path, data, params):
        for plan in waiting:
            if method == "POST" and path.endswith(plan["ending"]):
                plan["skip"] -= 1
                if plan["skip"] < 0:
                    waiting.remove(plan)
                    plan["act"]()
                    return plan["answer"](send(connection, method, path, data, params))
        return send(connection, method, path, data, params)

    def arrange(ending, act=lambda: None, *, answer=lambda given: given, skip=0):
        waiting.append({"ending": ending, "act": act, "answer": answer, "skip": skip})

    monkeypatch.setattr(Connection, "_send", meddled)
    yield arrange
    assert not waiting, "The awaited request was never sent."


class Relay:
    """A way to the shared server that one test can cut, or leave open and silent."""

    def __init__(self, url):
        target = urlsplit(url)
        self._target = target.hostname, target.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{target.port}", f":{self._listener.getsockname()[1]}")
        self.state = "open"

    def serve(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=(self._listener.accept()[0],), daemon=True).start()

    def _carry(self, client):
        with suppress(OSError), client, socket.create_connection(self._target) as server:
            while True:
                (ready, *_), _, _ = select.select([client, server], [], [])
                if not (data := ready.recv(65536)) or self.state == "cut":
                    return
                if self.state == "open":
                    (server if ready is client else client).sendall(data)

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()


@contextmanager
def relayed(monkeypatch, label):
    relay = Relay(os.environ[f"MATOME_SOURCE_{label}"])
    threading.Thread(target=relay.serve, daemon=True).start()
    monkeypatch.setenv(f"MATOME_SOURCE_{label}", relay.url)
    try:
        yield relay
    finally:
        relay.close()
