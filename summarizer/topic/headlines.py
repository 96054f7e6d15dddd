"""What tells, for each term of a document, whether a headline of that document would have it."""

from itertools import repeat
from typing import NamedTuple

import numpy as np

from summarizer.ranking.vectors import Floats, Ints, group_maxima, sums
from summarizer.text.usage import KINDS, PLACES
from summarizer.topic.focus import Focus
from summarizer.topic.pool import Pool
from summarizer.topic.scoring import Features, Lexicon

_MOST_DOCUMENTS = 12  # a summary has no room for the headlines of more, and the scorers never saw more


class Candidates(NamedTuple):
    """Cells of the pool, and the features of each."""

    cells: Ints
    features: Features


def headline_candidates(pool: Pool, scores: Floats, focus: Focus, lexicon: Lexicon) -> Candidates:
    """The terms of the documents that score best, each described by its mention nearest to the document's lead."""
    lead = focus.start / (group_maxima(pool.owners, focus.start)[pool.owners] + 1e-12)
    best = np.argsort(-group_maxima(pool.owners, scores), kind="stable")[:_MOST_DOCUMENTS]
    is_told = np.zeros(len(pool.documents), dtype=bool)
    is_told[best] = True
    rows, cells, sizes = pool.mentions.rows, pool.mention_cells, np.bincount(pool.mentions.rows)
    found = np.flatnonzero((is_told[pool.owners] & focus.usable)[rows])
    found = found[np.lexsort((-lead[rows[found]], cells[found]))]
    firsts = np.flatnonzero(np.diff(cells[found], prepend=-1))
    at = found[firsts]
    row, columns, terms = rows[at], pool.mentions.terms[at], list(pool.columns)
    words = map(terms.__getitem__, columns.tolist())
    in_the_lead, to_the_end = lead[row], sizes.cumsum()[row] - at
    kinds, places = np.divmod(pool.usage[at], len(PLACES))
    others = max(1, len(best) - 1)
    features = {
        "constant": np.ones(len(at)),
        "word": np.fromiter(map(lexicon.get, words, repeat(0.0)), np.float64),
        "times": np.log1p(np.add.reduceat(focus.trust[rows[found]], firsts)),
        "in the lead": in_the_lead,
        "near the lead": np.log(in_the_lead + 0.01),
        "to the end": to_the_end / sizes[row],
        "last": 1 / to_the_end,
        "terms beside it": np.log(sizes[row]),
        "in other documents": (np.bincount(columns)[columns] - 1) / others,
        "in other leads": (sums(columns, in_the_lead)[columns] - in_the_lead) / others,
        **{name: focus.features[name][row] for name in ("opening", "earned", "event", "point", "harm", "sentences")},
        **{name: kinds == number for number, name in enumerate(KINDS) if number},
        **{name: places == number for number, name in enumerate(PLACES) if number},
    }
    return Candidates(cells[at], features)
