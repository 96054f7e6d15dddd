"""Queries and selections in the servers' query language, and the paging of their answers."""

from collections.abc import Callable, Iterator
from typing import Any

from indexer.store.elastic.connection import Json
from indexer.store.queries import MAX_NEAR_KEYS, Query, Selection
from indexer.store.records import stamp
from summarizer.query.conditions import AllOf, Condition, Without

BY_ID = {"matome.id": "asc"}  # A copy of `_id`, on which Elasticsearch refuses to sort.
PARTIAL_DATE = "matome.partial_date"
SHUFFLED = {"function_score": {"random_score": {"seed": 0, "field": "matome.id"}}}

_KUROMOJI_WEIGHT = 0.1
_FIELD_SCORE = 0.01  # for a word in the id or the metadata; its rarity there would let it outrank the text
_KUROMOJI_CHARS = 100  # In two fields, and beside the terms, that stays under the 1,024 clauses that a query may have.
_BUCKETS_PER_READ = 5_000


def matching(query: Query, kuromoji: bool = False) -> Json:
    """The terms alone decide what matches. With `kuromoji`, its reading of the words adds a little to the score."""
    filters = query.filters
    conditions: list[Json] = [{"terms": {"matome.metadata_keys": keys}} for keys in filters.metadata_keys]
    conditions += [_term("matome.metadata_names", name) for name in filters.names]
    if filters.ids is not None:
        conditions.append({"ids": {"values": list(filters.ids)}})
    if filters.kind:
        conditions.append(_term("kind", filters.kind))
    for bound, date in (("gte", filters.since), ("lte", filters.until)):
        if date:
            conditions.append({"range": {"date": {bound: date.isoformat()}}})
    if filters.overrunning:
        conditions.append({"bool": {"must_not": {"terms": {PARTIAL_DATE: filters.overrunning}}}})
    if filters.changed_since:
        conditions.append({"range": {"matome.indexed_at": {"gte": stamp(filters.changed_since)}}})
    if (condition := query.condition) is None:
        return {"bool": {"filter": conditions, "must_not": [meeting(each) for each in query.excluded]}}
    words = {"query": query.text[:_KUROMOJI_CHARS], "boost": _KUROMOJI_WEIGHT}
    ranking = [{"match": {name: words}} for name in ("title", "body") if kuromoji and query.text]
    return {"bool": {"must": meeting(condition), "should": ranking, "filter": conditions}}


def meeting(condition: Condition) -> Json:
    """A phrase goes through the whitespace analyzer alone, so nothing in it is syntax."""
    if isinstance(condition, str):
        kind = "match_phrase" if " " in condition else "term"
        in_fields = {"constant_score": {"filter": {kind: {"matome.field_terms": condition}}, "boost": _FIELD_SCORE}}
        return {"bool": {"should": [{kind: {"matome.terms": condition}}, in_fields]}}
    if isinstance(condition, Without):
        return {"bool": {"must": meeting(condition.wanted), "must_not": meeting(condition.unwanted)}}
    return {"bool": {"must" if isinstance(condition, AllOf) else "should": list(map(meeting, condition.parts))}}


def first_cases(query: Query, limit: int) -> Json:
    return {
        "query": {"constant_score": {"filter": matching(query)}},
        "sort": ["matome.lot"],
        "size": limit,
        "track_total_hits": True,
        "stored_fields": "_none_",
        "docvalue_fields": ["matome.case"],
    }


def suggesting(key: str) -> Json:
    options = {"size": MAX_NEAR_KEYS, "suggest_mode": "always", "min_word_length": 2, "max_term_freq": 2**30}
    fields = ("matome.terms", "matome.field_terms")
    return {"size": 0, "suggest": {name: {"text": key, "term": {"field": name, **options}} for name in fields}}


def sorting(query: Query) -> list[str | Json]:
    if query.order == "changed":
        return [{"matome.indexed_at": "desc"}, BY_ID]
    by_date = {"date": {"order": "asc" if query.order == "oldest" else "desc", "missing": "_last"}}
    # On their first day, a year comes before its month, and that before the day.
    order, days = ("asc", "_last") if query.order == "oldest" else ("desc", "_first")
    by_extent = {PARTIAL_DATE: {"order": order, "missing": days, "unmapped_type": "keyword"}}
    return ["_score", BY_ID] if query.is_ranked else [by_date, by_extent, BY_ID]


def selected(selection: Selection) -> Json:
    wanted = (("kind", selection.kind), ("matome.source", selection.source), ("matome.topic_tags", selection.topic_tag))
    conditions = [_term(name, value) for name, value in wanted if value is not None]
    if selection.pending_for is not None:
        conditions += [_term("kind", "report"), {"bool": {"must_not": _term("matome.recipe", selection.pending_for)}}]
    if selection.nothing_fits_for is not None:
        conditions += [_term("matome.recipe", selection.nothing_fits_for), _term("matome.nothing_fits", "true")]
    if selection.failed:
        conditions.append({"exists": {"field": "matome.failure"}})
    return {"bool": {"filter": conditions}}


def pages(search: Callable[[Json], Json], body: Json, size: int) -> Iterator[list[Json]]:
    """All hits of `body`, which sorts on a unique field. No cursor is held on the server, so none can expire."""
    body = body | {"size": size, "track_total_hits": False}
    while hits := search(body).get("hits", {}).get("hits"):
        yield hits
        if len(hits) < size:
            return
        body = body | {"search_after": hits[-1]["sort"]}


def value_counts(search: Callable[[Json], Json], query: Json, field: str) -> dict[Any, int]:
    """Every value of `field` among the matches, with the exact number of documents that have it."""
    counts: dict[Any, int] = {}
    composite: Json = {"size": _BUCKETS_PER_READ, "sources": [{"value": {"terms": {"field": field}}}]}
    while True:
        answer = search({"size": 0, "query": query, "aggs": {"values": {"composite": composite}}})
        page = answer["aggregations"]["values"] if answer else {"buckets": []}
        counts |= {bucket["key"]["value"]: bucket["doc_count"] for bucket in page["buckets"]}
        if len(page["buckets"]) < _BUCKETS_PER_READ:
            return counts
        composite = composite | {"after": page["after_key"]}


def _term(field: str, value: str) -> Json:
    return {"term": {field: value}}
