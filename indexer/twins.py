"""Stored documents that a run found again under another id: after other column options, a rename or a correction."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from indexer.contents import Contents, has_own_id
from indexer.documents import delete_documents
from indexer.files.sources import is_gone, without_sheet
from indexer.particulars import have_only_progressed, lasting_cells
from indexer.pruning import unseen
from indexer.resemblance import is_completion, is_correction, is_sure_correction
from indexer.revise import records_of, revise
from indexer.sighting import Sighting
from indexer.store.protocol import Store
from indexer.store.records import Amend, Record
from summarizer.batches import batches
from summarizer.document import Document

_BATCH = 200
_MAX_CANDIDATES = 20  # for one document, so that thousands of like ones do not take quadratic time

_Mark = Callable[[Record], Hashable]
_MARKS: tuple[_Mark, ...] = (
    lambda record: (record.source, record.document.date),
    lambda record: record.document.title,
    lambda record: (lasting_cells(record.document), record.document.body.partition("。")[0]),
)


@dataclass(frozen=True, slots=True)
class Twin:
    """`heir` is the id that the report has now. `indexed_at` is None if the report has been corrected."""

    id: str
    source: str
    heir: str
    indexed_at: datetime.datetime | None


def remove_twins(store: Store, sighting: Sighting, *, thorough: bool) -> list[Twin]:
    """Delete each document that has left its source, but whose report the run has stored under another id.

    From one source to another, that takes a document that this run added, unless it is `thorough`.
    """
    left = _left(store, sighting, gone_too=thorough or bool(sighting.added))
    if not left:
        return []
    seen = [
        id_
        for id_, source in sighting.owners.items()
        if source and (thorough or id_ in sighting.added or source in left)
    ]
    twins = _same_contents(store, sighting, left, seen, thorough)
    twins += _absorbed(sighting, left, twins)
    twins += _corrected(store, sighting, left, twins)
    by_source = defaultdict(list)
    for twin in twins:
        by_source[twin.source].append(twin.id)
    deleted = {
        id_ for source, ids in by_source.items() for id_, was in delete_documents(store, ids, source=source) if was
    }
    for batch in batches(twins, _BATCH):  # Last, since a run that is cut short knows the heirs by their times.
        times = {each.heir: each.indexed_at for each in batch if each.indexed_at}
        revise(store, list(times), partial(_backdated, times))
    return [twin for twin in twins if twin.id in deleted]


def _left(store: Store, sighting: Sighting, gone_too: bool) -> dict[str, tuple[str, ...]]:
    def is_missed(source: str) -> bool:
        return without_sheet(source) in sighting.read or (gone_too and is_gone(source))

    return dict(unseen(store, sighting, is_missed))


def _same_contents(
    store: Store, sighting: Sighting, left: Mapping[str, Sequence[str]], seen: Sequence[str], thorough: bool
) -> list[Twin]:
    def contents(record: Record) -> Contents:
        return Contents.of(record.document, record.source, sighting.reading)

    waiting: dict[int, dict[str, None]] = defaultdict(dict)
    for record in records_of(store, (id_ for ids in left.values() for id_ in ids)):
        for key in contents(record).keys:
            waiting[key][record.id] = None
    twins: dict[str, list[Twin]] = defaultdict(list)
    moved: dict[str, list[Twin]] = defaultdict(list)
    for batch in batches(records_of(store, seen), _BATCH):
        heirs = [(record, contents(record)) for record in batch]
        wanted = {id_ for _, new in heirs for key in new.keys for id_ in islice(waiting.get(key, ()), _BATCH)}
        olds = {id_: (record, contents(record)) for id_, record in store.get(list(wanted)).items()}
        for heir, new in heirs:
            ids = dict.fromkeys(id_ for key in new.keys for id_ in islice(waiting.get(key, ()), _MAX_CANDIDATES))
            sources: set[str] = set()
            for record, old in (olds[id_] for id_ in ids if id_ in olds):
                stayed = record.source == heir.source
                if record.source in sources or not (stayed or thorough or heir.id in sighting.added):
                    continue
                if new.is_same(old):
                    sources.add(record.source)
                    (twins if stayed else moved)[record.source].append(
                        Twin(record.id, record.source, heir.id, record.indexed_at)
                    )
                    for key in old.keys:
                        waiting[key].pop(record.id, None)
    # Two machines' logs share a routine row now and then. A file that was renamed is found again for the most part.
    renamed = (each for source, each in moved.items() if 2 * (len(each) + len(twins[source])) >= len(left[source]))
    return [twin for each in (*list(renamed), *twins.values()) for twin in each]


def _absorbed(sighting: Sighting, left: Mapping[str, Sequence[str]], found: list[Twin]) -> list[Twin]:
    """Of rows that are now merged into one report, if that was stored."""
    taken = {twin.id for twin in found}
    return [
        Twin(id_, source, heir, None)
        for source, ids in left.items()
        for id_ in ids
        if (heir := sighting.absorbed.get(id_)) and id_ not in taken and sighting.owners[heir] == source
    ]


def _corrected(
    store: Store, sighting: Sighting, left: Mapping[str, Sequence[str]], found: list[Twin]
) -> Iterator[Twin]:
    """Of documents that are known by their text, since they share their date and title or have none."""
    taken = {id_ for twin in found for id_ in (twin.id, twin.heir)}
    added = [id_ for id_ in sighting.added - taken if sighting.owners[id_] in left]
    sources = {sighting.owners[id_] for id_ in added}
    missed = [id_ for source in sources for id_ in left[source] if id_ not in taken]
    for olds, ids in _rivals(store, missed, added, _MARKS):
        heirs = list(records_of(store, ids))
        for old in records_of(store, olds):
            fitting = [heir for heir in heirs if _corrects(heir, old)]
            if len(fitting) == 1:
                heirs.remove(fitting[0])
                yield Twin(old.id, old.source, fitting[0].id, None)


def _rivals(
    store: Store, olds: Sequence[str], news: Sequence[str], marks: Sequence[_Mark]
) -> Iterator[tuple[list[str], list[str]]]:
    """The old and the new ids in groups that agree in as many `marks` as it takes to compare each with each."""
    if not (olds and marks):
        return
    before, after = (_grouped(records_of(store, ids), marks[0]) for ids in (olds, news))
    for key in filter(before.__contains__, after):
        if len(before[key]) * len(after[key]) <= _MAX_CANDIDATES**2:
            yield before[key], after[key]
        else:
            yield from _rivals(store, before[key], after[key], marks[1:])


def _grouped(records: Iterable[Record], mark: _Mark) -> dict[Hashable, list[str]]:
    ids: dict[Hashable, list[str]] = defaultdict(list)
    for record in (record for record in records if not has_own_id(record.document)):
        ids[mark(record)].append(record.id)
    return ids


def _corrects(heir: Record, record: Record) -> bool:
    new, old = heir.document, record.document
    if old.title not in ("", new.title):  # a table may gain a column of titles
        return False
    # Among namesakes any cell may be what tells two apart, but the row that gets its answers gets a new status too.
    if not (have_only_progressed(new, old) if is_completion(new, old) else _keeps_cells(new, old)):
        return False
    return is_correction(new, old, is_row=bool(heir.place)) if old.date or old.title else is_sure_correction(new, old)


def _keeps_cells(new: Document, old: Document) -> bool:
    return all(new.metadata.get(name, value) == value for name, value in old.metadata.items())


def _backdated(times: Mapping[str, datetime.datetime], id_: str, heir: Record | None) -> Amend | None:
    if heir is None or heir.indexed_at <= times[id_]:
        return None
    return Amend(id_, heir.version, heir.progress, heir.topic_copies, indexed_at=times[id_])
