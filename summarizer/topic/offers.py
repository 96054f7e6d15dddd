"""What a summary may be made of: whole sentences, and shortened forms of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from summarizer.analysis import Trait
from summarizer.ranking.vectors import Flags, Floats, Ints, Sparse, distinct, with_data
from summarizer.summary import Span
from summarizer.text.usage import PLACES
from summarizer.topic.events import leads, scenes, troubles
from summarizer.topic.focus import Focus
from summarizer.topic.pool import Pool

_SCORE_POWER = 0.1
_LATEST = 0.1  # of two tolls, the later one is the news
_DOUBTFUL = 0.3  # a question, half a quotation, a pointer to a table, or a follow-on with nothing to follow
_UNCLOSED = 0.5
_AHEAD = 0.3
_DETAIL = 0.8  # of an event, and no part of its card: another event's lead tells a reader more
_MOSTLY = 0.7
_POINTERS = ("以下", "下記", "下表", "別表", "別紙")


@dataclass(frozen=True, slots=True)
class Shortened:
    row: int
    text: str
    spans: tuple[Span, ...]
    columns: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Offers:
    """One entry an offer: first each row of the pool, whole; then each of `shortened`."""

    rows: Ints
    terms: Sparse  # how often the offer has each term
    lengths: Ints
    merit: Floats  # scales the gain; 0 bars the offer
    needs: Ints  # the whole sentence that must be shown before this one, or -1
    scenes: Ints  # the sentence that says which event this one is about, to be shown in some form, or -1
    answers: Flags  # has as much of the query as any sentence has
    leads: Flags  # is the sentence that best says which event its document is about
    shortened: tuple[Shortened, ...] = ()

    def columns(self, offer: int) -> Ints:
        columns: Ints = self.terms.indices[self.terms.indptr[offer] : self.terms.indptr[offer + 1]]
        return columns

    def weighed(self, again: Floats) -> Sparse:
        """What each offer gains from each term, as a multiple of the worth of its first mention."""
        kept = np.minimum(again, 0.99)[self.terms.indices]
        return with_data(self.terms, (1 - kept**self.terms.data) / (1 - kept))

    def wear(self, offer: int, worth: Floats, again: Floats) -> None:
        """Lower the worth of the terms that this offer shows."""
        entries = slice(*self.terms.indptr[offer : offer + 2])
        columns = self.terms.indices[entries]
        worth[columns] *= again[columns] ** self.terms.data[entries]

    def only(self, kept: Ints) -> "Offers":
        """These offers, numbered anew. They must include all that they need."""
        numbers = np.full(len(self.rows) + 1, -1)
        numbers[kept] = np.arange(len(kept))
        needs, scenes = numbers[self.needs[kept]], numbers[self.scenes[kept]]
        return Offers(
            self.rows[kept],
            self.terms[kept],
            self.lengths[kept],
            self.merit[kept],
            needs,
            scenes,
            self.answers[kept],
            self.leads[kept],
        )

    def plus(self, forms: Sequence[Shortened]) -> "Offers":
        rows = np.array([form.row for form in forms], dtype=np.int64)
        columns = np.array([column for form in forms for column in form.columns], dtype=np.int64)
        ends = np.cumsum([0, *(len(form.columns) for form in forms)])
        terms = csr_array((np.ones(len(columns)), columns, ends), shape=(len(forms), self.terms.shape[1]))
        return Offers(
            np.concatenate([self.rows, rows]),
            vstack([self.terms, terms], format="csr"),
            np.concatenate([self.lengths, np.array([len(form.text) for form in forms], dtype=np.int64)]),
            np.concatenate([self.merit, self.merit[rows]]),
            np.concatenate([self.needs, self.needs[rows]]),
            np.concatenate([self.scenes, self.scenes[rows]]),
            np.concatenate([self.answers, self.answers[rows]]),
            np.concatenate([self.leads, self.leads[rows]]),
            (*self.shortened, *forms),
        )


def whole_sentences(pool: Pool, scores: Floats, focus: Focus) -> Offers:
    """Merit grows with a sentence's own score, so that a stray one is not taken just for its terms."""
    merit = (scores / scores.max()) ** _SCORE_POWER
    doubtful = pool.having(Trait.FRAGMENT) | _pointers(pool)
    merit[doubtful] *= _DOUBTFUL
    merit[pool.having(Trait.UNCLOSED) & ~pool.having(Trait.POINT)] *= _UNCLOSED
    _, day = distinct(np.array([document.date.toordinal() if document.date else 0 for document in pool.documents]))
    merit *= 1 + _LATEST * day[pool.owners] / max(1, day.max())
    needs = _antecedents(pool, merit > 0)
    merit[pool.having(Trait.LEANS) & (needs < 0)] *= _DOUBTFUL
    answers = focus.on_query == focus.on_query[focus.usable].max()
    fitness = focus.start * (needs < 0) * ~(doubtful | pool.having(Trait.LEANS))
    rows = np.arange(len(pool))
    lead = scene = np.full(len(pool), -1)
    if focus.events:
        lead = leads(pool, fitness, focus.on_query)
        scene = scenes(pool, lead, focus.on_query)
        merit[(lead != rows) & ~pool.having(Trait.POINT)] *= _DETAIL
    trouble = troubles(pool, focus.features["event"] * (fitness > 0), lead)
    # Of a history, one chapter may tell of a fire, and is no case for that.
    if len(pool.documents) > 1 and (focus.events or (trouble == rows).sum() > _MOSTLY * len(pool.documents)):
        scene = np.where(trouble < 0, scene, np.where(trouble == rows, -1, trouble))
        lead = np.where(trouble < 0, lead, trouble)
    # Shown ahead of its event, a detail seems to belong to the document before.
    merit[(scene > rows) & pool.having(Trait.DATED)[scene]] *= _AHEAD
    return Offers(rows, pool.counts, pool.lengths, merit, needs, scene, answers, lead == rows)


def _pointers(pool: Pool) -> Flags:
    """Sentences that only announce a list or a table: 以下は…, …下表のとおり."""
    rows, terms = pool.mentions[:2]
    points = np.zeros(len(pool.columns) + 1, dtype=bool)
    points[[pool.columns.get(term, -1) for term in _POINTERS]] = True
    at = np.flatnonzero(points[terms[:-1]])
    is_topic = ((at == 0) | (rows[at - 1] < rows[at])) & (pool.usage[at] % len(PLACES) == PLACES.index("before は"))
    found = np.zeros(len(pool), dtype=bool)
    found[rows[at[is_topic | (terms[at + 1] == pool.columns.get("通り", -1))]]] = True
    return found


def _antecedents(pool: Pool, usable: Flags) -> Ints:
    """A follow-on needs the sentence before it, and a remedy the first line that tells of its trouble."""
    needs = np.full(len(pool), -1)
    follows = (pool.owners[1:] == pool.owners[:-1]) & (pool.positions[1:] == pool.positions[:-1] + 1)
    before = np.flatnonzero(follows & pool.having(Trait.LEANS)[1:] & usable[:-1])
    needs[before + 1] = before
    trouble, remedied = -1, False
    for row in np.flatnonzero(pool.having(Trait.TROUBLE | Trait.REMEDY) & usable).tolist():
        same_case = trouble >= 0 and pool.owners[trouble] == pool.owners[row]
        if pool.traits[row] & Trait.REMEDY:
            needs[row], remedied = trouble if same_case else needs[row], True
        elif remedied or not same_case:
            trouble, remedied = row, False
    return needs
