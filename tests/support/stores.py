"""Stores for tests. `store` runs a test once on every engine, and sets the environment to name that store."""

import pytest

from indexer.documents import Entry, put_documents
from indexer.store import open_store
from summarizer.document import Document


@pytest.fixture(params=["sqlite"])
def store(request):
    opened = open_store()
    yield opened
    opened.close()


@pytest.fixture
def sqlite_store():
    opened = open_store()
    yield opened
    opened.close()


def put(store, *documents, source="test", **bodies):
    """Store documents, and reports given as id=body. Returns each one's status."""
    documents = [*documents, *(Document(id_, body) for id_, body in bodies.items())]
    return [result.status.value for result in put_documents(store, (Entry(each, source) for each in documents))]


def record(store, id_):
    return store.get([id_]).get(id_)
