"""Adapting the model to a user's genre, role by role, where that does better on reports that were kept aside."""

import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from summarizer.errors import InputError
from summarizer.roles.batches import marked_clauses
from summarizer.roles.examples import Example, marked_by_labels, read_marked
from summarizer.roles.labels import Role
from summarizer.roles.lesson import Lesson, Part, bundled_network
from summarizer.roles.reading import read_roles
from summarizer.roles.texts import read_text
from summarizer.roles.training import Regime, fit
from summarizer.text.tokens import Tokenizer

__all__ = ["LEAST_REPORTS", "MOST_REPORTS", "Accuracy", "Teaching", "marked_by_labels", "read_marked", "teach"]

LEAST_REPORTS = 10
MOST_REPORTS = 3000
_FOLDS = 4
_ENOUGH_KEPT_ASIDE = 200
_SEEN_IN_ALL = 800  # reports times epochs


class Accuracy(NamedTuple):
    """How often the card took a marked clause for a role, among the `reports` that were kept aside and mark it."""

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
    epochs = min(max(_SEEN_IN_ALL // len(chosen), 4), 16)
    regime = Regime(epochs=epochs, batch=8, rate=0.002, abridged=False, least_texts=2, place_of_a_cause=0.6)
    # A model that knows its causes by heart is too shy of new ones, and the more so the rarer they are.
    bolder = np.zeros(len(Role), np.float32)
    bolder[Role.CAUSE] = (1 + np.log(len(chosen) / max(marking[Role.CAUSE], LEAST_REPORTS))) / 2
    folds = min(_FOLDS, -(-_ENOUGH_KEPT_ASIDE * _FOLDS // len(chosen)))
    trials: dict[Role, list[_Trial]] = {role: [] for role in roles}
    for fold in range(folds):
        on_progress(fold, folds + 1)
        rest = [each for at, each in enumerate(chosen) if at % _FOLDS != fold]
        candidate = Lesson((Part(roles, fit(rest, tokenizer, regime, bundled_network()).shifted(bolder)),))
        for example in chosen[fold::_FOLDS]:
            for role, trial in _tried(example, tokenizer, lesson, candidate):
                trials[role].append(trial)
    accuracy = {role: _compared(trials[role]) for role in roles if any(each.is_marked for each in trials[role])}
    on_progress(folds, folds + 1)
    if gained := [role for role, each in accuracy.items() if each.taught]:
        network = fit(chosen, tokenizer, regime, bundled_network()).shifted(bolder)
        lesson = (lesson or Lesson()).with_part(Part(gained, network, frozenset(map(_checksum, chosen))))
    return Teaching(lesson, len(chosen), {role.name.lower(): each for role, each in accuracy.items()})


class _Trial(NamedTuple):
    """For each model: whether it is right, and what share of its belief the marked clauses have.

    Where none is marked, it is right not to tell the role.
    """

    before: tuple[bool, float]
    after: tuple[bool, float]
    is_marked: bool
    is_new: bool


def _tried(
    example: Example, tokenizer: Tokenizer, lesson: Lesson | None, candidate: Lesson
) -> Iterator[tuple[Role, _Trial]]:
    text = read_text(example.body, tokenizer)
    marked = marked_clauses(example, text, text.clauses)
    readings = *read_roles([text], lesson), *read_roles([text], candidate)
    for role in example.roles.intersection(candidate.parts[0].roles) if text.clauses else ():
        own = marked[:, role]
        before, after = (
            (bool(own[each.parts[role][0]] if role in each.parts else not own.any()), softmax(each.odds[:, role]) @ own)
            for each in readings
        )
        yield role, _Trial(before, after, bool(own.any()), not (lesson and lesson.has_seen(role, _checksum(example))))


def _compared(trials: Sequence[_Trial]) -> Accuracy:
    """The better one finds no fewer marks, and is right more often; or as often, and more surely.

    An earlier lesson knows its own reports by heart, so where there are enough others, only those count.
    """
    new = [each for each in trials if each.is_new]
    counted = new if sum(each.is_marked for each in new) >= LEAST_REPORTS else trials
    found = [(each.before[0], each.after[0]) for each in counted if each.is_marked]
    found_before, found_after = np.mean(found, axis=0).tolist()
    before, after = np.mean([(each.before, each.after) for each in counted], axis=0).tolist()
    return Accuracy(len(found), found_before, found_after, found_after >= found_before and after > before)


def _checksum(example: Example) -> int:
    return zlib.crc32(repr((example.body, example.marks)).encode())
