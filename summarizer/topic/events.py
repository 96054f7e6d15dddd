"""Documents that each tell of an event of their own. A detail of one misleads under the opening of another."""

import numpy as np

from summarizer.analysis import Trait
from summarizer.ranking.vectors import Floats, Ints, group_maxima, row_of_entry, sums
from summarizer.topic.pool import Pool

_HEAD_SENTENCES = 4
_OPENING = 3.0  # what a first sentence gains as a scene by a day, or by the query, though nothing takes up its terms
_MIN_IDENTITY = 0.6  # of the most that any sentence of the document has


def tell_of_events(pool: Pool) -> bool:
    """Whether there are several documents and most have a day, unlike the chapters of a manual."""
    dated = sums(pool.owners, pool.having(Trait.DATED) & (pool.positions < _HEAD_SENTENCES), len(pool.documents)) > 0
    dated |= [document.date is not None for document in pool.documents]
    return bool(dated.sum() > max(1, len(dated) / 2))


def scenes(pool: Pool, fitness: Floats, on_query: Floats) -> Ints:
    """For each row, the row that says which event it is about: its document's fittest. -1 where it says so itself."""
    candidates = np.flatnonzero(fitness)
    opens = np.zeros(len(pool))
    opens[candidates[np.diff(pool.owners[candidates], prepend=-1) > 0]] = _OPENING
    fitness = fitness * (1 + opens * pool.having(Trait.DATED)) * (1 + opens * on_query)
    best = np.lexsort((-fitness, pool.owners))[np.searchsorted(pool.owners, pool.owners)]
    identity = _identity(pool)
    tells = pool.having(Trait.DATED) & (identity > _MIN_IDENTITY * group_maxima(pool.owners, identity)[pool.owners])
    tells &= (on_query > 0) | (on_query[best] == 0)
    return np.where(tells | (best == np.arange(len(pool))) | (fitness[best] <= 0), -1, best)


def _identity(pool: Pool) -> Floats:
    """How much each sentence has of the terms that its document repeats and that the others lack."""
    columns, times = pool.counts.indices, np.bincount(pool.cells)[pool.cells]
    documents = sums(columns, 1 / times)
    return sums(row_of_entry(pool.counts), np.log(times) * np.log((len(pool.documents) + 1) / documents)[columns])
