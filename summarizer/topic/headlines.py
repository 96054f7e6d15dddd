"""What tells, for each term of a document, whether a headline of that document would have it."""

from itertools import compress, repeat
from typing import NamedTuple

import numpy as np

from summarizer.ranking.vectors import Floats, Ints, group_maxima, sums
from summarizer.text.usage import KINDS, PLACES
from summarizer.topic.focus import Focus
from summarizer.topic.pool import Pool
from summarizer.topic.scoring import Features, Lexicon

_MOST_DOCUMENTS = 10  # a summary has no room for the headlines of more


class Candidates(NamedTuple):
    """An entry for each term of each document."""

    owners: Ints
    columns: Ints
    features: Features


def headline_candidates(pool: Pool, scores: Floats, focus: Focus, lexicon: Lexicon) -> Candidates:
    """The terms of the documents that score best, each described by its mention nearest to the document's lead."""
    lead = focus.start / (group_maxima(pool.owners, focus.start)[pool.owners] + 1e-12)
    best = np.argsort(-group_maxima(pool.owners, scores), kind="stable")[:_MOST_DOCUMENTS]
    is_told = np.zeros(len(pool.documents), dtype=bool)
    is_told[best] = True
    rows, sizes = pool.mentions.rows, np.bincount(pool.mentions.rows)
    found = np.flatnonzero((is_told[pool.owners] & focus.usable)[rows])
    keys = pool.owners[rows[found]] * len(pool.columns) + pool.mentions.terms[found]
    order = np.lexsort((-lead[rows[found]], keys))
    found, keys = found[order], keys[order]
    firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    at = found[firsts]
    row, columns = rows[at], pool.mentions.terms[at]
    is_candidate = np.bincount(columns, minlength=len(pool.columns)) > 0
    words = np.zeros(len(pool.columns))
    words[is_candidate] = [*map(lexicon.get, compress(pool.columns, is_candidate.tolist()), repeat(0.0))]
    in_the_lead, to_the_end = lead[row], sizes.cumsum()[row] - at
    kinds, places = np.divmod(pool.usage[at], len(PLACES))
    others = max(1, len(best) - 1)
    features = {
        "constant": np.ones(len(at)),
        "word": words[columns],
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
    return Candidates(pool.owners[row], columns, features)
