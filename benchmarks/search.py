"""Search plus summary on a small and a large SQLite store: the median of 20 queries on each, and their ratio.

The small store is the news corpus. The large one adds documents spliced from the sentences of two articles each,
so that a query's matches grow with the store, and its best hits are not copies of each other.
"""

import argparse
import random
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
from worker.search.hits import SearchRequest, SummaryOptions, find, summarize_found

QUERIES = (
    "新型インフルエンザ,地震,台風,衆議院 選挙,大相撲,プロ野球,鉄道 事故,火災,北朝鮮 ミサイル,オリンピック,"
    "原子力発電所,逮捕,サッカー 日本代表,高校野球,首相 辞任,大統領,訃報,新幹線,裁判 判決,テレビ 放送"
)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the stores for the next run")
    arguments = parser.parse_args()
    rows = (row for _, row in read_rows(arguments.data / "news.jsonl"))
    articles = [Document(row["id"], row["body"], row["title"], kind="article") for row in rows]
    with TemporaryDirectory() as scratch:
        folder, medians = arguments.keep or Path(scratch), []
        stores = {size: filled(folder / f"{size}.db", articles, size) for size in (3_000, arguments.documents)}
        for size, store in stores.items():
            times = [median(seconds(store, query) for _ in range(5)) for query in QUERIES.split(",")]
            matches = median(find(store, SearchRequest(query)).total for query in QUERIES.split(","))
            medians.append(median(times))
            print(
                f"{size:>7,} documents: median {medians[-1] * 1000:.1f} ms, slowest {max(times) * 1000:.1f} ms, "
                f"median matches {matches:,.0f}"
            )
            store.close()
    print(f"ratio {medians[1] / medians[0]:.2f}")


if __name__ == "__main__":
    main()
