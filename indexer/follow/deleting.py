"""Deleting what has left a source, and only that: an accident there must not empty the store."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from indexer.documents import delete_documents
from indexer.follow.hits import is_textless
from indexer.follow.index import SourceIndex
from indexer.follow.ledger import Ledger
from indexer.follow.listing import Listing
from indexer.follow.results import Tab
from indexer.follow.source import SourceError, check_still_followed
from indexer.follow.writing import Writer
from indexer.store.protocol import Store

_FEW = 20
_REFRESH_SECONDS = 2.0  # long enough for an index that is being loaded to show it, at the default refresh interval


@dataclass(frozen=True, slots=True)
class Leaving:
    """The documents that are missing from the listing, and those that are there without their body fields."""

    listing: Listing
    emptied: Sequence[str]

    @property
    def count(self) -> int:
        return self.listing.missing + len(self.emptied)


def unsuspicious(owned: int) -> int:
    """How many of a source's documents may go in one pass: a tenth, or up to half of a small source."""
    return max(owned // 10, min(owned // 2, _FEW), 1)


def delete_missing(
    store: Store, index: SourceIndex, leaving: Leaving, accepted: int, ledger: Ledger, writer: Writer, tab: Tab
) -> None:
    source, listing, emptied = index.source, leaving.listing, leaving.emptied
    if leaving.count > accepted and (doubt := _doubt(index, leaving)):
        tab.counts["held_back"] += leaving.count
        tab.error(
            f"{leaving.count:,} of {listing.owned:,} documents are no longer in the source"
            + f" with a field {' or '.join(source.body)}" * bool(emptied)
            + f", and none was deleted: {doubt} If they are really gone, run: "
            f"matome follow sync {source.name} --accept-deletions {leaving.count}"
        )
        return
    gone = (id_ for ids in index.in_batches(listing.missing_ids()) for id_ in _gone(store, index, ids, writer))
    textless = (id_ for ids in index.in_batches(emptied) for id_ in _still_textless(store, index, ids))
    for id_, deleted in delete_documents(store, chain(gone, textless), source=source.owner):
        tab.counts["deleted"] += deleted
        ledger.change(id_, ledger.mark(id_), None)


def _still_textless(store: Store, index: SourceIndex, ids: list[str]) -> list[str]:
    source = index.source
    found = index.find([id_.removeprefix(source.prefix) for id_ in ids], source.query, source.body)
    check_still_followed(store, source)
    return [source.prefix + id_ for id_, hits in found.items() if all(is_textless(source, hit) for hit in hits)]


def _doubt(index: SourceIndex, leaving: Leaving) -> str | None:
    listing = leaving.listing
    if not listing.hits:
        return "the source is empty."
    if leaving.count > unsuspicious(listing.owned):
        return "so many at once look like an accident."
    if listing.missing > _FEW:
        time.sleep(_REFRESH_SECONDS)
    try:
        filling = listing.hits < index.count(whole=True) < listing.owned
    except SourceError as error:
        return f"not all of it can be read. {error}"
    return "it is filling up, as if it were being rebuilt." if filling else None


def _gone(store: Store, index: SourceIndex, ids: list[str], writer: Writer) -> list[str]:
    """Ask the source once more about each. An id without the prefix is from before the prefix was changed."""
    source = index.source
    theirs = [id_.removeprefix(source.prefix) for id_ in ids if id_.startswith(source.prefix) and id_ != source.prefix]
    present: set[str] = set()
    if theirs:
        present = index.unrefreshed(theirs) | index.find(theirs, source.query, ()).keys()
    check_still_followed(store, source)
    if source.write_back and source.filter and (left := [id_ for id_ in theirs if id_ not in present]):
        # Nobody would keep the summary of a document that has only left the filter in step with its text.
        writer.clear([hit for hits in index.find(left, {"match_all": {}}, ()).values() for hit in hits])
    kept = {source.prefix + id_ for id_ in present}
    return [id_ for id_ in ids if id_ not in kept]
