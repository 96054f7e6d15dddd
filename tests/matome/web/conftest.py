from contextlib import closing, contextmanager

import pytest

from matome.demo import sample_documents, sample_store
from tests.support.servers import Server
from tests.support.stores import put, store_on
from tests.support.web import serve_in_thread


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The bundled sample, for tests that only read."""
    with closing(sample_store(tmp_path_factory.mktemp("sample"))) as store:
        yield store


@pytest.fixture(scope="module")
def reader(sample):
    with serve_in_thread(sample) as client:
        yield client


@pytest.fixture(scope="module", params=["sqlite", "elasticsearch"])
def each_reader(request):
    """As `reader`, and once more with the sample in Elasticsearch."""
    if request.param == "sqlite":
        yield request.getfixturevalue("reader")
        return
    with pytest.MonkeyPatch.context() as patch, contextmanager(store_on)(Server.named(request.param), patch) as store:
        patch.undo()
        put(store, *sample_documents())
        with serve_in_thread(store) as client:
            yield client


@pytest.fixture
def each_client(store):
    """As `client`, on each kind of store."""
    with serve_in_thread(store) as client:
        yield client


@pytest.fixture
def client(sqlite_store):
    """A server on the test's own empty store."""
    with serve_in_thread(sqlite_store) as client:
        yield client
