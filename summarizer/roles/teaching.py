"""Adapting the model to a user's genre, role by role, where that does better on reports that were kept aside."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from summarizer.errors import InputError
from summarizer.roles.batches import marked_clauses
from summarizer.roles.examples import Example, marked_by_labels, read_marked
from summarizer.roles.labels import Role
from summarizer.roles.lesson import Lesson, bundled_network
from summarizer.roles.reading import Reading, read_text
from summarizer.roles.training import Regime, fit
from summarizer.text.tokens import Tokenizer

__all__ = ["LEAST_REPORTS", "MOST_REPORTS", "Accuracy", "Teaching", "marked_by_labels", "read_marked", "teach"]

LEAST_REPORTS = 10
MOST_REPORTS = 3000
_FOLDS = 4
_ENOUGH_KEPT_ASIDE = 200
_SEEN_IN_ALL = 2400  # reports times epochs


class Accuracy(NamedTuple):
    """How often a role's best clause was a marked one, among the `reports` that were kept aside and mark it."""

    reports: int
    before: float
    after: float
    taught: bool


@dataclass(frozen=True, slots=True)
class Teaching:
    """`lesson` is the one that was given, with the roles that gained replaced. `reports` were learned from."""

    lesson: Lesson | None
    reports: int
    accuracy: dict[str, Accuracy]


def teach(
    examples: Sequence[Example],
    lesson: Lesson | None,
    tokenizer: Tokenizer,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Teaching:
    """Learns from at most `MOST_REPORTS`, drawn evenly. A role that fewer than `LEAST_REPORTS` mark stays as it was."""
    chosen = list({each.body: each for each in examples}.values())
    chosen = random.Random(0).sample(chosen, min(len(chosen), MOST_REPORTS))
    marking = {role: sum(any(mark.role is role for mark in each.marks) for each in chosen) for role in Role}
    roles = [role for role, count in marking.items() if count >= LEAST_REPORTS]
    if not roles:
        raise InputError(
            "Teaching needs {least} different reports that mark one role; the most for any role is {most}.",
            least=LEAST_REPORTS,
            most=max(marking.values()),
        )
    regime = Regime(epochs=min(max(_SEEN_IN_ALL // len(chosen), 4), 16), batch=8, rate=0.002, least_texts=2)
    folds = min(_FOLDS, -(-_ENOUGH_KEPT_ASIDE * _FOLDS // len(chosen)))
    before: dict[Role, list[tuple[bool, float]]] = {role: [] for role in roles}
    after: dict[Role, list[tuple[bool, float]]] = {role: [] for role in roles}
    for fold in range(folds):
        on_progress(fold, folds + 1)
        rest = [each for at, each in enumerate(chosen) if at % _FOLDS != fold]
        trial = Lesson().with_part(roles, fit(rest, tokenizer, regime, bundled_network()))
        for example in chosen[fold::_FOLDS]:
            _judge(example, tokenizer, (lesson, before), (trial, after))
    accuracy = {role: _compared(before[role], after[role]) for role in roles if before[role]}
    on_progress(folds, folds + 1)
    if gained := [role for role, each in accuracy.items() if each.taught]:
        lesson = (lesson or Lesson()).with_part(gained, fit(chosen, tokenizer, regime, bundled_network()))
    return Teaching(lesson, len(chosen), {role.name.lower(): each for role, each in accuracy.items()})


def _judge(
    example: Example, tokenizer: Tokenizer, *tallies: tuple[Lesson | None, dict[Role, list[tuple[bool, float]]]]
) -> None:
    """Notes whether each role's best clause is a marked one, and what share of the belief the marked ones have."""
    text = read_text(example.body, tokenizer)
    marked = marked_clauses(example, text, text.clauses)
    for lesson, tally in tallies:
        odds = Reading(text, lesson).odds
        for role, outcomes in tally.items():
            if marked[:, role].any():
                outcomes.append((bool(marked[odds[:, role].argmax(), role]), softmax(odds[:, role]) @ marked[:, role]))


def _compared(before: Sequence[tuple[bool, float]], after: Sequence[tuple[bool, float]]) -> Accuracy:
    """Of two that are right equally often, the surer one is better."""
    old, new = np.mean(before, axis=0).tolist(), np.mean(after, axis=0).tolist()
    return Accuracy(len(before), old[0], new[0], new > old)
