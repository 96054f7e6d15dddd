"""Writing each report's own summary and card into its source document."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from indexer.follow.census import census_of
from indexer.follow.harm import objection
from indexer.follow.hits import Hit, body_and_title, mark_of
from indexer.follow.index import BATCH_DOCUMENTS, SourceIndex
from indexer.follow.ledger import Ledger
from indexer.follow.listing import Listed, Listing, listing_of
from indexer.follow.paths import filled_at, merged, patch
from indexer.follow.results import Tab
from indexer.follow.settling import settle
from indexer.follow.source import Source, SourceError, check_still_followed
from indexer.stages import Stages
from indexer.store.elastic.connection import Json
from indexer.store.elastic.faults import Fault
from indexer.store.protocol import Store
from indexer.store.records import Record
from summarizer.batches import batches
from summarizer.errors import InputError

_ROUNDS = 3
_CHECK_LASTS_SECONDS = 60

# The text at each written path. One that is left out is to be empty.
_Texts = Mapping[str, str]
# What they should be, given the source document as it is now and what the store has of it.
_Wanted = Callable[[Hit, Record], _Texts]


def write_summaries(store: Store, index: SourceIndex, recipe: str, tab: Tab, stages: Stages) -> None:
    """A summary that was made by the recipe with the key `recipe` is final."""
    if (census := census_of(store, index, recipe)).is_all_quiet:
        return
    with listing_of(store, index, census, stages) as listing:
        ledger = Ledger(store, index.source.name)
        writer = Writer(store, index, ledger, tab)
        differing = _differing(store, index, listing, stages(f"Writing to {index.source.name}", listing.owned))
        try:
            for batch in index.in_batches(differing):
                writer.write(batch)
        finally:
            ledger.save()
    index.wait_until_searchable(writer.latest)
    settle(store, index, stages, recipe, partial(_written, store, index.source, recipe))


def _written(store: Store, source: Source, recipe: str, batch: Sequence[Listed]) -> Iterator[Listed]:
    records = store.get([listed.id for listed in batch])
    for listed in batch:
        record = records.get(listed.id)
        is_final = record and record.progress.recipe == recipe and record.progress.failure is None
        if record and is_final and not _unlike(source, listed.hits[0], _texts(source, record)):
            yield listed


def _differing(store: Store, index: SourceIndex, listing: Listing, advance: Callable[[int], None]) -> Iterator[Hit]:
    """The listed hits whose fields do not hold the stored summary and card."""
    source = index.source
    for batch in batches(listing.listed(owned=True), BATCH_DOCUMENTS):
        records = store.get([listed.id for listed in batch])
        for listed in batch:
            if record := records.get(listed.id):
                yield from (hit for hit in listed.hits if _unlike(source, hit, _texts(source, record)))
        advance(len(batch))


def _texts(source: Source, record: Record) -> _Texts:
    summary, card = record.progress.summary, record.progress.card
    texts = {source.write_back: summary.text} if source.write_back and summary and summary.text else {}
    lines = card.lines() if card else {}
    return texts | {path: line.text for name, path in source.card_paths.items() if (line := lines.get(name))}


def _unlike(source: Source, hit: Hit, texts: _Texts) -> list[str]:
    """The written paths that do not hold their text."""
    return [
        path for path in source.written_paths if filled_at(hit.fields, path) != ([texts[path]] if path in texts else [])
    ]


@dataclass(frozen=True, slots=True)
class _Check:
    made_at: float
    objection: str | None


class Writer:
    """Touches only documents that the store holds from this source, and none at all without `write_back`."""

    def __init__(self, store: Store, index: SourceIndex, ledger: Ledger, tab: Tab) -> None:
        self._store, self._index, self._ledger, self._tab = store, index, ledger, tab
        self._source = index.source
        self._paths = index.source.written_paths
        self._checks: dict[str, _Check] = {}
        self.latest: deque[Hit] = deque(maxlen=BATCH_DOCUMENTS)  # the versions that the last writes made

    def write(self, hits: Sequence[Hit]) -> None:
        self._settle(hits, self._summary_of_this_text)

    def clear_outdated(self, hits: Sequence[Hit]) -> None:
        self.write([hit for hit in hits if _unlike(self._source, hit, {})])

    def clear(self, hits: Sequence[Hit]) -> None:
        self._settle(hits, lambda hit, record: {})

    def _summary_of_this_text(self, hit: Hit, record: Record) -> _Texts:
        try:
            same = body_and_title(self._source, hit) == (record.document.body, record.document.title)
        except InputError:
            return {}
        return _texts(self._source, record) if same else {}

    def _settle(self, hits: Sequence[Hit], wanted: _Wanted) -> None:
        """A document that its loader keeps rewriting is left to the next pass."""
        if not self._paths:
            return
        hits = [hit for hit in hits if self._is_safe(hit.index)]
        for _ in range(_ROUNDS):
            if not hits or not (plans := list(self._plans(hits, wanted))):
                return
            check_still_followed(self._store, self._source)
            results = self._index.update([(hit, change) for hit, change, _ in plans])
            hits = []
            for (hit, _change, texts), result in zip(plans, results, strict=True):
                if not isinstance(result, Fault):
                    self._written(hit, texts, result)
                elif result.status == 409:
                    hits.append(hit)
                elif result.status != 404:
                    self._tab.fail(self._id(hit), f"the source refused its summary: {result.reason}")

    def _plans(self, hits: Sequence[Hit], wanted: _Wanted) -> Iterator[tuple[Hit, Json, _Texts]]:
        # The whole of the outermost field, since a narrower read hides an array that the patch would replace.
        current = self._index.get(hits, (*self._source.read_paths, *{path.partition(".")[0] for path in self._paths}))
        # Read second, so that it is at least as new as any summary that another pass has just written.
        records = self._store.get(list({self._id(hit) for hit in current}))
        for hit in current:
            record = records.get(self._id(hit))
            if record is None or record.source != self._source.owner:
                continue
            if paths := _unlike(self._source, hit, texts := wanted(hit, record)):
                try:
                    yield hit, merged(patch(hit.fields, path, texts.get(path)) for path in paths), texts
                except InputError as error:
                    self._tab.fail(self._id(hit), str(error))

    def _written(self, hit: Hit, texts: _Texts, result: Json) -> None:
        """Enter the new version in the ledger, so that our own write is no change to the next pass."""
        self._tab.counts["written" if texts else "cleared"] += 1
        fields = {path: filled_at(hit.fields, path) for path in self._source.watched_paths}
        fields |= {path: [texts.get(path)] for path in self._paths}
        new = replace(hit, seq_no=result["_seq_no"], primary_term=result["_primary_term"], fields=fields)
        self.latest.append(new)
        self._ledger.change(self._id(hit), mark_of(self._source, hit), mark_of(self._source, new))

    def _is_safe(self, name: str) -> bool:
        check = self._checks.get(name)
        if check is None or time.monotonic() - check.made_at > _CHECK_LASTS_SECONDS:
            check = self._checks[name] = self._check(name)
            if check.objection:
                self._tab.error(check.objection)
        return not check.objection

    def _check(self, name: str) -> _Check:
        try:
            described = self._index.describe(name).get(name)
        except SourceError as error:
            return _Check(time.monotonic(), f"Summaries cannot be written to {name}: {error}")
        if described is None:
            return _Check(time.monotonic(), f"{name} has been replaced during the pass. Try again.")
        return _Check(time.monotonic(), objection(name, described, *self._paths))

    def _id(self, hit: Hit) -> str:
        return self._source.prefix + hit.id
