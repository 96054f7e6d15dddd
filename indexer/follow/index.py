"""The requests that go to a followed index.

Reading goes through the name that the user gave and needs only `read` on it: no mapping, no sort on `_id`, no
concrete index behind an alias. Only `describe`, `get` and `update`, which serve write-back, need more.
"""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from indexer.follow.cluster import endpoint_of
from indexer.follow.hits import Hit
from indexer.follow.paths import values_at
from indexer.follow.source import Source, SourceError
from indexer.store.elastic.connection import Action, Connection, Json, Parameter, path_of
from indexer.store.elastic.faults import Fault, ServerError
from indexer.store.protocol import StoreError
from summarizer.batches import batches
from summarizer.errors import InputError

BATCH_DOCUMENTS = 200
IDS_PER_DOCUMENT = 20  # under a rate, listing this many ids counts as reading one document

_BATCH_CHARS = 2_000_000
_FIRST_BATCH = 20
_IDS_PER_PAGE = 2000
_SCROLL = "5m"
_WINDOW = re.compile(r"less than or equal to: \[(\d+)\].{0,500}max_result_window")
_SEARCHABLE_WITHIN_SECONDS = 5
_OWN_FIELD = "matome.indexed_at"  # tells a store's index under any name, without a look at the mapping

Query = Mapping[str, Any]
T = TypeVar("T")


class Pace:
    """Holds work to `rate` documents a second. Time spent on other things earns no burst."""

    def __init__(self, rate: int | None) -> None:
        self._rate = rate
        self._free_at = 0.0

    def wait_for(self, documents: float) -> None:
        if self._rate:
            time.sleep(max(0.0, self._free_at - time.monotonic()))
            self._free_at = time.monotonic() + documents / self._rate


