import http.server
import json
import logging
import multiprocessing
import os
import pickle
import socket
import threading
import traceback
from pathlib import Path

import pytest

from indexer.store.elastic import connection
from indexer.store.elastic.connection import Action, Connection
from indexer.store.elastic.endpoint import Endpoint
from indexer.store.elastic.faults import Fault, ServerError, UnreachableError
from indexer.store.protocol import StoreError, StoreUnavailableError
from indexer.store.queries import Query
from tests.support.cli import run_matome
from tests.support.servers import Server, unavailable
from tests.support.stores import put, record

SCHEMES = ["http", "opensearch+http"]


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(connection, "REQUEST_PAUSES", (0.01,) * 3)
    monkeypatch.setattr(connection, "BULK_PAUSES", (0.01,) * 3)


@pytest.fixture
def secured():
    server = Server.named("elasticsearch")
    if not server.ca_file:
        unavailable("This Elasticsearch has no TLS.")
    return server


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


@pytest.fixture
def admin(server):
    opened = Connection(Endpoint.parse(server.admin_url, ca_file=server.ca_file and Path(server.ca_file)))
    yield opened
    opened.close()


@pytest.fixture
def web_server():
    """Some other program's server, which notes the logins that it is sent."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.logins.append(self.headers["Authorization"])
            self.send_response(self.server.status)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<h1>Hello</h1>")

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.logins, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def failure(url, **options):
    with pytest.raises(StoreError) as raised:
        Connection(Endpoint.parse(url, **options)).request("GET", "/matome-absent/_alias")
    return raised.value


@pytest.mark.parametrize("client", ["", "opensearch+"])
def test_each_way_of_failing_to_log_in_has_its_own_message_and_no_secret(secured, client, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    ca, secret = Path(secured.ca_file), "s3cret" + "value"
    host = secured.url.rpartition("@")[2]
    wrong = f"{client}https://matome:{secret}@{host}"
    (tmp_path / "empty.pem").write_text("no certificate")
    for error, message in [
        (failure(wrong, ca_file=ca), "refused the user name or password"),
        (failure(f"{client}https://{host}", ca_file=ca), "asks for a login"),
        (failure(f"{client}https://{host}", ca_file=ca, api_key=secret), "refused the API key"),
        (failure(wrong), "not trusted. Name the PEM file .* MATOME_STORE_CA_FILE"),
        (failure(wrong, ca_file=tmp_path / "absent.pem"), "absent.pem: No such file"),
        (failure(wrong, ca_file=tmp_path / "empty.pem"), "no certificate in PEM form"),
        (failure(wrong.replace("127.0.0.1", "localhost"), ca_file=ca), "another host name"),
        (failure(wrong.replace("https", "http")), "write https://"),
        (failure(client + secured.reader_url, ca_file=ca), "lacks a privilege .*view_index_metadata"),
    ]:
        assert pytest.ExceptionInfo.from_exception(error).match(message)
        assert secret not in "".join(traceback.format_exception(error)) + caplog.text
    assert Endpoint.parse(wrong).authorization.split()[1] not in caplog.text


@pytest.mark.full
def test_the_wrong_scheme_for_opensearch_is_named():
    url = Server.named("opensearch").url
    assert "starts with opensearch+" in str(failure(url.removeprefix("opensearch+")))
    assert "does not speak TLS" in str(failure(url.replace("+http:", "+https:")))


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_server_that_is_down_or_frozen_is_an_outage(scheme, closed_port):
    url = f"{scheme}://127.0.0.1:{closed_port.getsockname()[1]}"
    down = failure(url)
    closed_port.listen()
    frozen = failure(url, timeout=0.2)
    assert isinstance(down, StoreUnavailableError) and "Cannot reach" in str(down)
    assert isinstance(frozen, StoreUnavailableError) and "did not answer within 0.2 s" in str(frozen)


def test_a_command_says_that_the_server_is_down_without_the_password(closed_port, monkeypatch):
    monkeypatch.setenv("MATOME_STORE", f"http://kanri:s3cret@127.0.0.1:{closed_port.getsockname()[1]}")
    done = run_matome("status", status=1)
    assert "Cannot reach http://127.0.0.1" in done.stderr and "s3cret" not in done.stdout + done.stderr


@pytest.mark.parametrize("scheme", SCHEMES)
def test_an_api_key_is_sent_and_another_programs_answer_is_not_believed(scheme, web_server):
    url = f"{scheme}://127.0.0.1:{web_server.server_port}"
    assert "What answers at" in str(failure(url, api_key="a2V5Og=="))
    assert web_server.logins == ["ApiKey a2V5Og=="]
    web_server.status = 404
    assert "What answers at" in str(failure(url))


def test_an_error_can_pass_between_processes():
    error = Fault(503, "unavailable_shards_exception").error(Endpoint.parse("http://es.example"))
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.fault) == (type(error), str(error), error.fault)


def creations(index, *ids):
    return [Action("create", {"_index": index, "_id": id_}, {"n": 1}) for id_ in ids]


def test_bulk_sends_again_only_what_met_an_overload_and_keeps_the_order(admin, source_index, traffic):
    def turn_away_the_first(send, body):
        answer = send(body.split(b"\n", 2)[2])
        refusal = {"create": {"status": 429, "error": {"type": "es_rejected_execution_exception"}}}
        return {"items": [refusal, *answer["items"]]}

    admin.bulk(creations(source_index, "b"))
    traffic.once("/_bulk", turn_away_the_first)
    a, b, c = admin.bulk(creations(source_index, "a", "b", "c"))
    assert (a["_id"], b.status, c["_id"]) == ("a", 409, "c")
    assert len(admin.get(source_index, ["a", "b", "c", "d"])) == 3
    assert traffic.requests.count(("POST", "/_bulk")) == 3


def test_bulk_gives_up_on_an_overload_that_lasts(admin, source_index, traffic):
    def overloaded(send, body):
        raise Fault(429, "circuit_breaking_exception").error(admin.endpoint)

    for _ in range(16):
        traffic.once("/_bulk", overloaded)
    assert admin.bulk(creations(source_index, "a", "b")) == [Fault(429, "circuit_breaking_exception")] * 2


def test_bulk_requests_are_bounded_in_bytes(admin, source_index, traffic, monkeypatch):
    actions = creations(source_index, *"abcde")
    monkeypatch.setattr(connection, "BULK_BYTES", 2 * len(actions[0].encode()))
    assert [result["_id"] for result in admin.bulk(actions)] == list("abcde")
    assert len(traffic.requests) == 3


def test_a_write_whose_answer_was_lost_is_stored_once(server_store, traffic):
    def lose_the_answer(send, body):
        send(body)
        raise UnreachableError("The answer was lost.")

    traffic.once("/_bulk", lose_the_answer)
    assert put(server_store, a="弁を交換した。") == ["added"]
    assert record(server_store, "a").version[1] == 0


def test_a_search_that_fails_on_one_shard_is_an_error(server, admin, source_index):
    for name, kind in (("a", "integer"), ("b", "text")):
        server.admin("PUT", f"/{source_index}-{name}", {"mappings": {"properties": {"n": {"type": kind}}}})
        server.admin("PUT", f"/{source_index}-{name}/_doc/1?refresh=true", {"n": 1})
    body = {"aggs": {"n": {"max": {"field": "n"}}}}
    partial = server.admin("POST", f"/{source_index}-*/_search", body)
    assert partial["_shards"]["failed"] == partial["hits"]["total"]["value"] == 1
    with pytest.raises(ServerError):
        admin.search(f"{source_index}-*", body)
    with pytest.raises(StoreUnavailableError, match="partial_answer"):
        admin.whole(partial)
    with pytest.raises(StoreUnavailableError, match="partial_answer"):
        admin.whole({"timed_out": True})


def test_documents_that_cannot_be_read_are_not_taken_as_absent(server, server_store):
    put(server_store, a="弁を交換した。")
    server.admin("POST", f"/{server.indices(os.environ['MATOME_INDEX'])[0]}/_close")
    for read in (lambda: server_store.get(["a"]), lambda: server_store.search(Query(), 0, 1)):
        with pytest.raises(StoreError, match="closed"):
            read()


def test_forked_processes_get_their_own_answers(server_store):
    def read_own(id_):
        assert all(set(server_store.get([id_])) == {id_} for _ in range(20))

    put(server_store, a="弁。", b="管。", c="軸。")
    children = [multiprocessing.get_context("fork").Process(target=read_own, args=(id_,)) for id_ in "abc"]
    for child in children:
        child.start()
    read_own("a")
    for child in children:
        child.join()
    assert [child.exitcode for child in children] == [0, 0, 0]


def test_half_a_surrogate_pair_does_not_spoil_a_request():
    first, second = Action("index", {"_id": "a"}, {"text": "弁\ud800\n"}).encode().decode().splitlines()
    assert (json.loads(first), json.loads(second)) == ({"index": {"_id": "a"}}, {"text": "弁\ud800\n"})
