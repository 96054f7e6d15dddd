"""Hosts, origins, tokens, sizes and load. Every request goes to the test's own server, whatever its headers say."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from matome.web import api, handouts, pages, search_page, sign_in
from matome.web.guard import MAX_BODY_BYTES
from tests.support.stores import put, record
from tests.support.web import serve_in_thread
from tests.support.workers import until

FULL, READ = {"Authorization": "Bearer full-secret"}, {"Authorization": "Bearer read-secret"}
TOKENS = {"token": "full-secret", "read_token": "read-secret"}
PORTAL = "https://portal.example"
ROUTES = [
    (method, route.path.replace("{kind}", "report").replace("{id:path}", "r1").replace("{id}", "r1"))
    for router in (api.router, pages.router, search_page.router, handouts.router, handouts.page_router)
    for route in router.routes
    for method in route.methods
] + [("GET", "/document?id=r1"), ("GET", "/api/openapi.json")]


@pytest.fixture
def guarded(sqlite_store):
    put(sqlite_store, r1="弁を交換した。")
    with serve_in_thread(sqlite_store, **TOKENS, cors_origins=PORTAL, allowed_hosts="search.example") as client:
        yield client


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost", "LOCALHOST:8000", "127.0.0.1:1", "[::1]:8000")),
        *((host, 400) for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "192.0.2.1")),
    ],
)
def test_with_no_token_only_loopback_names_are_answered(reader, host, status):
    for path in ("/", "/api/search"):
        assert reader.get(path, headers={"Host": host}).status_code == status


def test_with_a_token_addresses_and_listed_names_are_answered(guarded):
    for host, status in (("192.0.2.1:8000", 200), ("search.example", 200), ("other.example", 400)):
        assert guarded.get("/api/search", headers=FULL | {"Host": host}).status_code == status
    assert guarded.get("/api/health", headers={"Host": "web"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_another_site_can_neither_read_nor_write(client, sqlite_store, headers):
    put(sqlite_store, r1="弁を交換した。")
    for method, path in ROUTES:
        answer = client.request(method, path, headers=headers)
        assert answer.status_code == 403 and "Access-Control-Allow-Origin" not in answer.headers, path
    assert record(sqlite_store, "r1")


def test_another_site_may_link_here_but_not_post(reader):
    navigation = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert reader.get("/?q=断水", headers=navigation).status_code == 200
    assert reader.post("/topics?q=断水", headers=navigation).status_code == 403


def test_a_listed_origin_gets_the_api_with_its_own_token(guarded):
    origin = {"Origin": PORTAL, "Sec-Fetch-Site": "cross-site"}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    assert guarded.options("/api/summarize", headers=origin | asking).headers["Access-Control-Allow-Origin"] == PORTAL
    answer = guarded.post("/api/summarize", json={"ids": ["r1"]}, headers=origin | READ)
    assert answer.status_code == 200 and answer.headers["Access-Control-Allow-Origin"] == PORTAL
    guarded.post("/sign-in", data={"token": "full-secret"})
    assert guarded.get("/api/search").status_code == 200
    assert guarded.get("/api/search", headers=origin).status_code == 401
    assert guarded.get("/", headers=origin | FULL).status_code == 403


def test_everything_but_health_needs_the_token(guarded):
    name = guarded.post("/sign-out").headers["Set-Cookie"].partition("=")[0]
    for headers in (
        {},
        {"Authorization": "Bearer full-secre"},
        {"Authorization": b"Bearer \xe5"},
        {"Cookie": f"{name}=full-secret"},
    ):
        for method, path in ROUTES:
            answer = guarded.request(method, path, headers=headers)
            assert (answer.status_code, answer.headers["WWW-Authenticate"].split()[-1]) == (401, "Bearer"), path
    assert guarded.get("/api/health").json() == {"status": "ok"}
    assert guarded.head("/api/health").status_code == 200


def test_the_read_token_changes_nothing(guarded, sqlite_store):
    before = record(sqlite_store, "r1")
    for method, path in ROUTES:
        only_reads = method == "GET" or path.startswith(("/api/summarize", "/api/similar", "/api/patterns"))
        assert (guarded.request(method, path, headers=READ).status_code == 403) != only_reads, path
    assert (
        "<form method"
        not in guarded.get("/?q=弁", headers=READ).text + guarded.get("/document?id=r1", headers=READ).text
    )
    assert record(sqlite_store, "r1") == before
    assert guarded.delete("/api/documents/r1", headers=FULL).status_code == 204


def test_the_cookie_is_guarded_and_is_not_the_token(guarded):
    wrong = guarded.post("/sign-in", data={"token": "guess"})
    assert wrong.status_code == 401 and "Set-Cookie" not in wrong.headers and "guess" not in wrong.text
    cookie = guarded.post("/sign-in", data={"token": "read-secret"}).headers["Set-Cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie and "secure" not in cookie and "secret" not in cookie
    assert guarded.get("/status").status_code == 200 and guarded.delete("/api/documents/r1").status_code == 403
    guarded.post("/sign-out")
    assert guarded.get("/status").status_code == 401
    behind_tls = {"Host": "search.example", "Origin": "https://search.example"}
    assert "Secure" in guarded.post("/sign-in", data={"token": "read-secret"}, headers=behind_tls).headers["Set-Cookie"]


def test_signing_in_leads_only_to_this_site(guarded):
    def destination(asked):
        return guarded.post("/sign-in", data={"token": "full-secret", "next": asked}).headers["Location"]

    assert destination("/document?id=a%2Fb&q=x+y") == "/document?id=a%2Fb&q=x+y"
    for asked in (
        "https://other.example",
        "//other.example",
        "/\\other.example",
        "/\t/other.example",
        "/.//other.example",
        "/\r\nA: b",
    ):
        assert destination(asked) == "/"


def test_the_sign_in_routes_are_the_only_others_that_a_stranger_reaches(guarded):
    assert {route.path for route in sign_in.router.routes} == {"/sign-in", "/sign-out"}
    assert guarded.get("/static/page.css").status_code == 200
    assert guarded.get("/static/..%2Fja.toml").status_code == 404


def test_a_base_path_works_whether_the_proxy_keeps_it_or_not(sqlite_store):
    with serve_in_thread(sqlite_store, base_path="/matome/", token="full-secret") as client:
        signed_in = client.post("/matome/sign-in", data={"token": "full-secret", "next": "/elsewhere"})
        assert signed_in.headers["Location"] == "/matome/" and "Path=/matome" in signed_in.headers["Set-Cookie"]
        job_url = client.put("/matome/api/documents/r1", json={"body": "弁を交換した。"}).json()["job_url"]
        assert job_url == "/matome/api/jobs/report/r1"
        for path in ("/matome?q=弁", "/matome/document?id=r1", "/?q=弁"):
            page = client.get(path, headers=FULL).text
            assert page.count('="/') == page.count('="/matome/') > 5
        assert client.get("/matome/api/openapi.json").json()["servers"] == [{"url": "/matome"}]


@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_limit_holds(client, sqlite_store, chunked):
    def put_padded(size):
        body = b'{"body": "a"}'.ljust(size)
        content = (body[i : i + 2**16] for i in range(0, size, 2**16)) if chunked else body
        return client.put("/api/documents/r1", content=content, headers={"Content-Type": "application/json"})

    assert put_padded(MAX_BODY_BYTES + 1).json()["error"]["code"] == "body_too_large"
    assert record(sqlite_store, "r1") is None
    assert put_padded(MAX_BODY_BYTES).status_code == 201


def test_slow_summaries_block_nothing_and_overload_is_refused(sample, monkeypatch):
    begun, release, summarize = [], threading.Event(), api.summarize_found

    def held(found, options):
        if found.query.text == "台風":
            begun.append(found)
            release.wait(200)
        return summarize(found, options)

    monkeypatch.setattr(api, "summarize_found", held)
    with serve_in_thread(sample, max_summaries=2) as client, ThreadPoolExecutor() as threads:
        try:
            slow = [threads.submit(client.get, "/api/search?q=台風")]
            until(lambda: len(begun) == 1)
            assert client.get("/api/search?q=断水").status_code == 200
            slow.append(threads.submit(client.get, "/api/search?q=台風"))
            until(lambda: len(begun) == 2)
            for path in ("/api/search?q=断水", "/?q=断水"):
                assert (answer := client.get(path)).status_code == 503 and answer.headers["Retry-After"]
            for path in ("/api/health", "/api/ready", "/api/documents/news-01", "/status"):
                assert client.get(path).status_code == 200

            monkeypatch.setattr("matome.web.guard.OTHER_REQUESTS", 0)
            assert client.get("/api/documents/news-01").json()["error"]["code"] == "overloaded"
            assert client.get("/api/health").status_code == 200
        finally:
            release.set()
        assert [each.result().status_code for each in slow] == [200, 200]
        until(lambda: client.get("/api/search?q=断水").status_code == 200)


def test_every_answer_has_a_strict_policy_and_no_page_needs_another_site(reader):
    for path in ("/?q=断水", "/api/search", "/docs", "/redoc", "/static/page.css"):
        answer = reader.get(path)
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy and "frame-ancestors 'none'" in policy
        assert "http://" not in answer.text and "https://" not in answer.text
