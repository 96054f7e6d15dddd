"""Choosing sentences and their pruning together: one GA run over all their trees."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from summarizer.pruning.forest import Forest, Genes
from summarizer.pruning.genetic import Evolution, evolve
from summarizer.pruning.knapsack import best_pruning
from summarizer.report.pruning import Tree

# Knapsack optima seed the population, so a small one that stops early is enough.
_EVOLUTION = Evolution(population=32, mutation=0.05, patience=3, max_generations=40)
# Weights are scaled to whole numbers, whose sums do not depend on the order of addition.
_HEAVIEST_TERM = 10_000
# Of a sentence that is shown, what fits is left as it was written.
_CHARACTER_VALUE = 40
# What a further sentence must be worth, so that the last few characters are not filled with a stray line.
_SENTENCE_PRICE = 2_000
_LEANING_PRICE = 6_000
# A verb loses its ending, a person a given name or an event its cause only to make room for words that count.
_GRACE_VALUE = 1_500
_FORBIDDEN = 10_000_000


@dataclass(frozen=True, slots=True)
class Option:
    """One way to show sentence number `sentence`, whose terms count `factor` times.

    It is never shown without the sentences in `requires`. Beside another sentence, it costs `price` times the usual.
    """

    sentence: int
    tree: Tree
    factor: float = 1.0
    requires: tuple[int, ...] = ()
    price: float = 1.0


def choose(options: Sequence[Option], weights: Mapping[str, float], budget: int) -> list[tuple[Option, list[bool]]]:
    """The options to show, each with the branches to keep. Empty if nothing sound fits."""
    if not options:
        return []
    fitness = _Fitness(options, weights)
    kept = evolve(fitness.forest, fitness, budget, _EVOLUTION, fitness.seeds(budget))
    if fitness(kept[None])[0] <= 0:
        return []
    return [
        (option, kept[root : root + len(option.tree.branches)].tolist())
        for option, root in zip(options, fitness.roots, strict=True)
        if kept[root]
    ]


class _Fitness:
    """The weight of the terms shown, each counted once, less the prices of what makes a summary hard to read."""

    def __init__(self, options: Sequence[Option], weights: Mapping[str, float]) -> None:
        self._options = options
        self.roots = list(accumulate((len(option.tree.branches) for option in options[:-1]), initial=0))
        nodes = [
            (option, root, branch)
            for option, root in zip(options, self.roots, strict=True)
            for branch in option.tree.branches
        ]
        self.forest = Forest(
            [root + branch.parent if branch.parent >= 0 else -1 for _, root, branch in nodes],
            [branch.cost for _, _, branch in nodes],
        )
        columns: dict[str, int] = {}
        cells = [
            (node, columns.setdefault(term, len(columns)), weights.get(term, 0.0) * option.factor)
            for node, (option, _, branch) in enumerate(nodes)
            for term in branch.terms
        ]
        self._gains = np.zeros((len(nodes), len(columns)))
        if cells:
            rows, places, gains = zip(*cells, strict=True)
            self._gains[rows, places] = gains
            self._gains = np.rint(self._gains * (_HEAVIEST_TERM / (max(gains) or 1)))
        self._mentions = np.sign(self._gains)

        self._values = np.array(self.forest.costs, dtype=np.float64) * _CHARACTER_VALUE
        self._values[self.roots] = 0
        self._values += [_GRACE_VALUE * branch.graceful for _, _, branch in nodes]
        self._prices = np.zeros(len(nodes))
        self._prices[self.roots] = [round(_SENTENCE_PRICE * option.price) for option in options]
        self._values -= self._prices
        # A kept node pays its price, and gets it back from the root of the sentence that it wants.
        self._pairs = np.zeros((len(nodes), len(nodes)))
        for node, (option, root, branch) in enumerate(nodes):
            if branch.leans and node != root:
                self._want(node, option.sentence - 1, _LEANING_PRICE)
            if node == root:
                for sentence in option.requires:
                    self._want(node, sentence, _FORBIDDEN)
                for rival in self._roots_of(option.sentence):
                    self._pairs[root, rival] -= 4 * _FORBIDDEN * (rival != root)

    def __call__(self, population: Genes) -> NDArray[np.float64]:
        genes = population.astype(np.float64)
        covered = ((genes @ self._gains) // np.maximum(genes @ self._mentions, 1)).sum(axis=1)
        priced = ((genes @ self._pairs + self._values) * genes).sum(axis=1)
        # Only further sentences pay: the cheapest one shown is let off.
        first_is_free = (
            np.where(population[:, self.roots], self._prices[self.roots], _FORBIDDEN).min(axis=1) % _FORBIDDEN
        )
        scores: NDArray[np.float64] = np.maximum(covered + priced + first_is_free, 0)
        return scores

    def seeds(self, budget: int) -> list[Genes]:
        """Each option at its additive best, alone or beside the least of what it requires; then with others added."""
        values = self._gains.sum(axis=1) + self._values
        values[self.roots] = np.maximum(values[self.roots], 0) + _FORBIDDEN
        seeds = []
        for option, root in zip(self._options, self.roots, strict=True):
            seed = np.zeros(len(self.forest), dtype=np.bool_)
            required = [other for sentence in option.requires for other in self._roots_of(sentence)[:1]]
            seed[required] = True
            room = budget - sum(self.forest.costs[other] for other in required)
            branches = option.tree.branches
            tree = Forest([branch.parent for branch in branches], [branch.cost for branch in branches])
            seed[root : root + len(tree)] = best_pruning(tree, values[root : root + len(tree)].tolist(), room)
            seeds.append(seed)
        together = np.zeros(len(self.forest), dtype=np.bool_)
        shown: set[int] = set()
        for place in np.argsort(-self(np.array(seeds)), kind="stable"):
            sentence, joined = self._options[place].sentence, together | seeds[place]
            if sentence not in shown and joined @ np.array(self.forest.costs) <= budget:
                together = joined
                shown.add(sentence)
        return [*seeds, together]

    def _roots_of(self, sentence: int) -> list[int]:
        return [root for option, root in zip(self._options, self.roots, strict=True) if option.sentence == sentence]

    def _want(self, node: int, sentence: int, price: int) -> None:
        self._values[node] -= price
        self._pairs[node, self._roots_of(sentence)] += price
