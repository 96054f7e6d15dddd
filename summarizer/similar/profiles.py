"""What each of some documents says, and what it says of its event, as matrices with a column for each term."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from summarizer.analysis import Analysis, Part, Trait
from summarizer.ranking.vectors import Floats, Sparse, count_vectors, sums, with_data
from summarizer.roles.labels import Role

_DECAY = 0.85  # for each term further from the clause's end, where Japanese puts the predicate
_LAST_TERMS = 16
_FURTHER_CLAUSE = 0.6


@dataclass(frozen=True, eq=False)
class Profiles:
    """`events` weighs each term from 0 to 1. `closings` counts for each term the events that end with it."""

    columns: dict[str, int]
    counts: Sparse
    events: Sparse
    closings: Floats


def event_parts(analysis: Analysis) -> list[Part]:
    return [part for part in analysis.parts if part.role in (Role.EVENT, Role.POINT) and part.terms]


def profiles_of(analyses: Sequence[Analysis]) -> Profiles:
    counts, columns = count_vectors([_terms(analysis) for analysis in analyses])
    is_word = np.array([not term[0].isdigit() for term in columns], dtype=bool)
    counts = with_data(counts, counts.data * is_word[counts.indices])
    counts.eliminate_zeros()
    weights: dict[tuple[int, int], float] = {}
    closings = []
    for row, analysis in enumerate(analyses):
        for number, part in enumerate(event_parts(analysis)):
            weight = _FURTHER_CLAUSE * part.chance / 100 if number else 1.0
            known = [columns[term] for term in part.terms.split()[: -_LAST_TERMS - 1 : -1] if term in columns]
            closings += known[:1]
            for column in known:
                weights[row, column] = max(weight, weights.get((row, column), 0))
                weight *= _DECAY
    places = np.array(list(weights), dtype=np.int64).reshape(-1, 2).T
    events = csr_array((list(weights.values()), tuple(places)), shape=counts.shape, dtype=float)
    return Profiles(columns, counts, events, sums(np.array(closings, np.int64), np.ones(len(closings)), len(columns)))


def _terms(analysis: Analysis) -> str:
    told = (each.terms for each in analysis.statements if not each.traits & Trait.BOILERPLATE)
    return " ".join([analysis.title_terms, *told])
