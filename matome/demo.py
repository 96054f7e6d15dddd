"""The bundled sample, which is fictional, in a store of its own."""

import datetime
import json
from functools import partial
from pathlib import Path

from indexer.documents import Entry, put_documents
from indexer.store.queries import Selection
from indexer.store.sqlite import SqliteStore
from summarizer.document import Document
from summarizer.text.dictionary import read_dictionary
from worker.jobs.reports import summarize_reports

SAMPLE = Path(__file__).with_name("sample")


def sample_documents() -> list[Document]:
    rows = map(json.loads, (SAMPLE / "documents.jsonl").read_text(encoding="utf-8").splitlines())
    return [Document(**row | {"date": datetime.date.fromisoformat(row["date"])}) for row in rows]


def sample_store(folder: Path) -> SqliteStore:
    """A new store in `folder` that holds the sample, each report with its summary."""
    store = SqliteStore(folder / "demo.db", partial(read_dictionary, SAMPLE / "terms.txt"))
    list(put_documents(store, (Entry(document, "sample") for document in sample_documents())))
    summarize_reports(store, list(store.ids(Selection(kind="report"))))
    return store
