"""Choosing sentences for the weighted terms that they add, within the budget (budgeted maximum coverage)."""

import re
from dataclasses import dataclass

import numpy as np

from summarizer.text.analysis import Trait
from summarizer.topic.focus import P
from summarizer.topic.pool import Pool
from summarizer.topic.request import Budget
from summarizer.topic.vectors import Flags, Floats, Ints, Sparse

# Gain per character fills a budget well, and plain gain picks the best few; the best of the three results is kept.
_COST_EXPONENTS = (1.0, 0.6, 0.0)
_MAX_RUN = 3  # a sentence and the two that it leans on
_KANA = re.compile("[^ぁ-ん]+")


@dataclass(frozen=True, slots=True)
class Offers:
    """What a summary may be made of: whole sentences, and shortened forms of them. One entry an offer."""

    rows: Ints  # the sentence's row in the pool
    terms: Sparse  # 1 for each term that the offer has
    lengths: Ints
    merit: Floats  # scales the gain; 0 bars the offer
    needs: Ints  # the offer that must be shown before this one, or -1


def select(pool: Pool, offers: Offers, weights: Floats, budget: Budget) -> list[int]:
    """The offers of the best summary found, in reading order."""
    tries = [_greedy(pool, offers, weights, budget, exponent) for exponent in _COST_EXPONENTS]
    return sorted(max(tries, key=lambda each: round(each[0], 9))[1], key=offers.rows.__getitem__)


def _greedy(pool: Pool, offers: Offers, weights: Floats, budget: Budget, exponent: float) -> tuple[float, list[int]]:
    worth = weights.copy()
    chosen: list[int] = []
    shown, barred = np.zeros(len(pool), dtype=bool), offers.merit <= 0
    room, total = budget.max_chars, 0.0
    while True:
        gains, lengths, sizes = _with_antecedents(offers, offers.terms @ worth * offers.merit, shown, barred)
        fits = (lengths <= room) & (sizes <= budget.sentences - len(chosen))
        rates = np.where(fits, gains / lengths**exponent, 0)
        while rates[best := int(np.argmax(rates))] > 0 and _repeats(pool, offers, best, chosen):
            barred[best], rates[best] = True, 0
        if rates[best] <= 0:
            return total, chosen
        for _ in range(sizes[best]):
            terms = _terms(offers, best)
            total += worth[terms].sum() * offers.merit[best]
            worth[terms] *= P["again"]
            room -= int(offers.lengths[best])
            shown[offers.rows[best]] = True
            chosen.append(best)
            best = int(offers.needs[best])


def _with_antecedents(offers: Offers, gains: Floats, shown: Flags, barred: Flags) -> tuple[Floats, Ints, Ints]:
    """Each offer's gain, length and number of sentences, counting those that it needs and that are not yet shown."""
    is_shown = shown[offers.rows]
    total, lengths, sizes = (
        np.where(barred | is_shown, -np.inf, gains),
        offers.lengths.copy(),
        np.ones_like(offers.rows),
    )
    waiting = np.flatnonzero(offers.needs >= 0)
    needed = offers.needs[waiting]
    for _ in range(_MAX_RUN):
        missing = (needed >= 0) & ~is_shown[needed]
        waiting, needed = waiting[missing], needed[missing]
        total[waiting] += np.where(barred[needed], -np.inf, gains[needed] * P.get("ante", 0.7))
        lengths[waiting] += offers.lengths[needed]
        sizes[waiting] += 1
        needed = offers.needs[needed]
    total[waiting] = -np.inf
    return total, lengths, sizes


def _repeats(pool: Pool, offers: Offers, offer: int, chosen: list[int]) -> bool:
    """Whether the offer mostly says again what is chosen. The same frame with another number or name does not."""
    terms = set(_terms(offers, offer).tolist())
    row = int(offers.rows[offer])
    for other in chosen:
        other_terms, other_row = set(_terms(offers, other).tolist()), int(offers.rows[other])
        if len(terms & other_terms) < (1 - P["novelty"]) * min(len(terms), P.get("short", 2) * len(other_terms)):
            continue
        if pool.say_the_same(row, other_row):
            return True
        contradicts = (pool.traits[row] ^ pool.traits[other_row]) & Trait.NEGATED and terms == other_terms
        if not contradicts and not _is_parallel(pool, row, other_row):
            return True
    return False


def _is_parallel(pool: Pool, row: int, other: int) -> bool:
    same_frame = _KANA.sub("_", pool.text(row)) == _KANA.sub("_", pool.text(other))
    return same_frame and pool.statements[row].terms != pool.statements[other].terms


def _terms(offers: Offers, offer: int) -> Ints:
    terms: Ints = offers.terms.indices[offers.terms.indptr[offer] : offers.terms.indptr[offer + 1]]
    return terms
