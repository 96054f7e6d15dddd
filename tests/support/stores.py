"""Stores for tests. `store` runs a test once on every engine, and sets the environment to name that store."""

import pytest

from indexer.documents import Entry, put_documents
from indexer.store import open_store
from summarizer.document import Document
from tests.support.servers import ENGINES, Server, unique_name


@pytest.fixture(params=["sqlite", *ENGINES])
def store(request, monkeypatch):
    if request.param == "sqlite":
        yield request.getfixturevalue("sqlite_store")
    else:
        yield from store_on(Server.named(request.param), monkeypatch)


@pytest.fixture
def sqlite_store():
    opened = open_store()
    yield opened
    opened.close()


@pytest.fixture
def server_store(server, monkeypatch):
    """A store on the test's `server`. MATOME_INDEX holds its alias."""
    yield from store_on(server, monkeypatch)


def store_on(server, monkeypatch):
    index = unique_name("matome")
    for name, value in server.environment(index).items():
        monkeypatch.setenv(name, value)
    opened = open_store()
    yield opened
    opened.close()
    server.drop(index)


def put(store, *documents, source="test", **bodies):
    """Store documents, and reports given as id=body. Returns each one's status."""
    documents = [*documents, *(Document(id_, body) for id_, body in bodies.items())]
    return [result.status.value for result in put_documents(store, (Entry(each, source) for each in documents))]


def record(store, id_):
    return store.get([id_]).get(id_)
