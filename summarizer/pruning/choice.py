"""Choosing sentences and their pruning together: the GA over all their trees, from the knapsack's optimum."""

from collections.abc import Mapping, Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.pruning.forest import Forest, Genes
from summarizer.pruning.genetic import Evolution, evolve
from summarizer.pruning.knapsack import best_pruning
from summarizer.pruning.trees import Tree
from summarizer.roles.sheets import Mention

# The knapsack's optimum seeds the population, so a small one that stops early is enough.
_EVOLUTION = Evolution(population=24, mutation=0.06, patience=2, max_generations=20)
# Values are whole numbers, whose sums do not depend on the order of addition.
SCALE = 1000
# What a character adds: a little, so that what fits is left as it was written; or less than nothing, so that room is
# not filled with a time or an outlet's name that nobody wants.
FULLY, SPARINGLY = 3, -6
_GRACE_VALUE = 150
# A gain smaller than this is not worth a search.
_NEGLIGIBLE = 400
_NEEDED = 1000 * SCALE


class Option(NamedTuple):
    """A tree with the worth of each node: `terms` count once in a summary, and `values` add up."""

    tree: Tree
    terms: list[dict[str, int]]
    values: list[int]


def weigh(tree: Tree, mentions: Sequence[Mention], bonuses: Mapping[int, float], per_char: int = FULLY) -> Option:
    """`bonuses` are by word, for the node that holds it."""
    terms: list[dict[str, int]] = [{} for _ in tree.pieces]
    owners = tree.owners
    for word, term, worth in mentions:
        if (node := owners[word]) >= 0 and (gain := int(worth * SCALE + 0.5)) > terms[node].get(term, -1):
            terms[node][term] = gain
    values = [
        cost * per_char + int(grace * _GRACE_VALUE) for cost, grace in zip(tree.forest.costs, tree.graces, strict=True)
    ]
    for node, loss in enumerate(tree.losses):
        if loss:
            values[node] += (lost := round(loss * SCALE))
            values[tree.forest.parents[node]] -= lost
    for word, bonus in bonuses.items():
        if owners[word] >= 0:
            values[owners[word]] += round(bonus * SCALE)
    return Option(tree, terms, values)


class Choice:
    """The options as one forest. The first `needed` are shown or none is; each later one costs `price`."""

    def __init__(self, options: Sequence[Option], budget: int, needed: int = 1, price: float = 0) -> None:
        self._options, self._budget = options, budget
        parents: list[int] = []
        self._roots: list[int] = []
        for option in options:
            shift = len(parents)
            self._roots.append(shift)
            parents += [-1, *[parent + shift for parent in option.tree.forest.parents[1:]]]
        self._forest = Forest(parents, [cost for option in options for cost in option.tree.forest.costs])
        self._terms = [terms for option in options for terms in option.terms]
        self._values = [value for option in options for value in option.values]
        for root in self._roots[needed:]:
            self._values[root] -= round(price * SCALE)
        for root in self._roots[:needed]:
            self._values[root] += _NEEDED
        self._base = needed * _NEEDED
        self._totals = self._gains(self._roots[:needed])
        self.kept: list[bool] = best_pruning(self._forest, self._totals, budget).tolist()
        self.fits = all(self.kept[root] for root in self._roots[:needed])

    def _gains(self, sure: Sequence[int]) -> list[int]:
        """The most that each node can add. A term that the `sure` nodes have counts only as far as it is worth more."""
        had: dict[str, int] = {}
        gains = self._values.copy()
        for node in (*sure, *[node for node in range(len(gains)) if node not in sure]):
            terms = self._terms[node]
            gains[node] += sum(terms.values())
            if not had.keys().isdisjoint(terms):
                gains[node] -= sum([min(gain, had.get(term, 0)) for term, gain in terms.items()])
            if node in sure:
                had |= _beside(terms, had)
        return gains

    def length(self) -> int:
        return sum(compress(self._forest.costs, self.kept))

    def terms(self) -> set[str]:
        return set(chain.from_iterable(compress(self._terms, self.kept)))

    def worth(self) -> float:
        """Of what is kept so far, with each term counted once."""
        return (sum(compress(self._values, self.kept)) + sum(self._shown().values()) - self._base) / SCALE

    def _shown(self) -> dict[str, int]:
        """Each term that is kept, with its worth at its best mention."""
        best: dict[str, int] = {}
        for terms in compress(self._terms, self.kept):
            best |= _beside(terms, best)
        return best

    def evolved(self) -> list[tuple[Tree, list[bool]]]:
        """The trees to show, each with the nodes to keep.

        The knapsack counts a term at each mention that may go, so its total bounds the fitness. Where its pruning
        repeats nothing, it has reached that bound, and there is nothing left to evolve.
        """
        bound = sum(compress(self._totals, self.kept)) - self._base
        if bound - self.worth() * SCALE > _NEGLIGIBLE and not all(self.kept):
            self.kept = evolve(self._forest, self._fitness(), self._budget, _EVOLUTION, [np.array(self.kept)]).tolist()
        return [
            (option.tree, self.kept[root : root + len(option.values)])
            for option, root in zip(self._options, self._roots, strict=True)
            if self.kept[root]
        ]

    def _fitness(self) -> "_Fitness":
        return _Fitness(self._terms, self._values)


def _beside(terms: dict[str, int], others: dict[str, int]) -> dict[str, int]:
    """Those that are worth more than among the others."""
    return terms if others.keys().isdisjoint(terms) else {k: v for k, v in terms.items() if v > others.get(k, -1)}


class _Fitness:
    """The worth of each term at its best mention, and the nodes' own values."""

    def __init__(self, terms: Sequence[Mapping[str, int]], values: Sequence[int]) -> None:
        mentions = sorted([(term, node, gain) for node, own in enumerate(terms) for term, gain in own.items()])
        names, nodes, gains = zip(*mentions, strict=True)
        self._starts = np.array([at for at, name in enumerate(names) if not at or name != names[at - 1]])
        self._nodes, self._gains, self._values = np.array(nodes), np.array(gains), np.array(values, np.float64)

    def __call__(self, population: Genes) -> NDArray[np.float64]:
        covered = np.maximum.reduceat(population[:, self._nodes] * self._gains, self._starts, axis=1)
        scores: NDArray[np.float64] = covered.sum(axis=1) + population @ self._values
        return scores
