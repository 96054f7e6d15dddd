"""The real servers that `scripts/servers.sh` starts, or any others that the MATOME_TEST_* variables name."""

import base64
import json
import os
import shlex
import signal
import ssl
import subprocess
import urllib.error
import urllib.request
import uuid
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ENGINES = ("elasticsearch", "opensearch")
SCRIPT = Path(__file__).parents[2] / "scripts" / "servers.sh"


def unavailable(reason):
    if os.environ.get("MATOME_TEST_REQUIRE") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def address(variable, environment=os.environ):
    return environment.get(variable) or unavailable(f"{variable} is not set. `make servers` starts the test servers.")


@dataclass(frozen=True)
class Server:
    """Each URL holds its login, and suits MATOME_STORE. Where a server has one login only, all are that one.

    `url` may read, write and manage matome*, and `viewer_url` may read it and its metadata.
    `reader_url` may only read source*, and `writer_url` may also write to it and see its metadata.
    """

    engine: str
    ca_file: str | None
    url: str = field(repr=False)
    admin_url: str = field(repr=False)
    viewer_url: str = field(repr=False)
    reader_url: str = field(repr=False)
    writer_url: str = field(repr=False)

    @classmethod
    def named(cls, engine, environment=os.environ):
        variable = f"MATOME_TEST_{engine.upper()}"
        url = address(variable, environment)
        logins = (environment.get(f"{variable}_{role}") or url for role in ("ADMIN", "VIEWER", "READER", "WRITER"))
        return cls(engine, environment.get(f"{variable}_CA") or None, url, *logins)

    @property
    def restricted(self):
        """Whether the logins differ in what they may do."""
        return self.url != self.admin_url

    @cached_property
    def kuromoji(self):
        return any(each["component"] == "analysis-kuromoji" for each in self.admin("GET", "/_cat/plugins?format=json"))

    def environment(self, index):
        return {"MATOME_STORE": self.url, "MATOME_INDEX": index, "MATOME_STORE_CA_FILE": self.ca_file or ""}

    def admin(self, method, path, body=None, allow=()):
        """A request by another program than matome. A list is sent as bulk lines. `allow` lists error statuses."""
        url = urlsplit(self.admin_url.removeprefix("opensearch+"))
        headers = {"Content-Type": "application/x-ndjson" if isinstance(body, list) else "application/json"}
        if url.username:
            login = f"{unquote(url.username)}:{unquote(url.password)}"
            headers["Authorization"] = "Basic " + base64.b64encode(login.encode()).decode()
        lines = body if isinstance(body, list) else [body]
        data = None if body is None else "".join(json.dumps(line) + "\n" for line in lines).encode()
        target = f"{url.scheme}://{url.netloc.rpartition('@')[2]}{path}"
        try:
            with self._opener.open(urllib.request.Request(target, data, headers, method=method), timeout=120) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as error:
            with error:
                answer = json.load(error)
            assert error.code in allow, answer
            return answer

    @cached_property
    def _opener(self):
        tls = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=self.ca_file))
        return urllib.request.build_opener(urllib.request.ProxyHandler({}), tls)

    def indices(self, prefix):
        return sorted(self.admin("GET", f"/{prefix}*/_alias?expand_wildcards=all"))

    def drop(self, prefix):
        if names := self.indices(prefix):
            self.admin("DELETE", f"/{','.join(names)}?ignore_unavailable=true")


def unique_name(prefix):
    return f"{prefix}-test-{uuid.uuid4().hex[:12]}"


class PrivateNode:
    """A search server that one test has to itself. It comes back on the same port, with its data."""

    def __init__(self, engine, folder):
        self._engine, self._folder = engine, folder

    @property
    def server(self):
        lines = shlex.split((self._folder / "env").read_text())
        return Server.named(self._engine, dict(line.split("=", 1) for line in lines))

    def start(self):
        self._script("start", self._engine)

    def stop(self):
        self._script("stop", self._engine)

    def kill(self):
        os.kill(int((self._folder / "run" / self._engine / "pid").read_text()), signal.SIGKILL)
        self.stop()

    def remove(self):
        self._script("stop")

    def _script(self, *arguments):
        environment = os.environ | {"MATOME_TEST_SERVERS": str(self._folder)}
        done = subprocess.run([SCRIPT, *arguments], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@pytest.fixture(params=ENGINES)
def server(request):
    return Server.named(request.param)


@pytest.fixture
def source_index(server):
    """A name, and a prefix of names, for indices that the test makes as another program would."""
    name = unique_name("source")
    yield name
    server.drop(name)


@pytest.fixture
def redis_url():
    return address("MATOME_TEST_REDIS")


@pytest.fixture
def private_node(tmp_path, monkeypatch):
    """A running OpenSearch node that the test may stop, with the environment naming a store on it."""
    address("MATOME_TEST_OPENSEARCH")  # Whoever has not fetched the servers should not find a test doing so.
    node = PrivateNode("opensearch", tmp_path / "node")
    try:
        node.start()
        for name, value in node.server.environment(unique_name("matome")).items():
            monkeypatch.setenv(name, value)
        yield node
    finally:
        node.remove()
