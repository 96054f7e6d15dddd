"""The exact optimum of an additive fitness: a knapsack over trees."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from summarizer.pruning.forest import Forest, Genes


def best_pruning(forest: Forest, values: Sequence[float], budget: int) -> Genes:
    """The nodes of greatest total value whose cost is within the budget, in O(nodes × budget).

    In preorder, either a node is kept and the next one is considered, or its whole subtree is skipped.
    """
    room = max(0, min(budget, sum(forest.costs)))
    order, after_subtree = _preorder(forest)
    if sum(compress(forest.costs, worthwhile := _worthwhile(forest, values, order))) <= room:
        return np.array(worthwhile, dtype=np.bool_)
    best = [np.zeros(room + 1)] * (len(order) + 1)
    for place in reversed(range(len(order))):
        node = order[place]
        best[place] = best[after_subtree[place]]
        if worthwhile[node] and (cost := forest.costs[node]) <= room:
            best[place] = best[place].copy()
            with_node = best[place][cost:]
            np.maximum(with_node, best[place + 1][: room + 1 - cost] + values[node], out=with_node)

    kept = np.zeros(len(order), dtype=np.bool_)
    place = 0
    while place < len(order):
        if best[place][room] > best[after_subtree[place]][room]:
            kept[order[place]] = True
            room -= forest.costs[order[place]]
            place += 1
        else:
            place = after_subtree[place]
    return kept


def _worthwhile(forest: Forest, values: Sequence[float], order: Sequence[int]) -> list[bool]:
    """The optimum without a budget: each branch that adds something."""
    parents, totals = forest.parents, [*values, 1]
    for node in reversed(order):
        if totals[node] > 0:
            totals[parents[node]] += totals[node]
    kept = [True] * len(totals)
    for node in order:
        kept[node] = totals[node] > 0 and kept[parents[node]]
    return kept[:-1]


def _preorder(forest: Forest) -> tuple[list[int], list[int]]:
    """The nodes in preorder, and for each place in that order the place that follows its subtree."""
    children: list[list[int]] = [[] for _ in range(len(forest) + 1)]
    for node, parent in enumerate(forest.parents):
        children[parent].append(node)
    order, stack = [], children[-1][::-1]
    while stack:
        order.append(stack.pop())
        stack += children[order[-1]][::-1]
    sizes = [1] * (len(forest) + 1)
    for node in reversed(order):
        sizes[forest.parents[node]] += sizes[node]
    return order, [place + sizes[node] for place, node in enumerate(order)]
