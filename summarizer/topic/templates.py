"""Wording that documents share because they were written on one form. To a walk, it looks like their main point."""

from collections import defaultdict
from itertools import count

import numpy as np

from summarizer.ranking.vectors import Flags, distinct_keys, row_of_entry, sums
from summarizer.topic.pool import Pool

_MIN_DOCUMENTS = 3
_MIN_SHARED_LINES = 2  # one sentence in common is a fact that all report
_MAX_ECHO = 0.35


def template_rows(pool: Pool, usable: Flags) -> Flags:
    """Sentences that recur, numbers apart, beside others that do, and that the documents' own text leaves aside."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    # A sentence's numbers come last among its terms.
    lines = np.array([numbers[terms.rstrip("0123456789 ")] for terms in pool.terms])
    uses = distinct_keys(pool.owners * len(numbers) + lines)
    recurs: Flags = np.bincount(uses % len(numbers))[lines] >= _MIN_DOCUMENTS
    if not recurs.any():
        return recurs
    own = usable & ~recurs
    on_a_form = (sums(pool.owners, recurs) >= _MIN_SHARED_LINES) & (sums(pool.owners, own) > 0)
    rows, columns = row_of_entry(pool.units), pool.units.indices
    echo = sums(rows, pool.units.data**2 * (sums(columns, own[rows]) > 0)[columns])
    flags: Flags = recurs & on_a_form[pool.owners] & (echo < _MAX_ECHO)
    return flags
