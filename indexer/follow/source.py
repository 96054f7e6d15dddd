"""A followed index as the store records it. The record holds no secret."""

import json
import re
import zoneinfo
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from indexer.documents import is_storable_id
from indexer.store.protocol import Store
from indexer.store.records import fingerprint
from summarizer.document import Kind
from summarizer.errors import InputError, MatomeError
from summarizer.summary import CARD_LINES

_NOTES = "follow:"
_NAME = re.compile(r"\w[\w.-]{0,99}")
_INDEX = re.compile(r'[^\x00-\x20\x7f\\/?"<>|#:\ud800-\udfff]{1,255}')
_PATH = re.compile(r"[^.*,\x00-\x1f\ud800-\udfff]+(\.[^.*,\x00-\x1f\ud800-\udfff]+)*")
_LABEL = re.compile(r"[A-Za-z][A-Za-z0-9]{0,39}")


class SourceError(MatomeError):
    """A source cannot be read or written just now. It says nothing of the store, or of other sources."""


@dataclass(frozen=True, slots=True)
class Source:
    """`cluster` labels the variables that hold the address and the login. None is the store's own cluster."""

    name: str
    index: str
    body: tuple[str, ...]
    title: str | None = None
    date: str | None = None
    metadata: tuple[str, ...] = ()
    modified: str | None = None
    filter: Mapping[str, Any] | None = field(default=None, hash=False)
    kind: Kind = "report"
    prefix: str = ""
    time_zone: str = "Asia/Tokyo"
    write_back: str | None = None
    rate: int | None = None
    cluster: str | None = None
    write_card: str | None = None

    def __post_init__(self) -> None:
        if not _INDEX.fullmatch(self.index) or self.index.startswith("_") or not self.index.strip(".,"):
            raise InputError("INDEX is the name of an index, an alias or a pattern. For an address, see --cluster.")
        if not _NAME.fullmatch(self.name):
            raise InputError(f"{self.name!r} cannot name a source. Give --name up to 100 letters, digits and . _ -")
        if not self.body:
            raise InputError("Name the field that holds the text with --body.")
        for path in (*self.read_paths, *self.written_fields):
            if not _PATH.fullmatch(path):
                raise InputError(f"{path!r} is not the path of one field. Repeat an option to name several.")
        if self.prefix and not is_storable_id(self.prefix):
            raise InputError("The prefix is too long for an id, or holds a control character.")
        if self.cluster is not None and not _LABEL.fullmatch(self.cluster):
            raise InputError(
                "--cluster takes a label of letters and digits, not an address. For --cluster PLANT, put the address "
                "in MATOME_SOURCE_PLANT."
            )
        try:
            zoneinfo.ZoneInfo(self.time_zone)
        except (KeyError, ValueError, OSError):
            raise InputError(f"There is no time zone {self.time_zone!r}. Write it like Asia/Tokyo.") from None
        if self.write_card and (not self.write_back or overlap(self.write_back, self.write_card)):
            raise InputError("The card is written beside the summary. Give --write-back and --write-card a field each.")
        for path in self.written_paths:
            self._check_written(path, "--write-back" if path == self.write_back else "--write-card")

    def _check_written(self, path: str, option: str) -> None:
        if self.kind != "report":
            raise InputError("Only reports have a summary of their own. Leave out --write-back or --kind article.")
        if path.startswith("_"):
            raise InputError(f"Names like {path} belong to the server. Name another field with {option}.")
        if used := self.uses(path):
            raise InputError(f"Writing to {path} would change {used}. Name a new field with {option}.")

    def uses(self, path: str) -> str | None:
        """What of this source's input depends on the field at `path`, if anything does."""
        for read in self.read_paths:
            if overlap(read, path):
                return f"the field {read}, which is read"
        # As a key, as the value of "field", or in a query string; with or without a sub-field such as .keyword.
        name = re.escape(json.dumps(path, ensure_ascii=False)[1:-1])
        mention = rf'(?<![\w.]){name}(\.[\w.]+)?"?:|("(default_)?field": "|_exists_: ?){name}(?!\w)'
        return "what the filter matches" if re.search(mention, json.dumps(self.filter, ensure_ascii=False)) else None

    @property
    def owner(self) -> str:
        """The `Record.source` of its documents."""
        return owner_named(self.name)

    @property
    def read_paths(self) -> tuple[str, ...]:
        return (*self.body, *_given(self.title, self.date), *self.metadata, *_given(self.modified))

    @property
    def written_fields(self) -> tuple[str, ...]:
        return _given(self.write_back, self.write_card)

    @property
    def card_paths(self) -> dict[str, str]:
        """Where each line of the card goes, spelled as in a store's own index."""
        return {name: f"{self.write_card}.{name}.text" for name in CARD_LINES} if self.write_card else {}

    @property
    def written_paths(self) -> tuple[str, ...]:
        return (*_given(self.write_back), *self.card_paths.values())

    @property
    def watched_paths(self) -> tuple[str, ...]:
        """The few small fields that come with every listed id."""
        return (*_given(self.modified), *self.written_paths)

    @property
    def query(self) -> Mapping[str, Any]:
        return self.filter or {"match_all": {}}

    @property
    def reading(self) -> str:
        """Equal for two sources that make the same document of the same hit."""
        return fingerprint([self.cluster, self.body, self.title, self.date, self.metadata, self.kind, self.time_zone])

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"body": list(self.body), "metadata": list(self.metadata)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "body": tuple(data["body"]), "metadata": tuple(data["metadata"])})


def _given(*paths: str | None) -> tuple[str, ...]:
    return tuple(path for path in paths if path is not None)


def overlap(one: str, other: str) -> bool:
    """Whether two paths name the same field, or one lies inside the other."""
    return f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")


def name_for(index: str) -> str:
    """`reports` for both the index `reports` and the pattern `reports-*`."""
    return re.sub(r"[^\w.-]+", "-", index).strip(".-")[:100] or "source"


def parse_filter(text: str) -> Mapping[str, Any]:
    """A query in the server's JSON, or else in the query-string syntax that Kibana's search box knows."""
    if not text.lstrip().startswith("{"):
        return {"query_string": {"query": text}}
    try:
        query: Mapping[str, Any] = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The filter is not valid JSON: {error}.") from None
    return query["query"] if list(query) == ["query"] else query


def owner_named(name: str) -> str:
    return _NOTES + name


def stored_sources(store: Store) -> list[Source]:
    return [Source.from_json(note.value) for note in store.notes(_NOTES)]


def stored_source(store: Store, name: str) -> Source | None:
    note = store.note(owner_named(name)) if _NAME.fullmatch(name) else None
    return Source.from_json(note.value) if note else None


def check_still_followed(store: Store, source: Source) -> None:
    if stored_source(store, source.name) != source:
        raise SourceError("The source was removed or replaced during the pass, which therefore stopped.")
