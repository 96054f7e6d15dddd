"""Choosing sentences for the weighted terms that they add, within the budget (budgeted maximum coverage)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.ranking.vectors import Floats, Ints
from summarizer.topic.offers import Offers
from summarizer.topic.pool import Pool
from summarizer.topic.repeats import Repeats
from summarizer.topic.request import Budget

_LENGTH_POWERS = (0.9, 0.55)
_SAID_AGAIN = 1 / 3  # what a term keeps of its worth each time that it is shown
_FILLER = 0.07  # of the mean gain so far: a sentence below it is not worth the reader's time
_MAX_LEANED_ON = 2
_MAX_RECONSIDERED = 12


class Choice(NamedTuple):
    answers: bool  # has a sentence on the query, which counts before all else
    value: float
    offers: tuple[int, ...]


def select(pool: Pool, offers: Offers, weights: Floats, budget: Budget, opening: Sequence[int] = ()) -> list[int]:
    """The offers of the best summary found: those of `opening`, and then the others in reading order.

    One greedy pass favours gain per character, which fills a budget well, and one favours gain, which picks the
    best few. The better result is then tried without each of its sentences in turn.
    """
    chooser = _Chooser(pool, offers, weights, budget)
    best = max((chooser.fill(opening, exponent) for exponent in _LENGTH_POWERS), key=lambda choice: choice[:2])
    for dropped in best.offers if len(best.offers) <= _MAX_RECONSIDERED else ():
        kept = [offer for offer in best.offers if offer != dropped]
        if dropped not in opening and dropped not in offers.needs[kept]:
            other = chooser.fill(kept, _LENGTH_POWERS[-1], without=dropped)
            if other[:2] > (best.answers, best.value + 1e-9) and chooser.has_every_scene(other.offers):
                best = other
    return [*opening, *sorted(set(best.offers) - set(opening), key=offers.rows.__getitem__)]


def worth_after(offers: Offers, weights: Floats, chosen: Sequence[int]) -> Floats:
    """What each term would still add to a summary of these offers."""
    worth = weights.copy()
    for offer in chosen:
        worth[offers.columns(offer)] *= _SAID_AGAIN
    return worth


class _Chooser:
    """An offer comes with its context, in slots: one for each offer, shown whole; one for each row, told in any form.

    The last slot stands for no context.
    """

    def __init__(self, pool: Pool, offers: Offers, weights: Floats, budget: Budget) -> None:
        self._offers, self._weights, self._budget = offers, weights, budget
        self._repeats = Repeats(pool, offers)
        self._slots = np.concatenate([np.arange(len(offers.rows)), np.arange(len(pool)), [0]])
        self._slot_lengths = offers.lengths[self._slots]
        self._context = _context(offers)
        farthest = self._context[_MAX_LEANED_ON - 1]
        self._barred = (offers.merit <= 0) | ((farthest >= 0) & (offers.needs[farthest] >= 0))
        everything_fits = offers.lengths[: len(pool)][offers.merit[: len(pool)] > 0].sum() <= budget.max_chars
        self._least_share = 0 if everything_fits else _FILLER

    def has_every_scene(self, chosen: Sequence[int]) -> bool:
        told = {row for offer in chosen for row in self._offers.rows[self._repeats[offer]].tolist()}
        return set(self._offers.scenes[list(chosen)].tolist()) <= {-1, *told}

    def fill(self, kept: Sequence[int], exponent: float, without: int | None = None) -> Choice:
        """Add to `kept`, again and again, the offer with the most gain over its length to the power `exponent`."""
        offers, slots, context = self._offers, self._slots, self._context
        chosen: list[int] = []
        worth, value, room, answers = self._weights.copy(), 0.0, self._budget.max_chars, False
        missing, barred = np.ones(len(slots), dtype=bool), self._barred.copy()
        missing[-1] = False
        if without is not None:
            barred[without] = True
        taken = list(kept)
        while True:
            for offer in taken:
                if barred[offer] and offer not in kept:  # its own context has just said it
                    break
                columns, repeats = offers.columns(offer), self._repeats[offer]
                value += float(worth[columns].sum() * offers.merit[offer])
                worth[columns] *= _SAID_AGAIN
                room -= int(offers.lengths[offer])
                answers |= bool(offers.answers[offer])
                barred[repeats] = True
                missing[offer] = missing[len(barred) + offers.rows[repeats]] = False
                chosen.append(offer)
            lengths = offers.lengths + (self._slot_lengths * missing)[context].sum(axis=0)
            possible = (lengths <= room) & ~barred
            if self._budget.max_sentences:
                possible &= missing[context].sum(axis=0) < self._budget.max_sentences - len(chosen)
            if not possible.any():
                break
            gains = offers.terms @ worth * offers.merit
            gains[barred] = -np.inf
            gains += np.where(missing, gains[slots], 0)[context].sum(axis=0)
            if not answers and (answering := possible & offers.answers & (gains > 0)).any():
                possible = answering
            else:
                possible &= gains > self._least_share * value / max(1, len(chosen))
            best = int(np.where(possible, gains / lengths**exponent, 0).argmax())
            if not possible[best]:
                break
            taken = [*(int(slots[slot]) for slot in context[::-1, best] if missing[slot]), best]
        return Choice(answers, value, tuple(chosen))


def _context(offers: Offers) -> Ints:
    """A column of slots for each offer: the sentences that it leans on, nearest first, and then its scene."""
    chain = [offers.needs]
    for _ in range(_MAX_LEANED_ON - 1):
        chain.append(np.where(chain[-1] >= 0, offers.needs[chain[-1]], -1))
    apart = (offers.scenes >= 0) & (np.array(chain) != offers.scenes).all(axis=0)
    return np.array([*chain, np.where(apart, len(offers.rows) + offers.scenes, -1)])
