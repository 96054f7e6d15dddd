"""Documents that each tell of an event of their own. A detail of one misleads under the opening of another."""

import re

import numpy as np

from summarizer.analysis import Trait
from summarizer.ranking.vectors import Flags, Floats, Ints, group_maxima, row_of_entry, sums
from summarizer.text.cues import source_length
from summarizer.topic.pool import Pool

_A_SUBJECT = re.compile("[^にでとへ]は|[^ぁ-ん]が")
_HEAD_SENTENCES = 4
_OPENING = 3.0  # what a first sentence gains as a scene by a day, or by the query, though nothing takes up its terms
_ANY_OPENING = 1.0
_A_TROUBLE = 0.2
_MIN_IDENTITY = 0.6  # of the most that any sentence of the document has


def tell_of_events(pool: Pool) -> bool:
    """Whether there are several documents and most have a day, unlike the chapters of a manual."""
    dated = sums(pool.owners, pool.having(Trait.DATED) & (pool.positions < _HEAD_SENTENCES), len(pool.documents)) > 0
    dated |= [document.date is not None for document in pool.documents]
    return bool(dated.sum() > max(1, len(dated) / 2))


def leads(pool: Pool, fitness: Floats, on_query: Floats) -> Ints:
    """For each row, the row that best says which event its document is about, or -1."""
    candidates = np.flatnonzero(fitness)
    opens = np.zeros(len(pool))
    opens[candidates[np.diff(pool.owners[candidates], prepend=-1) > 0]] = _OPENING
    fitness = fitness * (1 + opens * (_ANY_OPENING + pool.having(Trait.DATED))) * (1 + opens * on_query)
    # A first sentence that gives the day is the lead, however much more of the query a later one has.
    fitness[_dated_openings(pool) & (fitness > 0)] = np.inf
    best = _best_of_its_document(pool, fitness)
    return np.where(fitness[best] > 0, best, -1)


def scenes(pool: Pool, lead: Ints, on_query: Floats) -> Ints:
    """For each row, its `lead`; -1 where it says itself which event it is about."""
    identity = _identity(pool)
    tells = pool.having(Trait.DATED) & (identity > _MIN_IDENTITY * group_maxima(pool.owners, identity)[pool.owners])
    tells &= (on_query > 0) | (on_query[lead] == 0)
    tells[tells] = [bool(_A_SUBJECT.search(pool.text(row))) for row in np.flatnonzero(tells).tolist()]
    return np.where(tells | (lead == np.arange(len(pool))), -1, lead)


def troubles(pool: Pool, chances: Floats, lead: Ints) -> Ints:
    """For each row of a field report, the sentence that tells its trouble; or -1. `chances` are those of doing so.

    Without it, a cause or a remedy would be read as that of the report before.
    """
    best = _best_of_its_document(pool, chances)
    best = np.where((lead >= 0) & (chances[lead] > _A_TROUBLE), lead, best)
    is_a_report = np.array([each.kind == "report" for each in pool.documents])[pool.owners]
    openings = np.flatnonzero(_dated_openings(pool)).tolist()
    as_news_does = [row for row in openings if pool.traits[row] & Trait.POINT or source_length(pool.text(row))]
    return np.where(is_a_report & ~np.isin(lead, as_news_does) & (chances[best] > _A_TROUBLE), best, -1)


def _best_of_its_document(pool: Pool, scores: Floats) -> Ints:
    return np.lexsort((-scores, pool.owners))[np.searchsorted(pool.owners, pool.owners)]


def _dated_openings(pool: Pool) -> Flags:
    return pool.having(Trait.DATED) & (pool.positions < 1)


def _identity(pool: Pool) -> Floats:
    """How much each sentence has of the terms that its document repeats and that the others lack."""
    columns, times = pool.counts.indices, np.bincount(pool.cells)[pool.cells]
    documents = sums(columns, 1 / times)
    return sums(row_of_entry(pool.counts), np.log(times) * np.log((len(pool.documents) + 1) / documents)[columns])
