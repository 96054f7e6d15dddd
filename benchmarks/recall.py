"""How often words and phrases cut from real reports find the report that they came from, without the fall-back.

A cut is one to six of the tagger's words, and holds a content word. A number is one word: 1.5 is not cut at its point.
"""

import argparse
import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from indexer.documents import Entry, put_documents
from indexer.store.queries import Filters
from indexer.store.sqlite import SqliteStore
from summarizer.document import Document
from summarizer.jsonl import read_rows
from summarizer.text.terms import content_term
from summarizer.text.tokens import tokenizer_for
from worker.search.hits import SearchRequest, find

NUMBER = re.compile(r"\d+(?:[.,．，]\d+)+|[\d〇一二三四五六七八九十百千万億]{2,}")


def cuts(collections: list[list[Document]]) -> Iterator[tuple[str, str]]:
    draw = random.Random(0)
    while True:
        document = draw.choice(draw.choice(collections))
        tokens = tokenizer_for().tokenize(document.body)
        first = draw.randrange(len(tokens))
        cut = tokens[first : first + draw.choice((1, 1, 2, 3, 4, 6))]
        start, end = cut[0].start, cut[-1].end
        splits_a_number = any(
            n.start() < edge < n.end() for n in NUMBER.finditer(document.body) for edge in (start, end)
        )
        if any(map(content_term, cut)) and not splits_a_number:
            yield document.body[start:end], document.id


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cuts", type=int, default=2_000)
    arguments = parser.parse_args()
    collections = [
        [Document(row["id"], row["body"]) for _, row in read_rows(arguments.data / "reports" / f"{name}.jsonl")]
        for name in ("accidents", "recalls")
    ]
    with TemporaryDirectory() as folder:
        store = SqliteStore(Path(folder, "reports.db"))
        list(put_documents(store, (Entry(each, "benchmark") for documents in collections for each in documents)))
        for name, form in (("as typed", "{}"), ("in quotes", '"{}"')):
            missed = []
            for text, id_ in islice(cuts(collections), arguments.cuts):
                found = find(store, SearchRequest(form.format(text), Filters(ids=(id_,)), max_documents=1))
                missed += [] if found.total and found.match == "all" else [text]
            print(f"{name}: {1 - len(missed) / arguments.cuts:.2%} of {arguments.cuts:,}; missed: {' | '.join(missed)}")
        store.close()


if __name__ == "__main__":
    main()
