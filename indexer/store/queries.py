"""What can be asked of a store, and its answers."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from indexer.store.records import Record
from summarizer.dates import around, first_day, last_day
from summarizer.document import KINDS, Kind
from summarizer.errors import InputError, LimitError

MAX_DEPTH = 10_000  # Elasticsearch's own limit on from + size
MAX_METADATA_FILTERS = 20
TITLE_WEIGHT = 2.0

Order = Literal["relevance", "newest", "oldest"]


@dataclass(frozen=True, slots=True)
class Filters:
    """All must hold. Both dates are inclusive, and either one leaves out undated documents.

    A document that is dated to a month or a year matches if all of that lies in the period.
    `changed_since` is a bound on `indexed_at`, inclusive too. It belongs to one request, and is not saved with a topic.
    """

    kind: Kind | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)
    changed_since: datetime.datetime | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "since", self.since and first_day(self.since))
        object.__setattr__(self, "until", self.until and last_day(self.until))
        if self.kind is not None and self.kind not in KINDS:
            raise InputError("kind must be 'report' or 'article', not {kind!r}.", kind=self.kind)
        if self.since and self.until and self.since > self.until:
            raise InputError("The period starts ({since}) after it ends ({until}).", since=self.since, until=self.until)
        if len(self.metadata) > MAX_METADATA_FILTERS:
            raise LimitError("A search takes at most {n} metadata filters.", n=MAX_METADATA_FILTERS)

    @property
    def overrunning(self) -> list[str]:
        """The year and the month that begin by `until` but end after it, as they are stored."""
        return [str(each) for each in around(self.until) if last_day(each) > self.until] if self.until else []

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "since": self.since.isoformat() if self.since else None,
            "until": self.until.isoformat() if self.until else None,
            "metadata": dict(self.metadata),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        since, until = (datetime.date.fromisoformat(data[end]) if data[end] else None for end in ("since", "until"))
        return cls(data["kind"], since, until, data["metadata"])


def metadata_pairs(conditions: Iterable[str]) -> dict[str, str]:
    """Metadata filters as people type them: `NAME=VALUE`."""
    pairs: dict[str, str] = {}
    for condition in conditions:
        name, equals, value = condition.partition("=")
        if not (name and equals):
            raise InputError("A metadata filter is written NAME=VALUE, not {text!r}.", text=condition)
        if pairs.setdefault(name, value) != value:
            raise InputError(
                "No document can have two values for {name}: {first!r} and {second!r}.",
                name=name,
                first=pairs[name],
                second=value,
            )
    return pairs


@dataclass(frozen=True, slots=True)
class Query:
    """Documents that have every one of `terms` (or any one) in title or body, taken together.

    The terms alone decide what matches, so that every store finds the same documents. `text`, the words as
    typed, may help a store to rank them. With no terms, all documents match, and the newest are the most relevant.
    In an order by date, undated documents come last.
    """

    terms: tuple[str, ...] = ()
    text: str = ""
    every_term: bool = True
    filters: Filters = field(default_factory=Filters)
    order: Order = "relevance"

    @property
    def is_ranked(self) -> bool:
        return bool(self.terms) and self.order == "relevance"


@dataclass(frozen=True, slots=True)
class Hit:
    """`score` is BM25: not negative, higher is better, and comparable only within one answer. In date order, 0."""

    record: Record
    score: float


@dataclass(frozen=True, slots=True)
class Page:
    """Hits in the query's order, then by id, and the exact number of all matches."""

    total: int
    hits: tuple[Hit, ...]


@dataclass(frozen=True, slots=True)
class Selection:
    """Documents by their bookkeeping. All that is given must hold."""

    kind: Kind | None = None
    source: str | None = None
    pending_for: str | None = None  # reports whose `progress.recipe` is not this key
    failed: bool = False  # only those with a `progress.failure`
    topic_tag: str | None = None  # those that hold a topic copy with this tag
    nothing_fits_for: str | None = None  # reports for which the recipe with this key found no sound summary


@dataclass(frozen=True, slots=True)
class Tally:
    count: int
    oldest: datetime.datetime | None  # the earliest `indexed_at`
