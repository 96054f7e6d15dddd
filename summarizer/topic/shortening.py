"""Shortened forms of a topic's best sentences, by the report summarizer's sound pruning."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from summarizer.analysis import text_terms
from summarizer.pruning.compression import compress_sentence
from summarizer.ranking.vectors import Floats
from summarizer.text.cues import source_length
from summarizer.text.sentences import Sentence
from summarizer.text.tokens import Tokenizer
from summarizer.text.usage import names_in
from summarizer.topic.offers import Offers, Shortened
from summarizer.topic.pool import Pool
from summarizer.topic.request import Budget
from summarizer.topic.selection import select, worth_after
from summarizer.topic.weights import Weights

_CANDIDATES, _ANSWERS = 16, 4
_LENGTH_POWER = 0.3
_FIRST_STEP = 0.9
_STEP = 0.8
_MIN_CHARS = 20
_MAX_SOURCE_CHARS = 1000
_CODE_PIECE = re.compile("[a-z]+|[0-9]+")


def with_shortened(pool: Pool, offers: Offers, weights: Weights, budget: Budget, tokenizer: Tokenizer) -> Offers:
    """Add forms of the most promising sentences; then of those chosen, cut to what the others do not say."""
    promise = offers.weighed(weights.again) @ weights.first * offers.merit / offers.lengths**_LENGTH_POWER
    promise[offers.lengths > _MAX_SOURCE_CHARS] = 0
    ranked = np.argsort(-promise, kind="stable")[: np.count_nonzero(promise > 0)]
    # A sentence on the query is tried however little it promises, or the summary might not answer at all.
    best = dict.fromkeys([*ranked[:_CANDIDATES].tolist(), *ranked[offers.answers[ranked]][:_ANSWERS].tolist()])
    offers = _plus_new(offers, (form for row in best for form in _forms(pool, row, weights.first, budget, tokenizer)))
    chosen = select(pool, offers, weights, budget)
    forms: list[Shortened] = []
    for offer in chosen[:_CANDIDATES]:
        worth = worth_after(offers, weights, [other for other in chosen if other != offer])
        forms += _forms(pool, int(offers.rows[offer]), worth, budget, tokenizer)
    return _plus_new(offers, forms)


def _plus_new(offers: Offers, forms: Iterable[Shortened]) -> Offers:
    return offers.plus([form for form in dict.fromkeys(forms) if form not in offers.shortened])


def _forms(pool: Pool, row: int, weights: Floats, budget: Budget, tokenizer: Tokenizer) -> Iterator[Shortened]:
    """Ever shorter forms, each by a step shorter than the last."""
    statement = pool.statements[row]
    source = pool.document(row).body[statement.start : statement.end]  # all that an excerpt of a long body may have
    sentence = Sentence(statement.opener, len(source), pool.text(row))
    by_term = {term: float(weights[pool.columns[term]]) for term in statement.terms.split()}
    pieces = {
        piece: weight / len(found)
        for term, weight in by_term.items()
        if (found := _CODE_PIECE.findall(term))
        for piece in found
    }
    outlets = text_terms(sentence.text[: source_length(sentence.text)], tokenizer)
    names = set(names_in(statement.terms, statement.usage)).difference(outlets) if len(pool.documents) > 1 else ()
    limit, has_a_form = min(budget.max_chars, int(statement.length * _FIRST_STEP)), statement.length <= budget.max_chars
    while limit >= min(_MIN_CHARS, budget.max_chars) and statement.length <= _MAX_SOURCE_CHARS:
        form = compress_sentence(source, sentence, limit, pieces | by_term, tokenizer)
        if form is None:
            return
        text, spans = form[0], tuple((start + statement.start, end + statement.start) for start, end in form[1])
        kept = by_term.keys() & text_terms(text, tokenizer)
        if names and kept.isdisjoint(names) and has_a_form:
            return  # 死刑が確定した would be read of the case before it
        if kept:
            yield Shortened(row, text, spans, tuple(sorted(map(pool.columns.__getitem__, kept))))
        limit, has_a_form = int(len(text) * _STEP), True
