"""Real workers on a real Redis, for tests. Each fixture ends every process that it started."""

import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import redis

from indexer.store.queries import Selection
from tests.support.cli import MATOME
from tests.support.servers import unavailable
from worker.jobs.recipe import current_recipe, run_recipe
from worker.queue.sending import open_queue

PASSWORD = "s3cret/#@ word"
FAULTY = [sys.executable, "-c", "from tests.support.faults import main; main()"]


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def free_port():
    """Below the range of outgoing connections, so that it is still free after a restart."""
    while True:
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port := random.SystemRandom().randrange(10000, 20000)))
            return port


def program(name):
    return shutil.which(name) or unavailable(f"{name} is not installed.")


class Process(subprocess.Popen):
    """A command in a process group of its own, with its output in files."""

    def __init__(self, command, stem, **options):
        self._files = Path(f"{stem}.out"), Path(f"{stem}.err")
        with self._files[0].open("w") as out, self._files[1].open("w") as err:
            super().__init__(list(map(str, command)), stdout=out, stderr=err, start_new_session=True, **options)

    @property
    def output(self):
        return self._files[0].read_text(encoding="utf-8")

    @property
    def log(self):
        return "".join(file.read_text(encoding="utf-8", errors="replace") for file in self._files)

    def kill_all(self):
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self.wait()


@pytest.fixture
def spawn(tmp_path):
    started = []

    def start(*command, **options):
        started.append(Process(command, tmp_path / f"process-{len(started)}", **options))
        return started[-1]

    yield start
    for process in reversed(started):
        process.kill_all()
        print(f"--- {process.args}\n{process.log[-4000:]}")


class OwnRedis:
    """It keeps nothing on disk, so it comes back empty."""

    def __init__(self, spawn):
        self._spawn, self.port = spawn, free_port()
        self.client = redis.Redis.from_url(f"redis://127.0.0.1:{self.port}", password=PASSWORD, decode_responses=True)

    def start(self):
        options = "--bind", "127.0.0.1", "--port", self.port, "--save", "", "--requirepass", PASSWORD
        self.process = self._spawn(program("redis-server"), *options)
        until(self._answers)

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()

    def kill(self):
        self.process.kill_all()


@pytest.fixture
def own_redis(spawn, monkeypatch):
    """A Redis that the test may stop, with the environment naming it as the broker."""
    server = OwnRedis(spawn)
    server.start()
    monkeypatch.setenv("MATOME_BROKER", f"redis://127.0.0.1:{server.port}/0")
    monkeypatch.setenv("MATOME_BROKER_PASSWORD", PASSWORD)
    return server


@pytest.fixture
def start_worker(spawn):
    """Starts a worker, by default the one of faults.py, and returns once it is live."""

    def start(command=(*FAULTY, "worker", "-c", 1), **environment):
        queue = open_queue()
        before = set(queue.status().workers)
        process = spawn(*command, env=os.environ | environment)
        until(lambda: process.poll() is not None or set(queue.status().workers) - before)
        assert process.poll() is None, process.log
        return process

    return start


@pytest.fixture
def start_refresh(spawn):
    return lambda *options: spawn(*MATOME, "refresh", "--json", *options)


def reports(count):
    return {f"r{i:03}": f"{i}号機の弁を交換した。" for i in range(count)}


def hold(name):
    Path(f"hold-{name}").touch()


def release(name):
    Path(f"hold-{name}").unlink()


def runs(name):
    """The process id of each run that the faulty workers have begun on this report or topic."""
    lines = Path("runs").read_text(encoding="utf-8").splitlines() if Path("runs").exists() else []
    return [int(line.split()[1]) for line in lines if line.split()[0] == name]


def summarized(store, id_):
    return store.get([id_])[id_].progress.summary


def assert_settled(store, failed=()):
    """Every report but those `failed` has the summary of its current text."""
    store.flush()
    recipe = current_recipe(store)
    records = store.get(list(store.ids(Selection(kind="report"))))
    assert records
    assert {id_ for id_, record in records.items() if record.progress.failure} == set(failed)
    for record in records.values():
        assert (record.progress.recipe, record.progress.attempts) == (recipe.key, 0)
        assert record.id in failed or [(record.progress.summary, record.progress.card)] == run_recipe(
            [record.document], recipe
        )


def await_rest(own_redis):
    """Nothing loops: the queues run dry, and no worker holds a job."""
    index = os.environ.get("MATOME_INDEX", "matome")
    until(
        lambda: (
            not own_redis.client.exists(
                *(f"{index}:{key}" for key in (f"{index}.awaited", f"{index}.backlog", "leases"))
            )
        )
    )
