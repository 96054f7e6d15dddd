"""`matome serve` on the news corpus: a lone request against its summary alone, then several clients at once.

The server has no cache, and under load no query is sent twice. Exits non-zero if any request fails.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx
import psutil
from threadpoolctl import threadpool_limits

from benchmarks.search import QUERIES
from indexer.store.sqlite import SqliteStore
from summarizer.jsonl import read_rows
from worker.search.hits import SearchRequest, SummaryOptions, find, summarize_found

MATOME = [sys.executable, "-m", "matome"]
PATHS = {"API": "/api/search", "page": "/"}
REPEATS = 7


@contextmanager
def serving(corpus: Path, store: Path) -> Iterator[tuple[str, psutil.Process]]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MATOME_")}
    environment["MATOME_STORE"] = str(store)
    subprocess.run([*MATOME, "index", corpus, "--kind", "article"], env=environment, cwd=store.parent, check=True)
    log = store.with_suffix(".log")
    with log.open("wb") as output:
        server = subprocess.Popen([*MATOME, "serve", "--port", "0"], env=environment, cwd=store.parent, stderr=output)
    try:
        while not (announced := re.search(r"Serving at (\S+)/ ", log.read_text())):
            if server.poll() is not None:
                sys.exit(log.read_text())
            time.sleep(0.1)
        yield announced[1], psutil.Process(server.pid)
    finally:
        server.terminate()
        server.wait()


def seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def lone_requests(url: str, store: SqliteStore) -> None:
    """The summary alone is that of hits already found, read and decoded. The three are timed in turns."""
    medians: dict[str, list[float]] = {name: [] for name in ("summary", *PATHS)}
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:

        def get(path: str, query: str) -> None:
            client.get(path, params={"q": query}).raise_for_status()

        for query in QUERIES.split(","):
            calls = [partial(summarize_found, find(store, SearchRequest(query)), SummaryOptions())]
            rounds = [
                [seconds(call) for call in (*calls, *(partial(get, path, query) for path in PATHS.values()))]
                for _ in range(REPEATS)
            ]
            for name, times in zip(medians, zip(*rounds, strict=True), strict=True):
                medians[name].append(median(times))
    alone = median(medians["summary"])
    print(f"summary alone: median {alone * 1000:.1f} ms")
    for name in PATHS:
        taken = median(medians[name])
        print(f"lone {name} request: median {taken * 1000:.1f} ms, ratio {taken / alone:.2f}")


def distinct_queries(corpus: Path) -> Iterator[str]:
    """Each common word of the headlines, then pairs of them. Most pairs fall back to any term, with many hits."""
    titles = [set(re.findall(r"[一-龥]{2,4}|[ァ-ヴー]{3,}", row["title"])) for _, row in read_rows(corpus)]
    counts = Counter(word for words in titles for word in words)
    common = sorted(word for word, count in counts.items() if count >= 3)
    draw, seen = random.Random(0), set()
    yield from draw.sample(common, len(common))
    while True:
        if (query := " ".join(draw.sample(common, 2))) not in seen:
            seen.add(query)
            yield query


def under_load(url: str, server: psutil.Process, queries: Iterator[str], clients: int, duration: float) -> int:
    """Every other request is for the page. Returns the number of failures."""
    turn, deadline = threading.Lock(), time.monotonic() + duration
    requests = zip(cycle(PATHS), queries)
    times: dict[str, list[float]] = {name: [] for name in PATHS}
    failures: list[str] = []

    def run_client() -> None:
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            while time.monotonic() < deadline:
                with turn:
                    name, query = next(requests)
                try:
                    answer = client.get(PATHS[name], params={"q": query}).raise_for_status()
                    times[name].append(answer.elapsed.total_seconds())
                except httpx.HTTPError as error:
                    failures.append(f"{query}: {error}")

    memory = []
    with ThreadPoolExecutor(clients) as threads:
        running = [threads.submit(run_client) for _ in range(clients)]
        while wait(running, duration / 60).not_done:
            usage = server.memory_info()
            # Pages of the mapped dictionary count as resident once they are read, but are the file cache's.
            memory.append((usage.rss - getattr(usage, "shared", 0)) / 2**20)
        for each in running:
            each.result()
    answered = sum(map(len, times.values()))
    print(f"{clients} clients: {answered:,} answers, {answered / duration:.0f} a second, {len(failures)} errors")
    for name, taken in times.items():
        cuts = quantiles(taken, n=20)
        print(f"  {name}: p50 {cuts[9] * 1000:.0f} ms, p95 {cuts[18] * 1000:.0f} ms")
    quarters = [median(memory[len(memory) * i // 4 : len(memory) * (i + 1) // 4]) for i in range(4)]
    sizes = ", ".join(f"{each:.0f}" for each in quarters)
    print(f"  memory by quarter: {sizes} MB; last to second {quarters[3] / quarters[1]:.2f}")
    for failure in islice(failures, 5):
        print(f"  {failure}")
    return len(failures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    corpus = (arguments.data / "news.jsonl").resolve()
    with TemporaryDirectory() as folder, serving(corpus, path := Path(folder) / "news.db") as (url, server):
        with threadpool_limits(1), closing(SqliteStore(path)) as store:  # one BLAS thread, as in the server
            lone_requests(url, store)
        failures = under_load(url, server, distinct_queries(corpus), arguments.clients, arguments.seconds)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
