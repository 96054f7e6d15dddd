"""Fitting the network, from nothing or from the bundled one, by Adam over batches of texts."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from summarizer.roles.examples import Example, Mark
from summarizer.roles.features import (
    NEIGHBOURS,
    NONE,
    SLOTS,
    TRAITS,
    Clause,
    Describer,
    Floats,
    Inputs,
    Places,
    cues_of,
    ending_of,
    names_of,
)
from summarizer.roles.gradients import deep_gradients, role_errors, wide_gradients
from summarizer.roles.labels import Role
from summarizer.roles.mentions import MEASURES, VIEWS, Mentions, mentions_in, summary_term
from summarizer.roles.network import Network, role_pass, term_pass
from summarizer.roles.reading import BLOCK_CLAUSES, Text, read_text
from summarizer.summary import Span
from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer

_WORD, _CLAUSE, _CONTEXT, _MENTION = 48, 64, 64, 48
# How far a word within a mark of each role is taken to belong in a one-line summary.
_IN_A_SUMMARY = {Role.EVENT: 0.9, Role.HARM: 0.8, Role.POINT: 0.9, Role.CAUSE: 0.5}
_TERM_LOSS = 0.25


@dataclass(frozen=True, slots=True)
class Regime:
    """`hidden_names` is the share of words whose own name is hidden, so that their kanji must do.

    `decay` draws the weights back to where they started.
    """

    epochs: int = 10
    batch: int = 16
    rate: float = 0.003
    hidden_names: float = 0.4
    hidden_words: float = 0.12
    decay: float = 0.1
    wide_pace: float = 8
    eps: float = 0.3
    least_texts: int = 4
    seed: int = 0


class Batch(NamedTuple):
    """One text or several. Each `…_weights` says how much each target counts, and is 0 where it is not known."""

    inputs: Inputs
    mentions: Mentions
    marked: Floats
    role_weights: Floats
    wanted: Floats
    term_weights: Floats
    texts: Places


def fit(
    examples: Sequence[Example],
    tokenizer: Tokenizer,
    regime: Regime,
    start: Network | None = None,
    on_epoch: Callable[[], None] = lambda: None,
) -> Network:
    random = np.random.default_rng(regime.seed)
    read = [(each, text) for each in examples if (text := read_text(each.body, tokenizer)).clauses]
    seen = Counter(name for _, text in read for name in _names_in(text))
    common = sorted(name for name, count in seen.items() if count >= regime.least_texts)
    names = tuple(dict.fromkeys([*(start.names if start else [""]), *common]))
    weights = dict(start.weights) if start else _first_weights(random)
    for table in ("names", "cues"):
        weights[table] = np.pad(weights[table], ((0, len(names) - len(weights[table])), (0, 0)))
    if start is None:
        weights["names"][1:] = random.normal(0, 0.05, weights["names"][1:].shape)
    origin = {name: each * bool(start) for name, each in weights.items()}
    describer = Network(names, weights).describer
    singles = [_single(example, text, describer, tokenizer) for example, text in read]

    means, squares, averages = ({name: np.zeros_like(each) for name, each in weights.items()} for _ in range(3))
    step = averaged = 0
    for epoch in range(regime.epochs):
        for chosen in np.array_split(random.permutation(len(singles)), -(-len(singles) // regime.batch)):
            step += 1
            rate = regime.rate * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            batch = _blurred(_joined([singles[at] for at in chosen]), regime, random)
            for name, slope in batch_gradients(weights, batch).items():
                means[name] += 0.1 * (slope - means[name])
                squares[name] += 0.01 * (slope * slope - squares[name])
                pace = regime.wide_pace if name in ("cues", "traits") else 1
                pull = regime.decay * (weights[name] - origin[name])
                weights[name] = weights[name] - rate * (
                    pace * means[name] / (np.sqrt(squares[name]) + (regime.eps if pace > 1 else 0.01)) + pull
                )
            # The mean of the later weights carries over to a new genre better than the last ones do.
            if epoch >= regime.epochs // 3 and (step % 4 == 0 or not averaged):
                averaged += 1
                for name, each in weights.items():
                    averages[name] += (each - averages[name]) / averaged
        on_epoch()
    return Network(names, averages)


def batch_gradients(weights: dict[str, Floats], batch: Batch) -> dict[str, Floats]:
    done = role_pass(weights, batch.inputs)
    hidden, term_odds = term_pass(weights, done, batch.mentions)
    deep, wide = (role_errors(odds, batch.marked, batch.texts) * batch.role_weights for odds in (done.deep, done.wide))
    by_term = (expit(term_odds) - batch.wanted) * batch.term_weights
    found = deep_gradients(weights, batch.inputs, batch.mentions, done, hidden, deep, by_term)
    return found | wide_gradients(weights, batch.inputs, wide)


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


def _names_in(text: Text) -> set[str]:
    words = {word for each in text.sentences for word in each.words}
    endings = {ending_of(text.sentences[sentence].words[first:stop]) for sentence, first, stop in text.clauses}
    return {name for word in words for name in names_of(word)} | {name for each in endings for name in cues_of(each)}


def _first_weights(random: np.random.Generator) -> dict[str, Floats]:
    shapes = {
        "clause": ((1 + SLOTS) * _WORD, _CLAUSE),
        "context": ((3 + NEIGHBOURS) * _CLAUSE + TRAITS, _CONTEXT),
        "mention": (VIEWS * _WORD + _CONTEXT + MEASURES, _MENTION),
        "roles": (_CONTEXT, len(Role)),
        "own roles": (_CLAUSE, len(Role)),
        "terms": (_MENTION,),
    }
    weights = {name: random.standard_normal(shape, np.float32) * shape[0] ** -0.5 for name, shape in shapes.items()}
    biases = {f"{name} bias": np.zeros(shapes[name][1], np.float32) for name in ("clause", "context", "mention")}
    rare = {"roles bias": np.full(len(Role), -2, np.float32), "terms bias": np.full(1, -2, np.float32)}
    blank = {"names": (1, _WORD), "cues": (1, len(Role)), "traits": (TRAITS, len(Role))}
    return weights | biases | rare | {name: np.zeros(shape, np.float32) for name, shape in blank.items()}


def _single(example: Example, text: Text, describer: Describer, tokenizer: Tokenizer) -> Batch:
    clauses = text.clauses[:BLOCK_CLAUSES]
    terms, mentions = mentions_in(text.sentences, clauses)
    marked = marked_clauses(example, text, clauses)
    known = np.array([role in example.roles for role in Role], np.float32)
    if example.headline:
        headline = {summary_term(word) for word in tokenizer.words(normalize(example.headline).text)}
        wanted = np.array([term in headline for term in terms], np.float32)
        if not example.marks:  # the clause that has most of the headline is taken for the point
            shared = Counter(
                at for at, term in set(zip(mentions.clauses.tolist(), terms, strict=True)) if term in headline
            )
            for at in sorted(shared, key=lambda at: (-shared[at], at))[:1]:
                marked[at, Role.POINT], known[Role.POINT] = 1, 0.3 * (shared[at] > 2)
    else:
        wanted = np.array(_in_marks(example, text)[: len(terms)], np.float32)
    counts = _TERM_LOSS * example.weight * bool(example.headline or {Role.EVENT, Role.HARM} <= example.roles)
    return Batch(
        describer.inputs(text.sentences, clauses),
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
        if summary_term(text.sentences[sentence].words[at])
    ]
    return [
        max([_IN_A_SUMMARY.get(role, 0) for role, start, end in example.marks if start <= at < end], default=0.05)
        for at in starts
    ]


def _joined(singles: Sequence[Batch]) -> Batch:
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


def _blurred(batch: Batch, regime: Regime, random: np.random.Generator) -> Batch:
    """With some words made unknown, as many of a new genre's are. Function words have no kanji, and mostly stay."""
    words = batch.inputs.words
    draws = random.random(len(words)) * np.where(words[:, 2] > 0, 1, 4)
    words[draws < regime.hidden_names, 0] = 0
    words[draws < regime.hidden_words, 2:] = 0
    return batch
