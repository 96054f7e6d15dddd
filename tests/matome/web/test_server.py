"""`matome serve` and `matome demo --serve`, as processes."""

import re
import shlex
import socket
import subprocess
from pathlib import Path

import httpx
import pytest

from matome.web.server import listen
from matome.web.settings import WebSettings
from summarizer.errors import InputError, MatomeError
from tests.support.web import serve
from tests.support.workers import program


def get(url, **options):
    return httpx.get(url, timeout=120, trust_env=False, **options)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "0"])
def test_with_no_token_nothing_but_loopback_is_bound(host, monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It was bound."))
    with pytest.raises(InputError, match="MATOME_TOKEN"):
        listen(host, 0, WebSettings())


def test_a_port_in_use_is_named():
    with listen("127.0.0.1", 0, WebSettings()) as taken, pytest.raises(MatomeError, match="Choose another"):
        listen("127.0.0.1", taken.getsockname()[1], WebSettings())


@pytest.mark.parametrize(
    "settings",
    [
        {"MATOME_TOKEN": "same-secret", "MATOME_READ_TOKEN": "same-secret"},
        {"MATOME_TOKEN": "spaced secret"},
        {"MATOME_ALLOWED_HOSTS": "*"},
        {"MATOME_CORS_ORIGINS": "*"},
        {"MATOME_BASE_PATH": "//other.example"},
    ],
)
def test_an_unsafe_setting_is_refused_by_name(settings, monkeypatch):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name) as refused:
        WebSettings.load()
    assert "secret" not in str(refused.value)


def test_the_demo_serves_the_sample_and_leaves_nothing(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with serve("demo", "--serve", TMPDIR=str(scratch)) as url:
        assert get(f"{url}/api/search?q=断水").json()["summary"]["sentences"]
    assert not list(scratch.iterdir()) and not (tmp_path / "matome.db").exists()


@pytest.mark.full
def test_a_store_that_is_down_gives_503_and_no_secret(tmp_path):
    log = tmp_path / "log"
    with socket.socket() as closed:  # bound and never listening, so that it refuses every connection
        closed.bind(("127.0.0.1", 0))
        store = f"http://elastic:store-secret@127.0.0.1:{closed.getsockname()[1]}"
        with serve(log=log, MATOME_STORE=store, MATOME_TOKEN="token-secret") as url:
            headers = {"Authorization": "Bearer token-secret", "Accept-Language": "ja"}
            ready, page = (
                get(f"{url}/api/ready", headers=headers),
                get(f"{url}/?q=断水&token=token-secret", headers=headers),
            )
            assert get(f"{url}/api/health").status_code == 200
    assert (ready.status_code, ready.json()["error"]["code"]) == (503, "store_unavailable")
    assert page.status_code == 503 and "接続できません" in page.text and "matome status" in page.text
    assert "store-secret" not in ready.text + page.text and "elastic" not in ready.text + page.text
    assert "secret" not in log.read_text() and "断水" not in log.read_text() and "ERROR" in log.read_text()


def test_the_examples_of_the_api_page_work():
    page = (Path(__file__).parents[3] / "docs" / "http-api.md").read_text(encoding="utf-8")
    commands = re.findall(r"^curl (.+)", page.replace("\\\n", ""), re.MULTILINE)
    assert len(commands) > 8
    with serve("demo", "--serve") as url:
        for command in commands:
            arguments = shlex.split(command.replace("http://127.0.0.1:8000", url))
            done = subprocess.run(
                [program("curl"), "--noproxy", "*", "--fail-with-body", *arguments], capture_output=True
            )
            assert done.returncode == 0, (command, done.stdout)
