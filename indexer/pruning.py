"""The documents that have left their files since an earlier run."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from indexer.documents import Entry, delete_documents, put_documents
from indexer.files.inputs import Inputs
from indexer.files.sources import is_gone, path_of, without_sheet
from indexer.revise import records_of
from indexer.sighting import Sighting, may_have_left
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from summarizer.batches import batches


@dataclass(frozen=True, slots=True)
class Left:
    """Stored documents that `source` no longer has. With a `doubt`, they may only have been missed."""

    source: str
    ids: tuple[str, ...]
    gone: bool
    doubt: str | None


def follow_moves(store: Store, sighting: Sighting) -> None:
    """Hand each document that has left its source, and stands unchanged in another, to that other."""
    gone = {holder for holder in {holder for holder, *_ in sighting.copies.values()} if is_gone(holder)}
    whole = sighting.read - sighting.failed
    moved = [
        id_
        for id_, (holder, *_) in sighting.copies.items()
        if not sighting.owners[id_] and (holder in gone or without_sheet(holder) in whole)
    ]
    for ids in batches(moved, 250):
        entries = [Entry(record.document, *sighting.copies[id_][1:]) for id_, record in store.get(ids).items()]
        for result in put_documents(store, entries, take_over=True):
            sighting.owners[result.entry.document.id] = result.entry.source


def unseen(store: Store, sighting: Sighting, wanted: Callable[[str], bool]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each `wanted` source that owns documents which the run did not see, with their ids."""
    seen = Counter(sighting.owners.values())
    for source, count in sorted(store.sources().items()):
        if count > seen[source] and wanted(source):
            ids = tuple(id_ for id_ in store.ids(Selection(source=source)) if id_ not in sighting.owners)
            if ids:
                yield source, ids


def find_left(store: Store, sighting: Sighting, inputs: Inputs) -> Iterator[Left]:
    """For the files that were read, and those that are no longer in the folders."""
    stored_files = {without_sheet(source) for source in store.sources()}
    unread = ((sighting.failed | sighting.passed_over | sighting.traces.keys()) & sighting.read) - stored_files
    unread_types = {path.suffix.lower() for file in unread if (path := path_of(file))}
    all_traces = set().union(*sighting.traces.values())

    def is_covered(source: str) -> bool:
        path = path_of(source)
        in_folders = path is not None and any(map(path.is_relative_to, inputs.folders))
        return without_sheet(source) in sighting.read or (in_folders and is_gone(source))

    for source, ids in unseen(store, sighting, is_covered):
        file, path = without_sheet(source), path_of(source)
        gone = file not in sighting.read
        if path and gone:
            doubt, traces = _doubt_about_gone(path, unread_types, inputs), all_traces
        else:
            unsure = file in sighting.failed or not sighting.passed_over.isdisjoint((file, source))
            doubt, traces = "it was not read in full" if unsure else None, sighting.traces.get(file, set())
        records = records_of(store, ids if traces and not doubt else ())
        if spared := {record.id for record in records if may_have_left(traces, record.document)}:
            yield Left(source, tuple(sorted(spared)), gone, "they may be the rows that failed")
        if rest := tuple(id_ for id_ in ids if id_ not in spared):
            yield Left(source, rest, gone, doubt)


def _doubt_about_gone(path: Path, unread_types: set[str], inputs: Inputs) -> str | None:
    if inputs.failed:
        return f"{inputs.failed[0][0]} could not be opened, and it may have moved there"
    if path.suffix.lower() in unread_types:
        return f"a new {path.suffix} file that could not be read may be the same one, renamed"
    folder = next(parent for parent in path.parents if parent.is_dir())
    if not any(folder.iterdir()):
        return f"{folder} is empty, as a drive is when it is not mounted"
    return None


def prune(store: Store, left: Left) -> int:
    return sum(deleted for _, deleted in delete_documents(store, left.ids, source=left.source))
