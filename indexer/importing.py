"""Files into a store, so that nothing is duplicated, overwritten or dropped unasked."""

import enum
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

from indexer.batches import batches
from indexer.documents import Entry, Result, Status, is_storable_id, put_documents
from indexer.files.formats import Reader
from indexer.files.inputs import Input, Inputs
from indexer.files.rows import Fault, Item, KnownBy, ReadOptions, Row, Skip
from indexer.files.sources import described, is_gone, place, sheet_source
from indexer.identity import Namer
from indexer.store.protocol import Store
from indexer.store.records import Record, digest_of
from summarizer.document import Document

_BATCH_ROWS = 250
_BATCH_CHARS = 500_000
_REPLACE = "Overwrite it with --replace."
_PREFIX = "Keep both with --id-prefix '{}', or overwrite it with --replace."


@dataclass(frozen=True, slots=True)
class ImportOptions:
    """`id_prefix` goes before the ids that files give, and may hold {folder}, {file} and {sheet}."""

    reading: ReadOptions = field(default_factory=ReadOptions)
    id_prefix: str = ""
    replace: bool = False


class Fate(enum.StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    SKIPPED = "skipped"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Event:
    """What became of a row or a file. `to_summarize` is the id of a report that now needs a summary."""

    fate: Fate
    place: str
    reason: str = ""
    to_summarize: str | None = None


@dataclass(slots=True)
class Sighting:
    """What a run saw, from which follows what has left the files. A file here is its source without a sheet."""

    owners: dict[str, str] = field(default_factory=dict)  # by each id that a file still has; "" if it was refused
    copies: dict[str, tuple[str, str]] = field(default_factory=dict)  # by id: its holder, and a source with a copy
    read: set[str] = field(default_factory=set)  # files
    failed: set[str] = field(default_factory=set)  # files
    passed_over: set[str] = field(default_factory=set)  # empty files, and sheets that hold no table


@dataclass(frozen=True, slots=True)
class _Read:
    file: Input
    namer: Namer
    item: Item

    @property
    def place(self) -> str:
        return place(self.file.name, self.item.sheet, self.item.at)

    @property
    def source(self) -> str:
        return sheet_source(self.file.source, self.item.sheet)


class Import:
    """One run of `matome index`."""

    def __init__(self, store: Store, options: ImportOptions) -> None:
        self._store = store
        self._options = options
        self.sighting = Sighting()
        self._source = ""
        self._earlier: dict[str, tuple[str, int]] = {}  # by each id in that source: the place and content that count

    def run(self, inputs: Inputs, file_done: Callable[[int], None] = lambda _: None) -> Iterator[Event]:
        yield from (Event(Fate.SKIPPED, name, reason) for name, reason in inputs.skipped)
        yield from (Event(Fate.FAILED, name, reason) for name, reason in inputs.failed)
        with closing(Reader(self._options.reading)) as reader:
            for batch in batches(self._reads(reader, inputs.files, file_done), _BATCH_ROWS, _share_of_batch):
                yield from self._store_batch(batch)
        self._store.flush()

    def _reads(self, reader: Reader, files: Iterable[Input], file_done: Callable[[int], None]) -> Iterator[_Read]:
        for file in files:
            namer = Namer(file, partial(reader.read, file))
            yield from (_Read(file, namer, item) for item in reader.read(file))
            self.sighting.read.add(file.source)
            file_done(1)

    def _store_batch(self, batch: list[_Read]) -> list[Event]:
        candidates = [self._candidates(read) for read in batch]
        stored = self._store.get([id_ for ids in candidates for id_ in ids if is_storable_id(id_)])
        steps = [self._step(read, ids, stored) for read, ids in zip(batch, candidates, strict=True)]
        entries = [step for step in steps if isinstance(step, Entry)]
        results = put_documents(self._store, entries, take_over=self._options.replace, flush=False)
        events = []
        for read, step in zip(batch, steps, strict=True):
            events.append(step if isinstance(step, Event) else self._event(read, next(results)))
            if events[-1].fate is Fate.FAILED:
                self.sighting.failed.add(read.file.source)
        return events

    def _candidates(self, read: _Read) -> list[str]:
        row, file = read.item, read.file
        if not isinstance(row, Row):
            return []
        if row.known_by in (KnownBy.CONTENT, KnownBy.FILE):
            return read.namer.candidates(row.document, row.known_by, row.sheet)
        prefix = "" if row.exported else self._options.id_prefix
        for name, value in (("{folder}", file.folder), ("{file}", file.stem), ("{sheet}", row.sheet)):
            prefix = prefix.replace(name, value)
        return [prefix + row.document.id]

    def _step(self, read: _Read, ids: list[str], stored: Mapping[str, Record]) -> Entry | Event:
        """What to write for an item, or why nothing is."""
        row = read.item
        if isinstance(row, Fault):
            return Event(Fate.FAILED, read.place, row.reason)
        if isinstance(row, Skip):
            if not row.at:
                self.sighting.passed_over.add(read.source)
            return Event(Fate.SKIPPED, read.place, row.reason)
        document = replace(row.document, id=read.namer.choose(row, ids, stored))
        self.sighting.owners.setdefault(document.id, "")
        if read.source != self._source:
            self._source, self._earlier = read.source, {}
        content = hash((document, frozenset(document.metadata.items())))
        earlier = self._earlier.get(document.id)
        if not earlier or self._options.replace:
            self._earlier[document.id] = row.at, content
        if earlier and earlier[1] == content:
            return Event(Fate.SKIPPED, read.place, f"the same as {earlier[0]}")
        entry = Entry(
            document,
            row.exported.source if row.exported else read.source,
            row.exported.place if row.exported else row.at,
        )
        if self._options.replace:
            return entry
        if earlier:
            remedy = "Correct it, ignore the ids with --id-column none, or let the last row win with --replace."
            return Event(Fate.FAILED, read.place, f"{earlier[0]} has the id {document.id} too. {remedy}")
        old = stored.get(document.id)
        refusal = _refusal(row, document, old) if old and old.source == entry.source else None
        return Event(Fate.FAILED, read.place, refusal) if refusal else entry

    def _event(self, read: _Read, result: Result) -> Event:
        id_, source = result.entry.document.id, result.entry.source
        if result.status is Status.FAILED:
            return Event(Fate.FAILED, read.place, result.detail)
        if result.status is Status.HELD:
            holder = described(result.detail) + (" (which is gone)" if is_gone(result.detail) else "")
            restored = isinstance(read.item, Row) and read.item.exported
            remedy = _REPLACE if restored else _PREFIX.format(_prefix_that_differs(read, result.detail))
            return Event(Fate.FAILED, read.place, f"the id {id_} belongs to another document, from {holder}. {remedy}")
        if result.status is Status.DUPLICATE:
            self.sighting.copies.setdefault(id_, (result.detail, source))
            return Event(Fate.UNCHANGED, read.place)
        self.sighting.owners[id_] = source
        return Event(Fate(result.status.value), read.place, to_summarize=id_ if result.needs_summary else None)


def _share_of_batch(read: _Read) -> float:
    if not isinstance(read.item, Row):
        return 0
    document = read.item.document
    return sum(map(len, (document.body, document.title, *document.metadata.values()))) / _BATCH_CHARS


def _prefix_that_differs(read: _Read, holder: str) -> str:
    if read.file.anonymous:
        return "NAME-"
    same_name = f"{read.file.stem}." in holder and not holder.startswith(read.file.source)
    return "{folder}-" * same_name + "{file}-" + "{sheet}-" * bool(read.item.sheet)


def _refusal(row: Row, new: Document, old: Record) -> str | None:
    """Why a source may not overwrite even its own document."""
    if row.exported and old.digest not in (row.exported.digest, digest_of(new)):
        return f"document {new.id} has changed in the store since this export. {_REPLACE}"
    if row.known_by is KnownBy.ROW_NUMBER and _is_another_report(new, old.document):
        remedy = _PREFIX.format(f"{new.date:%Y-%m}-" if new.date else "NAME-")
        was = old.document.date or old.document.title[:40]
        return f"number {new.id} was another report ({was}) when this file was last indexed. {remedy}"
    return None


def _is_another_report(new: Document, old: Document) -> bool:
    """A correction changes the text or the date (undated, the title). A sheet that is filled anew changes both."""
    return new.body != old.body and (new.date != old.date if new.date and old.date else new.title != old.title)
