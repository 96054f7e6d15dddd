"""Following an index with write-back: memory, kill -9, a second pass, and the rate limit.

    make servers; set -a; . .servers/env; python -m benchmarks.follow DATA_FOLDER

The source is on the test server, and the store is SQLite. Each document is one short sentence of the news corpus.
"""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from indexer.revise import scan
from indexer.store.queries import Selection
from indexer.store.sqlite import SqliteStore
from summarizer.batches import batches
from summarizer.jsonl import read_rows
from summarizer.text.sentences import split_sentences
from tests.support.servers import ENGINES, Server, unique_name


@dataclass(frozen=True, slots=True)
class Run:
    """`megabytes` is the peak of the process that reads and writes the source, without the files that it maps."""

    seconds: float
    megabytes: float
    answer: Any


class Followed:
    def __init__(self, server: Server, index: str, folder: Path) -> None:
        self._server, self._index, self._path = server, index, folder / "matome.db"
        self.store = SqliteStore(self._path)
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith("MATOME_")} | {
            "MATOME_STORE": str(self._path),
            "MATOME_SOURCE_PLANT": server.writer_url,
            "MATOME_SOURCE_PLANT_CA_FILE": server.ca_file or "",
        }

    def follow(self, *options: str) -> None:
        fields = "--body", "text", "--modified", "at", "--write-back", "gist"
        self.run("follow", "add", self._index, "--name", "plant", "--cluster", "PLANT", "--replace", *fields, *options)

    def run(self, *arguments: str, kill_when: Callable[[], bool] = lambda: False) -> Run:
        command, started, peak = [sys.executable, "-m", "matome", *arguments, "--json"], time.monotonic(), 0
        with psutil.Popen(command, env=self._environment, cwd=self._path.parent, stdout=subprocess.PIPE) as process:
            while process.poll() is None:
                memory = process.memory_info()
                peak = max(peak, memory.rss - getattr(memory, "shared", 0))
                if kill_when():
                    process.kill()
                    return Run(time.monotonic() - started, peak / 1e6, None)
                time.sleep(0.25)
            if process.returncode:
                raise SystemExit(f"matome {' '.join(arguments)} failed.")
            return Run(time.monotonic() - started, peak / 1e6, json.load(process.stdout))

    def stored(self) -> int:
        return self.store.tally(Selection()).count

    def summaries_in_store(self) -> int:
        """Fewer than the documents, since a stock phrase alone has an empty summary."""
        return sum(bool(each.progress.summary and each.progress.summary.text) for each in scan(self.store, Selection()))

    def source_writes(self) -> int:
        """As the server counts them, the loader's included."""
        statistics = self._server.admin("GET", f"/{self._index}/_stats/indexing")
        return int(statistics["_all"]["primaries"]["indexing"]["index_total"])

    def store_writes(self) -> int:
        """Rises with every write of a document or a ledger page. The record of the pass itself is left out."""
        with closing(sqlite3.connect(self._path)) as db:
            (documents,) = db.execute("SELECT sum(row + revision) FROM states").fetchone()
        return int(documents + sum(int(str(note.version)) for note in self.store.notes("ledger:")))

    def summaries_in_source(self) -> int:
        self._server.admin("POST", f"/{self._index}/_refresh")
        return int(
            self._server.admin("POST", f"/{self._index}/_count", {"query": {"exists": {"field": "gist"}}})["count"]
        )


@contextmanager
def followed(server: Server, sentences: list[str], size: int) -> Iterator[Followed]:
    index = unique_name("source")
    properties = {"text": {"type": "text", "index": False}, "at": {"type": "date"}, "gist": {"type": "keyword"}}
    server.admin("PUT", f"/{index}", {"settings": {"number_of_replicas": 0}, "mappings": {"properties": properties}})
    try:
        for batch in batches(enumerate(islice(cycle(sentences), size)), 5000):
            pairs = (({"index": {"_id": f"r{n}"}}, {"text": text, "at": "2025-01-01"}) for n, text in batch)
            server.admin("POST", f"/{index}/_bulk?refresh=true", [line for pair in pairs for line in pair])
        with TemporaryDirectory() as folder:
            source = Followed(server, index, Path(folder))
            source.follow()
            yield source
    finally:
        server.drop(index)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--documents", type=int, default=100_000)
    arguments.add_argument("--engine", choices=ENGINES, default=ENGINES[0])
    options = arguments.parse_args()
    size, tenth = options.documents, options.documents // 10
    if f"MATOME_TEST_{options.engine.upper()}" not in os.environ:
        raise SystemExit("Start the test servers with `make servers`, and export the variables in .servers/env.")
    server = Server.named(options.engine)
    bodies = (row["body"] for _, row in read_rows(options.data / "news.jsonl"))
    texts = (each.text for body in bodies for each in split_sentences(body))
    sentences = [text for text in texts if 10 <= len(text) <= 30 and text.endswith("。")]

    with followed(server, sentences, tenth) as source:
        small = source.run("refresh")
        print(f"{tenth:,} documents: {small.seconds:.0f} s, {small.megabytes:.0f} MB")
        free = source.run("follow", "sync", "plant", "--all")
        rate = max(1, round(tenth / free.seconds / 4))
        source.follow("--rate", str(rate))
        held = source.run("follow", "sync", "plant", "--all")
        print(
            f"reading: {tenth / free.seconds:,.0f} a second with no limit, {tenth / held.seconds:,.0f} with "
            f"--rate {rate} ({tenth / held.seconds / rate:.2f} of it)"
        )

    with followed(server, sentences, size) as source:
        runs = [source.run("refresh", kill_when=lambda: source.stored() >= size // 2)]
        print(f"kill -9 while reading: {source.stored():,} of {size:,} stored")
        runs.append(source.run("refresh", kill_when=lambda: source.source_writes() >= size + size // 2))
        print(f"kill -9 while writing back: {source.summaries_in_source():,} of {size:,} written")
        runs.append(source.run("refresh"))
        (resumed,) = runs[-1].answer["sources"]
        print(
            f"resumed: {resumed['read']:,} read again, {resumed['written']:,} written; {source.stored():,} stored, "
            f"{source.summaries_in_source():,} of {source.summaries_in_store():,} summaries in the source, "
            f"by {source.source_writes() - size:,} writes"
        )
        seconds, megabytes = sum(run.seconds for run in runs), max(run.megabytes for run in runs)
        print(
            f"{size:,} documents: {seconds:.0f} s ({seconds / small.seconds:.1f} times a tenth of them), "
            f"{megabytes:.0f} MB ({megabytes / small.megabytes:.2f} times)"
        )
        before = source.source_writes(), source.store_writes()
        second = source.run("refresh")
        print(
            f"second pass: {second.seconds:.0f} s ({second.seconds / seconds:.2f} of the first), "
            f"{second.answer['sources'][0]['read']:,} read, {source.source_writes() - before[0]:,} writes to the "
            f"source, the store {'unchanged' if source.store_writes() == before[1] else 'CHANGED'}"
        )


if __name__ == "__main__":
    main()
