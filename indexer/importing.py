"""Files into a store, so that nothing is duplicated, overwritten or dropped unasked."""

import enum
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, pairwise

from indexer.contents import Contents
from indexer.documents import Entry, Result, Status, is_storable_id, put_documents
from indexer.files.formats import Reader
from indexer.files.inputs import Input, Inputs
from indexer.files.rows import Fault, Item, KnownBy, ReadOptions, Row, Skip
from indexer.files.sources import described, is_gone, place, sheet_source
from indexer.identity import Namer
from indexer.replacing import next_number, other_reports
from indexer.resemblance import is_correction
from indexer.revise import records_of
from indexer.sighting import Sighting
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from indexer.store.records import Record, digest_of
from indexer.strays import Strays
from summarizer.batches import batches
from summarizer.document import Document
from summarizer.errors import Message

_BATCH_ROWS = 250
_BATCH_CHARS = 500_000
_UNNAMED = (KnownBy.CONTENT, KnownBy.FILE)
_REPLACE = "Overwrite it with --replace."
_PREFIX = "Keep both with --id-prefix '{prefix}', or overwrite it with --replace."
_HELD = "the id {id} belongs to another document, from {holder}. "
_REPEATED = (
    "{at} has the id {id} too. Correct it, ignore the ids with --id-column none, "
    "or let the last row win with --replace."
)
_RENUMBERED = "number {id} is a report that is stored under another number. Ignore the numbers with --id-column none."
_REUSED = (
    "number {id} was another report ({was}) when this file was last indexed. Keep both with --id-prefix '{prefix}' "
    "or, if the rows were renumbered, with --id-column none. Overwrite it with --replace."
)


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
    """What became of a row or a file. `to_summarize` is the id of a report that now needs a summary.

    `undated` is the text in a stored row's date column, if that is no date.
    """

    fate: Fate
    file: str
    reason: str = ""
    sheet: str = ""
    at: str = ""
    to_summarize: str | None = None
    undated: str = ""

    @property
    def place(self) -> str:
        return place(self.file, self.sheet, self.at)


@dataclass(frozen=True, slots=True)
class _Read:
    file: Input
    namer: Namer
    item: Item

    def event(self, fate: Fate, reason: str = "", to_summarize: str | None = None) -> Event:
        undated = self.item.undated if isinstance(self.item, Row) and not reason else ""
        return Event(fate, self.file.name, reason, self.item.sheet, self.item.at, to_summarize, undated)

    @property
    def source(self) -> str:
        return sheet_source(self.file.source, self.item.sheet)


