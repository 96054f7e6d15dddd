"""Where the default method's walk restarts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.analysis import Trait
from summarizer.ranking.vectors import Flags, Floats, group_maxima, nearest_cosines, ratio, row_of_entry, sums
from summarizer.topic.events import tell_of_events
from summarizer.topic.pool import Pool
from summarizer.topic.sections import other_business
from summarizer.topic.templates import template_rows

# What a sentence gains as a place to restart, at the most, as a multiple of what any sentence has.
_OPENING = 9.0
_QUERY = 1.5
_TITLE = 1.5
_POINT = 1.0
_DATED = 3.0
_FOLLOW_ON = 0.35  # a factor, for a sentence that opens with a connective or leans on another
_TEMPLATE = 0.05  # a factor, for the fixed wording of a form
_DAYLESS_OPENING = 0.75  # a factor, where a document tells of an event and gives its day elsewhere
_OPENING_REACH = 1.2  # in sentences of full standing
_STANDING_POWER = 0.7
_LENGTH_POWER = 0.4  # a document with ten times the sentences counts for 2.5 times as much
_PASSING_MENTION = 0.3  # what a document counts for, beside the share of it that is on the query
_PASSING_SHARE = 0.25
_ASIDE = 0.3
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
    start: Floats
    events: bool  # each document tells of an event of its own


def focus_on(pool: Pool, query_terms: Sequence[str]) -> Focus:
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
    return Focus(tuple(asked), usable, on_query, trust, restart(pool, usable, on_query, trust, events=events), events)


def mentions(terms: Sequence[str], term: str) -> Flags:
    """Which of these strings of space-joined terms have `term`: alone, or within a code or a user's term."""
    if len(term) > 1 and not term.isdigit():
        return np.array([term in each for each in terms], dtype=bool)
    return np.array([term in each and term in each.split() for each in terms], dtype=bool)


def query_share(pool: Pool, query_terms: Sequence[str]) -> Floats:
    """For each sentence, the share of the query that it has, with the rarer terms counting for more."""
    terms = [statement.terms for statement in pool.statements]
    share, total = np.zeros(len(pool)), 0.0
    for term in query_terms:
        if (found := mentions(terms, term)).any():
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
    related |= nearest_cosines(pool.document_counts(), related) >= least_likeness
    flags: Flags = related[pool.owners]
    return flags


def title_share(pool: Pool) -> Floats:
    """For each sentence, the share of its own document's title that it has."""
    titles = [set(analysis.title_terms.split()) for analysis in pool.analyses]
    columns = pool.columns
    keys = [at * len(columns) + columns[term] for at, title in enumerate(titles) for term in title if term in columns]
    cells = np.searchsorted(pool.cell_keys, keys) % len(pool.cell_keys)
    in_title = np.zeros(len(pool.cell_keys))
    in_title[cells[pool.cell_keys[cells] == keys]] = 1
    shared = sums(row_of_entry(pool.counts), in_title[pool.cells], len(pool))
    return ratio(shared, np.array([len(title) + 1.0 for title in titles])[pool.owners])


def standing(pool: Pool, usable: Flags) -> Floats:
    """How far the rest of its document takes up each sentence's terms, where 1 is the document's best."""
    rows = row_of_entry(pool.units)
    data = pool.units.data * usable[rows]
    echo = sums(rows, data * np.maximum(sums(pool.cells, data)[pool.cells] - data, 0), len(pool))
    best = group_maxima(pool.owners, echo)[pool.owners]
    return np.where(best > 1e-9, ratio(echo, best), usable)


def opening(pool: Pool, earned: Floats) -> Floats:
    """An opening earns its weight: a first sentence that nothing takes up gets none, and uses none up."""
    before = np.cumsum(earned) - earned
    before -= before[np.searchsorted(pool.owners, pool.owners)]
    weights: Floats = earned * np.exp(-before / _OPENING_REACH)
    return weights


def restart(pool: Pool, usable: Flags, on_query: Floats, trust: Floats, *, events: bool) -> Floats:
    """How likely a reader is to start at each sentence; sums to 1."""
    follows_on = pool.having(Trait.LEANS) | np.array([statement.opener > 0 for statement in pool.statements])
    earned = standing(pool, usable & (trust == 1)) ** _STANDING_POWER
    dated = pool.having(Trait.DATED)
    lacks_the_day = events & ~dated & (sums(pool.owners, dated & usable) > 0)[pool.owners]
    weight = (
        usable
        * trust
        * (1 + _OPENING * opening(pool, earned * np.where(lacks_the_day, _DAYLESS_OPENING, 1)))
        * (1 + _QUERY * on_query)
        * (1 + _TITLE * title_share(pool))
        * (1 + _POINT * pool.having(Trait.POINT))
        * (1 + _DATED * earned * dated)
        * np.where(follows_on, _FOLLOW_ON, 1)
    )
    sentences = sums(pool.owners, usable)[pool.owners]
    totals = sums(pool.owners, weight)[pool.owners]
    share = sums(pool.owners, ratio(weight * on_query, totals))[pool.owners]
    aside = (share > 0) & (share < _PASSING_SHARE) & (on_query == 0)
    start = ratio(weight, totals) * sentences**_LENGTH_POWER
    # Of a document that touches on the query in passing, the rest is about something else.
    start *= np.sqrt(_PASSING_MENTION + share) * np.where(aside, _ASIDE, 1)
    start /= start.sum()
    # However seldom the documents speak of the query, the summary is to be about it.
    focused = start * on_query**2
    missing = _MIN_QUERY_MASS - focused.sum()
    if focused.any() and missing > 0:
        start = (1 - missing) * start + missing * focused / focused.sum()
    return start
