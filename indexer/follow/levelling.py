"""Bringing the store level with one source: new documents, then changed ones, then deletions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain

from indexer.documents import Entry, Status, put_documents
from indexer.follow.census import Census, census_of
from indexer.follow.deleting import Leaving, delete_missing
from indexer.follow.hits import Hit, NoTextError, document_of, is_textless, mark_of
from indexer.follow.index import SourceIndex
from indexer.follow.ledger import TEXTLESS, Ledger, census_key
from indexer.follow.listing import Listed, Listing, listing_of
from indexer.follow.results import Tab
from indexer.follow.settling import settle
from indexer.follow.source import SourceError, check_still_followed
from indexer.follow.writing import Writer
from indexer.stages import Stages
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from summarizer.document import Document
from summarizer.errors import InputError


@dataclass(frozen=True, slots=True)
class LevelOptions:
    """`read_all` sets the modified times aside. Up to `accept_deletions` documents go, whatever share they are."""

    read_all: bool = False
    accept_deletions: int = 0


def level(store: Store, index: SourceIndex, options: LevelOptions, tab: Tab, stages: Stages) -> None:
    source, ledger = index.source, Ledger(store, index.source.name)
    store.flush()
    owned, settled = store.tally(Selection(source=source.owner)).count, store.note(census_key(source.name))
    if settled and (options.read_all or settled.value["owned"] != owned):
        ledger.unsettle()
    with _listing(store, index, owned, stages) as (census, listing):
        tab.counts.update(unchanged=census.stored, skipped=census.skipped)
        writer = Writer(store, index, ledger, tab)
        reader = _Reader(store, index, ledger, writer, tab)
        # New documents come first, so that a pass that was cut short goes on where it stopped.
        everything = chain(listing.listed(owned=False), listing.listed(owned=True))
        try:
            reader.store(reader.due(everything, options.read_all, stages(f"Reading {source.name}", listing.ids)))
            if reader.textless + census.skipped == listing.ids + census.skipped + census.stored > 0:
                raise SourceError(f"No document has {' or '.join(source.body)} in its _source. Check --body.")
            delete_missing(
                store, index, Leaving(listing, reader.emptied), options.accept_deletions, ledger, writer, tab
            )
        finally:
            ledger.save()
            store.flush()
    if not (source.write_back or census.is_all_quiet):  # With write-back, the pass goes on.
        settle(store, index, stages)


@contextmanager
def _listing(store: Store, index: SourceIndex, owned: int, stages: Stages) -> Iterator[tuple[Census, Listing]]:
    """An index does not tell what was deleted. So unless each stored document is accounted for, all is listed."""
    if (census := census_of(store, index)).quiet:
        with listing_of(store, index, census, stages) as listing:
            if census.stored + listing.owned == owned:
                yield census, listing
                return
    with listing_of(store, index, Census(), stages) as listing:
        yield Census(), listing


class _Reader:
    def __init__(self, store: Store, index: SourceIndex, ledger: Ledger, writer: Writer, tab: Tab) -> None:
        self._store, self._index, self._ledger, self._writer, self._tab = store, index, ledger, writer, tab
        self._source = index.source
        self._marks: dict[str, tuple[str | None, str | None]] = {}
        self.textless = 0
        self.emptied: list[str] = []  # stored, and now without text

    def due(
        self, everything: Iterator[Listed], read_all: bool, advance: Callable[[int], None]
    ) -> Iterator[tuple[Listed, str | None]]:
        """Those that must be read, each with the ledger's mark."""
        for listed in everything:
            advance(1)
            known = self._ledger.mark(listed.id) if self._source.modified else None
            mark = self._mark(list(listed.hits)) if known and not read_all else None
            if mark and listed.owned and known == mark:
                self._tab.counts["unchanged"] += 1
            elif mark and not listed.owned and known == TEXTLESS + mark:
                self._tab.counts["skipped"] += 1
                self.textless += 1
            else:
                yield listed, known

    def store(self, due: Iterator[tuple[Listed, str | None]]) -> None:
        for result in put_documents(self._store, self._entries(due)):
            id_ = result.entry.document.id
            old, new = self._marks.pop(id_)
            if result.status is Status.FAILED:
                self._tab.fail(id_, result.detail)
            elif result.status in (Status.HELD, Status.DUPLICATE):
                self._tab.fail(
                    id_, f"{result.detail} holds this id. Add the source again with --replace --prefix TEXT."
                )
            else:
                self._tab.counts[result.status.value] += 1
                self._ledger.change(id_, old, new)

    def _entries(self, due: Iterator[tuple[Listed, str | None]]) -> Iterator[Entry]:
        source = self._source
        paths = (*source.read_paths, *source.watched_paths)
        for batch in self._index.in_batches(due):
            found = self._index.find([listed.hits[0].id for listed, _ in batch], source.query, paths)
            check_still_followed(self._store, source)
            unfit: list[Hit] = []
            for listed, known in batch:
                if not (hits := found.get(listed.hits[0].id)):
                    continue  # Gone since it was listed, which is for the next pass to judge.
                self._tab.counts["read"] += 1
                if len(hits) > len(listed.hits):  # Its namesake is in a stretch that was taken for quiet.
                    self._ledger.unsettle()
                if document := self._document(listed, hits, known):
                    self._marks[listed.id] = known, self._mark(hits)
                    yield Entry(document, source.owner)
                elif listed.owned:
                    unfit += hits
            # The store gets no new text for these, so nothing later would notice that their summary is outdated.
            self._writer.clear_outdated(unfit)

    def _document(self, listed: Listed, hits: list[Hit], known: str | None) -> Document | None:
        try:
            first, *twins = (document_of(self._source, hit) for hit in hits)
            if any(twin != first for twin in twins):
                raise InputError(
                    f"{len(hits)} different documents have this _id, in {', '.join(sorted({h.index for h in hits}))}. "
                    "Delete the outdated one, or follow each index by itself with --prefix."
                )
        except InputError as error:
            textless = isinstance(error, NoTextError)
            self.textless += textless
            if textless and not listed.owned:
                self._tab.counts["skipped"] += 1
                self._ledger.change(listed.id, known, (mark := self._mark(hits)) and TEXTLESS + mark)
            elif all(is_textless(self._source, hit) for hit in hits):
                self.emptied.append(listed.id)
            else:
                self._tab.fail(listed.id, str(error))
            return None
        return first

    def _mark(self, hits: list[Hit]) -> str | None:
        return mark_of(self._source, hits[0]) if len(hits) == 1 else None
