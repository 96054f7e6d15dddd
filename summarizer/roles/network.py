"""The network: words make a clause, clauses see their neighbours, and each gets log odds for every role.

A second head gives the log odds that a mention of a term belongs in a one-line summary. On disk it is plain arrays.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple, Self

import numpy as np

from summarizer.roles.features import Describer, Floats, Inputs
from summarizer.roles.mentions import Mentions

BAG = 0.3  # what a word anywhere in the clause counts for, beside a cue
_DEEP = 0.4  # its share beside the wide half, which is less often right, but less often sure and wrong
Weights = Mapping[str, Floats]


class Layer(NamedTuple):
    """What a layer was given, and what it gave, with a last row of zeros."""

    given: Floats
    table: Floats


class Pass(NamedTuple):
    words: Floats
    clauses: Layer
    contexts: Layer
    deep: Floats
    wide: Floats

    @property
    def odds(self) -> Floats:
        return self.deep * _DEEP + self.wide * (1 - _DEEP)


def role_pass(weights: Weights, inputs: Inputs) -> Pass:
    words = np.zeros((len(inputs.words) + 1, weights["names"].shape[1]), np.float32)
    weights["names"].take(inputs.words.T, axis=0).sum(0, out=words[:-1])
    pooled = np.maximum.reduceat(words[:-1], inputs.starts)
    clauses = _layer(weights, "clause", pooled, words.take(inputs.slots, axis=0))
    table = clauses.table
    near, around = table.take(inputs.neighbours, axis=0), table.take(inputs.around, axis=0).max(axis=2)
    contexts = _layer(weights, "context", table[:-1], near, around, inputs.traits)
    deep = contexts.table[:-1] @ weights["roles"] + table[:-1] @ weights["own roles"] + weights["roles bias"]
    wide = weights["cues"].take(inputs.cues.T, axis=0).sum(0) + inputs.traits @ weights["traits"]
    wide += np.add.reduceat(weights["cues"].take(inputs.words.T, axis=0).sum(0), inputs.starts) * BAG
    return Pass(words, clauses, contexts, deep, wide)


def term_pass(weights: Weights, roles: Pass, mentions: Mentions) -> tuple[Layer, Floats]:
    views, contexts = roles.words.take(mentions.views, axis=0), roles.contexts.table.take(mentions.clauses, axis=0)
    hidden = _layer(weights, "mention", views, contexts, mentions.measures)
    return hidden, hidden.table[:-1] @ weights["terms"] + weights["terms bias"]


def _layer(weights: Weights, name: str, *parts: Floats) -> Layer:
    given = np.concatenate([part.reshape(len(part), -1) for part in parts], axis=1)
    table = np.zeros((len(given) + 1, len(bias := weights[f"{name} bias"])), np.float32)
    sums = np.matmul(given, weights[name], out=table[:-1])
    sums += bias
    np.maximum(sums, 0, out=sums)
    return Layer(given, table)


@dataclass(frozen=True, eq=False)
class Network:
    """`weights["names"]` has a row for each of `names`. The first name is "", and stands for any unknown one."""

    names: tuple[str, ...]
    weights: Weights

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def describer(self) -> Describer:
        return Describer(self.numbers)

    def shifted(self, odds: Floats) -> Self:
        """With these log odds added to each clause's."""
        return type(self)(self.names, {**self.weights, "roles bias": self.weights["roles bias"] + odds / _DEEP})

    def save(self, file: Path | IO[bytes]) -> None:
        steps = {name: np.abs(each).max() / 127 or 1 for name, each in self.weights.items()}
        arrays = {name: np.round(each / steps[name]).astype(np.int8) for name, each in self.weights.items()}
        arrays |= {f"{name}/step": np.array(step, np.float32) for name, step in steps.items()}
        arrays["/names"] = np.frombuffer("\n".join(self.names).encode(), np.uint8)
        np.savez_compressed(file, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, file: Path | IO[bytes]) -> Self:
        with np.load(file, allow_pickle=False) as arrays:
            weights = {name: arrays[name] * arrays[f"{name}/step"] for name in arrays.files if "/" not in name}
            return cls(tuple(arrays["/names"].tobytes().decode().split("\n")), weights)
