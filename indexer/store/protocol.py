"""The one interface behind which SQLite, Elasticsearch and OpenSearch stand."""

import datetime
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from indexer.store.queries import Filters, Page, Query, Selection, Tally
from indexer.store.records import Change, Note, Outcome, Record
from summarizer.analysis import ANALYSIS_VERSION
from summarizer.document import Document
from summarizer.errors import MatomeError
from summarizer.query.conditions import Condition
from summarizer.text.tokens import Tokenizer, tokenizer_for

FORMAT_VERSION = 2


class StoreError(MatomeError):
    """The store cannot be used until someone acts: wrong credentials, a foreign index, a newer format."""


class StoreUnavailableError(StoreError):
    """An outage, or an answer that is not whole. The same call may work later."""


def check_format(location: str, version: int) -> None:
    if version > FORMAT_VERSION:
        raise StoreError(
            f"{location} has store format {version}, and this matome reads up to {FORMAT_VERSION}. Upgrade matome."
        )


@dataclass(frozen=True, slots=True)
class StoreInfo:
    """`kuromoji` is None for an engine that has no such plugin to have or lack."""

    engine: str
    exists: bool
    analysis_version: int = ANALYSIS_VERSION
    dictionary: tuple[str, ...] = ()
    kuromoji: bool | None = None

    def tokenizer(self) -> Tokenizer:
        """The tokenizer whose terms agree with the stored ones."""
        if self.analysis_version > ANALYSIS_VERSION:
            raise StoreError("The store was analysed by a newer matome. Upgrade this one.")
        if self.analysis_version < ANALYSIS_VERSION:
            raise StoreError("The store was analysed by an older matome. Run `matome reindex`.")
        return tokenizer_for(self.dictionary)


class Store(Protocol):
    """Documents under conditional writes, one at a time: no transaction spans two of them.

    Constructing a store touches nothing. The first write creates it, and until then it reads as empty.
    One object serves any number of threads, survives a fork, and can be pickled for another process.
    `get` and the notes see every finished write. Everything else sees a write for certain only after `flush`.
    """

    @property
    def location(self) -> str:
        """Where it is, for people to read. Holds no secret."""

    def info(self) -> StoreInfo: ...

    def get(self, ids: Sequence[str]) -> dict[str, Record]:
        """Those of `ids` that exist."""

    def excerpts(self, ids: Sequence[str], terms: Sequence[Condition]) -> dict[str, Record]:
        """As `get`, with each long document `excerpted` before the next is read."""

    def write(self, changes: Sequence[Change]) -> list[Outcome]:
        """One outcome per change, in order. No two changes name one id. Waits while a reindex runs."""

    def expect(self, documents: Sequence[Document]) -> None:
        """A hint that these will soon be put, so that other cores may analyse them meanwhile."""

    def flush(self) -> None:
        """Ends a run of writes."""

    def erase_remnants(self) -> None:
        """Remove from the disk what is left of deleted and replaced texts. Its time grows with the store."""

    def search(self, query: Query, offset: int, limit: int) -> Page: ...

    def date_counts(self, query: Query) -> dict[datetime.date, int]:
        """How many of the query's matches bear each date."""

    def counts_since(self, filters: Filters, days: Sequence[datetime.date]) -> list[int]:
        """For each day, how many of the documents that meet `filters` have a date that begins on it or later."""

    def cases(self, query: Query, limit: int) -> tuple[int, list[str]]:
        """The number of matches, and the `limit` of their encoded cases that sort first, in any order."""

    def metadata_counts(self, query: Query, keys: Sequence[str]) -> dict[str, int]:
        """How many of the query's matches have each `metadata_key`. One that none has is left out."""

    def counts(self, conditions: Sequence[Condition]) -> list[int]:
        """How many of all the documents meet each."""

    def keys_near(self, key: str) -> list[str]:
        """A few keys of the index that begin as `key` does and differ in a character or two, the nearest first."""

    def metadata_names(self) -> list[str]:
        """Every name that some document has, as `plain_metadata` spells it, in order."""

    def sample(self, size: int) -> Iterator[tuple[str, str]]:
        """The ids and stored analyses of up to `size` documents, in an order that looks random but stays the same."""

    def ids(self, selection: Selection) -> Iterator[str]:
        """In ascending order and bounded memory. The store may be written to meanwhile."""

    def tally(self, selection: Selection) -> Tally: ...

    def sources(self) -> dict[str, int]:
        """Every source, with the number of documents that it owns."""

    def topic_tags(self) -> dict[str, int]:
        """Every tag on a topic copy, with the number of documents that hold it."""

    def note(self, key: str) -> Note | None: ...

    def notes(self, prefix: str) -> list[Note]:
        """All whose key starts so, by key."""

    def put_note(self, key: str, value: Mapping[str, Any], replaces: Hashable | None) -> bool:
        """Write if the note is still at version `replaces` (None: still absent), and say whether it was."""

    def delete_note(self, key: str) -> bool:
        """Say whether it existed."""

    def reindex(self, dictionary: tuple[str, ...], advance: Callable[[int], None]) -> int:
        """Analyse every document again with `dictionary`, keeping all else, and return their number.

        `advance` is told of each batch's size. Safe to interrupt and to run again.
        """

    def close(self) -> None: ...
