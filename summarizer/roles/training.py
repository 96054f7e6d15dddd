"""Fitting the network, from nothing or from the bundled one. Its deep half goes by Adam over batches of texts."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from summarizer.roles.batches import Batch, batch_of, joined, marked_clauses
from summarizer.roles.examples import Example
from summarizer.roles.features import (
    NEIGHBOURS,
    SLOTS,
    TRAITS,
    Floats,
    cues_of,
    ending_of,
    frame_cues,
    frame_of,
    names_of,
    pairs_of,
)
from summarizer.roles.gradients import deep_gradients, role_errors
from summarizer.roles.labels import Role
from summarizer.roles.linear import fit_wide
from summarizer.roles.mentions import MEASURES, VIEWS
from summarizer.roles.network import Network, role_pass, term_pass
from summarizer.roles.texts import Text, read_text
from summarizer.text.tokens import Tokenizer

_WORD, _CLAUSE, _CONTEXT, _MENTION = 48, 64, 64, 48
_DAMPING = 0.01  # Adam's epsilon. A large one keeps a rare name from moving as far as a common one.
_HIDDEN_PAIRS = 0.5
_LEFT_OUT = np.array([0.15, 0.4, 0.6, 0.5, 0.6, 0])  # by role


@dataclass(frozen=True, slots=True)
class Regime:
    """`hidden_names` is the share of words whose own name is hidden, so that their sense and kanji must do.

    With `abridged`, each marked text is also seen without some of its parts. `decay` draws the weights back to where
    they started. `place_of_a_cause` is how far the wide half may go by where a clause stands: that differs by genre,
    and in a new one it would take the scene for the cause.
    """

    epochs: int = 8
    batch: int = 20
    rate: float = 0.005
    hidden_names: float = 0.5
    hidden_words: float = 0.2
    abridged: bool = True
    decay: float = 0.1
    least_texts: int = 8
    place_of_a_cause: float = 0.02
    seed: int = 0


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
    tables = {each: np.pad(weights[each], ((0, len(names) - len(weights[each])), (0, 0))) for each in ("names", "cues")}
    # Only the rows of the names in these texts can move, and a user's few reports have few of them.
    rows = [at for at, name in enumerate(names) if not name or name in seen]
    weights |= {name: table[rows] for name, table in tables.items()}
    if start is None:
        weights["names"][1:] = random.normal(0, 0.05, weights["names"][1:].shape)
    origin = {name: each * bool(start) for name, each in weights.items()}
    describer = Network(tuple(names[at] for at in rows), weights).describer
    singles = [batch_of(example, text, describer, tokenizer) for example, text in read]
    wide = fit_wide(weights, joined(singles), regime.place_of_a_cause)
    marking = [(example, text) for example, text in read if example.marks and regime.abridged]
    abridged = [(example, part) for example, whole in marking if (part := _abridged(example, whole, random))]
    shorter = [batch_of(example, text, describer, tokenizer) for example, text in abridged]
    singles += [each._replace(term_weights=0 * each.term_weights) for each in shorter]  # the line was the whole's

    means, squares, averages = ({name: np.zeros_like(each) for name, each in weights.items()} for _ in range(3))
    step = averaged = 0
    for epoch in range(regime.epochs):
        for chosen in np.array_split(random.permutation(len(singles)), -(-len(singles) // regime.batch)):
            step += 1
            rate = regime.rate * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            batch = _blurred(joined([singles[at] for at in chosen]), regime, random)
            for name, slope in batch_gradients(weights, batch).items():
                means[name] += 0.1 * (slope - means[name])
                squares[name] += 0.01 * (slope * slope - squares[name])
                pull = regime.decay * (weights[name] - origin[name])
                weights[name] = weights[name] - rate * (means[name] / (np.sqrt(squares[name]) + _DAMPING) + pull)
            # The mean of the later weights carries over to a new genre better than the last ones do.
            if epoch >= regime.epochs // 3 and (step % 4 == 0 or not averaged):
                averaged += 1
                for name, each in weights.items():
                    averages[name] += (each - averages[name]) / averaged
        on_epoch()
    averages |= wide
    for name, table in tables.items():
        table[rows] = averages[name]
    return Network(names, averages | tables)


def batch_gradients(weights: dict[str, Floats], batch: Batch) -> dict[str, Floats]:
    done = role_pass(weights, batch.inputs)
    hidden, term_odds = term_pass(weights, done, batch.mentions)
    by_role = role_errors(done.deep, batch.marked, batch.texts) * batch.role_weights
    by_term = (expit(term_odds) - batch.wanted) * batch.term_weights
    return deep_gradients(weights, batch.inputs, batch.mentions, done, hidden, by_role, by_term)


def _abridged(example: Example, text: Text, random: np.random.Generator) -> Text | None:
    """Without some of its parts, as many a real report is. Or the network would take any clause for a missing cause."""
    marked = marked_clauses(example, text, text.clauses)
    stays = random.random(len(Role)) >= _LEFT_OUT
    # How short it is must say nothing of which parts it has.
    is_lost = random.random(len(text.sentences)) < random.random()
    clauses = [
        each
        for each, roles in zip(text.clauses, marked > 0, strict=True)
        if (stays[roles].any() if roles.any() else not is_lost[each.sentence])
    ]
    return replace(text, clauses=clauses) if 0 < len(clauses) < len(text.clauses) else None


def _names_in(text: Text) -> set[str]:
    words = {word for each in text.sentences for word in each.words}
    endings = {ending_of(text.sentences[sentence].words[first:stop]) for sentence, first, stop in text.clauses}
    frames = [frame_cues(*frame_of(each.words)) for each in text.sentences if each.words]
    pairs = [pairs_of(each.words) for each in text.sentences]
    return {name for names in (*map(names_of, words), *map(cues_of, endings), *frames, *pairs) for name in names}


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


def _blurred(batch: Batch, regime: Regime, random: np.random.Generator) -> Batch:
    """With some words made unknown, as many of a new genre's are. Function words have no kanji, and mostly stay."""
    words = batch.inputs.words
    draws = random.random(len(words)) * np.where(words[:, 2] > 0, 1, 4)
    words[draws < regime.hidden_names, 0] = 0
    words[draws < regime.hidden_words, 2:4] = 0
    words[draws < regime.hidden_words / 2, 4] = 0
    words[random.random(len(words)) < _HIDDEN_PAIRS, 5] = 0
    return batch
