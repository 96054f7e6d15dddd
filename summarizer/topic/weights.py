"""What each term is worth to a summary: the chance that a person's summary of these documents would use it."""

import numpy as np

from summarizer.ranking.vectors import Floats, row_of_entry, sums
from summarizer.text.usage import FIRST_LETTER, KINDS, PLACES
from summarizer.topic.focus import Focus
from summarizer.topic.pool import Pool

_RESTART_SHARE = 0.5  # of a sentence's say in the terms' weights; the walk has the rest
_WORDINESS_POWER = 0.45
_TITLE_TERM = 1.6
_MANY_SENTENCES = 30  # without a cap, every common word of a large topic would be certain

# A logistic regression; `python -m benchmarks.topic_weights` fits it. No feature is a word, so none knows a subject.
COEFFICIENTS = {
    "constant": 0.01,
    "say": 0.6,
    "beside the best": 0.95,
    "once": 0.04,
    "sentences": 0.7,
    "repeated in a sentence": 0.27,
    "asked for": 1.64,
    "in the first part": 0.42,
    "name": 0.22,
    "person": -0.04,
    "time or unit": -0.71,
    "predicate": -0.35,
    "number": -0.45,
    "year": 0.34,
    "code": -0.35,
    "before は": 0.88,
    "before の": 0.5,
    "in a compound": 0.55,
}


def term_weights(pool: Pool, scores: Floats, focus: Focus) -> Floats:
    features = term_features(pool, scores, focus)
    odds = np.exp(sum(coefficient * features[name] for name, coefficient in COEFFICIENTS.items()))
    chances: Floats = odds / (1 + odds)
    return chances


def term_features(pool: Pool, scores: Floats, focus: Focus) -> dict[str, Floats]:
    width, rows, columns = len(pool.columns), row_of_entry(pool.counts), pool.counts.indices

    def over_sentences(values: Floats) -> Floats:
        return sums(columns, values[rows], width)

    say = over_sentences(
        scores ** (1 - _RESTART_SHARE) * focus.start**_RESTART_SHARE / np.diff(pool.counts.indptr) ** _WORDINESS_POWER
    )
    titled = {term for analysis in pool.analyses for term in analysis.title_terms.split()}
    say[[pool.columns[term] for term in titled if term in pool.columns]] *= _TITLE_TERM
    every, times = np.bincount(columns, minlength=width), np.bincount(pool.mentions, minlength=width)
    sentences = np.clip(over_sentences(focus.usable * focus.trust), 1, _MANY_SENTENCES)
    asked = np.zeros(width)
    asked[[pool.columns[term] for term in focus.asked if term in pool.columns]] = 1
    letters = np.frombuffer("".join([each.usage for each in pool.statements]).encode(), np.uint8) - FIRST_LETTER
    kinds, places = np.divmod(letters, len(PLACES))
    first_part = (pool.owners == 0) & focus.usable & (len(pool.documents) > 1 and not focus.events)
    features = {
        "constant": np.ones(width),
        "say": np.log(say / say.sum() + 1e-9),
        "beside the best": np.sqrt(say / say.max()),
        "once": sentences < 2,
        "sentences": np.log(sentences),
        "repeated in a sentence": np.log(times / every),
        "asked for": asked,
        "in the first part": np.minimum(over_sentences(first_part * 1.0), 1),
    }
    for names, values in ((KINDS, kinds), (PLACES, places)):
        tally = np.bincount(values.astype(np.int64) * width + pool.mentions, minlength=len(names) * width)
        features |= zip(names[1:], tally.reshape(-1, width)[1:] / (times + (names is PLACES)), strict=True)
    return features
