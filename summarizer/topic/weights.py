"""What each term is worth to a summary: the chance that a person's summary of these documents would use it."""

from typing import NamedTuple

import numpy as np

from summarizer.ranking.vectors import Floats, group_maxima, row_of_entry, sums
from summarizer.text.usage import FIRST_LETTER, KINDS, PLACES
from summarizer.topic.focus import Focus
from summarizer.topic.pool import Pool
from summarizer.topic.scoring import Features, Scorer

_TITLE_TERM = 1.6  # cannot be learned from the sets, whose titles are their references
_MANY = 30  # without a cap, every common word of a large topic would be certain


class Weights(NamedTuple):
    """By column of the pool: the chance that a summary uses the term, and that, having used it, it does so again."""

    first: Floats
    again: Floats


def term_weights(pool: Pool, scores: Floats, focus: Focus, scorer: Scorer) -> Weights:
    return Weights(*0.5 + 0.5 * np.tanh(scorer(term_features(pool, scores, focus)) / 2))


def term_features(pool: Pool, scores: Floats, focus: Focus) -> Features:
    width, rows, columns = len(pool.columns), row_of_entry(pool.counts), pool.counts.indices

    def over_sentences(values: Floats) -> Floats:
        return sums(columns, values[rows], width)

    titled = np.ones(width)
    in_titles = {term for analysis in pool.analyses for term in analysis.title_terms.split()}
    titled[[pool.columns[term] for term in in_titles if term in pool.columns]] = _TITLE_TERM
    sizes, own = np.diff(pool.counts.indptr), focus.usable * focus.trust
    walked, started = (over_sentences(each / np.sqrt(sizes)) * titled for each in (scores, focus.start))
    in_document = sums(pool.cells, own[rows])
    cell_owners, cell_columns = np.divmod(pool.cell_keys, width)
    documents = sums(cell_columns, np.minimum(in_document, 1))
    lead = focus.start / (group_maxima(pool.owners, focus.start)[pool.owners] + 1e-12)
    every, times = np.bincount(columns, minlength=width), np.bincount(pool.mentions, minlength=width)
    sentences = np.clip(sums(cell_columns, in_document), 1, _MANY)
    asked = np.zeros(width)
    asked[[pool.columns[term] for term in focus.asked if term in pool.columns]] = 1
    letters = np.frombuffer("".join([each.usage for each in pool.statements]).encode(), np.uint8) - FIRST_LETTER
    kinds, places = np.divmod(letters, len(PLACES))
    features = {
        "constant": np.ones(width),
        "walk": np.log(walked / walked.sum() + 1e-5),
        "walk beside the best": np.sqrt(walked / walked.max()),
        "restart": np.log(started / started.sum() + 1e-5),
        "restart beside the best": np.sqrt(started / started.max()),
        "in a lead": group_maxima(columns, lead[rows]),
        "in a short lead": group_maxima(columns, (lead / np.sqrt(sizes))[rows]),
        "documents": np.log(np.clip(documents, 1, _MANY)),
        "share of the documents": documents / len(pool.documents),
        "runs through a document": group_maxima(cell_columns, in_document / (1 + sums(pool.owners, own))[cell_owners]),
        "events": np.full(width, focus.events),
        "one character": np.fromiter(map(len, pool.columns), np.int64, width) == 1,
        "once": sentences < 2,
        "sentences": np.log(sentences),
        "repeated in a sentence": np.log(times / every),
        "asked for": asked,
        "in the first part": np.minimum(over_sentences(own * focus.features["in the first part"]), 1),
    }
    for names, values in ((KINDS, kinds), (PLACES, places)):
        tally = np.bincount(values.astype(np.int64) * width + pool.mentions, minlength=len(names) * width)
        features |= zip(names[1:], tally.reshape(-1, width)[1:] / (times + (names is PLACES)), strict=True)
    return features
