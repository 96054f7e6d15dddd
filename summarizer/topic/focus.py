"""Which sentences the default method may use, and where its walk restarts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.analysis import Trait
from summarizer.ranking.vectors import Flags, Floats, ratio, row_of_entry, sums
from summarizer.topic.events import tell_of_events
from summarizer.topic.likeness import Likeness
from summarizer.topic.pool import Pool
from summarizer.topic.scoring import Features, Scorer
from summarizer.topic.sections import other_business
from summarizer.topic.signs import sentence_features
from summarizer.topic.templates import template_rows

# These cannot be learned from the sets, whose titles are their references, and which hold no forms and no stray hits.
_TITLE = 1.5
_TEMPLATE = 0.05
_MIN_QUERY_MASS = 0.5
_MIN_LIKENESS = 0.1
_MIN_EVENT_LIKENESS = 0.3  # a chapter may leave its subject unnamed; an article that does is about something else


@dataclass(frozen=True, slots=True)
class Focus:
    """By row of the pool: whether it may be used, its share of the query, a factor on its score, its restart."""

    asked: tuple[str, ...]
    usable: Flags
    on_query: Floats
    trust: Floats
    features: Features
    start: Floats
    in_title: Flags  # by cell
    events: bool  # each document tells of an event of its own


def focus_on(pool: Pool, query_terms: Sequence[str], scorer: Scorer) -> Focus:
    """The pool must hold more than boilerplate. Headings and the like are used only where there is nothing else."""
    asked = list(dict.fromkeys(query_terms))
    on_query = query_share(pool, asked)
    usable, events = ~pool.having(Trait.BOILERPLATE), tell_of_events(pool)
    least = _MIN_EVENT_LIKENESS if events else _MIN_LIKENESS
    titled = titled_with(pool, asked)
    related = related_to_query(pool, on_query, titled, least)
    if events or len(pool.documents) == 1:  # otherwise the documents are themselves sections
        related &= ~other_business(pool, on_query > 0, titled)
    for preferred in (related, ~pool.having(Trait.LABEL)):
        if (usable & preferred).any():
            usable &= preferred
    trust = np.where(template_rows(pool, usable) & (on_query == 0), _TEMPLATE, 1)
    features = sentence_features(pool, usable & (trust == 1), on_query, events=events)
    in_title = pool.title_cells()
    start = restart(scorer(features)[0], usable * trust * (1 + _TITLE * title_share(pool, in_title)), on_query)
    return Focus(tuple(asked), usable, on_query, trust, features, start, in_title, events)


def mentions(terms: Sequence[str], term: str) -> Flags:
    """Which of these strings of space-joined terms have `term`: alone, or within a code or a user's term."""
    if len(term) > 1 and not term.isdigit():
        return np.array([term in each for each in terms], dtype=bool)
    return np.array([term in each and term in each.split() for each in terms], dtype=bool)


def query_share(pool: Pool, query_terms: Sequence[str]) -> Floats:
    """For each sentence, the share of the query that it has, with the rarer terms counting for more."""
    share, total = np.zeros(len(pool)), 0.0
    for term in query_terms:
        if (found := mentions(pool.terms, term)).any():
            weight = 1 + np.log(len(pool) / found.sum())
            share, total = share + weight * found, total + weight
    return share / (total or 1)


def titled_with(pool: Pool, query_terms: Sequence[str]) -> Flags:
    """For each document, whether its title has a term of the query."""
    titled = np.zeros(len(pool.documents), dtype=bool)
    for term in query_terms:
        titled |= mentions([analysis.title_terms for analysis in pool.analyses], term)
    return titled


def related_to_query(pool: Pool, on_query: Floats, titled: Flags, least_likeness: float) -> Flags:
    """The sentences of each document that has a term of the query or is like one that has. All, if none has."""
    related = titled | (sums(pool.owners, on_query, len(pool.documents)) > 0)
    if not related[pool.owners].any() or related.all():
        return np.ones(len(pool), dtype=bool)
    related |= Likeness(pool).to_the_nearest(related) >= least_likeness
    flags: Flags = related[pool.owners]
    return flags


def title_share(pool: Pool, in_title: Flags) -> Floats:
    """For each sentence, the share of its own document's title that it has."""
    shared = sums(row_of_entry(pool.counts), in_title[pool.cells], len(pool))
    return ratio(shared, np.array([analysis.title_terms.count(" ") + 2.0 for analysis in pool.analyses])[pool.owners])


def restart(odds: Floats, prior: Floats, on_query: Floats) -> Floats:
    """How likely a reader is to start at each sentence; sums to 1."""
    start: Floats = prior * np.exp(odds - odds.max())
    start /= start.sum()
    # However seldom the documents speak of the query, the summary is to be about it.
    focused = start * on_query**2
    missing = _MIN_QUERY_MASS - focused.sum()
    if focused.any() and missing > 0:
        start = (1 - missing) * start + missing * focused / focused.sum()
    return start
