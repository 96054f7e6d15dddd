"""The real clients, wrapped so that a test can count requests, and step in before or after chosen ones."""

from dataclasses import replace

import pytest

from indexer.store.elastic import connection


class Traffic:
    def __init__(self):
        self.requests = []
        self._hooks = []

    def once(self, ending, hook):
        """The next request whose path ends so is handed to `hook(send, body)`, whose result is the answer."""
        self._hooks.append((ending, hook))

    def before(self, ending, event):
        def hook(send, body):
            event()
            return send(body)

        self.once(ending, hook)

    def wrap(self, client):
        def send(method, path, params, body, timeout):
            self.requests.append((method, path))
            for each in self._hooks:
                if path.endswith(each[0]):
                    self._hooks.remove(each)
                    return each[1](lambda body: client.send(method, path, params, body, timeout), body)
            return client.send(method, path, params, body, timeout)

        return replace(client, send=send)


@pytest.fixture
def traffic(monkeypatch):
    """Covers every connection that makes its first request after this is set up."""
    watched, new_client = Traffic(), connection.new_client
    monkeypatch.setattr(connection, "new_client", lambda endpoint: watched.wrap(new_client(endpoint)))
    yield watched
    assert not watched._hooks, "The request that the test waited for was never made."
