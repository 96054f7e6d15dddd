"""Choosing sentences for the weighted terms that they add, within the budget (budgeted maximum coverage)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from summarizer.ranking.vectors import Flags, Floats, Ints, group_maxima
from summarizer.topic.offers import Offers
from summarizer.topic.pool import Pool
from summarizer.topic.repeats import Repeats
from summarizer.topic.request import Budget
from summarizer.topic.weights import Weights

_STACKS, _MAX_STACK_CHARS = 15, 20
_FILLER = 0.07  # of the mean gain so far: a sentence below it is not worth the reader's time
_MAX_LEANED_ON = 2


class _Draft(NamedTuple):
    """A summary so far. `missing` is by slot, and `barred` by offer."""

    offers: tuple[int, ...]
    value: float
    length: int
    worth: Floats
    missing: Flags
    barred: Flags


def select(pool: Pool, offers: Offers, weights: Weights, budget: Budget, opening: Sequence[int] = ()) -> list[int]:
    """The offers of the best summary found: those of `opening`, and then the others in reading order.

    Taking the best sentence again and again wastes a budget that holds only a few. So the best draft of each length
    is kept, and from the shortest on, each is extended to the longer ones (a stack decoder).
    """
    chooser = _Chooser(pool, offers, weights, budget)
    width = min(budget.max_chars // _STACKS + 1, _MAX_STACK_CHARS)
    best = draft = chooser.extended(chooser.empty(), opening)
    stacks: dict[int, tuple[float, _Draft, int]] = {}
    while True:
        for offer, value, length in chooser.extensions(draft, width):
            if (stack := length // width) not in stacks or value > stacks[stack][0]:
                stacks[stack] = value, draft, offer
        if not stacks:
            return [*opening, *sorted(set(best.offers) - set(opening), key=offers.rows.__getitem__)]
        _, shorter, offer = stacks.pop(min(stacks))
        draft = chooser.extended(shorter, chooser.with_context(shorter, offer))
        best = draft if draft.value > best.value else best


def worth_after(offers: Offers, weights: Weights, chosen: Sequence[int]) -> Floats:
    """What each term would still add to a summary of these offers."""
    worth = weights.first.copy()
    for offer in chosen:
        offers.wear(offer, worth, weights.again)
    return worth


class _Chooser:
    """An offer comes with its context, in slots: one for each offer, shown whole; one for each row, told in any form.

    The last slot stands for no context.
    """

    def __init__(self, pool: Pool, offers: Offers, weights: Weights, budget: Budget) -> None:
        self._offers, self._weights, self._budget = offers, weights, budget
        self._repeats, self._weighed = Repeats(pool, offers), offers.weighed(weights.again)
        self._slots = np.concatenate([np.arange(len(offers.rows)), np.arange(len(pool)), [0]])
        self._slot_lengths = offers.lengths[self._slots]
        self._context = _context(offers)
        farthest = self._context[_MAX_LEANED_ON - 1]
        self._barred = (offers.merit <= 0) | ((farthest >= 0) & (offers.needs[farthest] >= 0))
        everything_fits = offers.lengths[: len(pool)][offers.merit[: len(pool)] > 0].sum() <= budget.max_chars
        self._least_share = 0 if everything_fits else _FILLER

    def empty(self) -> _Draft:
        missing = np.ones(len(self._slots), dtype=bool)
        missing[-1] = False
        return _Draft((), 0.0, 0, self._weights.first, missing, self._barred)

    def with_context(self, draft: _Draft, offer: int) -> list[int]:
        return [*(int(self._slots[slot]) for slot in self._context[::-1, offer].tolist() if draft.missing[slot]), offer]

    def extended(self, draft: _Draft, taken: Sequence[int]) -> _Draft:
        offers, chosen, value, length = self._offers, draft.offers, draft.value, draft.length
        worth, missing, barred = draft.worth.copy(), draft.missing.copy(), draft.barred.copy()
        for offer in taken:
            if barred[offer] and draft.offers:  # its own context has just said it
                return draft._replace(barred=draft.barred | (np.arange(len(barred)) == taken[-1]))
            repeats, entries = self._repeats[offer], slice(*offers.terms.indptr[offer : offer + 2])
            value += float(worth[offers.columns(offer)] @ self._weighed.data[entries] * offers.merit[offer])
            offers.wear(offer, worth, self._weights.again)
            barred[repeats] = True
            missing[offer] = missing[len(barred) + offers.rows[repeats]] = False
            chosen, length = (*chosen, offer), length + int(offers.lengths[offer])
        return _Draft(chosen, value, length, worth, missing, barred)

    def extensions(self, draft: _Draft, width: int) -> Iterable[tuple[int, float, int]]:
        """For each stack of lengths, the best offer that takes the draft there, with the value and length then."""
        offers, context, missing = self._offers, self._context, draft.missing
        lengths = draft.length + offers.lengths + (self._slot_lengths * missing)[context].sum(axis=0)
        possible = (lengths <= self._budget.max_chars) & ~draft.barred
        if self._budget.max_sentences:
            possible &= missing[context].sum(axis=0) < self._budget.max_sentences - len(draft.offers)
        if not possible.any():
            return ()
        gains = self._weighed @ draft.worth * offers.merit
        gains[draft.barred] = -np.inf
        gains += np.where(missing, gains[self._slots], 0)[context].sum(axis=0)
        answered = offers.answers[list(draft.offers)].any()
        if not answered and (answering := possible & offers.answers & (gains > 0)).any():
            possible = answering
        else:
            possible &= gains > self._least_share * draft.value / max(1, len(draft.offers))
        found = possible.nonzero()[0]
        if len(found):
            stacks = lengths[found] // width
            found = found[gains[found] == group_maxima(stacks, gains[found])[stacks]]
        return zip(found.tolist(), (draft.value + gains[found]).tolist(), lengths[found].tolist(), strict=True)


def _context(offers: Offers) -> Ints:
    """A column of slots for each offer: the sentences that it leans on, nearest first, and then its scene."""
    chain = [offers.needs]
    for _ in range(_MAX_LEANED_ON - 1):
        chain.append(np.where(chain[-1] >= 0, offers.needs[chain[-1]], -1))
    apart = (offers.scenes >= 0) & (np.array(chain) != offers.scenes).all(axis=0)
    return np.array([*chain, np.where(apart, len(offers.rows) + offers.scenes, -1)])
