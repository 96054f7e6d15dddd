from contextlib import closing

import pytest

from matome.demo import sample_store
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


@pytest.fixture
def client(sqlite_store):
    """A server on the test's own empty store."""
    with serve_in_thread(sqlite_store) as client:
        yield client
