"""The store on Elasticsearch or OpenSearch. It runs no script, and asks nothing of the cluster as a whole."""

import datetime
import time
from base64 import b64decode
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any

from indexer.store.analysts import Analyse, Analysts
from indexer.store.elastic import searches
from indexer.store.elastic.aliases import Alias, Generation
from indexer.store.elastic.connection import Connection, Json, path_of
from indexer.store.elastic.endpoint import Endpoint
from indexer.store.elastic.faults import Fault
from indexer.store.elastic.fields import UNREAD, action_of, record_of
from indexer.store.elastic.notes import Notes
from indexer.store.elastic.reindexing import Reindexer
from indexer.store.excerpts import EXCERPT_CHARS, excerpted
from indexer.store.lessons import Analyser, read_taught
from indexer.store.protocol import FORMAT_VERSION, StoreError, StoreInfo
from indexer.store.queries import MAX_NEAR_KEYS, SAMPLE_PER_READ, Filters, Hit, Page, Query, Selection, Tally
from indexer.store.records import Change, Note, Outcome, Put, Record, Rejected, Verdict, fingerprint
from summarizer.batches import batches
from summarizer.dates import from_iso
from summarizer.document import Document
from summarizer.query.conditions import Condition

BLOCK_GRACE_SECONDS = 5.0  # A reindex that is called off loses its new index a moment before its block.

_IDS_PER_READ = 1000
_CHARS_PER_READ = 500_000
_LONG = {"range": {"matome.chars": {"gt": EXCERPT_CHARS}}}
_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
_CONFLICTS = ("version_conflict_engine_exception", "document_missing_exception")
_REJECTIONS = ("document_parsing_exception", "mapper_parsing_exception", "illegal_argument_exception")


