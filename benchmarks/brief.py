"""A brief of 10,000 hits beside one of 1,000: processor time, its ratio, and peak memory.

The store holds the accidents and the recalls, repeated to make up the number, and a small brief has every tenth; of
three such, the median counts. Excel is also timed before the pass, when its cards are made on the way. Each brief
has a process of its own, and is timed after one of ten hits has loaded the models. The peak includes the pages of
the dictionary's file that were read.
"""

import argparse
import datetime
import resource
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from indexer.documents import Entry, put_documents
from indexer.store.queries import Filters, Selection
from indexer.store.sqlite import SqliteStore
from matome.handouts.brief import write_brief
from matome.handouts.formats import MEDIA_TYPES, BriefFormat
from matome.language import Language
from summarizer.batches import batches
from summarizer.dates import from_iso
from summarizer.document import Document
from summarizer.jsonl import read_rows
from worker.jobs.reports import summarize_reports
from worker.search.brief import MAX_BRIEF_HITS, make_brief
from worker.search.hits import SearchRequest, SummaryOptions, find


def fill(path: Path, data: Path, size: int) -> None:
    rows = [row for name in ("accidents", "recalls") for _, row in read_rows(data / "reports" / f"{name}.jsonl")]

    def entry(number: int, row: dict[str, str]) -> Entry:
        metadata = {name: str(value) for name, value in row.items() if name not in ("id", "body", "date")}
        date = from_iso(row["date"]) if row.get("date") else None
        document = Document(str(number), row["body"], date=date, metadata=metadata | {"tenth": str(number % 10)})
        return Entry(document, "benchmark")

    store = SqliteStore(path)
    for _ in put_documents(store, (entry(*each) for each in enumerate(islice(cycle(rows), size)))):
        pass
    store.close()


def run_pass(pending: Path, path: Path) -> None:
    shutil.copyfile(pending, path)
    store = SqliteStore(path)
    for ids in batches(list(store.ids(Selection())), 200):
        summarize_reports(store, ids)
    store.close()


def measure(path: Path, format_: BriefFormat, filters: Filters) -> tuple[int, float, float]:
    """The hits, the seconds, and the process's peak in MB."""
    store = SqliteStore(path)
    for each in (Filters(ids=tuple(map(str, range(10)))), filters):
        started = time.process_time()
        brief = make_brief(store, find(store, SearchRequest("", each, limit=0)), SummaryOptions())
        with TemporaryFile() as file:
            write_brief(store, brief, format_, Language("ja"), datetime.UTC, file)
    return brief.found.total, time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--hits", type=int, default=MAX_BRIEF_HITS)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the store for the next run")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        folder = arguments.keep or Path(scratch)
        pending, passed = (folder / f"brief-{arguments.hits}-{name}.db" for name in ("pending", "passed"))
        if not pending.exists():
            pool.submit(fill, pending, arguments.data, arguments.hits).result()  # A child inherits its parent's peak.
        if not passed.exists():
            pool.submit(run_pass, pending, passed).result()
        cases: list[tuple[str, Path, BriefFormat]] = [(each, passed, each) for each in MEDIA_TYPES]
        for name, path, format_ in (*cases, ("xlsx, before the pass", pending, "xlsx")):
            tenths = [Filters(metadata={"tenth": digit}) for digit in "012"]
            turns = (*tenths[:2], Filters(), tenths[2])
            results = [pool.submit(measure, path, format_, each).result() for each in turns]
            large, small = results.pop(2), sorted(results)[1]
            told = "; ".join(f"{hits:,} hits {seconds:.2f} s, {peak:.0f} MB" for hits, seconds, peak in (small, large))
            print(f"{name}: {told}; ratio {large[1] / small[1]:.1f}")


if __name__ == "__main__":
    main()
