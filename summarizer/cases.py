"""A document as one short text, with all that patterns and facets need of it, and many of those as columns."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self

from summarizer.dates import from_iso
from summarizer.document import Document, Kind, plain_metadata

# A longer value is prose, which nobody filters by.
MAX_FACET_FIELDS, MAX_FACET_CHARS = 60, 100
NAME_END = "\x1f"
_LINES = 9


def encode_case(document: Document, gist: str) -> str:
    """It starts with a hash of the id, so that the first n cases in any store's order are the same even sample."""
    lot = blake2b(document.id.encode("utf-8", "surrogatepass"), digest_size=6).hexdigest()
    pairs = [
        f"{' '.join(name.split())}{NAME_END}{' '.join(value.split())}"
        for name, value in document.metadata.items()
        if len(name) + len(value) <= MAX_FACET_CHARS and value.strip()
    ]
    metadata = "\t".join(pairs[:MAX_FACET_FIELDS])
    return f"{lot}\n{document.kind}\n{document.date or ''}\n{metadata}\n{gist}\n{document.id}"


def lot_of(encoded: str) -> int:
    return int(encoded.partition("\n")[0], 16)


def names_in(metadata: str) -> frozenset[str]:
    """Of a case's metadata, as a filter spells them."""
    return frozenset([plain_metadata(pair.partition(NAME_END)[0]) for pair in metadata.split("\t") if pair])


def id_of(encoded: str) -> str:
    return encoded.split("\n", _LINES - 1)[-1]


@dataclass(frozen=True, slots=True, eq=False)
class Cases:
    """`metadata` holds pairs joined by tabs. `events`, `causes`, `actions` and `terms` are the lines of a gist."""

    kinds: Sequence[Kind]
    dates: Sequence[datetime.date | None]
    metadata: Sequence[str]
    events: Sequence[str]
    causes: Sequence[str]
    actions: Sequence[str]
    terms: Sequence[str]
    ids: Sequence[str]

    @classmethod
    def decode(cls, encoded: Iterable[str]) -> Self:
        rows = [each.split("\n", _LINES - 1) for each in sorted(encoded)]
        _, kinds, dates, *others = zip(*rows, strict=True) if rows else [()] * _LINES
        days = {text: from_iso(text) if text else None for text in set(dates)}
        return cls(kinds, list(map(days.__getitem__, dates)), *others)

    def __len__(self) -> int:
        return len(self.ids)
