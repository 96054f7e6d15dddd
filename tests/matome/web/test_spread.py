"""The server's children: they answer as the listener would, and nothing depends on their staying alive."""

import os
import re
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager, suppress

import httpx
import psutil
import pytest

from indexer.child import usable_cores
from matome.demo import sample_store
from matome.web import spread
from matome.web.app import create_routes
from matome.web.settings import WebSettings
from matome.web.site import Site
from tests.support.cli import MATOME
from tests.support.web import finished, serve_in_thread
from tests.support.workers import Process, alive, until
from worker.background import Background

SEARCH = "/api/search?q=断水"


@pytest.fixture
def store(tmp_path):
    with closing(sample_store(tmp_path)) as store:
        yield store


@contextmanager
def served(store, tmp_path, **settings):
    """Yields once each child has a thread for its event loop, and one of them another for a request."""
    environment = os.environ | {"MATOME_STORE": store.location, "MATOME_MAX_SUMMARIES": "2"} | settings
    with Process([*MATOME, "serve", "--port", "0"], tmp_path / "server", env=environment) as process:
        try:
            url = until(lambda: re.search(r"Serving at (\S+)/ ", process.log))[1]
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                server, count = (
                    psutil.Process(process.pid),
                    min(int(environment["MATOME_MAX_SUMMARIES"]), usable_cores()),
                )
                until(lambda: [each.num_threads() > 2 for each in server.children()] == [True] * count)
                until(lambda: client.get(SEARCH) and any(each.num_threads() > 3 for each in server.children()))
                yield client, process, server.children()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_every_costly_path_is_a_route(store):
    routes = create_routes(Site(store, WebSettings(), Background(store, None)))
    with serve_in_thread(store) as client:
        for path in spread.COSTLY - set(routes.openapi()["paths"]):
            assert "There is nothing at this address" not in client.get(path).text


@pytest.mark.full
def test_a_child_answers_as_the_listener_would_and_sees_each_write(store, tmp_path):
    report = {"body": "ポンプの軸受が焼き付いたため、ラインが停止した。"}
    requests = [
        ("GET", SEARCH, None),
        ("GET", "/api/search?limit=-1", None),
        ("DELETE", SEARCH, None),
        ("GET", "/?q=断水&lang=ja", None),
        ("POST", "/api/summarize/report", {"document": report}),
    ]
    with served(store, tmp_path) as (client, _, _), serve_in_thread(store) as alone:
        for method, address, body in requests:
            theirs, ours = (each.request(method, address, json=body) for each in (client, alone))
            assert (theirs.status_code, theirs.text) == (ours.status_code, ours.text)
            assert {**theirs.headers, "date": "", "server": ""} == {**ours.headers, "date": "", "server": ""}
        job = client.put("/api/documents/new", json=report).json()["job_url"]
        assert finished(client, job)["status"] == "done"
        assert client.get("/api/search?q=ポンプ 軸受 焼き付き").json()["hits"][0]["id"] == "new"


@pytest.mark.full
def test_children_that_hang_hold_up_no_other_request_and_those_that_die_lose_none(store, tmp_path):
    with served(store, tmp_path, MATOME_MAX_SUMMARIES="3") as (client, process, children), ThreadPoolExecutor() as pool:
        expected = client.get(SEARCH).json()
        for child in children:
            child.suspend()
        asked = [pool.submit(client.get, SEARCH) for _ in range(len(children) + 1)]
        first = next(as_completed(asked)).result()
        assert first.status_code == (200 if len(children) < 3 else 503)
        for child in children:
            child.kill()
        assert [each.result().json() for each in asked if each.result() is not first] == [expected] * len(children)
        assert "died, and is started again" in process.log


@pytest.mark.full
def test_the_limit_on_summaries_holds_across_the_children(store, tmp_path):
    with served(store, tmp_path, MATOME_MAX_SUMMARIES="1") as (client, _, (child,)), ThreadPoolExecutor() as pool:
        child.suspend()
        asked = [pool.submit(client.get, SEARCH) for _ in range(2)]
        assert next(as_completed(asked)).result().json()["error"]["code"] == "overloaded"
        assert client.get("/document?id=report-01").status_code == 200
        child.resume()
        assert sorted(each.result().status_code for each in asked) == [200, 503]


@pytest.mark.full
def test_a_child_logs_through_the_listener_and_ctrl_c_ends_them_all_quietly(store, tmp_path):
    with served(store, tmp_path) as (client, process, children):
        with closing(sqlite3.connect(store.location)) as db:
            db.execute("PRAGMA user_version = 99")
        assert client.get(SEARCH).status_code == 503 and "ERROR" in process.log and "format 99" in process.log
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 0
        assert not any(map(alive, children)) and "Traceback" not in process.log
