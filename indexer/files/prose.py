"""Files that are one document each: how their lines are laid out, and where the title and the date come from."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from indexer.files.columns import role_of, surest_first
from indexer.files.dates import date_if_any
from indexer.files.encoding import read_text
from indexer.files.rows import NO_ID, Item, KnownBy, ReadOptions, Row, Skip, check_length
from summarizer.dates import PartialDate, first_day, last_day
from summarizer.document import MAX_BODY_CHARS, Document, well_formed

BULLET = "・"

_HEAD_LINES = 10
_MAX_TITLE_CHARS = 200
_FIELD = re.compile(r"([^:：\t]{1,20})[:：\t]\s*([^\t]+)")
# What follows is another mail or another case, with a date of its own.
_ANOTHER = re.compile(
    r"-{2,20} ?(?:Original Message|元のメッセージ)|\W{0,2}(?:過去の?|類似){1,2}(?:事例|災害|事故|不具合)\W?$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Prose:
    """`title` and `date` are what the format itself states. `missed` names parts that could not be read."""

    body: str
    title: str = ""
    date: str = ""
    metadata: Mapping[str, str] = field(default_factory=dict)
    missed: tuple[Skip, ...] = ()


def read_plain(path: Path, encoding: str | None) -> Prose:
    return Prose("\n".join(line.rstrip() for line in read_text(path, encoding, MAX_BODY_CHARS).split("\n")))


def joined(lines: Sequence[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip("\n")


def _head(body: str) -> list[str]:
    """The first lines. Those of the kind `label：value` do not count, since a form may open with any number."""
    lines = [line.strip() for line in body[:5000].splitlines() if line.strip()]
    others = [at for at, line in enumerate(lines) if not _FIELD.match(line)]
    return lines[: others[_HEAD_LINES - 1] + 1] if len(others) >= _HEAD_LINES else lines


def _fields(lines: Sequence[str]) -> list[tuple[str, str]]:
    return [(found[1].lstrip(BULLET), found[2]) for line in lines if (found := _FIELD.match(line))]


def _date(given: str, head: Sequence[str], options: ReadOptions) -> datetime.date | None:
    """The surest that is stated, or a day within it. Bare lines give only days, since 2024 or H1 may be anything."""
    fields, lines = _fields(head), head[:_HEAD_LINES]
    stated = [
        given,
        *(value for name in surest_first(dict(fields), "date") for label, value in fields if label == name),
    ]

    def dates(texts: Sequence[str]) -> list[datetime.date]:
        plausible = (text for text in texts if not text.isdigit() or len(text) == 4 or len(text) >= 8)
        return [date for text in plausible if (date := date_if_any(text, options.date_order, options.zone))]

    days = (date for date in dates([*stated, *lines]) if not isinstance(date, PartialDate))
    if (surest := next(iter(dates(stated)), None)) is None:
        return next(days, None)
    return next((day for day in days if first_day(surest) <= day <= last_day(surest)), surest)


def prose_items(prose: Prose, stem: str, options: ReadOptions) -> list[Item]:
    body = well_formed(prose.body).strip("\n").rstrip()
    if not body:
        return [Skip("it holds no text")]
    check_length(len(body))
    head = _head(body)
    title = prose.title or next((value for label, value in _fields(head) if role_of(label) == "title"), stem)
    own = list(takewhile(lambda line: not _ANOTHER.match(line), head))
    date = _date(prose.date, own, options)
    if date is None and len(own) < len(head):
        date = _date(prose.date, head, options)
    title = well_formed(" ".join(title.splitlines())[:_MAX_TITLE_CHARS].strip())
    return [Row(Document(NO_ID, body, title, date, options.kind, prose.metadata), KnownBy.FILE), *prose.missed]
