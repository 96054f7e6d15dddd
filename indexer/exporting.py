"""A store's documents as JSON Lines that index back, or as CSV for Excel."""

import csv
import json
import re
from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import Any, TextIO

from indexer.files.json_rows import EXPORT_KEY
from indexer.store.records import Record
from summarizer.summary import CARD_LINES, Card

_FIXED_COLUMNS = ("id", "title", "body", "date", "kind", "summary", "source", *(f"card.{name}" for name in CARD_LINES))
# Excel's cells hold 32,767 UTF-16 units. It spills the rest into the next row, where it is no longer quoted.
_CELL_CHARS = 16_000
_FORMULA = re.compile(r"[\s\x00-\x1f]*[=+\-@＝＋－＠]|[\t\r\n]")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?", re.ASCII)


def exported(record: Record) -> dict[str, Any]:
    own = {"source": record.source, "place": record.place, "digest": record.digest, **record.progress.results_json()}
    return record.document.to_json() | {EXPORT_KEY: own}


def write_json_lines(records: Iterable[Record], file: TextIO) -> int:
    count = 0
    for record in records:
        line = json.dumps(exported(record), ensure_ascii=False)
        # JSON allows these as they are, but a terminal acts on some, and many programs split lines at others.
        file.write(re.sub("[\x7f-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", line) + "\n")
        count += 1
    return count


def write_csv(records: Iterable[Record], file: TextIO) -> int:
    """`file` must leave line ends alone. The rows wait in a temporary file until all the columns are known."""
    widths = dict.fromkeys(_FIXED_COLUMNS, 1)
    count = 0
    with TemporaryFile("w+", encoding="utf-8") as waiting:
        for record in records:
            fields = _fields(record)
            for name, text in fields.items():
                widths[name] = max(widths.get(name, 1), -(-len(text) // _CELL_CHARS))
            waiting.write(json.dumps(fields) + "\n")
            count += 1
        columns = [(name, part) for name, width in widths.items() for part in range(width)]
        file.write("\ufeff")  # without it, Japanese Excel reads CP932
        # All quoted, so that a program set to split at ; or a tab finds no new cell inside one.
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerow(
            _inert(f"{name[:_CELL_CHARS]} ({part + 1})" if part else name[:_CELL_CHARS]) for name, part in columns
        )
        waiting.seek(0)
        for fields in map(json.loads, waiting):
            writer.writerow(_inert(fields.get(name, "")[part * _CELL_CHARS :][:_CELL_CHARS]) for name, part in columns)
    return count


def _fields(record: Record) -> dict[str, str]:
    document, summary = record.document, record.progress.summary
    date = document.date.isoformat() if document.date else ""
    values = (
        document.id,
        document.title,
        document.body,
        date,
        document.kind,
        summary.text if summary else "",
        record.source,
        *(line.text if line else "" for line in (record.progress.card or Card()).lines().values()),
    )
    fields = dict(zip(_FIXED_COLUMNS, values, strict=True))
    for name, value in document.metadata.items():
        fields[f"metadata.{name}" if name in _FIXED_COLUMNS or name.startswith("metadata.") else name] = value
    return fields


def _inert(cell: str) -> str:
    """A leading apostrophe makes a spreadsheet take the cell as text (OWASP, CSV Injection)."""
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
