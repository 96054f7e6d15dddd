"""Real servers for tests: `matome serve` as users run it, or the application in a thread where a test must reach in."""

import os
import re
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx
import uvicorn

from matome.web.app import create_app
from matome.web.server import listen
from matome.web.settings import WebSettings
from tests.support.cli import MATOME
from tests.support.workers import until
from worker.background import Background


@contextmanager
def serve(*command, program=MATOME, log=None, **environment):
    """Runs `matome serve`, or the command given, on a free port. Yields its address, with no closing slash."""
    with tempfile.TemporaryDirectory() as folder:
        log = log or Path(folder) / "log"
        with log.open("wb") as output:
            arguments = [*program, *(command or ["serve"]), "--port", "0"]
            process = subprocess.Popen(arguments, env=os.environ | environment, stdout=output, stderr=output)

        def announced():
            assert process.poll() is None, log.read_text()
            return re.search(r"Serving at (\S+)/ ", log.read_text(errors="replace"))

        try:
            url = until(announced)[1]
            httpx.get(f"{url}/api/health", timeout=120, trust_env=False).raise_for_status()
            yield url
        finally:
            process.terminate()
            process.wait(60)
        assert process.returncode == 0, log.read_text()


@contextmanager
def serve_in_thread(store, queue=None, **settings):
    """Yields a client of the application, which listens on loopback with exactly these settings."""
    defaults = {name: field.default for name, field in WebSettings.model_fields.items()}
    settings = WebSettings(**defaults | settings)
    app = create_app(store, settings, Background(store, queue))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, ws="none"))
    with listen("127.0.0.1", 0, settings) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            # A new connection each time, so that no test races with the server's closing of an idle one.
            fresh = httpx.Limits(max_keepalive_connections=0)
            with httpx.Client(base_url=url, timeout=120, trust_env=False, limits=fresh) as client:
                client.get("/api/health").raise_for_status()
                yield client
        finally:
            server.should_exit = True
            thread.join(60)


def finished(client, job_url):
    return until(lambda: (job := client.get(job_url).json())["status"] != "pending" and job)
