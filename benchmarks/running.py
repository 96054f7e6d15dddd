"""The product as its users run it: each command a process, and the server behind a socket."""

import http.client
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import psutil

MATOME = (sys.executable, "-m", "matome")


@dataclass(frozen=True)
class Installation:
    """Commands run in `folder`, with these settings and no others."""

    folder: Path
    settings: Mapping[str, str]

    @property
    def environment(self) -> dict[str, str]:
        """An installed package has its bytecode, so a checkout may write its own."""
        dropped = ("MATOME_", "PYTHONDONTWRITEBYTECODE")
        return {name: value for name, value in os.environ.items() if not name.startswith(dropped)} | {**self.settings}

    def run(self, *arguments: object, before: Sequence[str] = ()) -> float:
        """Seconds by the clock, start-up included."""
        command, started = [*before, *MATOME, *map(str, arguments)], time.perf_counter()
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        done = subprocess.run(command, env=self.environment, cwd=self.folder, text=True, **pipes)
        if done.returncode:
            raise SystemExit(f"matome {' '.join(map(str, arguments))} failed: {done.stderr}")
        return time.perf_counter() - started

    @contextmanager
    def started(self, ready: str, *arguments: str) -> Iterator[tuple[psutil.Popen, re.Match[str]]]:
        """A command that runs until it is stopped. Yields once its log matches `ready`."""
        with TemporaryDirectory() as scratch, (log := Path(scratch, "log")).open("wb") as output:
            pipes = {"stdout": output, "stderr": output}
            process = psutil.Popen([*MATOME, *arguments], env=self.environment, cwd=self.folder, **pipes)
            try:
                while not (announced := re.search(ready, log.read_text())):
                    if process.poll() is not None:
                        raise SystemExit(log.read_text())
                    time.sleep(0.01)
                yield process, announced
            finally:
                process.terminate()
                process.wait()

    @contextmanager
    def serving(self) -> Iterator["Serving"]:
        """Yields once the server has answered, and its processes have come to rest."""
        started = time.perf_counter()
        with self.started(r"Serving at http://\S+:(\d+)/ ", "serve", "--port", "0") as (process, announced):
            Client(port := int(announced[1])).ask("GET", "/api/ready")
            server, used = Serving(port, process, time.perf_counter() - started), -1.0
            while -used + (used := server.processor_seconds()) > 0.03:
                time.sleep(0.5)
            yield server


@dataclass(frozen=True)
class Serving:
    port: int
    process: psutil.Process
    start_seconds: float

    def processor_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in (self.process, *self.process.children()))

    def megabytes(self) -> float:
        """Of all its processes. Pages of the mapped dictionary count as resident, but are the file cache's."""
        usages = [each.memory_info() for each in (self.process, *self.process.children())]
        return sum(usage.rss - getattr(usage, "shared", 0) for usage in usages) / 2**20


class Client:
    """One connection. The standard library's takes little of the processor time that the server is to have."""

    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port)

    def ask(self, method: str, address: str, body: object = None) -> bytes:
        data, headers = None if body is None else json.dumps(body), {"Content-Type": "application/json"}
        self._connection.request(method, quote(address, safe="/?&=%"), data, headers if data else {})
        content = (answer := self._connection.getresponse()).read()
        if answer.status >= 400:
            raise SystemExit(f"{method} {address} gave {answer.status}: {content[:300].decode(errors='replace')}")
        return content
