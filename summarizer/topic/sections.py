"""The parts of a document under its headings. Minutes that match a query do so in one item of many."""

import numpy as np

from summarizer.analysis import Trait
from summarizer.ranking.vectors import Flags, row_of_entry, sums
from summarizer.topic.pool import Pool

_MAX_HEADING_CHARS = 25
_MAX_ECHO = 0.3


def other_business(pool: Pool, on_query: Flags, titled: Flags) -> Flags:
    """The rows of sections that lack the query and have little in common with those that have it.

    A section on a cause or a remedy continues the one before. A document `titled` with the query is on it throughout.
    """
    unclosed = pool.having(Trait.UNCLOSED)
    heads = unclosed & np.append(~unclosed[1:], False) & ~pool.having(Trait.POINT) & ~titled[pool.owners]
    heads &= pool.lengths <= _MAX_HEADING_CHARS
    if not heads.any():
        return np.zeros(len(pool), dtype=bool)
    sections = np.cumsum(heads) + pool.owners
    wanted = (sums(sections, on_query) > 0)[sections]
    headed = (sums(sections, heads) > 0)[sections]
    rows, columns = row_of_entry(pool.units), pool.units.indices
    echo = sums(sections[rows], pool.units.data**2 * (sums(columns, wanted[rows]) > 0)[columns])[sections]
    apart = echo < _MAX_ECHO * np.bincount(sections)[sections]
    flags: Flags = headed & ~wanted & apart & (sums(pool.owners, on_query) > 0)[pool.owners]
    return flags
