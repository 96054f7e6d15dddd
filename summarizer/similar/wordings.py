"""Other wordings of one event: those that stand among the same words and in like reports, but seldom in the same one.

Neighbouring words are compared by their positive pointwise mutual information (Bullinaria and Levy 2007).
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from summarizer.analysis import Analysis
from summarizer.ranking.vectors import Floats, Ints, Sparse, row_of_entry, sums, term_mentions, with_data
from summarizer.similar.profiles import event_parts
from summarizer.similar.space import Space

Wording = tuple[str, ...]  # one content term, or two

_WINDOW = 3
_MIN_REPORTS = 3
_MIN_EVENT_SHARE = 0.15  # of a wording's mentions
_MIN_LIKENESS = 0.075
_MAX_OVERLAP = 0.25
_CANDIDATES = 60


class Wordings:
    """Learned from the same `analyses` as `space`. `reports` says which of them have each wording in their event."""

    def __init__(self, analyses: Sequence[Analysis], space: Space) -> None:
        in_events: defaultdict[Wording, list[int]] = defaultdict(list)
        for number, analysis in enumerate(analyses):
            for wording in {each for part in event_parts(analysis) for each in _wordings(part.terms.split())}:
                in_events[wording].append(number)
        rows, terms, self._columns = term_mentions([_text(analysis) for analysis in analyses])
        self._space, self._shares = space, np.bincount(terms, minlength=len(self._columns)) / max(len(terms), 1)
        self.reports = {
            wording: numbers
            for wording, numbers in sorted(in_events.items())
            if len(numbers) >= _MIN_REPORTS and all(term in self._columns for term in wording)
        }
        numbered = [tuple(self._columns[term] for term in wording) for wording in self.reports]
        mentions, self._neighbours = self._around(numbered, terms, rows)
        self._is_event = np.array([len(each) for each in self.reports.values()]) >= _MIN_EVENT_SHARE * mentions

    def like(self, wording: Wording, hits: Sequence[Analysis]) -> list[tuple[Wording, float]]:
        """With their likeness, the greatest first. None, unless some of the hits use `wording` for their event."""
        phrase = f" {' '.join(wording)} "
        having = [each for each in hits if phrase in _text(each)]
        telling = sum(any(phrase in f" {part.terms} " for part in event_parts(each)) for each in having)
        if not self.reports or not telling or telling < _MIN_EVENT_SHARE * len(having):
            return []
        texts, known = [_text(each) for each in having], len(self._columns)
        rows, terms, columns = term_mentions(texts)
        places = np.array([self._columns.get(term, known + at) for term, at in columns.items()])
        _, own = self._around([tuple(places[[columns[term] for term in wording]].tolist())], places[terms], rows)
        in_place = (self._neighbours @ own.T).toarray().ravel() * self._is_event
        best, wordings = np.argsort(-in_place, kind="stable")[:_CANDIDATES], list(self.reports)
        likeness = in_place[best] * self._space.likeness_of_groups(having, [self.reports[wordings[at]] for at in best])
        ranked = ((wordings[best[at]], likeness.item(at)) for at in np.argsort(-likeness, kind="stable"))
        # What the hits themselves often say is a cause or a consequence, and no other name for the event.
        return [
            (other, value)
            for other, value in ranked
            if value >= _MIN_LIKENESS
            and not set(other).intersection(wording)
            and sum(f" {' '.join(other)} " in text for text in texts) <= _MAX_OVERLAP * len(texts)
        ]

    def _around(self, wordings: Sequence[tuple[int, ...]], terms: Ints, rows: Ints) -> tuple[Floats, Sparse]:
        """How often each wording comes in the run of `terms`, and a unit row of the terms before and after it."""
        known, numbers, run = len(self._columns), {each: at for at, each in enumerate(wordings)}, terms.tolist()
        found = [
            (numbers[each], at, at + len(each) - 1)
            for size in (1, 2)
            for at, each in enumerate(zip(*(run[skip:] for skip in range(size)), strict=False))
            if each in numbers
        ]
        which, first, last = np.array(found, dtype=np.int64).reshape(-1, 3).T
        counts = csr_array((len(wordings), 2 * known))
        for step in range(1, _WINDOW + 1):
            for side, places in enumerate((first - step, last + step)):
                at = places.clip(0, max(len(terms) - 1, 0))
                fit = (at == places) & (rows[at] == rows[first]) & (terms[at] < known)
                cells = which[fit], terms[at][fit] + side * known
                counts += csr_array((np.full(fit.sum(), 1 / step), cells), shape=counts.shape)
        owners = row_of_entry(counts)
        shares = 2 * counts.data / sums(owners, counts.data)[owners]
        data = np.maximum(np.log(shares / self._shares[counts.indices % max(known, 1)]), 0) * np.sqrt(shares)
        units = with_data(counts, data / (np.sqrt(sums(owners, data**2))[owners] + 1e-12))
        return sums(which, np.ones(len(which)), len(wordings)), units


def _text(analysis: Analysis) -> str:
    """Its terms, with a space on either side of each."""
    return " ".join(["", *(each.terms for each in analysis.statements if each.terms), ""])


def _wordings(terms: list[str]) -> Iterator[Wording]:
    yield from zip(terms)
    yield from pairwise(terms)
