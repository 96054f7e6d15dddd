"""Choosing sentences and their pruning together: the GA over all their trees, from the knapsack's optimum."""

from collections.abc import Iterator, Mapping, Sequence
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

Place = tuple[int, int]  # where a sentence starts in the body, and a word of it


class Bond(NamedTuple):
    """Showing `word` without any of the `wanted` words costs so much."""

    word: int
    wanted: Sequence[Place]
    cost: float


class Option(NamedTuple):
    """A tree with the worth of each node: `terms` count once in a summary, and `values` add up."""

    tree: Tree
    terms: list[dict[str, int]]
    values: list[int]
    bonds: Sequence[Bond] = ()


class _Link(NamedTuple):
    """A bond between nodes."""

    node: int
    wanted: list[int]
    cost: int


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
        self._links = self._linked() if any(option.bonds for option in options) else []
        self._totals = self._gains(self._roots[:needed])
        self.kept: list[bool] = best_pruning(self._forest, self._totals, budget).tolist()
        self.fits = all(self.kept[root] for root in self._roots[:needed])
        if self.fits and (broken := self._broken(self.kept)):
            self.kept = max(self.kept, *self._mended(broken), key=self._worth_of)

    def _linked(self) -> list[_Link]:
        """A bond that nothing here can keep is only a price on its node."""
        shifted = list(zip(self._options, self._roots, strict=True))
        homes = {option.tree.source.tagged.sentence.start: (option.tree.owners, root) for option, root in shifted}
        links = []
        for option, root in shifted:
            for word, places, cost in option.bonds:
                if (node := option.tree.owners[word]) < 0:
                    continue
                owned = [(homes[start][0][at], homes[start][1]) for start, at in places if start in homes]
                if not (wanted := [owner + shift for owner, shift in owned if owner >= 0]):
                    self._values[root + node] -= round(cost * SCALE)
                elif root + node not in wanted:
                    links.append(_Link(root + node, wanted, round(cost * SCALE)))
        return links

    def _broken(self, kept: Sequence[bool]) -> list[_Link]:
        return [link for link in self._links if kept[link.node] and not any(map(kept.__getitem__, link.wanted))]

    def _mended(self, broken: Sequence[_Link]) -> Iterator[list[bool]]:
        """The knapsack knows no pairs. So it tries once to give each node what it wants, and once to do without it."""
        for change in ([(each.wanted[0], each.cost) for each in broken], [(each.node, -each.cost) for each in broken]):
            totals = self._totals.copy()
            for node, value in change:
                totals[node] += value
            yield best_pruning(self._forest, totals, self._budget).tolist()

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
        return self._worth_of(self.kept) / SCALE

    def _worth_of(self, kept: Sequence[bool]) -> int:
        best: dict[str, int] = {}  # each term at its best mention
        for terms in compress(self._terms, kept):
            best |= _beside(terms, best)
        lost = sum([link.cost for link in self._broken(kept)]) if self._links else 0
        return sum(compress(self._values, kept)) + sum(best.values()) - lost - self._base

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
        return _Fitness(self._terms, self._values, self._links)


def _beside(terms: dict[str, int], others: dict[str, int]) -> dict[str, int]:
    """Those that are worth more than among the others."""
    return terms if others.keys().isdisjoint(terms) else {k: v for k, v in terms.items() if v > others.get(k, -1)}


class _Fitness:
    """The worth of each term at its best mention, and the nodes' own values, less the broken bonds."""

    def __init__(self, terms: Sequence[Mapping[str, int]], values: Sequence[int], links: Sequence[_Link]) -> None:
        self._links = links
        mentions = sorted([(term, node, gain) for node, own in enumerate(terms) for term, gain in own.items()])
        names, nodes, gains = zip(*mentions, strict=True)
        self._starts = np.array([at for at, name in enumerate(names) if not at or name != names[at - 1]])
        self._nodes, self._gains, self._values = np.array(nodes), np.array(gains), np.array(values, np.float64)

    def __call__(self, population: Genes) -> NDArray[np.float64]:
        covered = np.maximum.reduceat(population[:, self._nodes] * self._gains, self._starts, axis=1)
        scores: NDArray[np.float64] = covered.sum(axis=1) + population @ self._values
        for node, wanted, cost in self._links:
            scores -= cost * (population[:, node] > population[:, wanted].any(axis=1))
        return scores
