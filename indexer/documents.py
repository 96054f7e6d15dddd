"""Adding, changing and deleting documents, by the same rules on every store."""

import enum
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from indexer.revise import revise
from indexer.store.protocol import Store
from indexer.store.records import Amend, Progress, Put, Record, Rejected, Remove, Verdict, digest_of
from indexer.topics import withdraw_topics
from summarizer.batches import batches
from summarizer.document import Document, well_formed
from summarizer.errors import InputError, LimitError

MAX_ID_BYTES = 512  # Elasticsearch's limit on _id
MAX_TITLE_CHARS = 10_000
MAX_METADATA_FIELDS = 1_000
MAX_METADATA_CHARS = 1_000_000

_BATCH_DOCUMENTS = 250
_BATCH_CHARS = 500_000
_UNFIT_IN_ID = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Entry:
    """A document to store. `source` will own it; `place` says where in it, such as "row 12".

    If the id still holds the record that this one `succeeds`, it passes to `source`, whoever had it.
    The document is then not new if it is only `rearranged`.
    """

    document: Document
    source: str
    place: str = ""
    succeeds: Record | None = None
    rearranged: bool = False


class Status(enum.Enum):
    ADDED = "added"
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    DUPLICATE = "duplicate"  # Another source holds this very document, and keeps it.
    HELD = "held"  # Another source holds the id with other content, which stays.
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Result:
    """`detail` is the other source for DUPLICATE and HELD, and the reason for FAILED."""

    entry: Entry
    status: Status
    detail: str = ""

    @property
    def needs_summary(self) -> bool:
        return self.entry.document.kind == "report" and self.status in (Status.ADDED, Status.CHANGED)


def put_documents(
    store: Store, entries: Iterable[Entry], *, take_over: bool = False, flush: bool = True
) -> Iterator[Result]:
    """Store a stream of documents and yield one result for each, in order. Unless told not to, flush when it ends.

    With `take_over`, an id that another source holds passes to the entry's source.
    """
    for batch in batches(entries, _BATCH_DOCUMENTS, lambda entry: len(entry.document.body) / _BATCH_CHARS):
        distinct: dict[str, Entry] = {}
        for entry in batch:
            if entry.document.id in distinct:
                yield from _put_distinct(store, distinct, take_over)
                distinct = {}
            distinct[entry.document.id] = entry
        yield from _put_distinct(store, distinct, take_over)
    if flush:
        store.flush()


def _put_distinct(store: Store, entries: dict[str, Entry], take_over: bool) -> list[Result]:
    results: dict[str, Result] = {}
    documents: dict[str, Document] = {}
    for id_, entry in entries.items():
        try:
            documents[id_] = storable(entry.document)
        except InputError as error:
            results[id_] = Result(entry, Status.FAILED, error.message)

    def decide(id_: str, old: Record | None) -> Put | Amend | None:
        entry, document = entries[id_], documents[id_]
        if old is None:
            results[id_] = Result(entry, Status.ADDED)
            return Put(document, entry.source, place=entry.place)
        same = old.digest == digest_of(document)
        expected = entry.succeeds and (entry.succeeds.source, entry.succeeds.digest) == (old.source, old.digest)
        if old.source != entry.source and not (take_over or expected):
            results[id_] = Result(entry, Status.DUPLICATE if same else Status.HELD, old.source)
            return None
        if same and old.source == entry.source:
            # After a conflict this is our own resent write, and the first round's result stands.
            results.setdefault(id_, Result(entry, Status.UNCHANGED))
            moved = old.place != entry.place
            return Amend(id_, old.version, old.progress, old.topic_copies, entry.place) if moved else None
        results[id_] = Result(entry, Status.UNCHANGED if same else Status.CHANGED)
        progress = old.progress if summarized_part(old.document) == summarized_part(document) else Progress()
        indexed_at = old.indexed_at if same or (expected and entry.rearranged) else None
        return Put(
            document, entry.source, old.version, progress, old.topic_copies if same else (), entry.place, indexed_at
        )

    for id_, outcome in revise(store, list(documents), decide).items():
        if isinstance(outcome, Rejected):
            results[id_] = Result(entries[id_], Status.FAILED, outcome.reason)
    withdraw_topics(store, {id_ for id_, result in results.items() if result.status is Status.CHANGED})
    return [results[id_] for id_ in entries]


def summarized_part(document: Document) -> tuple[str, str, str]:
    """All that a document's own summary depends on."""
    return document.body, document.title, document.kind


def delete_documents(store: Store, ids: Iterable[str], *, source: str | None = None) -> Iterator[tuple[str, bool]]:
    """Delete documents (only those of `source`, if given) and yield whether each was. Flush when it ends."""

    def decide(id_: str, old: Record | None) -> Remove | None:
        if old is None or source not in (None, old.source):
            return None
        found.add(id_)
        return Remove(id_, old.version)

    for batch in batches(ids, _BATCH_DOCUMENTS):
        found: set[str] = set()
        outcomes = revise(store, [id_ for id_ in batch if is_storable_id(id_)], decide)
        unsure = [id_ for id_ in found if outcomes.get(id_) is not Verdict.WRITTEN]
        deleted = found - store.get(unsure).keys() if unsure else found
        withdraw_topics(store, deleted)
        yield from ((id_, id_ in deleted) for id_ in batch)
    store.flush()
    store.erase_remnants()


def is_storable_id(id_: str) -> bool:
    return bool(id_) and not _UNFIT_IN_ID.search(id_) and len(id_.encode()) <= MAX_ID_BYTES


def storable(document: Document) -> Document:
    """The document as every store can hold it, or an error that says why none can.

    Half of a surrogate pair, left where some program cut an emoji in two, has no UTF-8 form.
    U+FFFD takes its place, so that every offset stays.
    """
    if not is_storable_id(document.id):
        raise InputError(
            "The id {id!r} cannot be stored: an id has at most {n} bytes of UTF-8, and no control characters.",
            id=document.id[:40],
            n=MAX_ID_BYTES,
        )
    metadata_chars = sum(len(name) + len(value) for name, value in document.metadata.items())
    for what, size, limit in (
        ("characters in its title", len(document.title), MAX_TITLE_CHARS),
        ("metadata fields", len(document.metadata), MAX_METADATA_FIELDS),
        ("characters of metadata", metadata_chars, MAX_METADATA_CHARS),
    ):
        if size > limit:
            raise LimitError(f"Document {document.id} has {size:,} {what}; the limit is {limit:,}.")
    return replace(
        document,
        body=well_formed(document.body),
        title=well_formed(document.title),
        metadata={well_formed(name): well_formed(value) for name, value in document.metadata.items()},
    )
