"""A source's ids beside the store's, compared on disk so that memory stays flat."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Self

from indexer.documents import is_storable_id
from indexer.follow.census import Census
from indexer.follow.hits import Hit
from indexer.follow.index import SourceIndex
from indexer.follow.ledger import page_of
from indexer.follow.source import SourceError
from indexer.revise import records_of
from indexer.stages import Stages
from indexer.store.protocol import Store
from indexer.store.queries import Selection


@dataclass(frozen=True, slots=True)
class Listed:
    """`id` is the store's. There are several `hits` where several indices, or routings, use one `_id`."""

    id: str
    hits: tuple[Hit, ...]
    owned: bool


class Listing:
    """`owned` counts what the store held from this source, `hits` what the source listed, `ids` their distinct ids."""

    def __init__(self, db: sqlite3.Connection, prefix: str) -> None:
        self._db, self._prefix = db, prefix
        self.owned = self.hits = self.ids = self.missing = 0
        db.execute("CREATE TABLE owned (id TEXT PRIMARY KEY, page INTEGER) WITHOUT ROWID")
        db.execute("CREATE TABLE listed (id TEXT, page INTEGER, hit TEXT)")

    def own(self, ids: Iterable[str]) -> None:
        self.owned += self._db.executemany(
            "INSERT INTO owned VALUES (?, ?)", ((id_, page_of(id_)) for id_ in ids)
        ).rowcount

    def add(self, hits: Iterable[Hit]) -> None:
        rows = ((self._prefix + hit.id, page_of(self._prefix + hit.id), _packed(hit)) for hit in hits)
        self.hits += self._db.executemany("INSERT INTO listed VALUES (?, ?, ?)", rows).rowcount

    def all_ids(self) -> Iterator[str]:
        return (id_ for (id_,) in self._db.execute("SELECT DISTINCT id FROM listed") if is_storable_id(id_))

    def counted(self) -> Self:
        self._db.execute("CREATE INDEX in_order ON listed (page, id)")
        (self.ids,) = self._db.execute("SELECT count(*) FROM (SELECT DISTINCT page, id FROM listed)").fetchone()
        (self.missing,) = self._db.execute(f"SELECT count(*) {_MISSING}").fetchone()
        return self

    def listed(self, *, owned: bool) -> Iterator[Listed]:
        """Those that the store holds from this source, or all the others, in the order of the ledger's pages."""
        rows = self._db.execute(
            "SELECT id, hit FROM listed WHERE (id IN (SELECT id FROM owned)) = ? ORDER BY page, id", (owned,)
        )
        for id_, group in groupby(rows, itemgetter(0)):
            yield Listed(id_, tuple(Hit(*json.loads(hit)) for _, hit in group), owned)

    def missing_ids(self) -> Iterator[str]:
        """What the store holds from this source, and the source did not list."""
        return (id_ for (id_,) in self._db.execute(f"SELECT id {_MISSING} ORDER BY page, id"))


_MISSING = "FROM owned WHERE NOT EXISTS (SELECT 1 FROM listed WHERE listed.page = owned.page AND listed.id = owned.id)"


def _packed(hit: Hit) -> str:
    return json.dumps([hit.id, hit.index, hit.routing, hit.seq_no, hit.primary_term, hit.fields])


@contextmanager
def listing_of(store: Store, index: SourceIndex, census: Census, stages: Stages) -> Iterator[Listing]:
    """All of the source but its quiet stretches, or an error. Only a listing with none of those shows what is missing.

    The store is then asked first, so that what another pass adds never seems missing.
    """
    source = index.source
    store.flush()
    advance = stages(f"Listing {source.name}", None)
    # With no name, SQLite makes a private temporary file that not even kill -9 leaves behind.
    with closing(sqlite3.connect("")) as db:
        try:
            listing = Listing(db, source.prefix)
            if census.quiet:
                for part in census.changed():
                    listing.add(index.scan({"bool": {"filter": [source.query, part]}}, source.watched_paths, advance))
                listing.own(each.id for each in records_of(store, listing.all_ids()) if each.source == source.owner)
            else:
                listing.own(store.ids(Selection(source=source.owner)))
                listing.add(index.scan(source.query, source.watched_paths, advance))
            yield listing.counted()
        except sqlite3.OperationalError as error:
            raise SourceError(f"Cannot keep the list of ids in the temporary folder: {error}. Set TMPDIR.") from None
