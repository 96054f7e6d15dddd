"""The peak memory of six searches at once over a dozen hits, as the hits grow to 900,000 characters."""

import argparse
import resource
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from indexer.documents import Entry, put_documents
from indexer.store.sqlite import SqliteStore
from summarizer.document import Document
from summarizer.jsonl import read_rows
from worker.search.hits import SearchRequest, SummaryOptions, find, summarize_found

HITS, SEARCHES = 12, 6


def fill(path: Path, data: Path, chars: int) -> None:
    text = "\n".join(row["body"] for _, row in read_rows(data / "news.jsonl"))
    documents = (Document(str(n), "地震が起きた。" + text[n * 20_000 :][:chars], kind="article") for n in range(HITS))
    list(put_documents(SqliteStore(path), (Entry(each, "benchmark") for each in documents)))


def peak_megabytes(path: Path) -> float:
    store = SqliteStore(path)
    with ThreadPoolExecutor(SEARCHES) as threads:
        list(
            threads.map(
                lambda _: summarize_found(find(store, SearchRequest("地震")), SummaryOptions()), range(SEARCHES)
            )
        )
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for chars in (9_000, 90_000, 900_000):
            fresh.submit(fill, path := Path(scratch, f"{chars}.db"), data, chars).result()
            print(f"{chars:>7,} characters: {fresh.submit(peak_megabytes, path).result():.0f} MB")


if __name__ == "__main__":
    main()