class SourceIndex:
    """Raises `SourceError` alone, so that a source's fault is never taken for the store's."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._hit_chars = _BATCH_CHARS / _FIRST_BATCH
        self._pace = Pace(source.rate)
        self._window = sys.maxsize  # the most hits in one answer, once the index has told
        with self._asking():
            self._connection = Connection(endpoint_of(source.cluster))

    def close(self) -> None:
        self._connection.close()

    def in_batches(self, items: Iterable[T]) -> Iterator[list[T]]:
        """As many at a time as one request should ask for, going by the rate and by the size of the last ones read."""
        count = min(BATCH_DOCUMENTS, self._window, self.source.rate or BATCH_DOCUMENTS)
        return batches(items, count, lambda _: self._hit_chars / _BATCH_CHARS)

    def scan(self, query: Query, paths: Sequence[str], advance: Callable[[int], None]) -> Iterator[Hit]:
        """Every match in one snapshot. Raises, at the latest when it ends, unless they were all there."""
        size = min(_IDS_PER_PAGE, (self.source.rate or _IDS_PER_PAGE) * IDS_PER_DOCUMENT)
        self._pace.wait_for(size / IDS_PER_DOCUMENT)
        answer = self._search(query, paths, size, scroll=_SCROLL)
        total, seen = answer["hits"]["total"]["value"], 0
        try:
            while hits := self._hits(answer):
                yield from hits
                advance(len(hits))
                seen += len(hits)
                if seen >= total:
                    break
                self._pace.wait_for(size / IDS_PER_DOCUMENT)
                with self._asking():
                    body = {"scroll_id": answer["_scroll_id"], "scroll": _SCROLL}
                    answer = self._whole(self._connection.request_once("POST", "/_search/scroll", body))
        finally:
            with suppress(StoreError, KeyError):  # It expires by itself.
                self._connection.request_once("DELETE", "/_search/scroll", {"scroll_id": answer["_scroll_id"]})
        if seen != total:
            raise SourceError(f"The source listed {seen:,} of its {total:,} documents. Try again.")

    def sample(self, query: Query, paths: Sequence[str], size: int) -> list[Hit]:
        return self._hits(self._search(query, paths, size))

    def find(self, ids: Sequence[str], query: Query, paths: Sequence[str]) -> dict[str, list[Hit]]:
        """Every hit that has one of `ids` and matches."""
        self._pace.wait_for(len(ids))
        among = {"bool": {"filter": [{"ids": {"values": list(ids)}}, query]}}
        answer = self._search(among, paths, len(ids))
        while (total := answer["hits"]["total"]["value"]) > len(answer["hits"]["hits"]):
            answer = self._search(among, paths, total)
            if len(answer["hits"]["hits"]) < min(total, answer["hits"]["total"]["value"]):
                raise SourceError("The source gave fewer documents than it counted. Try again.")
        found: dict[str, list[Hit]] = {}
        for hit in self._weighed(self._hits(answer)):
            found.setdefault(hit.id, []).append(hit)
        return found

    def count(self, *, whole: bool = False) -> int:
        """With `whole`, fails if a pattern covers a closed index, which a search passes over in silence."""
        answer = self._search(self.source.query, (), 0, expand_wildcards="open,closed" if whole else "open")
        return int(answer["hits"]["total"]["value"])

    def concrete_names(self) -> set[str]:
        """The indices behind the name that hold any document."""
        body = {"size": 0, "aggs": {"names": {"terms": {"field": "_index", "size": 10_000}}}}
        with self._asking():
            buckets = self._connection.search(self.source.index, body)["aggregations"]["names"]["buckets"]
        return {bucket["key"] for bucket in buckets}

    def aggregate(self, aggregations: Json, shard: int | None = None) -> Json | None:
        """Over the source's documents, or those in one shard of each index. None if the server will not."""
        body = {"size": 0, "query": self.source.query, "aggs": aggregations}
        only = {} if shard is None else {"preference": f"_shards:{shard}"}
        with self._asking(), suppress(ServerError):
            answer = self._whole(self._connection.search(self.source.index, body, allow_no_indices=False, **only))
            return answer if "aggregations" in answer else None
        return None

    def unrefreshed(self, ids: Sequence[str]) -> set[str]:
        """Those that have a write which no search sees yet, as far as a get can tell: it serves one index only."""
        if any(sign in self.source.index for sign in "*,"):
            return set()

        def versions(realtime: bool) -> dict[str, int]:
            path, body = path_of(self.source.index, "_mget"), {"ids": list(ids)}
            documents = self._connection.request("POST", path, body, realtime=realtime, _source=False)["docs"]
            return {each["_id"]: each["_seq_no"] for each in documents if each.get("found")}

        with self._asking():
            searchable = versions(realtime=False)
            return {id_ for id_, seq_no in versions(realtime=True).items() if searchable.get(id_) != seq_no}

    def describe(self, name: str) -> Json:
        """The mappings and settings of each concrete index behind `name`."""
        with self._asking():
            return self._connection.request("GET", path_of(name), allow_no_indices=False)

    def get(self, hits: Sequence[Hit], paths: Sequence[str]) -> list[Hit]:
        """Those that still exist, as they are this very moment."""
        self._pace.wait_for(len(hits))
        wanted = [_address(hit) | {"_source": list(paths)} for hit in hits]
        with self._asking():
            documents = self._connection.request("POST", "/_mget", {"docs": wanted})["docs"]
            if failed := next((each for each in documents if "error" in each), None):
                raise SourceError(f"Cannot read {failed['_index']}: {Fault.read(0, failed).reason}")
        return self._weighed([Hit.from_answer(each) for each in documents if each["found"]])

    def update(self, patches: Sequence[tuple[Hit, Json]]) -> list[Json | Fault]:
        """Each applies only to the very version that was read, and so can create nothing."""
        actions = [
            Action(
                "update", _address(hit) | {"if_seq_no": hit.seq_no, "if_primary_term": hit.primary_term}, {"doc": patch}
            )
            for hit, patch in patches
        ]
        with self._asking():
            results = self._connection.bulk(actions)
            for fault in results:
                if isinstance(fault, Fault) and (fault.status in (401, 403, 429) or fault.passing):
                    raise fault.error(self._connection.endpoint)
        return results

    def wait_until_searchable(self, written: Sequence[Hit]) -> None:
        """For a few seconds at most. `refresh=wait_for` would hang on an index whose refreshes are turned off."""
        deadline = time.monotonic() + _SEARCHABLE_WITHIN_SECONDS
        versions = {(hit.index, hit.id, hit.routing): hit.seq_no or 0 for hit in written}
        query = {"ids": {"values": [hit.id for hit in written]}}
        while versions and time.monotonic() < deadline:
            shown = self.sample(query, (), len(written))
            if all((hit.seq_no or 0) >= versions.get((hit.index, hit.id, hit.routing), 0) for hit in shown):
                return
            time.sleep(0.1)

    def _search(self, query: Query, paths: Sequence[str], size: int, **params: Parameter) -> Json:
        body: Json = {
            "query": query,
            "sort": ["_doc"],
            "_source": [*paths, _OWN_FIELD],
            "seq_no_primary_term": True,
            "track_total_hits": True,
        }
        with self._asking():
            while True:
                body["size"] = size = min(size, self._window)
                try:
                    return self._whole(
                        self._connection.search(self.source.index, body, allow_no_indices=False, **params)
                    )
                except ServerError as error:
                    # Only a refusal tells index.max_result_window to a login that may not see the settings.
                    if not (told := _WINDOW.search(error.fault.reason)) or not 0 < int(told[1]) < size:
                        raise
                    self._window = int(told[1])

    def _whole(self, answer: Json) -> Json:
        shards = self._connection.whole(answer)["_shards"]
        if shards["successful"] < shards["total"]:
            raise SourceError(f"Only {shards['successful']} of the source's {shards['total']} shards answered.")
        return answer

    def _hits(self, answer: Json) -> list[Hit]:
        hits = [Hit.from_answer(each) for each in answer["hits"]["hits"]]
        if own := next((hit for hit in hits if values_at(hit.fields, _OWN_FIELD)), None):
            raise SourceError(f"{own.index} is an index of matome's own, which cannot be followed. Leave it out.")
        return hits

    def _weighed(self, hits: list[Hit]) -> list[Hit]:
        if hits:
            self._hit_chars = sum(len(str(hit.fields)) for hit in hits) / len(hits)
        return hits

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except (StoreError, InputError) as error:
            if isinstance(error, ServerError) and error.fault.index_missing:
                url = self._connection.endpoint.url
                raise SourceError(f"{url} has no index {self.source.index} that this login may read.") from None
            raise SourceError(str(error)) from None


def _address(hit: Hit) -> Json:
    return {"_index": hit.index, "_id": hit.id} | ({} if hit.routing is None else {"routing": hit.routing})
