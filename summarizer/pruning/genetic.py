"""The genetic algorithm of Tatebayashi et al., §3.4: a gene per node, and operators that act on whole branches.

Every operator works on the whole population at once, and every individual is a pruning within the budget.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from summarizer.pruning.forest import Forest, Genes

Fitness = Callable[[Genes], NDArray[np.float64]]


@dataclass(frozen=True, slots=True)
class Evolution:
    """The defaults are the paper's Table 4, with `mutation` read as the chance per gene.

    The paper gives no number of generations: the search stops after `patience` of them without a better individual.
    """

    population: int = 200
    crossover: float = 0.8
    mutation: float = 0.02
    patience: int = 40
    max_generations: int = 300
    seed: int = 0


PAPER_EVOLUTION = Evolution()


def additive(values: Sequence[float]) -> Fitness:
    """The fitness that sums a value for each kept node."""
    column = np.asarray(values, dtype=np.float64)
    return lambda population: (population * column).sum(axis=1)


def evolve(
    forest: Forest,
    fitness: Fitness,
    budget: int,
    evolution: Evolution = PAPER_EVOLUTION,
    starts: Sequence[Genes] = (),
) -> Genes:
    """The fittest pruning found. `starts` are prunings that join the first, otherwise random, generation."""
    if not len(forest):
        return np.zeros(0, dtype=np.bool_)
    breeder = Breeder(forest, budget, np.random.default_rng(evolution.seed))
    population = np.ones((max(evolution.population, len(starts)), len(forest)), dtype=np.bool_)
    for row, start in enumerate(starts):
        population[row] = start
    population = breeder.fit_budget(population, np.zeros_like(population))
    scores = fitness(population)
    best, best_score, stale = population[scores.argmax()], scores.max(), 0

    for _ in range(evolution.max_generations):
        mothers, fathers = population[breeder.roulette(scores)]
        crossed = breeder.cross(mothers, fathers, evolution.crossover)
        offspring = breeder.mutate(crossed, evolution.mutation, (crossed == mothers).all(axis=1))
        population = breeder.fit_budget(offspring, offspring > mothers)
        population[0] = best
        scores = fitness(population)
        if scores[fittest := scores.argmax()] > best_score:
            best, best_score, stale = population[fittest], scores[fittest], 0
        elif (stale := stale + 1) >= evolution.patience:
            break
    return np.array(best)


class Breeder:
    """The operators, for one forest and budget.

    Matrix products here sum small whole numbers, which is exact, so the result does not depend on the BLAS in use.
    """

    def __init__(self, forest: Forest, budget: int, random: np.random.Generator) -> None:
        self._paths = forest.paths()
        self._subtrees = np.ascontiguousarray(self._paths.T)
        self._to_ancestors = self._paths.astype(np.float64)
        self._to_descendants = self._subtrees.astype(np.float64)
        self._costs = np.asarray(forest.costs, dtype=np.int64)
        self._budget = min(budget, sum(forest.costs))
        self._random = random

    def roulette(self, scores: NDArray[np.float64]) -> NDArray[np.intp]:
        """Two parents for each place, drawn in proportion to their fitness above the generation's mean."""
        wheel = (np.maximum(scores - scores.mean(), 0) + 1e-9).cumsum()
        drawn: NDArray[np.intp] = wheel[:-1].searchsorted(self._random.random((2, len(scores))) * wheel[-1])
        return drawn

    def cross(self, mothers: Genes, fathers: Genes, rate: float) -> Genes:
        """Each mother takes one random branch from the father, with the path that holds it."""
        branch_draw, rate_draw = self._random.random((2, len(mothers)))
        branches = (branch_draw * mothers.shape[1]).astype(np.intp)
        swapped = self._subtrees[branches] & (rate_draw < rate)[:, None]
        return self._with_ancestors(np.where(swapped, fathers, mothers))

    def mutate(self, population: Genes, rate: float, clones: Genes) -> Genes:
        """A hit on a kept node prunes its branch; a hit on a pruned one restores it and the path to it.

        Each of the `clones` is hit at least once, or a converged population would stop searching.
        """
        draws = self._random.random(population.shape)
        hits = draws <= np.maximum(rate, draws.min(axis=1) * clones)[:, None]
        pruned = (hits & population) @ self._to_descendants > 0
        return self._with_ancestors((population > pruned) | (hits > population))

    def fit_budget(self, population: Genes, favoured: Genes) -> Genes:
        """Prune random leaves until each individual fits, sparing the `favoured` genes as long as possible."""
        steps = np.where(favoured, 1.0, np.floor(self._random.random(population.shape) * 4096) + 1)
        # Summed along the path from the root, so a node always ranks after its parent.
        order = (steps @ self._to_descendants).argsort(axis=1, kind="stable")
        rows = np.arange(len(population))[:, None]
        ranked = population[rows, order]
        fitted = np.empty_like(population)
        fitted[rows, order] = ranked & ((ranked * self._costs[order]).cumsum(axis=1) <= self._budget)
        return fitted

    def _with_ancestors(self, population: Genes) -> Genes:
        return population @ self._to_ancestors > 0
