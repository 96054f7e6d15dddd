"""What has arrived in a saved topic since some moment. Nothing here writes, so any number of people may read it."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from indexer.files.dates import date_if_any
from indexer.store.protocol import Store
from indexer.store.queries import Filters, Query
from indexer.store.records import Record, now
from indexer.topics import SavedTopic, stored_topics
from summarizer.analysis import Analysis
from summarizer.dates import first_day
from summarizer.errors import InputError, Message
from summarizer.patterns import MAX_PATTERNS, USUAL_PATTERNS, Pattern
from summarizer.patterns.grouping import MIN_REPORTS
from summarizer.summary import Summary, SummarySentence
from summarizer.topic.novelty import Known
from summarizer.topic.reasons import ONLY_BOILERPLATE
from worker.search.cards import with_cards
from worker.search.hits import (
    CLUSTER_DOCUMENTS,
    MAX_HITS_PER_PAGE,
    Found,
    Match,
    SearchRequest,
    SummaryOptions,
    cluster_of,
    find,
    hit_json,
    summarize_found,
    surveyor_of,
)
from worker.search.patterns import Survey, Surveyor

USUAL_SPAN = datetime.timedelta(days=7)
NOTHING_NEW = Message("Nothing is new.")
NOTHING_ADDED = Message("The new documents only say what earlier ones said.")

_KNOWN_DOCUMENTS = 200
_QUOTED_ALONE = 20  # of the new reports that are in no pattern


@dataclass(frozen=True, slots=True)
class Notable:
    """A pattern among all of a topic's hits that is rising, or has none but `new` reports."""

    pattern: Pattern
    new: int

    @property
    def is_new(self) -> bool:
        return self.new == self.pattern.count


@dataclass(frozen=True, slots=True)
class News:
    """`new` is a page of the `new_total` arrivals, the latest first. `failure` says why the query cannot be run."""

    topic: SavedTopic
    total: int = 0
    new_total: int = 0
    new: tuple[Record, ...] = ()
    summary: Summary = field(default_factory=lambda: Summary("default", reason=NOTHING_NEW))
    patterns: tuple[Notable, ...] = ()
    sources: Mapping[str, Record] = field(default_factory=dict)
    match: Match = "all"
    notice: Message | None = None
    failure: Message | None = None

    def to_json(self) -> dict[str, Any]:
        patterns = [each.pattern.to_json() | {"new": each.is_new, "new_count": each.new} for each in self.patterns]
        return {
            "id": self.topic.id,
            "query": self.topic.query,
            "filters": self.topic.filters.to_json(),
            "match": self.match,
            "total": self.total,
            "new_total": self.new_total,
            "new": [hit_json(record) for record in self.new],
            "summary": self.summary.to_json(),
            "patterns": patterns,
            "notice": self.notice,
            "failure": self.failure,
        }


def digest_json(since: datetime.datetime, topics: Iterable[News]) -> dict[str, Any]:
    """The answer of `matome digest --json` and of `GET /api/digest`."""
    return {"since": since.isoformat(), "topics": [each.to_json() for each in topics]}


def read_since(text: str | None, zone: datetime.tzinfo) -> datetime.datetime:
    """A time, or the start of a day, in `zone` unless it names its own. With no text, a week ago."""
    if not (text := (text or "").strip()):
        return (now() - USUAL_SPAN).astimezone(zone)
    try:
        if "T" in text.upper() or ":" in text or not (day := date_if_any(text)):
            moment = datetime.datetime.fromisoformat(text)
        else:
            moment = datetime.datetime.combine(first_day(day), datetime.time())
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(datetime.UTC).astimezone(zone)
    except (ValueError, OverflowError):
        raise InputError(
            "Give a day or a time, as 2025-04-01 or 2025-04-01T09:00+09:00, not {text!r}.", text=text[:40]
        ) from None


def topic_total(store: Store, topic: SavedTopic) -> int | None:
    """Its hits at this moment. None if its query cannot be run."""
    try:
        return find(store, SearchRequest(topic.query, topic.filters, limit=0, max_documents=1)).total
    except InputError:
        return None


def topic_json(store: Store, topic: SavedTopic) -> dict[str, Any]:
    """A saved topic as the commands and the HTTP API give it."""
    return topic.to_answer() | {"total": topic_total(store, topic)}


def latest_arrivals(store: Store, topic: SavedTopic, least: int) -> tuple[Record, ...]:
    """Those of the past week, as many as a page holds, or else the `least` latest."""
    query = find(store, SearchRequest(topic.query, topic.filters, limit=0, max_documents=1)).query
    recent = store.search(_since(query, now() - USUAL_SPAN), 0, 0).total
    return _arrivals(store, query, 0, min(max(recent, least), MAX_HITS_PER_PAGE))


