"""All that a brief tells of a search."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace

from indexer.store.protocol import Store
from indexer.store.queries import Filters, Query
from indexer.store.records import Record, now
from summarizer.batches import batches
from summarizer.errors import LimitError
from summarizer.patterns import USUAL_PATTERNS, Pattern, check_max_patterns
from summarizer.patterns.periods import Period, periods_of
from summarizer.summary import Summary
from worker.search.cards import with_cards
from worker.search.hits import Found, SummaryOptions, summarize_found, surveyor_of
from worker.search.patterns import MAX_EXAMINED

MAX_BRIEF_HITS = MAX_EXAMINED  # Past that, counts would be a sample's, and a file is quoted without its notes.
_HITS_PER_READ = 200


@dataclass(frozen=True, slots=True)
class Brief:
    """`narrowed_to` is the label of a pattern or subtopic that was chosen."""

    found: Found
    summary: Summary
    periods: tuple[Period, ...]
    made_at: datetime.datetime
    narrowed_to: str = ""


def make_brief(
    store: Store,
    found: Found,
    options: SummaryOptions,
    max_patterns: int = USUAL_PATTERNS,
    *,
    among: Found | None = None,
    narrowed_to: str = "",
) -> Brief:
    """If `found` was narrowed to a pattern, `among` has the hits that the pattern was found among."""
    among = among or found
    check_max_patterns(max_patterns)
    if among.total > MAX_BRIEF_HITS:
        raise LimitError(
            "A brief is limited to {most:,} hits, and this search has {total:,}. Narrow it, such as to a period.",
            most=MAX_BRIEF_HITS,
            total=among.total,
        )
    periods: tuple[Period, ...] = ()
    if found.total:
        surveyor = surveyor_of(store, among, max_patterns)
        survey = surveyor.survey(found.query.filters, with_patterns=surveyor.are_reports)
        found = replace(found, survey=replace(survey, are_incidents=survey.are_incidents and found.match != "similar"))
        periods, _ = periods_of(store.date_counts(found.query))
    return Brief(found, summarize_found(found, options), periods, now(), narrowed_to)


def every_hit(store: Store, brief: Brief) -> Iterator[tuple[Record, Pattern | None]]:
    """The very hits that were counted, with their cards, in no order and in bounded memory."""
    survey = brief.found.survey
    patterns = {id_: each for each in survey.patterns for id_ in each.document_ids}
    # A search server reads each document once for a search, and twice for `excerpts`.
    pages = (
        store.search(Query(filters=Filters(ids=tuple(ids))), 0, len(ids) + 1)
        for ids in batches(survey.ids, _HITS_PER_READ)
    )
    records = (hit.record for page in pages for hit in page.hits)
    return ((record, patterns.get(record.id)) for record in with_cards(store, records))
