"""Choosing sentences for the weighted terms that they add, within the budget (budgeted maximum coverage)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.ranking.vectors import Flags, Floats, Ints, group_maxima
from summarizer.topic.offers import Offers
from summarizer.topic.pool import Pool
from summarizer.topic.repeats import Repeats
from summarizer.topic.request import Budget
from summarizer.topic.weights import Weights

_STACKS = 18
_SEARCHED_CHARS = 400  # until only this much room is left, a summary has so many sentences that greed does as well
_LENGTH_POWER = 0.7
_STACK_POWER = 0.5
_SHORTLIST_CHARS, _SHORTLIST_BUDGETS = 1500, 3
_FILLER = 0.07  # of the mean gain so far: a sentence below it is not worth the reader's time
_MAX_LEANED_ON = 2


class _Draft(NamedTuple):
    """A summary so far. `missing` is by slot, and `barred` by offer."""

    offers: tuple[int, ...]
    value: float
    length: int
    answers: bool
    worth: Floats
    missing: Flags
    barred: Flags


def select(pool: Pool, offers: Offers, weights: Weights, budget: Budget, opening: Sequence[int] = ()) -> list[int]:
    """The offers of the best summary found: those of `opening`, and then the others in reading order."""
    everything_fits = offers.lengths[: len(pool)][offers.merit[: len(pool)] > 0].sum() <= budget.max_chars
    kept = _shortlist(offers, weights, budget, opening)
    chooser = _Chooser(pool, offers.only(kept), weights, budget, 0 if everything_fits else _FILLER)
    draft = chooser.empty()
    for offer in np.searchsorted(kept, opening).tolist():
        draft = chooser.extended(draft, [offer])
    best = kept[list(_search(chooser, _greedy(chooser, draft, budget), budget).offers)].tolist()
    return [*best[: len(draft.offers)], *sorted(best[len(draft.offers) :], key=offers.rows.__getitem__)]


def worth_after(offers: Offers, weights: Weights, chosen: Sequence[int]) -> Floats:
    """What each term would still add to a summary of these offers."""
    worth = weights.first.copy()
    for offer in chosen:
        offers.wear(offer, worth, weights.again)
    return worth


def _shortlist(offers: Offers, weights: Weights, budget: Budget, opening: Sequence[int]) -> Ints:
    """The offers that promise most for their length, those of them on the query, and all that these may need."""
    promise = offers.terms @ weights.first * offers.merit / offers.lengths**_LENGTH_POWER
    promise[offers.lengths > budget.max_chars] = 0
    ranked = np.argsort(-promise, kind="stable")[: np.count_nonzero(promise)]
    keep = np.zeros(len(promise) + 1, dtype=bool)  # the last stands for no offer
    keep[list(opening)] = True
    for each in (ranked, ranked[offers.answers[ranked]]):
        keep[each[offers.lengths[each].cumsum() <= _SHORTLIST_CHARS + _SHORTLIST_BUDGETS * budget.max_chars]] = True
    size = 0
    while size < (size := int(keep.sum())):
        for links in (offers.rows, offers.needs, offers.scenes):
            keep[links[keep[:-1]]] = True
    return np.flatnonzero(keep[:-1])


def _greedy(chooser: "_Chooser", draft: _Draft, budget: Budget) -> _Draft:
    power = 0 if budget.max_sentences else _LENGTH_POWER
    while budget.max_chars - draft.length > _SEARCHED_CHARS:
        found, gains, lengths = chooser.extensions(draft)
        if not len(found):
            break
        draft = chooser.taking(draft, int(found[(gains / lengths**power).argmax()]))
    return draft


def _search(chooser: "_Chooser", draft: _Draft, budget: Budget) -> _Draft:
    """A stack decoder: keep the best draft of each length, and from the shortest on, extend each to longer ones.

    Taking the best sentence again and again wastes a budget that holds only a few. Within a stack, drafts are compared
    for their length, since the shorter leaves more room.
    """
    start = best = draft
    width = (budget.max_chars - start.length) // _STACKS + 1
    power = 0 if budget.max_sentences else _STACK_POWER
    stacks: dict[int, tuple[float, float, _Draft, int]] = {}  # promise, value, a draft and its next offer
    while True:
        found, gains, lengths = chooser.extensions(draft)
        if len(found):
            lengths += draft.length - start.length
            promise, places = (gains + (draft.value - start.value)) / lengths**power, lengths // width
            tops = (promise == group_maxima(places, promise)[places]).nonzero()
            columns = (column[tops].tolist() for column in (places, promise, gains, found))
            for place, each, gain, offer in zip(*columns, strict=True):
                if place not in stacks or each > stacks[place][0]:
                    stacks[place] = each, draft.value + gain, draft, offer
        # A draft that is longer than the best so far, and worth less, can hardly overtake it.
        while stacks and stacks[min(stacks)][1] < best.value:
            del stacks[min(stacks)]
        if not stacks:
            return best
        draft = chooser.taking(*stacks.pop(min(stacks))[2:])
        best = draft if draft.value > best.value else best


class _Chooser:
    """An offer comes with its context, in slots: one for each offer, as it is; one for its sentence, told in any form.

    The last slot stands for no context.
    """

    def __init__(self, pool: Pool, offers: Offers, weights: Weights, budget: Budget, least_share: float) -> None:
        self._offers, self._weights, self._budget, self._least_share = offers, weights, budget, least_share
        self._repeats, self._weighed = Repeats(pool, offers), offers.weighed(weights.again)
        numbers = np.arange(size := len(offers.rows))
        self._slots = np.concatenate([numbers, numbers, [0]])
        self._slot_lengths = np.concatenate([offers.lengths, offers.lengths, [0]])
        wholes = np.full(len(pool), size)
        np.minimum.at(wholes, offers.rows, numbers)
        self._told = size + wholes[offers.rows]
        self._context = _context(offers)
        farthest = self._context[_MAX_LEANED_ON - 1]
        self._barred = (offers.merit <= 0) | ((farthest >= 0) & (offers.needs[farthest] >= 0))

    def empty(self) -> _Draft:
        missing = np.ones(len(self._slots), dtype=bool)
        missing[-1] = False
        return _Draft((), 0.0, 0, False, self._weights.first, missing, self._barred)

    def taking(self, draft: _Draft, offer: int) -> _Draft:
        context = [int(self._slots[slot]) for slot in self._context[::-1, offer].tolist() if draft.missing[slot]]
        return self.extended(draft, [*context, offer])

    def extended(self, draft: _Draft, taken: Sequence[int]) -> _Draft:
        offers, (chosen, value, length, answers) = self._offers, draft[:4]
        worth, missing, barred = draft.worth.copy(), draft.missing.copy(), draft.barred.copy()
        for offer in taken:
            if barred[offer] and chosen != draft.offers:  # its own context has just said it
                return draft._replace(barred=draft.barred | (np.arange(len(barred)) == taken[-1]))
            repeats, entries = self._repeats[offer], slice(*offers.terms.indptr[offer : offer + 2])
            value += float(worth[offers.columns(offer)] @ self._weighed.data[entries] * offers.merit[offer])
            offers.wear(offer, worth, self._weights.again)
            barred[repeats] = True
            missing[offer] = missing[self._told[repeats]] = False
            chosen, length = (*chosen, offer), length + int(offers.lengths[offer])
            answers |= bool(offers.answers[offer])
        return _Draft(chosen, value, length, answers, worth, missing, barred)

    def extensions(self, draft: _Draft) -> tuple[Ints, Floats, Ints]:
        """The offers that may come next, with the value and the length that each adds, its context included."""
        offers, context, missing = self._offers, self._context, draft.missing
        lengths = offers.lengths + (self._slot_lengths * missing)[context].sum(axis=0)
        possible = (lengths <= self._budget.max_chars - draft.length) & ~draft.barred
        if self._budget.max_sentences:
            possible &= missing[context].sum(axis=0) < self._budget.max_sentences - len(draft.offers)
        if not possible.any():
            return lengths[:0], draft.worth[:0], lengths[:0]
        gains = self._weighed @ draft.worth * offers.merit
        gains[draft.barred] = -np.inf
        gains += np.where(missing, gains[self._slots], 0)[context].sum(axis=0)
        if not draft.answers and (answering := possible & offers.answers & (gains > 0)).any():
            possible = answering
        else:
            possible &= gains > self._least_share * draft.value / max(1, len(draft.offers))
        found = possible.nonzero()[0]
        return found, gains[found], lengths[found]


def _context(offers: Offers) -> Ints:
    """A column of slots for each offer: the sentences that it leans on, nearest first, and then its scene."""
    chain = [offers.needs]
    for _ in range(_MAX_LEANED_ON - 1):
        chain.append(np.where(chain[-1] >= 0, offers.needs[chain[-1]], -1))
    apart = (offers.scenes >= 0) & (np.array(chain) != offers.scenes).all(axis=0)
    return np.array([*chain, np.where(apart, len(offers.rows) + offers.scenes, -1)])
