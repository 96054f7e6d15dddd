"""The documents that have left their files since an earlier run."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from indexer.batches import batches
from indexer.documents import Entry, delete_documents, put_documents
from indexer.files.inputs import Inputs
from indexer.files.rows import NO_ID
from indexer.files.sources import is_gone, path_of, without_sheet
from indexer.importing import Sighting
from indexer.revise import scan
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from indexer.store.records import Record, digest_of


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


def find_left(store: Store, sighting: Sighting, inputs: Inputs) -> Iterator[Left]:
    """For the files that were read, those that are no longer in the folders, and those that were moved into them."""
    stored = store.sources()
    seen = Counter(sighting.owners.values())
    stored_files = {without_sheet(source) for source in stored}
    unread = ((sighting.failed | sighting.passed_over) & sighting.read) - stored_files
    unread_types = {path.suffix.lower() for file in unread if (path := path_of(file))}
    namesakes: dict[str, list[str]] = defaultdict(list)
    for source in seen:
        if without_sheet(source) in sighting.read and (path := path_of(source)):
            namesakes[path.name].append(source)

    def unseen(source: str) -> tuple[str, ...]:
        return tuple(id_ for id_ in store.ids(Selection(source=source)) if id_ not in sighting.owners)

    @cache
    def contents_under(name: str) -> set[str]:
        return {_content(record) for source in namesakes[name] for record in scan(store, Selection(source=source))}

    for source in sorted(source for source, count in stored.items() if count > seen[source]):
        file, path = without_sheet(source), path_of(source)
        if file in sighting.read:
            unsure = file in sighting.failed or not sighting.passed_over.isdisjoint((file, source))
            left = Left(source, unseen(source), False, "it was not read in full" if unsure else None)
        elif path and any(map(path.is_relative_to, inputs.folders)) and is_gone(source):
            left = Left(source, unseen(source), True, _doubt_about_gone(path, unread_types, inputs))
        elif path and path.name in namesakes and is_gone(source):
            records = scan(store, Selection(source=source))
            twins = (each.id for each in records if _content(each) in contents_under(path.name))
            left = Left(source, tuple(id_ for id_ in twins if id_ not in sighting.owners), True, None)
        else:
            continue
        if left.ids:
            yield left


def _content(record: Record) -> str:
    return digest_of(replace(record.document, id=NO_ID))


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
