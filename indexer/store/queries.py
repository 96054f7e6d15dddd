"""What can be asked of a store, and its answers."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from indexer.store.records import Record, metadata_key
from summarizer.dates import around, first_day, last_day
from summarizer.document import KINDS, Kind, plain_metadata
from summarizer.errors import InputError, LimitError
from summarizer.query.conditions import Condition, Without, all_of, any_of

MAX_DEPTH = 10_000  # Elasticsearch's own limit on from + size
MAX_METADATA_FILTERS = 20
MAX_METADATA_VALUES = 200
TITLE_WEIGHT = 2.0
MAX_NEAR_KEYS = 5
SAMPLE_PER_READ = 250

Order = Literal["relevance", "newest", "oldest"]


@dataclass(frozen=True, slots=True)
class Filters:
    """All must hold. Both dates are inclusive, and either one leaves out undated documents.

    `metadata` gives each name a value, or several of which any will do.
    A document that is dated to a month or a year matches if all of that lies in the period.
    `changed_since` is a bound on `indexed_at`, inclusive too. `names` are metadata names, as the store spells them,
    with any value. These two and `ids` belong to one request, and are not saved with a topic.
    """

    kind: Kind | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    metadata: Mapping[str, str | Sequence[str]] = field(default_factory=dict, hash=False)
    changed_since: datetime.datetime | None = None
    ids: tuple[str, ...] | None = None
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "since", self.since and first_day(self.since))
        object.__setattr__(self, "until", self.until and last_day(self.until))
        if self.kind is not None and self.kind not in KINDS:
            raise InputError("kind must be 'report' or 'article', not {kind!r}.", kind=self.kind)
        if self.since and self.until and self.since > self.until:
            raise InputError("The period starts ({since}) after it ends ({until}).", since=self.since, until=self.until)
        if len(self.metadata) > MAX_METADATA_FILTERS:
            raise LimitError("A search takes at most {n} metadata filters.", n=MAX_METADATA_FILTERS)
        if len(self.pairs) > MAX_METADATA_VALUES:
            raise LimitError("A search takes at most {n} metadata values.", n=MAX_METADATA_VALUES)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Each name with each of its values."""
        return [(name, each) for name, given in self.metadata.items() for each in _values(given)]

    @property
    def metadata_keys(self) -> list[list[str]]:
        """A document must have one key of each list."""
        return [[metadata_key(name, each) for each in _values(given)] for name, given in self.metadata.items()]

    @property
    def overrunning(self) -> list[str]:
        """The year and the month that begin by `until` but end after it, as they are stored."""
        return [str(each) for each in around(self.until) if last_day(each) > self.until] if self.until else []

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "since": self.since.isoformat() if self.since else None,
            "until": self.until.isoformat() if self.until else None,
            "metadata": {name: each if isinstance(each, str) else list(each) for name, each in self.metadata.items()},
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        since, until = (datetime.date.fromisoformat(data[end]) if data[end] else None for end in ("since", "until"))
        return cls(data["kind"], since, until, data["metadata"])


def _values(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def metadata_pairs(conditions: Iterable[str]) -> dict[str, str | list[str]]:
    """Metadata filters as people type them: `NAME=VALUE`. A Japanese keyboard types the sign in full width."""
    pairs: dict[str, dict[str, None]] = {}
    spellings: dict[str, str] = {}
    for condition in conditions:
        name, equals, value = (each.strip() for each in condition.partition("=" if "=" in condition else "＝"))
        if not (name and equals):
            raise InputError("A metadata filter is written NAME=VALUE, not {text!r}.", text=condition)
        pairs.setdefault(spellings.setdefault(plain_metadata(name), name), {})[value] = None
    return {name: list(values) if len(values) > 1 else next(iter(values)) for name, values in pairs.items()}


@dataclass(frozen=True, slots=True)
class Query:
    """Documents that meet every one of `terms` (or any one), and none of `excluded`.

    These alone decide what matches, so that every store finds the same documents. They hold in the title, body, id
    and metadata taken together, of which the last two count least. `text`, the wanted words without syntax, may help
    a store to rank them. With no terms, all documents match, and the newest are the most relevant.
    In an order by date, undated documents come last. "changed" puts the latest `indexed_at` first.
    """

    terms: tuple[Condition, ...] = ()
    text: str = ""
    every_term: bool = True
    filters: Filters = field(default_factory=Filters)
    order: Order | Literal["changed"] = "relevance"
    excluded: tuple[Condition, ...] = ()

    @property
    def condition(self) -> Condition | None:
        """None where there are no terms, though there may be exclusions."""
        if not self.terms:
            return None
        wanted = (all_of if self.every_term else any_of)(self.terms)
        return Without(wanted, any_of(self.excluded)) if self.excluded else wanted

    @property
    def is_ranked(self) -> bool:
        return bool(self.terms) and self.order == "relevance"


@dataclass(frozen=True, slots=True)
class Hit:
    """`score` is BM25: not negative, higher is better, and comparable only within one answer. In date order, 0.

    A long `record` is `excerpted`.
    """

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
