"""Fitting the scorers of topic summaries. Each genre counts alike, and so does each topic within one."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from summarizer.analysis import text_terms
from summarizer.ranking.vectors import Floats, count_vectors, sums
from summarizer.text.tokens import tokenizer_for
from summarizer.topic.default import rank
from summarizer.topic.focus import Focus, focus_on
from summarizer.topic.headlines import Candidates, headline_candidates
from summarizer.topic.request import Model
from summarizer.topic.scoring import Features, Lexicon, Scorer, Scoring
from summarizer.topic.weights import term_features
from training.topic_sets import Topic

Loss = Callable[[Floats], tuple[float, Floats]]  # from the log odds, the loss and its gradient

_INDIFFERENT = Scorer(("constant",), np.zeros((1, 1)), np.zeros((1, 0)))
_SHARPNESS = 6
_MOST_TIMES = 4
_OTHER_KIND = 0.1  # what topics of events count for in the scorer of chapters, and the reverse
_FOLDS = 5
_NO_LEXICONS: Sequence[Lexicon] = [{}] * _FOLDS
_LEAST_SHIFT = 0.3  # a word that moves the log odds by less is left out of the lexicon
_DECAY = 1e-3
_STEPS = 120


class Design(NamedTuple):
    """The hidden units of each scorer, and whether there is a lexicon."""

    sentences: int
    headlines: int
    terms: int
    words: bool


class _Ranked:
    """A topic after the walk."""

    def __init__(self, topic: Topic, sentences: Scorer, fold: int) -> None:
        self.topic, self.focus, self.fold = topic, _focus(topic, sentences), fold
        self.scores = rank(topic.pool, self.focus, Model())[1]

    def candidates(self, lexicons: Sequence[Lexicon]) -> Candidates:
        return headline_candidates(self.topic.pool, self.scores, self.focus, lexicons[self.fold])

    def answers(self) -> list[tuple[str, bool]]:
        """Each candidate's term, and whether its document's headline has it."""
        terms, places = list(self.topic.pool.columns), zip(*self.candidates(_NO_LEXICONS)[:2], strict=True)
        return [(terms[column], terms[column] in self.topic.headlines[owner]) for owner, column in places]


def fit_scoring(genres: Iterable[Sequence[Topic]], design: Design) -> Scoring:
    topics, shares = zip(*((topic, 1 / len(genre)) for genre in genres for topic in genre), strict=True)
    weights = np.array(shares) / sum(shares)
    sentences = _fit_sentences(topics, weights, design.sentences)
    ranked = [_Ranked(topic, sentences, at % _FOLDS) for at, topic in enumerate(topics)]
    headlined = [each for each in ranked if each.topic.headlines]
    # The later scorers are to trust the lexicon as they can on new text, so a topic's own fold is left out of it.
    *lexicons, lexicon = _lexicons(headlined) if design.words else [*_NO_LEXICONS, {}]
    headlines = _fit_headlines(headlined, lexicons, design.headlines)
    features = []
    for each in ranked:
        _, columns, described = each.candidates(lexicons)
        (headlined_terms,) = headlines.chances(described)
        features.append(term_features(each.topic.pool, each.scores, each.focus, columns, headlined_terms))
    events = np.array([each.focus.events for each in ranked])
    event_terms, chapter_terms = (
        _fit_terms(topics, weights * np.where(own, 1, _OTHER_KIND), features, design.terms) for own in (events, ~events)
    )
    return Scoring(sentences, headlines, event_terms, chapter_terms, lexicon)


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


def _fit_headlines(ranked: Sequence[_Ranked], lexicons: Sequence[Lexicon], units: int) -> Scorer:
    used = np.array([[is_used for each in ranked for _, is_used in each.answers()]])
    trials = np.full(used.shape, 8 / used.size)
    return _fit([each.candidates(lexicons).features for each in ranked], _log_loss(used * trials, trials), 1, units)


def _lexicons(ranked: Sequence[_Ranked]) -> list[Lexicon]:
    """How often headlines have each word, over how often its use predicts: without each fold, and then from all."""
    scorer = _fit_headlines(ranked, _NO_LEXICONS, 0)
    expected = np.concatenate([scorer.chances(each.candidates(_NO_LEXICONS).features)[0] for each in ranked])
    words, used, folds = zip(*((*answer, each.fold) for each in ranked for answer in each.answers()), strict=True)
    counts, columns = count_vectors(words)
    lexicons: list[Lexicon] = []
    for fold in range(_FOLDS + 1):
        found, due = (1 + counts.T @ (each * (np.array(folds) != fold)) for each in (np.array(used), expected))
        shifts = zip(columns, np.log(found / due).round(1).tolist(), strict=True)
        lexicons.append(
            {word: shift for word, shift in sorted(shifts) if abs(shift) >= _LEAST_SHIFT and not word.isdigit()}
        )
    return lexicons


def _fit_terms(topics: Sequence[Topic], shares: Floats, features: Sequence[Features], units: int) -> Scorer:
    """How often the reference has a term is taken to be geometric, once it has it at all."""
    # A summary is made of the weightier terms.
    heft = [each["restart beside the best"] for each in features]
    weights = np.concatenate([each * share / each.sum() for each, share in zip(heft, shares, strict=True)])
    weights *= 4 / weights.sum()
    times = np.minimum(np.concatenate([_wanted(topic) for topic in topics]), _MOST_TIMES)
    successes, trials = np.array([times > 0, np.maximum(times - 1, 0)]), np.array([np.ones(len(times)), times])
    return _fit(features, _log_loss(weights * successes, weights * trials), 2, units)


def _log_loss(successes: Floats, trials: Floats) -> Loss:
    def loss(odds: Floats) -> tuple[float, Floats]:
        chances = expit(odds)
        return -float((trials * np.log(1 - chances + 1e-12) + successes * odds).sum()), trials * chances - successes

    return loss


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