class Import:
    """One run of `matome index`."""

    def __init__(self, store: Store, options: ImportOptions) -> None:
        self._store = store
        self._options = options
        self.sighting = Sighting(options.reading)
        self._refilled: set[str] = set()  # files
        self._stored_sources = set(store.sources())
        self._strays: dict[str, Strays] = {}  # by source
        self._source = ""
        self._earlier: dict[str, tuple[str, int]] = {}  # by each id in that source: the place and content that count

    def run(self, inputs: Inputs, file_done: Callable[[int], None] = lambda _: None) -> Iterator[Event]:
        yield from (Event(Fate.SKIPPED, name, reason) for name, reason in inputs.skipped)
        yield from (Event(Fate.FAILED, name, reason) for name, reason in inputs.failed)
        with closing(Reader(self._options.reading)) as reader:
            read, is_writing = (
                batches(self._reads(reader, inputs.files, file_done), _BATCH_ROWS, _share_of_batch),
                False,
            )
            for batch, following in pairwise(chain(read, [[]])):
                if is_writing:  # While rows are found unchanged, analysing the next ones would be in vain.
                    self._store.expect(
                        [self._as_new(each, each.item) for each in following if isinstance(each.item, Row)]
                    )
                events = self._store_batch(batch)
                is_writing = sum(event.fate in (Fate.ADDED, Fate.CHANGED) for event in events) > len(events) / 2
                yield from events
        self._store.flush()

    def _reads(self, reader: Reader, files: Iterable[Input], file_done: Callable[[int], None]) -> Iterator[_Read]:
        for file in files:
            namer = Namer(file, partial(reader.read, file), self._stored_ids)
            yield from (_Read(file, namer, item) for item in reader.read(file))
            self.sighting.read.add(file.source)
            file_done(1)

    def _stored_ids(self, source: str) -> Iterable[str]:
        return self._store.ids(Selection(source=source)) if source in self._stored_sources else ()

    def _likely_strays(self, read: _Read) -> list[str]:
        row = read.item
        if not (
            isinstance(row, Row) and (row.known_by in _UNNAMED or row.parts) and read.source in self._stored_sources
        ):
            return []
        if read.source not in self._strays:
            records = records_of(self._store, read.namer.unclaimed(row))
            candidates = partial(read.namer.candidates, known_by=row.known_by, sheet=row.sheet)
            self._strays[read.source] = Strays(records, read.source, candidates, self._options.reading)
        return self._strays[read.source].likely(row)

    def _store_batch(self, batch: list[_Read]) -> list[Event]:
        candidates = [self._candidates(read) for read in batch]
        numbered = {
            ids[0]: replace(read.item.document, id=ids[0])
            for read, ids in reversed(list(zip(batch, candidates, strict=True)))
            if isinstance(read.item, Row) and read.item.known_by is KnownBy.ROW_NUMBER
        }
        strays = [self._likely_strays(read) for read in batch]
        wanted = {*chain(*candidates, *strays), *map(next_number, numbered)}
        stored = self._store.get(list(filter(is_storable_id, wanted)))
        reused = other_reports(numbered, stored)
        steps = [
            self._step(read, ids, likely, stored, reused)
            for read, ids, likely in zip(batch, candidates, strays, strict=True)
        ]
        entries = [step for step in steps if isinstance(step, Entry)]
        results = put_documents(self._store, entries, take_over=self._options.replace, flush=False)
        events = []
        for read, step in zip(batch, steps, strict=True):
            events.append(step if isinstance(step, Event) else self._event(read, next(results)))
            if events[-1].fate is Fate.FAILED:
                self.sighting.note_failure(read.file.source, _cells(read.item))
        return events

    def _as_new(self, read: _Read, row: Row) -> Document:
        """The row as it is stored if none of its ids is taken."""
        return replace(row.document, id=read.namer.choose(row, self._candidates(read), {}, lambda _: False))

    def _candidates(self, read: _Read) -> list[str]:
        row, file = read.item, read.file
        if not isinstance(row, Row):
            return []
        if row.known_by in _UNNAMED:
            return read.namer.candidates(row.document, row.known_by, row.sheet)
        prefix = "" if row.exported else self._options.id_prefix
        for name, value in (("{folder}", file.folder), ("{file}", file.stem), ("{sheet}", row.sheet)):
            prefix = prefix.replace(name, value)
        return [prefix + row.document.id]

    def _step(
        self, read: _Read, ids: list[str], strays: list[str], stored: Mapping[str, Record], reused: set[str]
    ) -> Entry | Event:
        """What to write for an item, or why nothing is."""
        row = read.item
        if isinstance(row, Fault):
            return read.event(Fate.FAILED, row.reason)
        if isinstance(row, Skip):
            if not (row.at or row.certain):
                self.sighting.passed_over.add(read.source)
            return read.event(Fate.SKIPPED, row.reason)
        rearranges = partial(self._rearranges, read.source, row.document)
        id_ = read.namer.choose(row, ids, stored, rearranges)
        likely = [stored[each] for each in strays if each in stored]
        if likely:
            if row.known_by in _UNNAMED and id_ not in stored:
                id_ = self._strays[read.source].take(row, id_, likely)
            self.sighting.absorbed |= dict.fromkeys(self._strays[read.source].absorbed(row, likely), id_)
        document = replace(row.document, id=id_)
        self.sighting.owners.setdefault(document.id, "")
        if repeat := self._repeat(read, document):
            return repeat
        source, at = (row.exported.source, row.exported.place) if row.exported else (read.source, row.at)
        entry, old = Entry(document, source, at), stored.get(document.id)
        if old is None and document.id in reused and read.file.source in self._refilled:
            return read.event(Fate.FAILED, Message(_RENUMBERED, id=document.id))
        if old is None or old.document == document:
            return entry
        rearranged = not row.exported and rearranges(old)
        if self._options.replace:
            return replace(entry, succeeds=old, rearranged=rearranged)
        if old.source != source:
            # Every file counts from 1, so from one to another the text alone, however telling, ties no rows.
            alike = not (row.exported or document.id in reused) and is_correction(
                document, old.document, is_row=True, routine=True
            )
            if not ((alike or rearranged) and is_gone(old.source)):
                return entry
        elif row.exported and old.digest not in (row.exported.digest, digest_of(document)):
            changed = Message("document {id} has changed in the store since this export. " + _REPLACE, id=document.id)
            return read.event(Fate.FAILED, changed)
        elif document.id in reused and not rearranged:
            self.sighting.failed.add(read.file.source)  # The rest of what it held has not been replaced either.
            self._refilled.add(read.file.source)
            was = old.document.date or old.document.title[:20] or " ".join(old.document.body[:20].split())
            prefix = f"{document.date:%Y-%m}-" if document.date and document.date != old.document.date else "NAME-"
            return read.event(Fate.FAILED, Message(_REUSED, id=document.id, was=was, prefix=prefix))
        return replace(entry, succeeds=old, rearranged=rearranged)

    def _rearranges(self, source: str, document: Document, old: Record) -> bool:
        """Whether it is the stored row, read with other column options."""
        new = Contents.of(replace(document, id=old.id), source, self._options.reading)
        return new.is_same(Contents.of(old.document, old.source, self._options.reading))

    def _repeat(self, read: _Read, document: Document) -> Event | None:
        """What becomes of a row whose id an earlier row of its sheet has."""
        if read.source != self._source:
            self._source, self._earlier = read.source, {}
        content = hash((document, frozenset(document.metadata.items())))
        earlier = self._earlier.get(document.id)
        if not earlier or self._options.replace:
            self._earlier[document.id] = read.item.at, content
        if earlier and earlier[1] == content:
            return read.event(Fate.SKIPPED, Message("the same as {at}", at=earlier[0]))
        if earlier and not self._options.replace:
            return read.event(Fate.FAILED, Message(_REPEATED, at=earlier[0], id=document.id))
        return None

    def _event(self, read: _Read, result: Result) -> Event:
        entry = result.entry
        id_ = entry.document.id
        if result.status is Status.FAILED:
            return read.event(Fate.FAILED, result.detail)
        if result.status is Status.HELD:
            holder = described(result.detail) + (" (which is gone)" if is_gone(result.detail) else "")
            remedy = _REPLACE if isinstance(read.item, Row) and read.item.exported else _PREFIX
            prefix = _prefix_that_differs(read, result.detail)
            return read.event(Fate.FAILED, Message(_HELD + remedy, id=id_, holder=holder, prefix=prefix))
        if result.status is Status.DUPLICATE:
            self.sighting.copies.setdefault(id_, (result.detail, entry.source, entry.place))
            return read.event(Fate.UNCHANGED)
        self.sighting.owners[id_] = entry.source
        if result.status is Status.ADDED:
            self.sighting.added.add(id_)
        return read.event(Fate(result.status.value), to_summarize=id_ if result.needs_summary else None)


def _cells(item: Item) -> tuple[str, ...]:
    if isinstance(item, Row):
        document = item.document
        return (document.id, document.title, str(document.date or ""), document.body) if item.at else ()
    return item.cells if isinstance(item, Fault) else ()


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
