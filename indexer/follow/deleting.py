"""Deleting what has left a source, and only that: an accident there must not empty the store."""

import time
from collections.abc import Mapping

from indexer.documents import delete_documents
from indexer.follow.index import SourceIndex
from indexer.follow.ledger import Ledger, Marks
from indexer.follow.listing import Listing
from indexer.follow.results import Tab
from indexer.follow.source import SourceError, check_still_followed
from indexer.follow.writing import Writer
from indexer.store.protocol import Store

_FEW = 20
_REFRESH_SECONDS = 2.0  # long enough for an index that is being loaded to show it, at the default refresh interval


def unsuspicious(owned: int) -> int:
    """How many of a source's documents may go in one pass: a tenth, or up to half of a small source."""
    return max(owned // 10, min(owned // 2, _FEW), 1)


def delete_missing(
    store: Store, index: SourceIndex, listing: Listing, accepted: int, ledger: Ledger, writer: Writer, tab: Tab
) -> None:
    source = index.source
    if listing.missing > accepted and (doubt := _doubt(index, listing)):
        tab.counts["held_back"] += listing.missing
        tab.error(
            f"{listing.missing:,} of {listing.owned:,} documents are no longer in the source, and none was deleted: "
            f"{doubt} If they are really gone, run: "
            f"matome follow sync {source.name} --accept-deletions {listing.missing}"
        )
        return
    confirmed = (id_ for ids in index.in_batches(listing.missing_ids()) for id_ in _gone(store, index, ids, writer))
    for id_, deleted in delete_documents(store, confirmed, source=source.owner):
        tab.counts["deleted"] += deleted
        ledger.change(id_, ledger.mark(id_), None)


def delete_textless(
    store: Store, index: SourceIndex, marks: Mapping[str, Marks], owned: int, accepted: int, ledger: Ledger, tab: Tab
) -> None:
    """Stored documents that have lost their body fields. `marks` has each one's entry in the ledger, old and new."""
    source = index.source
    if len(marks) > max(accepted, unsuspicious(owned)):
        tab.counts["held_back"] += len(marks)
        tab.error(
            f"{len(marks):,} of {owned:,} documents no longer have {' or '.join(source.body)}, and keep their stored "
            "text: so many at once look like a renamed field. Check --body. If their text is really gone, run: "
            f"matome follow sync {source.name} --accept-deletions {len(marks)}"
        )
    elif marks:
        check_still_followed(store, source)
        for id_, deleted in delete_documents(store, marks, source=source.owner):
            tab.counts["deleted"] += deleted
            ledger.change(id_, *marks[id_])


def _doubt(index: SourceIndex, listing: Listing) -> str | None:
    if not listing.hits:
        return "the source is empty."
    if listing.missing > unsuspicious(listing.owned):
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
