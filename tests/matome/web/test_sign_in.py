"""Sessions and the limit on wrong tokens, across the servers of one store. Each server has its own memory."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from indexer.store import open_store
from matome.web import sessions, throttle
from matome.web.access import Access
from matome.web.sessions import Sessions
from matome.web.throttle import GUESS_SECONDS, MAX_GUESSES
from tests.support.stores import put
from tests.support.web import serve_in_thread

HOST = {"Host": "localhost:8000"}
TOKENS = {Access.FULL: "full-secret", Access.READ: "read-secret"}


def ask(client, token, address="192.0.2.1"):
    """As a proxy on this machine passes a request on."""
    return client.get("/api/topics", headers={"Authorization": f"Bearer {token}", "X-Forwarded-For": address})


def test_a_sign_in_and_a_sign_out_count_on_every_server_and_after_a_restart(store):
    def status(client, cookie):
        return client.get("/api/topics", headers=HOST | cookie).status_code

    with serve_in_thread(store, token="secret") as first:
        answers = [first.post("/sign-in", data={"token": "secret"}, headers=HOST | {"Cookie": ""}) for _ in range(2)]
        mine, other = ({"Cookie": each.headers["Set-Cookie"].partition(";")[0]} for each in answers)
        assert status(first, mine) == 200
        with closing(open_store()) as same, serve_in_thread(same, token="secret") as second:
            assert status(second, mine) == 200
            second.post("/sign-out", headers=HOST | mine)
        assert (status(first, mine), status(first, other)) == (401, 200)
    with serve_in_thread(store, token="secret") as restarted:
        assert (status(restarted, mine), status(restarted, other)) == (401, 200)


def test_a_session_ends_with_its_time_or_its_token_and_is_cleared_away(sqlite_store, monkeypatch):
    held = Sessions(sqlite_store, TOKENS)
    cookie = held.begin(Access.READ)
    assert held.access(cookie) is Access.READ and cookie not in str(sqlite_store.notes(""))
    assert Sessions(sqlite_store, {Access.READ: "new"}).access(cookie) is held.access(f"{cookie}9") is Access.NONE
    with monkeypatch.context() as patch:
        patch.setattr(sessions, "SESSION_SECONDS", -1)
        assert held.access(held.begin(Access.FULL)) is Access.NONE
    later = held.begin(Access.FULL)
    assert len(sqlite_store.notes("session:")) == 2
    monkeypatch.setattr(sessions, "MAX_SESSIONS", 2)
    held.begin(Access.FULL)
    assert (held.access(cookie), held.access(later)) == (Access.NONE, Access.FULL)


def test_wrong_tokens_are_counted_across_servers_and_a_restart(store, monkeypatch):
    put(store, r1="弁を交換した。")
    with serve_in_thread(store, token="secret") as first, serve_in_thread(store, token="secret") as second:
        first.post("/sign-in", data={"token": "secret"})
        for number in range(MAX_GUESSES):
            assert ask(first, "secret").status_code == 200  # which forgives nothing
            assert ask((first, second)[number % 2], number).status_code == 401
        refused = ask(first, "secret")
        assert refused.json()["error"]["code"] == "too_many_guesses" and refused.status_code == 429
        assert 0 < int(refused.headers["Retry-After"]) <= GUESS_SECONDS
        assert ask(first, "secret", "192.0.2.2").status_code == 200
        assert first.get("/status", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 200  # signed in before
    with serve_in_thread(store, token="secret") as restarted:
        assert ask(restarted, "secret").status_code == 429
        monkeypatch.setattr(throttle, "GUESS_SECONDS", 0.01)
        time.sleep(0.01)
        assert ask(restarted, "secret").status_code == 200


def test_a_repeated_token_is_one_guess_and_a_burst_from_one_network_gains_none(sqlite_store):
    with serve_in_thread(sqlite_store, token="secret") as client, ThreadPoolExecutor(20) as threads:
        assert {ask(client, "outdated").status_code for _ in range(MAX_GUESSES + 1)} == {401}
        assert ask(client, "secret").status_code == 200
        statuses = list(threads.map(lambda number: ask(client, number, f"2001:db8::{number}").status_code, range(30)))
        assert sorted(statuses) == [401] * MAX_GUESSES + [429] * (30 - MAX_GUESSES)
    assert not sqlite_store.info().exists


@pytest.mark.parametrize("server", ["elasticsearch"], indirect=True)
def test_a_server_that_may_only_read_its_store_still_signs_in_and_out_and_throttles(server, server_store, monkeypatch):
    put(server_store, r1="弁を交換した。")
    monkeypatch.setenv("MATOME_STORE", server.viewer_url)
    with closing(open_store()) as viewed, serve_in_thread(viewed, read_token="secret") as client:
        cookie = {"Cookie": client.post("/sign-in", data={"token": "secret"}).headers["Set-Cookie"].partition(";")[0]}
        assert client.get("/status", headers=cookie).status_code == 200
        client.post("/sign-out")
        assert client.get("/status", headers=cookie).status_code == 401
        assert [ask(client, number).status_code for number in range(MAX_GUESSES + 1)] == [401] * MAX_GUESSES + [429]
    assert not (server.restricted and server_store.notes("guesses:"))


def test_with_the_store_unusable_no_token_is_told_from_another(sqlite_store):
    Path(sqlite_store.location).write_text("This is no database. " * 100)
    with serve_in_thread(sqlite_store, token="secret") as client:
        for token in ("secret", "guess"):
            assert ask(client, token).json()["error"]["code"] == "store_unavailable"
            assert client.post("/sign-in", data={"token": token}).status_code == 503
