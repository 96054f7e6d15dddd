"""The documents that have left their files since an earlier run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from indexer.batches import batches
from indexer.documents import Entry, delete_documents, put_documents
from indexer.files.sources import is_gone, path_of, without_sheet
from indexer.importing import Sighting
from indexer.store.protocol import Store
from indexer.store.queries import Selection


@dataclass(frozen=True, slots=True)
class Left:
    """Stored documents that `source` no longer has. With a `doubt`, they may only have been missed."""

    source: str
    ids: tuple[str, ...]
    gone: bool
    doubt: str | None


def follow_moves(store: Store, sighting: Sighting) -> None:
    """Hand each document that has left its source, and stands unchanged in another, to that other."""
    gone = {holder for holder in {holder for holder, _ in sighting.copies.values()} if is_gone(holder)}
    whole = sighting.read - sighting.failed
    moved = [
        id_
        for id_, (holder, _) in sighting.copies.items()
        if not sighting.owners[id_] and (holder in gone or without_sheet(holder) in whole)
    ]
    for ids in batches(moved, 250):
        entries = [Entry(record.document, sighting.copies[id_][1]) for id_, record in store.get(ids).items()]
        for result in put_documents(store, entries, take_over=True):
            sighting.owners[result.entry.document.id] = result.entry.source


def find_left(store: Store, sighting: Sighting, folders: Sequence[Path]) -> Iterator[Left]:
    """For the files that were read, and for those that are no longer in `folders`."""
    stored = store.sources()
    seen = Counter(sighting.owners.values())
    stored_files = {without_sheet(source) for source in stored}
    unread_new_types = {path.suffix.lower() for file in sighting.failed - stored_files if (path := path_of(file))}
    for source, count in sorted(stored.items()):
        if count <= seen[source]:
            continue
        file, path = without_sheet(source), path_of(source)
        if file in sighting.read:
            gone = False
            unsure = file in sighting.failed or not sighting.passed_over.isdisjoint((file, source))
            doubt = "it was not read in full" if unsure else None
        elif path and any(map(path.is_relative_to, folders)) and is_gone(source):
            gone = True
            unsure = path.suffix.lower() in unread_new_types
            doubt = f"a new {path.suffix} file that failed may be the same one, renamed" if unsure else None
        else:
            continue
        if ids := tuple(id_ for id_ in store.ids(Selection(source=source)) if id_ not in sighting.owners):
            yield Left(source, ids, gone, doubt)


def prune(store: Store, left: Left) -> int:
    return sum(deleted for _, deleted in delete_documents(store, left.ids, source=left.source))
