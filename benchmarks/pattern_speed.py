"""How fast patterns are: the grouping beside scikit-learn's, and a whole request beside a plain search.

A plain search finds the best 50 hits and summarizes their sentences. A whole request finds the patterns of all hits,
with their quotations, causes, trends and facets, and writes the JSON. Each time is the median of alternating runs.
"""

import argparse
import datetime
import json
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from threadpoolctl import threadpool_limits

from benchmarks.field_reports import reports
from indexer.documents import Entry, put_documents
from indexer.store import open_store
from indexer.store.protocol import Store
from indexer.store.queries import Query, Selection
from indexer.store.sqlite import SqliteStore
from summarizer.analysis import Analysis
from summarizer.cases import Cases
from summarizer.document import Document
from summarizer.patterns.finding import group_cases
from worker.search.hits import SearchRequest, SummaryOptions, find, search_json, summarize_found, survey_of

# A word in the title of the first so many reports.
WORDS = {200: "カナリア", 1_000: "ペリカン", 2_000: "フラミンゴ", 10_000: "ペンギン"}


def documents(data: Path) -> Iterator[Document]:
    for number, row in enumerate(islice(reports(data), max(WORDS))):
        id_, body, date = row.pop("id"), row.pop("body"), datetime.date.fromisoformat(row.pop("date"))
        yield Document(id_, body, " ".join(word for size, word in WORDS.items() if number < size), date, metadata=row)


def medians(runs: int, *calls: Callable[[], object]) -> list[float]:
    """In milliseconds, after one run to warm up."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(runs + 1):
        for call, taken in zip(calls, times, strict=True):
            started = time.perf_counter()
            call()
            taken.append(time.perf_counter() - started)
    return [1000 * statistics.median(each[1:]) for each in times]


def plain_search(store: Store, word: str) -> None:
    found = find(store, SearchRequest(word))
    json.dumps(search_json(found, summarize_found(found, SummaryOptions())), ensure_ascii=False)


def whole_request(store: Store, word: str) -> None:
    json.dumps(
        survey_of(store, find(store, SearchRequest(word, limit=0, max_documents=1))).to_json(word), ensure_ascii=False
    )


def compare_grouping(store: Store, runs: int) -> None:
    encoded = store.cases(Query(), 2_000)[1]
    analyses = [Analysis.decode(each.analysis) for each in store.get(Cases.decode(encoded).ids).values()]
    terms = [[term for statement in each.statements for term in statement.terms.split()] for each in analyses]

    def k_means() -> None:
        KMeans(8, n_init=1, random_state=0).fit_predict(TfidfVectorizer(analyzer=list, min_df=2).fit_transform(terms))

    with threadpool_limits(1):  # its threads only wait for each other on so small a matrix
        ours, theirs = medians(runs, lambda: group_cases(Cases.decode(encoded), (), 8), k_means)
    print(
        f"Grouping 2,000: {ours:.1f} ms; TF-IDF and one k-means run {theirs:.1f} ms; {theirs / ours:.1f} times as fast"
    )


@contextmanager
def opened(own: bool) -> Iterator[Store]:
    with TemporaryDirectory() as folder, closing(open_store() if own else SqliteStore(Path(folder, "a.db"))) as store:
        yield store


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--configured", action="store_true", help="fill the store that the settings name, if empty")
    arguments = parser.parse_args()
    with opened(arguments.configured) as store:
        if not store.tally(Selection()).count:
            list(put_documents(store, (Entry(each, "benchmark") for each in documents(arguments.data))))
            store.flush()
        if any(find(store, SearchRequest(word)).total != size for size, word in WORDS.items()):
            raise SystemExit(f"{store.location} holds other documents. Name an empty store.")
        print(store.info().engine)
        compare_grouping(store, arguments.runs)
        calls = [partial(whole_request, store, word) for word in WORDS.values()]
        plain, *wholes = medians(arguments.runs, partial(plain_search, store, WORDS[2_000]), *calls)
    whole = dict(zip(WORDS, wholes, strict=True))
    print(f"2,000 hits: plain {plain:.1f} ms, whole {whole[2_000]:.1f} ms, {whole[2_000] / plain:.1f} times as long")
    for size in (200, 1_000):
        few, many = whole[size], whole[10 * size]
        print(f"{size:,} to {10 * size:,} hits: {few:.1f} to {many:.1f} ms, {many / few:.1f} times as long")


if __name__ == "__main__":
    main()
