"""Which sentences would only say again what a chosen one says."""

import re

import numpy as np

from summarizer.analysis import Trait
from summarizer.ranking.vectors import Ints, with_data
from summarizer.text.cues import source_length
from summarizer.topic.offers import Offers
from summarizer.topic.pool import Pool

_REPEAT = 0.7  # the share of a sentence's terms that another must have, to make it a repeat
_FEW_TERMS = 3  # to have all of so few makes no repeat
_NOT_KANA = re.compile("[^ぁ-ん]+")


class Repeats(dict[int, Ints]):
    """For an offer, those that would repeat it: its own forms, those that it mostly covers, those with all of it.

    Its denial is no repeat, nor is the same frame with another number or name in it.
    """

    def __init__(self, pool: Pool, offers: Offers) -> None:
        self._pool, self._offers = pool, offers
        self._terms = with_data(offers.terms, np.ones(offers.terms.nnz))
        self._sizes = np.diff(offers.terms.indptr)
        self._negated = pool.having(Trait.NEGATED)[offers.rows]
        self._wordings = pool.wordings[offers.rows]
        self._forms = np.zeros((len(pool), 2), dtype=np.int64)
        self._form_ids: dict[str, int] = {}

    def __missing__(self, offer: int) -> Ints:
        offers, sizes = self._offers, self._sizes
        marks = np.zeros(offers.terms.shape[1])
        marks[offers.columns(offer)] = 1
        shared = self._terms @ marks
        repeats = self._wordings == self._wordings[offer]
        enough = np.minimum(_REPEAT * sizes, sizes[offer] if sizes[offer] > _FEW_TERMS else np.inf)
        if len(near := ((shared >= enough) & ~repeats).nonzero()[0]):
            denies = (self._negated[near] != self._negated[offer]) & (shared[near] == sizes[offer])
            same_frame, same_source = (self._forms_of(offers.rows[near]) == self._forms_of(offers.rows[[offer]])).T
            parallel = same_frame & (same_source | (shared[near] < sizes[near]))
            repeats[near] = ~(denies | parallel)
        self[offer] = repeats.nonzero()[0]
        return self[offer]

    def _forms_of(self, rows: Ints) -> Ints:
        """For each sentence, a number for its frame of particles and endings, and one for its source (〜によると)."""
        for row in rows[self._forms[rows, 0] == 0].tolist():
            text = self._pool.text(row)
            source = source_length(text)
            parts = (_NOT_KANA.sub("_", text[source:].lstrip("、,")), text[:source])
            self._forms[row] = [self._form_ids.setdefault(part, len(self._form_ids) + 1) for part in parts]
        forms: Ints = self._forms[rows]
        return forms
