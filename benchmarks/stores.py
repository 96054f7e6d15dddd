"""Stores of recombined field reports that follow an index on the test server.

They are kept: the files in a folder, and the indices on the server under names made from the folder's. A build that
was cut short goes on where it stopped.
"""

import sqlite3
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path
from unittest.mock import patch

from benchmarks.field_reports import METADATA, reports
from benchmarks.running import Installation
from indexer.revise import records_of, revise_note
from indexer.settings import StoreSettings
from indexer.store import open_store
from indexer.store.analysts import Analysts
from indexer.store.lessons import Analysed
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from indexer.store.records import Put, fingerprint
from summarizer.batches import batches
from summarizer.document import Document
from summarizer.summary import Card, Summary, SummarySentence
from tests.support.servers import Server
from worker.jobs.passes import pending_reports
from worker.jobs.reports import summarize_reports

ENGINES = ("SQLite", "Elasticsearch")
SOURCE = "plant"

_ANALYSED = """SELECT analysis, lesson, encoded, terms.title, terms.body, fields
    FROM documents JOIN contents USING (row) JOIN cases USING (row) JOIN terms ON terms.rowid = row WHERE id = ?"""


def built(data: Path, folder: Path, size: int, server: Server, engine: str) -> Installation:
    """A file in the folder says that a store is whole."""
    cluster = {"MATOME_SOURCE_PLANT": server.reader_url, "MATOME_SOURCE_PLANT_CA_FILE": server.ca_file or ""}
    own = server.environment(f"matome-{_name(folder)}{size}")
    matome = Installation(
        folder, cluster | ({"MATOME_STORE": str(folder / f"{size}.db")} if engine == "SQLite" else own)
    )
    if not (whole := folder / f"{size}.{engine}").exists():
        print(f"Building {size:,} reports on {engine}.", file=sys.stderr)
        _load_source(data, size, server, index := source_index(folder, size))
        fields = ["--body=body", "--date=date", "--modified=date", *(f"--metadata={each}" for each in METADATA)]
        matome.run("follow", "add", index, "--name", SOURCE, "--cluster", "PLANT", "--replace", *fields)
        if engine != "SQLite":
            _copy(built(data, folder, size, server, "SQLite"), matome)
        matome.run("follow", "sync", SOURCE)
        _summarize(matome)
        matome.run("refresh")
        whole.touch()
    return matome


def source_index(folder: Path, size: int) -> str:
    return f"source-{_name(folder)}{size}"


def drop(folder: Path, server: Server) -> None:
    for kind in ("source", "matome"):
        server.drop(f"{kind}-{_name(folder)}")


def _name(folder: Path) -> str:
    return f"benchmark-{fingerprint(str(folder))[:8]}-"


def _load_source(data: Path, size: int, server: Server, index: str) -> None:
    mappings = {"dynamic": False, "properties": {"date": {"type": "date"}}}
    server.admin("PUT", f"/{index}", {"settings": {"number_of_replicas": 0}, "mappings": mappings}, allow=[400])
    for batch in batches(islice(reports(data), server.admin("GET", f"/{index}/_count")["count"], size), 5000):
        lines = [line for row in batch for line in ({"index": {"_id": row["id"]}}, row)]
        server.admin("POST", f"/{index}/_bulk?refresh=true", lines)


def _summarize(matome: Installation) -> None:
    """Pruning would be most of the build. What is timed needs only that each report has results of the usual size."""

    def unpruned(document: Document) -> tuple[Summary, Card]:
        spans = [(max(0, end - 40), end) for end in (len(document.body), len(document.body) // 2)]
        event, cause = (SummarySentence(document.body[slice(*span)], document.id, (span,)) for span in spans)
        return Summary("default", (event,)), Card(event, cause)

    with closing(store_of(matome)) as store:
        for ids in batches(store.ids(pending_reports(store)), 1000):
            summarize_reports(store, ids, summarize=lambda documents, _: list(map(unpruned, documents)))


def _copy(origin: Installation, target: Installation) -> None:
    """With the analyses, the summaries and the ledger, so that no work is done twice."""

    def analysed(document: Document) -> Analysed:
        return Analysed(*db.execute(_ANALYSED, (document.id,)).fetchone())

    with (
        closing(store_of(origin)) as old,
        closing(store_of(target)) as new,
        closing(sqlite3.connect(old.location)) as db,
        patch.object(Analysts, "begin", lambda *_: analysed),
    ):
        new.flush()
        held = set(new.ids(Selection()))
        for records in batches(records_of(old, (id_ for id_ in old.ids(Selection()) if id_ not in held)), 500):
            new.write([Put(each.document, each.source, progress=each.progress) for each in records])
        for note in (*old.notes("ledger:"), *old.notes("census:")):
            revise_note(new, note.key, lambda _, value=note.value: value)
        new.flush()


def store_of(matome: Installation) -> Store:
    given = {name.removeprefix("MATOME_").lower(): value for name, value in matome.settings.items() if value}
    return open_store(StoreSettings(**given))