class ElasticStore:
    """See `Store`. `first_dictionary` is asked when the index is created."""

    def __init__(self, endpoint: Endpoint, alias: str, first_dictionary: Callable[[], tuple[str, ...]] = tuple) -> None:
        self._connection = Connection(endpoint)
        self._first_dictionary = first_dictionary
        self._documents = Alias(self._connection, alias, "documents")
        self._notes = Notes(self._connection, alias)
        self._analysts = Analysts()
        self._reindexer = Reindexer(self._connection, self._documents, self._notes)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self._connection.endpoint, self._documents.name, self._first_dictionary)

    @property
    def location(self) -> str:
        return f"{self._connection.endpoint.url}/{self._documents.name}"

    def info(self) -> StoreInfo:
        engine, index = self._connection.endpoint.engine, self._documents.current()
        return index.info(engine) if index else StoreInfo(engine, exists=False)

    def get(self, ids: Sequence[str]) -> dict[str, Record]:
        def ask(index: Generation) -> dict[str, Record]:
            return {record.id: record for record in self._read(index, batches(filter(None, ids), _IDS_PER_READ))}

        return self._documents.read(ask, {}) if ids else {}

    def excerpts(self, ids: Sequence[str], terms: Sequence[Condition]) -> dict[str, Record]:
        def ask(index: Generation) -> dict[str, Record]:
            found = self._connection.get(index.name, list(filter(None, ids)), _source_includes="matome.chars")
            return self._excerpts(index, found, terms)

        return self._documents.read(ask, {})

    def _excerpts(self, index: Generation, hits: list[Json], terms: Sequence[Condition]) -> dict[str, Record]:
        sizes = {hit["_id"]: hit["_source"].get("matome", {}).get("chars", 0) for hit in hits}
        groups = batches(sizes, _IDS_PER_READ, lambda id_: sizes[id_] / _CHARS_PER_READ)
        return {record.id: excerpted(record, terms) for record in self._read(index, groups)}

    def _read(self, index: Generation, groups: Iterable[list[str]]) -> Iterator[Record]:
        for ids in groups:
            for hit in self._connection.get(index.name, ids, _source_excludes=",".join(UNREAD)):
                yield record_of(hit, index)

    def write(self, changes: Sequence[Change]) -> list[Outcome]:
        outcomes: dict[int, Outcome] = {}
        grace = BLOCK_GRACE_SECONDS
        while left := {n: change for n, change in enumerate(changes) if n not in outcomes}:
            adds = any(isinstance(change, Put) and change.replaces is None for change in left.values())
            index = self._created() if adds else self._documents.current()
            if index is None:
                outcomes |= dict.fromkeys(left, Verdict.CONFLICT)
                break
            results = self._send(left, index)
            outcomes |= {n: result for n, result in results.items() if not isinstance(result, Fault)}
            fault = next((result for result in results.values() if isinstance(result, Fault)), None)
            if fault is None or self._documents.current() != index or (fault.write_blocked and self._reindexer.wait()):
                continue
            if not (fault.write_blocked or fault.index_missing):
                raise fault.error(self._connection.endpoint)
            if grace <= 0:
                raise self._unwritable(index, fault)
            time.sleep(1)
            grace -= 1
        return [outcomes[n] for n in range(len(changes))]

    def _send(self, changes: Mapping[int, Change], index: Generation) -> dict[int, Outcome | Fault]:
        """Documents are analysed for this very index, and the request can reach no other."""
        if index.meta["format"] < FORMAT_VERSION:
            raise StoreError("The store was analysed by an older matome. Run `matome reindex`.")
        documents = [change.document for change in changes.values() if isinstance(change, Put)]
        analyser = cache(lambda: self._begin(index, documents))
        actions = {n: action for n, change in changes.items() if (action := action_of(change, index, analyser))}
        results = dict(zip(actions, self._connection.bulk(list(actions.values()), require_alias=True), strict=True))
        return {n: _outcome(results[n]) if n in results else Verdict.CONFLICT for n in changes}

    def expect(self, documents: Sequence[Document]) -> None:
        if index := self._documents.current():
            self._begin(index, documents)

    def _begin(self, index: Generation, documents: Sequence[Document]) -> Analyse:
        tokenizer = index.info(self._connection.endpoint.engine).tokenizer()
        return self._analysts.begin(Analyser(tokenizer, read_taught(self.note)), documents)

    def _unwritable(self, index: Generation, fault: Fault) -> StoreError:
        if fault.index_missing:
            return StoreError(f"{self.location} has lost its alias {index.writer}. `matome reindex` mends that.")
        return StoreError(
            f"{self.location} is blocked for writes, and no reindex is running: {fault.reason} "
            f'Lift the block with PUT /{self._documents.name}/_settings {{"index.blocks.write": null}}, '
            "or run `matome reindex`."
        )

    def _created(self) -> Generation:
        while not (index := self._documents.current()):
            self._documents.create_documents(self._first_dictionary())
        return index

    def flush(self) -> None:
        def refresh(index: Generation) -> None:
            self._connection.whole(self._connection.request("POST", path_of(index.name, "_refresh")))

        self._analysts.close()
        self._documents.read(refresh, None)

    def erase_remnants(self) -> None:
        """The server does so by itself, as it merges segments."""

    def search(self, query: Query, offset: int, limit: int) -> Page:
        def ask(index: Generation) -> Page:
            def answer(**fetched: object) -> Json:
                body = {
                    "query": searches.matching(query, index.meta["kuromoji"]),
                    "sort": searches.sorting(query),
                    "from": offset,
                    "size": limit,
                    "track_total_hits": True,
                }
                # Replicas score a little differently, so all pages of one query are asked of the same one.
                return self._connection.search(index.name, body | fetched, preference=fingerprint(repr(query.terms)))

            if not limit:
                return Page(answer(sort=[])["hits"]["total"]["value"], ())
            # Where no match is long, which is the rule, this one request does it all.
            found = answer(
                post_filter={"bool": {"must_not": _LONG}},
                aggs={"long": {"filter": _LONG}},
                seq_no_primary_term=True,
                _source={"excludes": UNREAD},
            )
            if found["aggregations"]["long"]["doc_count"]:
                found = answer(_source=["matome.chars"])
                records = self._excerpts(index, found["hits"]["hits"], query.terms)
            else:
                records = {hit["_id"]: record_of(hit, index) for hit in found["hits"]["hits"]}
            hits = (
                Hit(records[each["_id"]], each["_score"] or 0.0)
                for each in found["hits"]["hits"]
                if each["_id"] in records
            )
            return Page(found["hits"]["total"]["value"], tuple(hits))

        return self._documents.read(ask, Page(0, ()))

    def date_counts(self, query: Query) -> dict[datetime.date, int]:
        matches = searches.matching(query)
        to_the_day = {"bool": {"filter": matches, "must_not": {"exists": {"field": searches.PARTIAL_DATE}}}}
        days = searches.value_counts(self._search, to_the_day, "date")
        others = searches.value_counts(self._search, matches, searches.PARTIAL_DATE)
        return {_instant(ms).date(): n for ms, n in days.items()} | {from_iso(text): n for text, n in others.items()}

    def counts_since(self, filters: Filters, days: Sequence[datetime.date]) -> list[int]:
        ranges = [{"range": {"date": {"gte": day.isoformat()}}} for day in days]
        return self._count_each(ranges, searches.matching(Query(filters=filters)))

    def cases(self, query: Query, limit: int) -> tuple[int, list[str]]:
        def ask(index: Generation) -> tuple[int, list[str]]:
            wanted = "hits.total,hits.hits.fields,timed_out,_shards"
            found = self._connection.search(index.name, searches.first_cases(query, limit), filter_path=wanted)["hits"]
            # Some servers leave out the padding.
            encoded = (f"{hit['fields']['matome.case'][0]}==" for hit in found.get("hits", ()))
            return found["total"]["value"], [b64decode(each).decode() for each in encoded]

        return self._documents.read(ask, (0, list[str]()))

    def metadata_counts(self, query: Query, keys: Sequence[str]) -> dict[str, int]:
        terms = {"field": "matome.metadata_keys", "include": list(keys), "size": len(keys)}
        body = {"size": 0, "query": searches.matching(query), "aggs": {"each": {"terms": terms}}}
        answer = self._search(body) if keys else {}
        return {each["key"]: each["doc_count"] for each in answer["aggregations"]["each"]["buckets"]} if answer else {}

    def counts(self, conditions: Sequence[Condition]) -> list[int]:
        return self._count_each([searches.meeting(each) for each in conditions], {"match_all": {}})

    def _count_each(self, filters: list[Json], among: Json) -> list[int]:
        body = {"size": 0, "query": among, "aggs": {"each": {"filters": {"filters": filters}}}}
        answer = self._search(body) if filters else {}
        return (
            [each["doc_count"] for each in answer["aggregations"]["each"]["buckets"]] if answer else [0] * len(filters)
        )

    def keys_near(self, key: str) -> list[str]:
        suggested = self._search(searches.suggesting(key)).get("suggest", {}).values()
        options = [option for entries in suggested for entry in entries for option in entry["options"]]
        options.sort(key=lambda option: (-option["score"], -option["freq"], option["text"]))
        return list(dict.fromkeys(option["text"] for option in options))[:MAX_NEAR_KEYS]

    def metadata_names(self) -> list[str]:
        return sorted(searches.value_counts(self._search, {"match_all": {}}, "matome.metadata_names"))

    def sample(self, size: int) -> Iterator[tuple[str, str]]:
        body = {"query": searches.SHUFFLED, "sort": ["_score", searches.BY_ID], "_source": ["matome.analysis"]}
        hits = chain.from_iterable(searches.pages(self._search, body, SAMPLE_PER_READ))
        own = (hit for hit in islice(hits, size) if "matome" in hit["_source"])
        return ((hit["_id"], hit["_source"]["matome"]["analysis"]) for hit in own)

    def ids(self, selection: Selection) -> Iterator[str]:
        body = {"query": searches.selected(selection), "sort": [searches.BY_ID], "_source": False}
        return (hit["_id"] for hits in searches.pages(self._search, body, _IDS_PER_READ) for hit in hits)

    def tally(self, selection: Selection) -> Tally:
        oldest = {"oldest": {"min": {"field": "matome.indexed_at"}}}
        answer = self._search(
            {"size": 0, "track_total_hits": True, "query": searches.selected(selection), "aggs": oldest}
        )
        count = answer["hits"]["total"]["value"] if answer else 0
        return Tally(count, _instant(answer["aggregations"]["oldest"]["value"]) if count else None)

    def topic_tags(self) -> dict[str, int]:
        return searches.value_counts(self._search, {"match_all": {}}, "matome.topic_tags")

    def sources(self) -> dict[str, int]:
        return searches.value_counts(self._search, {"match_all": {}}, "matome.source")

    def _search(self, body: Json) -> Json:
        """Empty for a store that does not exist."""
        return self._documents.read(lambda index: self._connection.search(index.name, body), {})

    def note(self, key: str) -> Note | None:
        return self._notes.one(key)

    def notes(self, prefix: str) -> list[Note]:
        return self._notes.starting(prefix)

    def put_note(self, key: str, value: Mapping[str, Any], replaces: Hashable | None) -> bool:
        self._created()
        return self._notes.put(key, value, replaces)

    def delete_note(self, key: str) -> bool:
        return self._notes.delete(key)

    def reindex(self, dictionary: tuple[str, ...], advance: Callable[[int], None]) -> int:
        if self._documents.current() is None and self._documents.create_documents(dictionary):
            return 0
        return self._reindexer.run(dictionary, advance)

    def close(self) -> None:
        self._analysts.close()
        self._connection.close()


def _outcome(result: Json | Fault) -> Outcome | Fault:
    """A fault that says nothing about the document is not an outcome, and stays a fault."""
    if not isinstance(result, Fault):
        return Verdict.WRITTEN
    if result.type in _CONFLICTS:
        return Verdict.CONFLICT
    return Rejected(result.reason) if result.type in _REJECTIONS else result


def _instant(milliseconds: float) -> datetime.datetime:
    return _EPOCH + datetime.timedelta(milliseconds=milliseconds)
