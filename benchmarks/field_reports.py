"""Any number of field reports, and queries for them, made by recombining the real ones in a data folder.

Each report is the opening clauses of one real report and the closing clauses of another of the same set. So a query's
matches grow with the store, and its best hits are not copies of each other.
"""

import datetime
import json
import random
import re
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

from summarizer.jsonl import read_rows

_SETS = ("accidents", "recalls")
METADATA = ("事故の型", "起因物", "業種")
_CLAUSE = re.compile(r"[^、。]+[、。]?")
_WORD = re.compile(r"[一-龥]{2,4}|[ァ-ヴー]{3,}")
_FIRST_DAY = datetime.date(2015, 1, 1)


def _real(data: Path) -> list[list[dict[str, Any]]]:
    return [[dict(row) for _, row in read_rows(data / "reports" / f"{name}.jsonl")] for name in _SETS]


def reports(data: Path, name: str = "r") -> Iterator[dict[str, Any]]:
    """Endless, and the same on every call with one `name`, with which each id begins."""
    sets, draw = _real(data), random.Random(name)
    for number in count():
        one, other = draw.sample(sets[number % len(sets)], 2)
        opening, closing = _CLAUSE.findall(one["body"]), _CLAUSE.findall(other["body"])
        body = "".join(opening[: (len(opening) + 1) // 2] + closing[len(closing) // 2 :])
        date = _FIRST_DAY + datetime.timedelta(draw.randrange(3650))
        metadata = {key: other[key] for key in METADATA if key in other}
        yield {"id": f"{name}{number}", "date": date.isoformat(), "body": body, **metadata}


def write_reports(data: Path, target: Path, size: int, name: str = "r") -> Path:
    with target.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in islice(reports(data, name), size))
    return target


def queries(data: Path) -> Iterator[str]:
    """Endless: one to three words of a real report, so that rare and common words come as they do in the text."""
    bodies, draw, asked = [row["body"] for rows in _real(data) for row in rows], random.Random(0), set()
    while True:
        words = _WORD.findall(draw.choice(bodies))
        query = " ".join(draw.sample(words, min(len(words), draw.randint(1, 3))))
        if query and query not in asked:
            asked.add(query)
            yield query
