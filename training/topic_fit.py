"""Fitting the two scorers of topic summaries. Each genre counts alike, and so does each topic within one."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from summarizer.analysis import text_terms
from summarizer.ranking.vectors import Floats, ratio, sums
from summarizer.text.tokens import tokenizer_for
from summarizer.topic.default import rank
from summarizer.topic.focus import Focus, focus_on
from summarizer.topic.request import Model
from summarizer.topic.scoring import Features, Scorer, Scoring
from summarizer.topic.weights import term_features
from training.topic_sets import Topic

Loss = Callable[[Floats], tuple[float, Floats]]  # from the log odds, the loss and its gradient

_INDIFFERENT = Scorer(("constant",), np.zeros((1, 1)), np.zeros((1, 0)))
_SHARPNESS = 6
_DECAY = 1e-4
_STEPS = 120


def fit_scoring(genres: Iterable[Sequence[Topic]], sentence_units: int, term_units: int) -> Scoring:
    topics, shares = zip(*((topic, 1 / len(genre)) for genre in genres for topic in genre), strict=True)
    sentences = _fit_sentences(topics, np.array(shares) / sum(shares), sentence_units)
    return Scoring(sentences, _fit_terms(topics, np.array(shares) / sum(shares), sentences, term_units))


def _fit_sentences(topics: Sequence[Topic], shares: Floats, units: int) -> Scorer:
    """The restarts of each topic are to fall on the sentences that are richest in its reference's terms."""
    features, targets = [], []
    for topic, share in zip(topics, shares, strict=True):
        focus, counts = _focus(topic, _INDIFFERENT), topic.pool.counts
        richness = ((counts > 0) @ np.minimum(_wanted(topic), 1) / np.sqrt(np.diff(counts.indptr)))[focus.usable]
        features.append({name: values[focus.usable] for name, values in focus.features.items()})
        targets.append(share * richness**_SHARPNESS / ((richness**_SHARPNESS).sum() or 1))
    target, owners = np.concatenate(targets), np.repeat(np.arange(len(topics)), [*map(len, targets)])
    totals = sums(owners, target)[owners]

    def cross_entropy(odds: Floats) -> tuple[float, Floats]:
        logs = odds[0] - np.log(sums(owners, np.exp(odds[0])))[owners]
        return -float(target @ logs), (totals * np.exp(logs) - target)[None]

    return _fit(features, cross_entropy, 1, units)


def _fit_terms(topics: Sequence[Topic], shares: Floats, sentences: Scorer, units: int) -> Scorer:
    """How often the reference has a term is taken to be geometric, once it has it at all."""
    features, weights = [], []
    for topic, share in zip(topics, shares, strict=True):
        focus = _focus(topic, sentences)
        features.append(term_features(topic.pool, rank(topic.pool, focus, Model())[1], focus))
        # A summary is made of the weightier terms.
        weight = features[-1]["restart beside the best"]
        weights.append(weight * 4 * share / weight.sum())
    times = np.minimum(np.concatenate([_wanted(topic) for topic in topics]), 4)
    successes = np.concatenate(weights) * np.array([times > 0, np.maximum(times - 1, 0)])
    trials = np.concatenate(weights) * np.array([np.ones(len(times)), times])

    def log_loss(odds: Floats) -> tuple[float, Floats]:
        chances = expit(odds)
        return -float((trials * np.log(1 - chances + 1e-12) + successes * odds).sum()), trials * chances - successes

    return _fit(features, log_loss, 2, units)


def _fit(features: Sequence[Features], loss: Loss, outputs: int, units: int) -> Scorer:
    """By L-BFGS, on standardized features. The first feature is the constant."""
    names = tuple(features[0])
    table = np.array([np.concatenate([each[name] for each in features]) for name in names], np.float32)
    means, spreads = table.mean(axis=1), np.maximum(table.std(axis=1), 0.2)
    means[0], spreads[0] = 0, 1
    table = (table - means[:, None]) / spreads[:, None]

    def split(flat: Floats) -> tuple[Floats, Floats]:
        inner, outer = np.split(flat, [(outputs + units) * len(names)])
        return inner.reshape(-1, len(names)), outer.reshape(outputs, units)

    def objective(flat: Floats) -> tuple[float, Floats]:
        inner, outer = split(flat.astype(np.float32))
        summed = inner @ table
        hidden = np.maximum(summed[outputs:], 0)
        value, slope = loss((summed[:outputs] + outer @ hidden).astype(np.float64))
        slope = slope.astype(np.float32)
        slopes = np.vstack([slope, outer.T @ slope * (hidden > 0)]) @ table.T, slope @ hidden.T
        return value + _DECAY * float(flat @ flat), np.concatenate(slopes, axis=None) + 2 * _DECAY * flat

    start = np.random.default_rng(0).normal(0, 0.1, (outputs + units) * len(names) + outputs * units)
    inner, outer = split(minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x)
    inner = inner / spreads
    inner[:, 0] -= inner @ means
    return Scorer(names, inner, outer)


def _focus(topic: Topic, scorer: Scorer) -> Focus:
    return focus_on(topic.pool, text_terms(topic.query, tokenizer_for()), scorer)


def _wanted(topic: Topic) -> Floats:
    return np.array([topic.wanted[term] for term in topic.pool.columns], np.float64)
