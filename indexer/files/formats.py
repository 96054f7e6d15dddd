"""Which reader a file gets."""

from collections.abc import Iterator
from pathlib import Path

from indexer.files.json_rows import read_json, read_json_lines
from indexer.files.rows import Fault, Item, ReadOptions
from summarizer.errors import InputError

SUFFIXES = {".jsonl": "jsonl", ".json": "json"}


def read_items(path: Path, suffix: str, stem: str, options: ReadOptions) -> Iterator[Item]:
    try:
        yield from (read_json if suffix == ".json" else read_json_lines)(path, options)
    except InputError as error:
        yield Fault(str(error))
