"""What each term is worth to a summary: the chance that a person's summary of these documents would use it."""

from typing import NamedTuple

import numpy as np

from summarizer.analysis import Trait
from summarizer.ranking.vectors import Flags, Floats, Ints, row_of_entry, sums
from summarizer.text.usage import KINDS, PLACES
from summarizer.topic.focus import Focus
from summarizer.topic.headlines import headline_candidates
from summarizer.topic.pool import Pool
from summarizer.topic.scoring import Features, Scoring

_TITLE_TERM = 1.6  # cannot be learned from the sets, whose titles are their references
_LARGE, _LONG_TERM = 300, 5  # sentences and characters; the sets have few past these
_MANY = 30  # without a cap, every common word of a large topic would be certain


class Weights(NamedTuple):
    """By column of the pool: the chance that a summary uses the term, and that, having used it, it does so again."""

    first: Floats
    again: Floats


def term_weights(pool: Pool, scores: Floats, focus: Focus, scoring: Scoring) -> Weights:
    _, candidates, features = headline_candidates(pool, scores, focus, scoring.lexicon)
    (headlined,) = scoring.headlines.chances(features)
    scorer = scoring.event_terms if focus.events else scoring.chapter_terms
    return Weights(*scorer.chances(term_features(pool, scores, focus, candidates, headlined)))


def term_features(pool: Pool, scores: Floats, focus: Focus, candidates: Ints, headlined: Floats) -> Features:
    """`headlined` is, for each of the columns `candidates`, the chance that one document's headline has it."""
    width, rows, columns = len(pool.columns), row_of_entry(pool.counts), pool.counts.indices

    def over_sentences(values: Floats | Ints | Flags) -> Floats:
        return sums(columns, values[rows], width)

    titled, cell_columns = np.ones(width), pool.cell_keys % width
    titled[cell_columns[focus.in_title]] = _TITLE_TERM
    roots, own = np.sqrt(np.diff(pool.counts.indptr)), focus.usable * focus.trust
    walked, started = (over_sentences(each / roots) * titled for each in (scores, focus.start))
    in_document = sums(pool.cells, own[rows])
    documents, sentences = sums(cell_columns, np.minimum(in_document, 1)), sums(cell_columns, in_document)
    in_any = 1 - np.exp(sums(candidates, np.log1p(-headlined), width))
    in_one = np.log((in_any + 1e-3) / (1.001 - in_any))
    in_more = np.log(1.02 - (in_any + 1e-6) / (sums(candidates, headlined, width) + 1e-6))
    times, asked = np.bincount(pool.mentions.terms), np.zeros(width)
    asked[[pool.columns[term] for term in focus.asked if term in pool.columns]] = 1
    features = {
        "constant": np.ones(width),
        "walk": np.log(walked / walked.sum() + 1e-5),
        "walk beside the best": np.sqrt(walked / walked.max()),
        "restart": np.log(started / started.sum() + 1e-5),
        "restart beside the best": np.sqrt(started / started.max()),
        "in a headline": in_one,
        "in more headlines": in_more,
        "in an event's headline": in_one * focus.events,
        "in more events' headlines": in_more * focus.events,
        "events": np.full(width, focus.events),
        "documents": np.log(documents.clip(1, _MANY)),
        "share of the documents": documents / len(pool.documents),
        "sentences": np.log(sentences.clip(1, _MANY)),
        "repeated in a sentence": np.log(times / np.bincount(columns)),
        "asked for": asked,
        "in the first part": np.minimum(over_sentences(own * focus.features["in the first part"]), 1),
    }
    everywhere, first = np.bincount(columns), np.empty(width, np.int64)
    first[columns[::-1]] = rows[::-1]
    features |= {
        "beside the query": np.log1p(over_sentences(focus.on_query)),
        "share beside the query": over_sentences(focus.on_query) / everywhere,
        "share in open lines": over_sentences(pool.having(Trait.UNCLOSED | Trait.LABEL)) / everywhere,
        "share in dated lines": over_sentences(pool.having(Trait.DATED)) / everywhere,
        "length of its sentences": np.log(over_sentences(pool.lengths) / everywhere),
        "mean place": over_sentences(np.arange(len(pool)) / len(pool)) / everywhere,
        "first place": np.log1p(first),
        "first place in its document": np.log1p(pool.positions[first]),
        "opens": np.log1p(over_sentences(pool.positions == 0)),
        "size of the topic": np.full(width, np.log(min(len(pool), _LARGE))),
        "characters": np.minimum(np.fromiter(map(len, pool.columns), np.int64, width), _LONG_TERM),
    }
    for names, values in zip((KINDS, PLACES), np.divmod(pool.usage, len(PLACES)), strict=True):
        tally = np.bincount(values * width + pool.mentions.terms, minlength=len(names) * width)
        features |= zip(names[1:], tally.reshape(-1, width)[1:] / (times + (names is PLACES)), strict=True)
    return features
