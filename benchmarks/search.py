"""Search plus summary on a small and a large SQLite store: the median of 20 queries on each, and their ratio.

The small store is the news corpus. The large one adds documents spliced from the sentences of two articles each,
so that a query's matches grow with the store, and its best hits are not copies of each other.
With --baseline, an older checkout's own copy of this script takes turns with it, since the machine's speed drifts.
Similar cases are timed on the large store.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from indexer.documents import Entry, put_documents
from indexer.store.queries import Selection
from indexer.store.sqlite import SqliteStore
from summarizer.document import Document
from summarizer.jsonl import read_rows
from summarizer.text.sentences import split_sentences
from worker.search.hits import SearchRequest, SummaryOptions, find, find_like_document, summarize_found

QUERIES = (
    "新型インフルエンザ,地震,台風,衆議院 選挙,大相撲,プロ野球,鉄道 事故,火災,北朝鮮 ミサイル,オリンピック,"
    "原子力発電所,逮捕,サッカー 日本代表,高校野球,首相 辞任,大統領,訃報,新幹線,裁判 判決,テレビ 放送"
)
ROUNDS = 9


def grown(articles: list[Document]) -> Iterator[Document]:
    yield from articles
    sentences = [[each.text for each in split_sentences(article.body)] for article in articles]
    draw, number = random.Random(0), 0
    while True:
        one, other = draw.randrange(len(articles)), draw.randrange(len(articles))
        body = "".join(text for i in (one, other) for text in sentences[i] if draw.random() < 0.5)
        number += 1
        yield Document(f"spliced{number}", body, articles[one].title, kind="article")


def filled(path: Path, articles: list[Document], size: int) -> SqliteStore:
    store = SqliteStore(path)
    if store.tally(Selection()).count != size:
        for _ in put_documents(store, (Entry(each, "benchmark") for each in islice(grown(articles), size))):
            pass
    return store


def seconds(store: SqliteStore, query: str) -> float:
    started = time.perf_counter()
    summarize_found(find(store, SearchRequest(query)), SummaryOptions())
    return time.perf_counter() - started


def query_seconds(store: SqliteStore) -> list[float]:
    return [median(seconds(store, query) for _ in range(5)) for query in QUERIES.split(",")]


def similar_seconds(store: SqliteStore, id_: str) -> float:
    started = time.perf_counter()
    if found := find_like_document(store, id_, SearchRequest("")):
        summarize_found(found, SummaryOptions())
    return time.perf_counter() - started


def baseline_seconds(checkout: Path, data: Path, documents: int, folder: Path) -> float:
    command = [sys.executable, "benchmarks/search.py", str(data.resolve()), f"--documents={documents}"]
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    output = subprocess.check_output([*command, f"--keep={folder.resolve()}"], cwd=checkout, env=environment, text=True)
    return float(re.findall(r"documents: median ([\d.]+) ms", output)[-1]) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the stores for the next run")
    parser.add_argument("--baseline", type=Path, help="a checkout of an earlier release to compare with")
    arguments = parser.parse_args()
    rows = (row for _, row in read_rows(arguments.data / "news.jsonl"))
    articles = [Document(row["id"], row["body"], row["title"], kind="article") for row in rows]
    with TemporaryDirectory() as scratch:
        folder, medians = arguments.keep or Path(scratch), []
        stores = {size: filled(folder / f"{size}.db", articles, size) for size in (3_000, arguments.documents)}
        for size, store in stores.items():
            times = query_seconds(store)
            matches = median(find(store, SearchRequest(query)).total for query in QUERIES.split(","))
            medians.append(median(times))
            print(
                f"{size:>7,} documents: median {medians[-1] * 1000:.1f} ms, slowest {max(times) * 1000:.1f} ms, "
                f"median matches {matches:,.0f}"
            )
        large, ids = stores[arguments.documents], [article.id for article in articles[::150]]
        first = similar_seconds(large, ids[0])
        similar = median(median(similar_seconds(large, id_) for _ in range(5)) for id_ in ids)
        ratios = [
            median(query_seconds(large))
            / baseline_seconds(arguments.baseline, arguments.data, arguments.documents, folder / "baseline")
            for _ in range(ROUNDS if arguments.baseline else 0)
        ]
        for store in stores.values():
            store.close()
    print(f"ratio {medians[-1] / medians[0]:.2f}")
    print(f"similar: median {similar * 1000:.1f} ms, {similar / medians[-1]:.2f} searches; the first {first:.2f} s")
    if ratios:
        print(f"search to the baseline's: median {median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")


if __name__ == "__main__":
    main()
