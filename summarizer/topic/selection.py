"""Choosing sentences for the weighted terms that they add, within the budget (budgeted maximum coverage)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.text.analysis import Trait
from summarizer.text.cues import source_length
from summarizer.topic.offers import Offers
from summarizer.topic.pool import Pool
from summarizer.topic.request import Budget
from summarizer.topic.vectors import Flags, Floats, Ints

_LENGTH_POWERS = (0.9, 0.55)
_SAID_AGAIN = 1 / 3  # what a term keeps of its worth each time that it is shown
_REPEAT = 0.7  # the share of a sentence's terms that another must have, to make it a repeat
_FILLER = 0.07  # of the mean gain so far: a sentence below it is not worth the reader's time
_ANTECEDENT = 0.7
_MAX_RUN = 3  # a sentence and the two that it leans on
_MAX_RECONSIDERED = 12
_NOT_KANA = re.compile("[^ぁ-ん]+")


class Choice(NamedTuple):
    answers: bool  # has a sentence on the query, which counts before all else
    value: float
    offers: tuple[int, ...]


def select(pool: Pool, offers: Offers, weights: Floats, budget: Budget) -> list[int]:
    """The offers of the best summary found, in reading order.

    One greedy pass favours gain per character, which fills a budget well, and one favours gain, which picks the
    best few. The better result is then tried without each of its sentences in turn.
    """
    chooser = _Chooser(pool, offers, weights, budget)
    best = max((chooser.fill((), exponent) for exponent in _LENGTH_POWERS), key=lambda choice: choice[:2])
    for dropped in best.offers if len(best.offers) <= _MAX_RECONSIDERED else ():
        if dropped in best.offers and dropped not in offers.needs[list(best.offers)]:
            other = chooser.fill(
                [offer for offer in best.offers if offer != dropped], _LENGTH_POWERS[-1], without=dropped
            )
            if other[:2] > (best.answers, best.value + 1e-9):
                best = other
    return sorted(best.offers, key=offers.rows.__getitem__)


def worth_after(offers: Offers, weights: Floats, chosen: Sequence[int]) -> Floats:
    """What each term would still add to a summary of these offers."""
    worth = weights.copy()
    for offer in chosen:
        worth[offers.columns(offer)] *= _SAID_AGAIN
    return worth


class _Chooser:
    def __init__(self, pool: Pool, offers: Offers, weights: Floats, budget: Budget) -> None:
        self._pool, self._offers, self._weights, self._budget = pool, offers, weights, budget
        self._sizes = np.diff(offers.terms.indptr)
        self._negated = pool.having(Trait.NEGATED)[offers.rows]
        self._wordings = pool.wordings[offers.rows]
        self._forms = np.zeros((len(pool), 2), dtype=np.int64)
        self._form_ids: dict[str, int] = {}
        self._rivals: dict[int, Ints] = {}
        self._leaning = np.flatnonzero(offers.needs >= 0)
        everything_fits = offers.lengths[: len(pool)][offers.merit[: len(pool)] > 0].sum() <= budget.max_chars
        self._least_share = 0 if everything_fits else _FILLER

    def fill(self, kept: Sequence[int], exponent: float, without: int | None = None) -> Choice:
        """Add to `kept`, again and again, the offer with the most gain over its length to the power `exponent`."""
        offers = self._offers
        chosen: list[int] = []
        worth, value, room = self._weights.copy(), 0.0, self._budget.max_chars
        shown, barred = np.zeros(len(offers.rows), dtype=bool), offers.merit <= 0
        if without is not None:
            barred[without] = True
        taken = list(kept)
        while True:
            for offer in taken:
                columns = offers.columns(offer)
                value += float(worth[columns].sum() * offers.merit[offer])
                worth[columns] *= _SAID_AGAIN
                room -= int(offers.lengths[offer])
                shown[offer], barred[self._rivals_of(offer)] = True, True
                chosen.append(offer)
            gains, lengths, counts = self._runs(offers.terms @ worth * offers.merit, shown, barred)
            possible = (lengths <= room) & (counts <= self._budget.sentences - len(chosen))
            answers = bool(offers.answers[chosen].any())
            if not answers and (answering := possible & offers.answers & (gains > 0)).any():
                possible = answering
            else:
                possible &= gains > self._least_share * value / max(1, len(chosen))
            if not possible.any():
                return Choice(answers, value, tuple(chosen))
            taken = [int(np.argmax(np.where(possible, gains / lengths**exponent, 0)))]
            while len(taken) < counts[taken[-1]]:
                taken.insert(0, int(offers.needs[taken[0]]))

    def _runs(self, gains: Floats, shown: Flags, barred: Flags) -> tuple[Floats, Ints, Ints]:
        """Each offer's gain, length and sentence count, with the sentences that it needs and that are not shown."""
        offers = self._offers
        gains[barred] = -np.inf
        totals, lengths, counts = gains.copy(), offers.lengths.copy(), np.ones(len(gains), dtype=np.int64)
        waiting, needed = self._leaning, offers.needs[self._leaning]
        for _ in range(_MAX_RUN):
            missing = (needed >= 0) & ~shown[needed]
            waiting, needed = waiting[missing], needed[missing]
            if not len(waiting):
                break
            totals[waiting] += _ANTECEDENT * gains[needed]
            lengths[waiting] += offers.lengths[needed]
            counts[waiting] += 1
            needed = offers.needs[needed]
        totals[waiting] = -np.inf
        return totals, lengths, counts

    def _rivals_of(self, offer: int) -> Ints:
        """The offers that would repeat this one: its other forms, those it mostly covers, those with all of it.

        Its denial is no repeat, nor is the same frame with another number or name in it.
        """
        if offer not in self._rivals:
            offers, sizes = self._offers, self._sizes
            marks = np.zeros(len(self._weights))
            marks[offers.columns(offer)] = 1
            shared = offers.terms @ marks
            near = np.flatnonzero(shared >= np.minimum(_REPEAT * sizes, sizes[offer] if sizes[offer] > 3 else np.inf))
            denies = (self._negated[near] != self._negated[offer]) & (shared[near] == sizes[offer])
            same_frame, same_source = (self._forms_of(offers.rows[near]) == self._forms_of(offers.rows[[offer]])).T
            parallel = same_frame & (same_source | (shared[near] < sizes[near]))
            same = np.flatnonzero(self._wordings == self._wordings[offer])
            self._rivals[offer] = np.concatenate([same, near[~(denies | parallel)]])
        return self._rivals[offer]

    def _forms_of(self, rows: Ints) -> Ints:
        """For each sentence, a number for its frame of particles and endings, and one for its source (〜によると)."""
        for row in rows[self._forms[rows, 0] == 0].tolist():
            text = self._pool.text(row)
            source = source_length(text)
            parts = (_NOT_KANA.sub("_", text[source:].lstrip("、,")), text[:source])
            self._forms[row] = [self._form_ids.setdefault(part, len(self._form_ids) + 1) for part in parts]
        forms: Ints = self._forms[rows]
        return forms
