"""The search space of pruning: trees whose nodes may be kept only together with their parent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

# One row per individual, one column per node; True keeps the node.
Genes = NDArray[np.bool_]


@dataclass(slots=True)
class Forest:
    """`parents[i]` is the node that `i` depends on, or -1 for a root; `costs[i]` is its length in characters.

    Keeping nothing of a tree is allowed, so a forest of roots alone is a plain knapsack.
    """

    parents: Final[Sequence[int]]
    costs: Final[Sequence[int]]

    def __len__(self) -> int:
        return len(self.parents)

    def paths(self) -> Genes:
        """Row `i` marks `i` and its ancestors, so column `i` marks the subtree of `i`."""
        rows, columns = [], []
        for node in range(len(self)):
            above = node
            while above >= 0:
                rows.append(node)
                columns.append(above)
                above = self.parents[above]
        paths = np.zeros((len(self), len(self)), dtype=np.bool_)
        paths[rows, columns] = True
        return paths

    def depths(self) -> list[int]:
        """A root has depth 1."""
        return [int(depth) for depth in self.paths().sum(axis=1)]
