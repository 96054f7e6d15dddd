"""What the sentence scorer sees. No sign is a particular word, so none knows a subject."""

import numpy as np

from summarizer.analysis import Trait
from summarizer.ranking.vectors import Flags, Floats, group_maxima, ratio, row_of_entry, sums
from summarizer.roles.labels import Role
from summarizer.topic.pool import Pool
from summarizer.topic.scoring import Features

_DOCUMENT = 1 << 32  # more than any offset


def sentence_features(pool: Pool, own: Flags, on_query: Floats, *, events: bool) -> Features:
    """`own` are the usable rows that are no form's fixed wording. A place counts only as far as it is `earned`."""
    owners, earned = pool.owners, np.sqrt(standing(pool, own))
    before = np.cumsum(earned) - earned
    before -= before[np.searchsorted(owners, owners)]
    opening, dated = earned * np.exp(-before), pool.having(Trait.DATED)
    share = ratio(sums(owners, on_query * opening), sums(owners, opening))[owners]
    roles = role_chances(pool)
    return {
        "constant": np.ones(len(pool)),
        "earned": earned,
        "opening": opening,
        "opening of an event": opening * events,
        "depth": np.log1p(before),
        "dated": earned * dated,
        "dated event": earned * dated * events,
        "on the query": on_query,
        "its opening on the query": share,
        "aside": (1 - share) * (1 - on_query) * (sums(owners, on_query) > 0)[owners],
        "event": roles[Role.EVENT],
        "point": roles[Role.POINT],
        "harm": roles[Role.HARM],
        "cause": roles[Role.CAUSE],
        "remedy": np.maximum(roles[Role.ACTION], roles[Role.PREVENTION]),
        "leans": pool.having(Trait.LEANS),
        "connective": pool.openers > 0,
        "fragment": pool.having(Trait.FRAGMENT),
        "unclosed": pool.having(Trait.UNCLOSED) & ~pool.having(Trait.POINT),
        "terms": np.log(np.diff(pool.counts.indptr)),
        "sentences": np.log1p(sums(owners, own))[owners],
        "in the first part": (owners == 0) & (len(pool.documents) > 1 and not events),
    }


def standing(pool: Pool, usable: Flags) -> Floats:
    """How far the rest of its document takes up each sentence's terms, where 1 is the document's best."""
    rows = row_of_entry(pool.units)
    data = pool.units.data * usable[rows]
    echo = sums(rows, data * np.maximum(sums(pool.cells, data)[pool.cells] - data, 0), len(pool))
    best = group_maxima(pool.owners, echo)[pool.owners]
    return np.where(best > 1e-9, ratio(echo, best), usable)


def role_chances(pool: Pool) -> Floats:
    """For each role and row, the chance that the sentence tells that part of its document."""
    parts = [
        (part.role, at * _DOCUMENT + part.end, part.chance)
        for at, analysis in enumerate(pool.analyses)
        for part in analysis.parts
    ]
    roles, ends, chances = np.array(parts, dtype=np.int64).reshape(-1, 3).T
    offsets = pool.owners * _DOCUMENT
    rows = np.searchsorted(offsets + pool.starts, ends) - 1
    # An excerpt lacks some of the sentences that its parts are in.
    inside = (rows >= 0) & (ends <= (offsets + pool.ends)[rows])
    table = np.zeros((len(Role), len(pool)))
    np.maximum.at(table, (roles[inside], rows[inside]), chances[inside] / 100)
    return table