def news_of_all(store: Store, since: datetime.datetime, limit: int) -> Iterator[News]:
    topics = sorted(stored_topics(store), key=lambda each: each.query)
    return (topic_news(store, each, since, limit) for each in topics)


def topic_news(store: Store, topic: SavedTopic, since: datetime.datetime, limit: int, offset: int = 0) -> News:
    request = SearchRequest(topic.query, topic.filters, offset, limit)  # checks the page
    try:
        found = find(store, replace(request, offset=0, limit=0))
    except InputError as error:  # One topic's fault must not hide the others' news.
        return News(topic, summary=Summary("default", reason=error.message), failure=error.message)
    query = _since(found.query, since)
    best = store.search(query, 0, CLUSTER_DOCUMENTS)
    news = News(topic, found.total, best.total, _arrivals(store, query, offset, limit), match=found.match)
    if not found.total:
        return news

    surveyor = surveyor_of(store, found)
    whole = surveyor.patterned(found.query.filters) if surveyor.are_reports else Survey()
    fresh, unheard = whole, Survey()
    if best.total < found.total:
        fresh = surveyor.patterned(query.filters) if whole.ids and best.total else Survey()
        unheard = _unheard_of(surveyor, fresh, query.filters)
    new_ids = set(fresh.ids)
    counted = [Notable(each, len(new_ids.intersection(each.document_ids))) for each in whole.patterns]
    counted += (Notable(each, each.count) for each in unheard.patterns)
    notable = tuple(each for each in counted if each.is_new or each.pattern.rising)
    sources = {**whole.sources, **fresh.sources, **unheard.sources}
    news = replace(news, patterns=notable, sources=sources, notice=whole.notice if notable else None)
    if not best.total:
        return news

    if whole.are_incidents:
        patterns = sorted([*fresh.patterns, *unheard.patterns], key=lambda each: -each.count)
        grouped = {id_ for each in patterns for id_ in each.document_ids}
        alone = [hit.record for hit in best.hits if hit.record.id not in grouped][:_QUOTED_ALONE]
        if events := _events(patterns, with_cards(store, alone), topic.max_chars):
            summary = Summary("default", events, reason=fresh.notice)
            return replace(news, summary=summary, sources=sources | {each.id: each for each in alone})
    cluster, analyses = cluster_of(best, query, found.dictionary)
    arrived = replace(found, query=query, total=best.total, cluster=cluster, analyses=analyses)
    summary = _added(store, found.query, arrived, since, topic.max_chars)
    return replace(news, summary=summary, sources=sources | arrived.sources)


def _since(query: Query, since: datetime.datetime) -> Query:
    return replace(query, filters=replace(query.filters, changed_since=since))


def _arrivals(store: Store, query: Query, offset: int, limit: int) -> tuple[Record, ...]:
    page = store.search(replace(query, order="changed"), offset, limit)
    return tuple(with_cards(store, (hit.record for hit in page.hits)))


def _unheard_of(surveyor: Surveyor, fresh: Survey, filters: Filters) -> Survey:
    """Patterns of new reports alone. They begin too small to rank among a topic's largest, so more are looked for."""
    if fresh.other < MIN_REPORTS:
        return Survey()
    others = set(fresh.ids).difference(*(each.document_ids for each in fresh.patterns))
    surveyor = surveyor.regrouped(MAX_PATTERNS)
    survey = surveyor.patterned(filters)
    patterns = [each for each in survey.patterns if others.issuperset(surveyor.members(each.key) or ())]
    return replace(survey, patterns=tuple(patterns[:USUAL_PATTERNS]))


def _events(patterns: Iterable[Pattern], alone: Iterable[Record], room: int) -> tuple[SummarySentence, ...]:
    """One event for each pattern, and then those of the reports that are like no other, as far as they fit."""
    offered = [replace(each.sentence, label=each.label, count=each.count) for each in patterns]
    offered += (card.event for each in alone if (card := each.progress.card) and card.event)
    chosen: dict[str, SummarySentence] = {}
    for sentence in offered:
        if len(sentence.text) <= room and sentence.text not in chosen:
            chosen[sentence.text], room = sentence, room - len(sentence.text)
    return tuple(chosen.values())


def _added(store: Store, query: Query, arrived: Found, since: datetime.datetime, max_chars: int) -> Summary:
    """The summary of the arrivals, without what the topic's closest earlier documents said."""
    records = (hit.record for hit in store.search(query, 0, _KNOWN_DOCUMENTS).hits)
    known = Known(Analysis.decode(each.analysis) for each in records if each.indexed_at < since)
    analyses = tuple(map(known.set_aside, arrived.analyses))
    summary = summarize_found(replace(arrived, analyses=analyses), SummaryOptions(max_chars))
    only_repeats = summary.reason == ONLY_BOILERPLATE and analyses != arrived.analyses
    return replace(summary, subtopics=(), reason=NOTHING_ADDED if only_repeats else summary.reason)
