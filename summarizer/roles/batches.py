"""Examples as the arrays that training takes: what the network sees, and what it should answer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.roles.examples import Example, Mark
from summarizer.roles.features import (
    NONE,
    Block,
    Clause,
    Describer,
    Floats,
    Inputs,
    Places,
)
from summarizer.roles.labels import Role
from summarizer.roles.mentions import Mentions, mentions_in
from summarizer.roles.texts import BLOCK_CLAUSES, Text
from summarizer.summary import Span
from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer

# How far a word within a mark of each role is taken to belong in a one-line summary.
_IN_A_SUMMARY = {Role.EVENT: 0.9, Role.HARM: 0.8, Role.POINT: 0.9, Role.CAUSE: 0.5}
_GUESSED = 0.2  # the weight of roles that nobody marked
_TERM_LOSS, _LINE_LOSS = 0.7, 1.0
_IN_THE_LINE = 0.4  # where a word of its core has 1


class Batch(NamedTuple):
    """One text or several. Each `…_weights` says how much each target counts, and is 0 where it is not known."""

    inputs: Inputs
    mentions: Mentions
    marked: Floats
    role_weights: Floats
    wanted: Floats
    term_weights: Floats
    texts: Places


def batch_of(example: Example, text: Text, describer: Describer, tokenizer: Tokenizer) -> Batch:
    clauses = text.clauses[:BLOCK_CLAUSES]
    blocks = [Block(text.sentences, clauses)]
    terms, mentions = mentions_in(blocks)
    marked = marked_clauses(example, text, clauses)
    known = np.array([role in example.roles for role in Role], np.float32)
    if example.headline:
        headline = {word.counted for word in tokenizer.words(normalize(example.headline).text)}
        wanted = np.array([term in headline for term in terms], np.float32)
        if Role.POINT in example.roles and not example.marks:  # the clause with most of the headline is the point
            pairs = set(zip(mentions.clauses.tolist(), terms, strict=True))
            shared = np.bincount([at for at, term in pairs if term in headline], minlength=1)
            marked[shared.argmax(), Role.POINT], known = 1, known * _GUESSED
    else:
        wanted = np.array(_in_marks(example, text)[: len(terms)], np.float32)
    counts = _TERM_LOSS * example.weight * bool(example.headline or {Role.EVENT, Role.HARM} <= example.roles)
    counts = _LINE_LOSS if example.line else counts
    return Batch(
        describer.inputs(blocks),
        mentions,
        marked,
        np.tile(known * example.weight, (len(clauses), 1)),
        wanted,
        np.full(len(terms), counts, np.float32),
        np.zeros(1, np.intp),
    )


def _in_marks(example: Example, text: Text) -> list[float]:
    starts = [
        text.sentences[sentence].span(at, at + 1)[0]
        for sentence, first, stop in text.clauses[:BLOCK_CLAUSES]
        for at in range(first, stop)
        if text.sentences[sentence].words[at].counted
    ]
    worths = [(_IN_THE_LINE, *span) for span in example.line] + [(1.0, *span) for span in example.core]
    worths = worths or [(_IN_A_SUMMARY.get(role, 0), start, end) for role, start, end in example.marks]
    return [max([worth for worth, start, end in worths if start <= at < end], default=0.02) for at in starts]


def joined(singles: Sequence[Batch]) -> Batch:
    words = np.cumsum([0, *(len(each.inputs.words) for each in singles[:-1])])
    clauses = np.cumsum([0, *(len(each.marked) for each in singles[:-1])])

    def moved(tables: Sequence[Places], shifts: Places) -> Places:
        return np.concatenate(
            [np.where(each == NONE, NONE, each + by) for each, by in zip(tables, shifts, strict=True)]
        )

    inputs, mentions, *targets, _ = zip(*singles, strict=True)
    names, starts, slots, neighbours, around, traits, cues = zip(*inputs, strict=True)
    views, owners, measures = zip(*mentions, strict=True)
    marked, role_weights, wanted, term_weights = map(np.concatenate, targets)
    return Batch(
        Inputs(
            np.concatenate(names),
            moved(starts, words),
            moved(slots, words),
            moved(neighbours, clauses),
            moved(around, clauses),
            np.concatenate(traits),
            np.concatenate(cues),
        ),
        Mentions(moved(views, words), moved(owners, clauses), np.concatenate(measures)),
        marked,
        role_weights,
        wanted,
        term_weights,
        clauses,
    )


def marked_clauses(example: Example, text: Text, clauses: Sequence[Clause]) -> Floats:
    """A row for each clause, with a 1 for each role that it is marked with."""
    marked = np.zeros((len(clauses), len(Role)), np.float32)
    for at, clause in enumerate(clauses if example.marks else ()):
        span = text.span(clause)
        marked[at, [mark.role for mark in example.marks if tells(span, mark)]] = 1
    return marked


def tells(span: Span, mark: Mark) -> bool:
    """Whether a clause tells a marked part: they share twelve characters, or half of either."""
    shared = min(span[1], mark.end) - max(span[0], mark.start)
    return shared > 0 and (shared >= min(12, (span[1] - span[0]) / 2) or shared >= (mark.end - mark.start) / 2)
