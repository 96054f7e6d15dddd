"""One version of a source document, and the `Document` that it spells."""

import datetime
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self
from zoneinfo import ZoneInfo

from indexer.files.dates import is_rough, read_date
from indexer.follow.paths import filled_at, values_at
from indexer.follow.source import Source
from indexer.store.records import fingerprint
from summarizer.document import Document, well_formed
from summarizer.errors import InputError

_EPOCH = re.compile(r"-?\d{9,19}(\.\d+)?", re.ASCII)
_CALENDAR_DIGITS = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d[0-2]\d[0-5]\d([0-5]\d(\d{3})?)?")
_YEAR_1700 = -85 * 10**8
_YEAR_5138 = 10**11  # in seconds; as milliseconds it is 1973


class NoTextError(InputError):
    """The document has none of the body fields, which is not the same as an empty one."""


@dataclass(frozen=True, slots=True)
class Hit:
    """`index` is the concrete index. `fields` is as much of `_source` as was asked for."""

    id: str
    index: str
    routing: str | None
    seq_no: int | None
    primary_term: int | None
    fields: Mapping[str, Any] = field(hash=False)

    @classmethod
    def from_answer(cls, hit: Mapping[str, Any]) -> Self:
        place = hit["_id"], hit["_index"], hit.get("_routing")
        return cls(*place, hit.get("_seq_no"), hit.get("_primary_term"), hit.get("_source") or {})


def mark_of(source: Source, hit: Hit) -> str | None:
    """What the ledger knows this version by. None if it has no modified time, and so is read at every pass.

    The sequence number alone will not do: an index that is deleted and loaded again counts from 0.
    """
    if not (source.modified and filled_at(hit.fields, source.modified)):
        return None
    watched = [filled_at(hit.fields, path) for path in source.watched_paths]
    return fingerprint([source.reading, source.modified, hit.index, hit.seq_no, hit.primary_term, watched])[:12]


def document_of(source: Source, hit: Hit) -> Document:
    body, title = body_and_title(source, hit)
    metadata = {path: text for path in source.metadata if (text := ", ".join(_texts(hit, path)))}
    written = next(iter(_texts(hit, source.date)), "") if source.date else ""
    try:
        date, says_all = day_of(written, ZoneInfo(source.time_zone)), not is_rough(written)
    except (ValueError, OverflowError, OSError):
        date, says_all = None, False
    if source.date and not says_all:
        metadata.setdefault(source.date, written)
    return Document(source.prefix + hit.id, body, title, date, source.kind, metadata)


def is_textless(source: Source, hit: Hit) -> bool:
    return all(values_at(hit.fields, path) is None for path in source.body)


def body_and_title(source: Source, hit: Hit) -> tuple[str, str]:
    if is_textless(source, hit):
        raise NoTextError(f"its _source has no field {' or '.join(source.body)}.")
    body = "\n".join(text for path in source.body for text in _texts(hit, path))
    return well_formed(body), well_formed(" ".join(_texts(hit, source.title)) if source.title else "")


def _texts(hit: Hit, path: str) -> list[str]:
    values = filled_at(hit.fields, path)
    if inner := next((value for value in values if isinstance(value, Mapping) and value), None):
        raise InputError(f"its field {path} is an object. Name a field inside it, such as {path}.{next(iter(inner))}.")
    return [value if isinstance(value, str) else json.dumps(value) for value in values if value != {}]


def day_of(text: str, zone: ZoneInfo) -> datetime.date | None:
    """The day in `zone` of an instant, and the day as written of anything that names no zone."""
    if _CALENDAR_DIGITS.fullmatch(text):
        return read_date(text[:8])
    if _EPOCH.fullmatch(text):
        seconds = float(text)
        while not _YEAR_1700 < seconds < _YEAR_5138:
            seconds /= 1000
        return datetime.datetime.fromtimestamp(seconds, zone).date()
    if text == "0":
        return None
    return read_date(re.sub(r"(?<=T\d\d)(?=Z?$|[+-])", ":00", text), zone=zone)  # A server takes an hour alone.
