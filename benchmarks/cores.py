"""What further cores bring to `matome index` and `matome serve`, and the server's memory over many requests.

The store is SQLite, and the clients run on the same machine. No query is sent twice. Needs Linux, for `taskset`.
"""

import argparse
import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks.field_reports import queries, reports, write_reports
from benchmarks.running import Client, Installation, Serving

Request = tuple[str, str, object]

CLIENTS = 8
ROUNDS = 5


def indexing(data: Path, folder: Path, size: int) -> None:
    corpus, one_core = write_reports(data, folder / "corpus.jsonl", size), str(min(os.sched_getaffinity(0)))
    alone, together = (
        Installation(folder, {"MATOME_STORE": f"{name}.db"}).run("index", corpus, before=before)
        for name, before in (("one", ("taskset", "-c", one_core)), ("all", ()))
    )
    print(f"index, {size:,} reports: {alone:.1f} s on one core, {together:.1f} s on all; {alone / together:.2f} times")


def load(server: Serving, requests: Iterator[Request], clients: int, count: int) -> tuple[float, list[float]]:
    """Answers a second, and the seconds that each took."""
    turn, left, times = threading.Lock(), iter(list(islice(requests, count))), []

    def run_client(_: int) -> None:
        client = Client(server.port)
        while True:
            with turn:
                if (request := next(left, None)) is None:
                    return
            sent = time.perf_counter()
            client.ask(*request)
            times.append(time.perf_counter() - sent)

    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        list(threads.map(run_client, range(clients)))
    return count / (time.perf_counter() - started), times


def throughput(data: Path, server: Serving) -> None:
    """One client and eight take turns, since the machine's speed drifts."""
    requests = (("GET", f"/api/search?q={query}", None) for query in queries(data))
    load(server, requests, CLIENTS, 300)
    before, started = _used_by_others(server), time.perf_counter()
    rounds = [(load(server, requests, 1, 300), load(server, requests, CLIENTS, 600)) for _ in range(ROUNDS)]
    others = (_used_by_others(server) - before) / (time.perf_counter() - started)
    for clients, results in zip((1, CLIENTS), zip(*rounds, strict=True), strict=True):
        cuts = quantiles([each for _, times in results for each in times], n=20)
        rate = median(rate for rate, _ in results)
        print(f"serve, {clients} at once: {rate:.0f} a second, p50 {cuts[9] * 1e3:.0f} ms, p95 {cuts[18] * 1e3:.0f} ms")
    print(f"serve, {CLIENTS} clients to one: {median(many[0] / one[0] for one, many in rounds):.2f} times")
    print(f"other programs meanwhile kept {others:.2f} cores busy")


def _used_by_others(server: Serving) -> float:
    machine = psutil.cpu_times()
    return float(machine.user + machine.nice + machine.system - server.processor_seconds() - time.process_time())


def varied(data: Path) -> Iterator[Request]:
    asked, posted = queries(data), reports(data, "posted")
    for number in cycle(range(3_000)):
        yield "GET", f"/api/search?q={next(asked)}&max_chars={100 + number % 400}", None
        yield "GET", f"/?q={next(asked)}", None
        yield "GET", f"/api/documents/r{number}", None
        yield "POST", "/api/summarize/report", {"document": {"body": next(posted)["body"]}}
        yield "GET", f"/api/similar?id=r{number}" if number % 2 else f"/document?id=r{number}&q={next(asked)}", None


def memory(data: Path, server: Serving, count: int) -> None:
    requests, sizes = varied(data), []
    for tenth in range(1, 11):
        load(server, requests, CLIENTS, count // 10)
        sizes.append(server.megabytes())
        print(f"serve, memory after {tenth * (count // 10):,} requests: {sizes[-1]:.0f} MB", flush=True)
    print(f"serve, memory at the end to halfway: {sizes[-1] / sizes[4]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["index", "serve", "memory"], help="index, serve or memory")
    parser.add_argument("--reports", type=int, default=30_000, help="how many to index")
    parser.add_argument("--requests", type=int, default=50_000, help="how many to watch the memory over")
    arguments = parser.parse_args()
    data = arguments.data.resolve()
    with TemporaryDirectory() as scratch:
        if "index" in arguments.parts:
            indexing(data, Path(scratch), arguments.reports)
        if {"serve", "memory"} & set(arguments.parts):
            matome = Installation(Path(scratch), {"MATOME_STORE": "served.db"})
            matome.run("index", write_reports(data, Path(scratch, "served.jsonl"), 3_000))
            matome.run("refresh")
            with matome.serving() as server:
                if "serve" in arguments.parts:
                    throughput(data, server)
                if "memory" in arguments.parts:
                    memory(data, server, arguments.requests)


if __name__ == "__main__":
    main()
