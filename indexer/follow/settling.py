"""The end of a source's pass: recording the stretches in which nothing is left to do, for the next to pass over."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from indexer.follow.census import census_of, record
from indexer.follow.hits import mark_of
from indexer.follow.index import BATCH_DOCUMENTS, SourceIndex
from indexer.follow.ledger import TEXTLESS, Ledger
from indexer.follow.listing import Listed, listing_of
from indexer.stages import Stages
from indexer.store.protocol import Store
from summarizer.batches import batches

# Those of some documents that the store holds in their listed version, for which nothing else is left to do either.
Finished = Callable[[Sequence[Listed]], Iterator[Listed]]


def settle(
    store: Store, index: SourceIndex, stages: Stages, recipe: str | None = None, finished: Finished = iter
) -> None:
    """The listing must add up to the census, so a write between the two, or a replica that lags, hides nothing."""
    census = census_of(store, index, recipe)
    if not census.stretches:
        return
    ledger, source = Ledger(store, index.source.name), index.source
    hits, seq_nos, skipped = Counter[str](), Counter[str](), Counter[str]()

    def is_known(listed: Listed) -> bool:
        mark = mark_of(source, listed.hits[0]) if len(listed.hits) == 1 else None
        return mark is not None and ledger.mark(listed.id) == (mark if listed.owned else TEXTLESS + mark)

    with listing_of(store, index, census, stages) as listing:
        for owned in (True, False):
            for batch in batches(filter(is_known, listing.listed(owned=owned)), BATCH_DOCUMENTS):
                for listed in finished(batch) if owned else batch:
                    key = census.key_of(listed.hits[0])
                    hits[key] += 1
                    seq_nos[key] += listed.hits[0].seq_no or 0
                    skipped[key] += not owned
    whole = (key for key, each in census.stretches.items() if (hits[key], seq_nos[key]) == (each.hits, each.seq_nos))
    record(store, index, census, {**census.quiet, **{key: skipped[key] for key in whole}}, recipe)
