"""A run of `matome index` that is cut short has added documents, and not yet removed their twins."""

import datetime
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from indexer.revise import records_of
from indexer.sighting import Sighting
from indexer.store.protocol import Store
from indexer.store.records import fingerprint, now


@contextmanager
def noted_run(store: Store, paths: Iterable[Path]) -> Iterator[datetime.datetime | None]:
    """Yields when the unfinished runs on these paths began, if there were any."""
    if not store.sources():  # There can be no twins, and a mistyped command must not create the store.
        yield None
        return
    key = f"unfinished-index:{fingerprint(sorted(map(os.path.abspath, paths)))}"
    earlier = None if store.put_note(key, {"since": now().isoformat()}, None) else store.note(key)
    yield datetime.datetime.fromisoformat(earlier.value["since"]) if earlier else None
    store.delete_note(key)


def with_earlier_additions(store: Store, sighting: Sighting, since: datetime.datetime | None) -> Sighting:
    if since is None:
        return sighting
    earlier = {record.id for record in records_of(store, sighting.owners) if record.indexed_at >= since}
    return replace(sighting, added=sighting.added | {id_ for id_ in earlier if sighting.owners[id_]})
