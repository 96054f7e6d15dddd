"""Read, decide, write on condition, and go round again on a conflict: how every change reaches a store."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from indexer.store.protocol import Store, StoreUnavailableError
from indexer.store.queries import Selection
from indexer.store.records import Change, Outcome, Record, Verdict
from summarizer.batches import batches

MAX_ROUNDS = 20

NoteValue = Mapping[str, Any]


def revise(
    store: Store,
    ids: Sequence[str],
    decide: Callable[[str, Record | None], Change | None],
    known: Mapping[str, Record] | None = None,
) -> dict[str, Outcome]:
    """Apply what `decide` makes of each id's current record, and return the outcomes of those that it changed.

    `decide` is asked again whenever someone else wrote first. `known` saves the first read.
    """
    outcomes: dict[str, Outcome] = {}
    open_ids = list(dict.fromkeys(ids))
    for round_ in range(MAX_ROUNDS):
        if not open_ids:
            return outcomes
        records = known if known is not None and round_ == 0 else store.get(open_ids)
        changes = {id_: change for id_ in open_ids if (change := decide(id_, records.get(id_)))}
        written = dict(zip(changes, store.write(list(changes.values())), strict=True))
        open_ids = [id_ for id_, outcome in written.items() if outcome is Verdict.CONFLICT]
        outcomes |= {id_: outcome for id_, outcome in written.items() if outcome is not Verdict.CONFLICT}
    if open_ids:
        raise StoreUnavailableError(f"Document {open_ids[0]} keeps being written by someone else. Try again.")
    return outcomes


def revise_note(store: Store, key: str, decide: Callable[[NoteValue | None], NoteValue | None]) -> NoteValue | None:
    """Replace a note by what `decide` makes of it (None: leave it), and return the value that then stands."""
    for _ in range(MAX_ROUNDS):
        note = store.note(key)
        old = note.value if note else None
        new = decide(old)
        if new is None or new == old:
            return old
        if store.put_note(key, new, note.version if note else None):
            return new
    raise StoreUnavailableError(f"The record {key} keeps being written by someone else. Try again.")


def scan(store: Store, selection: Selection) -> Iterator[Record]:
    """The selected records, by id, in bounded memory."""
    return records_of(store, store.ids(selection))


def records_of(store: Store, ids: Iterable[str]) -> Iterator[Record]:
    """Those that exist, in the order given, in bounded memory."""
    for batch in batches(ids, 200):
        records = store.get(batch)
        yield from (records[id_] for id_ in batch if id_ in records)
