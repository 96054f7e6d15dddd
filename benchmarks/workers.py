"""Two workers against one, the requests of a pass with nothing to do, and the memory that queueing takes.

    make servers && set -a && . .servers/env && python -m benchmarks.workers DATA_FOLDER

Each report is the opening of a news article, about 200 characters long.
"""

import argparse
import os
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil
import redis

from indexer.documents import Entry, put_documents
from indexer.store import open_store
from indexer.store.elastic.connection import Connection
from indexer.store.protocol import Store
from summarizer.document import Document
from summarizer.jsonl import read_rows
from tests.support.servers import ENGINES, Server, unique_name
from worker.jobs.passes import PassOptions, PassResult
from worker.queue.refresh import hand_over_pass, refresh_on_workers
from worker.queue.sending import Queue, open_queue

REPORT_CHARS = 200
WARM_UP_REPORTS = 200


@contextmanager
def workers(queue: Queue, count: int) -> Iterator[list[psutil.Popen]]:
    command = [sys.executable, "-m", "matome", "worker", "--concurrency", "1"]
    started = [psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for _ in range(count)]
    try:
        while len(queue.status().workers) < count:
            if any(process.poll() is not None for process in started):
                raise SystemExit("`matome worker` did not start.")
            time.sleep(0.1)
        yield started
    finally:
        for process in started:
            process.terminate()
        for process in started:
            process.wait()


def cpu_seconds(started: list[psutil.Popen]) -> tuple[float, float]:
    """Those of the workers, and of the whole machine."""
    family = [each for process in started for each in (process, *process.children(recursive=True))]
    machine = psutil.cpu_times()
    return sum(sum(each.cpu_times()[:2]) for each in family), machine.user + machine.nice + machine.system


def rate(store: Store, queue: Queue, count: int, size: int) -> float:
    """Reports a second. A change of the summaries' length makes every report pending."""
    with workers(queue, count) as started:
        refresh_on_workers(store, queue, PassOptions(limit=WARM_UP_REPORTS, max_chars=50))
        before, began = cpu_seconds(started), time.monotonic()
        result = refresh_on_workers(store, queue, PassOptions(max_chars=60 + count))
        seconds = time.monotonic() - began
        ours, everything = (
            (after - first) / seconds for after, first in zip(cpu_seconds(started), before, strict=True)
        )
    if result != PassResult(summarized=size):
        raise SystemExit(f"The pass did not summarize all {size:,} reports: {result}")
    print(
        f"{count} worker(s): {size / seconds:,.0f} reports a second; the workers kept {ours:.2f} cores busy, "
        f"and the servers and all else {everything - ours:.2f}, of {psutil.cpu_count()}"
    )
    return size / seconds


def idle_requests(store: Store, queue: Queue) -> int:
    refresh_on_workers(store, queue, PassOptions())
    time.sleep(1)  # A pass within the same second would find its own record already written.
    with patch.object(Connection, "_send", autospec=True, side_effect=Connection._send) as sent:
        if refresh_on_workers(store, queue, PassOptions()) != PassResult():
            raise SystemExit("The pass was not idle.")
    return sent.call_count


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def measure(bodies: list[str], size: int, empty_broker: Callable[[], None]) -> None:
    store = open_store()
    queue = open_queue(store)
    assert queue

    def grow_to(count: int) -> float:
        """Returns the memory that it takes to queue them all."""
        reports = (Document(f"r{n:07}", body) for n, body in enumerate(islice(cycle(bodies), count)))
        for _ in put_documents(store, (Entry(report, "benchmark") for report in reports)):
            pass
        queue.submit_reports(["warm-up"])
        peak = peak_megabytes(lambda: hand_over_pass(store, queue, PassOptions(max_chars=40 + count // size)))
        empty_broker()
        return peak

    small = size // 10
    peaks = [grow_to(small)]
    with workers(queue, 2):
        requests = [idle_requests(store, queue)]
    peaks.append(grow_to(size))
    one, two = rate(store, queue, 1, size), rate(store, queue, 2, size)
    requests.append(idle_requests(store, queue))
    peaks.append(peak_megabytes(lambda: queue.submit_reports(f"r{n:07}" for n in range(10 * size))))

    print(f"Two workers against one: {two / one:.2f} times the rate")
    print(f"Requests of an idle pass: {requests[0]} at {small:,} documents, {requests[1]} at {size:,}")
    print(
        f"Peak Python memory while queueing: {peaks[0]:.2f} MB for a pass of {small:,} reports, "
        f"{peaks[1]:.2f} MB for one of {size:,}, {peaks[2]:.2f} MB for a stream of {10 * size:,} ids"
    )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--reports", type=int, default=10_000)
    arguments.add_argument("--engine", choices=ENGINES, default=ENGINES[0])
    options = arguments.parse_args()
    texts = (row["body"][:REPORT_CHARS] for _, row in read_rows(options.data / "news.jsonl"))
    bodies = [text[: text.rfind("。") + 1] for text in texts if "。" in text]
    if not {"MATOME_TEST_REDIS", f"MATOME_TEST_{options.engine.upper()}"} <= set(os.environ):
        raise SystemExit("Start the servers and name them first: make servers && set -a && . .servers/env")
    server, broker, index = Server.named(options.engine), os.environ["MATOME_TEST_REDIS"], unique_name("matome")
    settings = {name: value for name, value in os.environ.items() if not name.startswith("MATOME_")}

    def empty_broker() -> None:
        with redis.Redis.from_url(broker) as client:
            for key in client.scan_iter(f"{index}:*"):
                client.delete(key)

    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, settings | server.environment(index), clear=True))
        os.environ["MATOME_BROKER"] = broker
        stack.enter_context(chdir(stack.enter_context(TemporaryDirectory())))  # away from any .env
        stack.callback(server.drop, index)
        stack.callback(empty_broker)
        measure(bodies, options.reports, empty_broker)


if __name__ == "__main__":
    main()
