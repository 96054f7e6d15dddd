from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.pruning.forest import Forest
from summarizer.pruning.knapsack import best_pruning
from tests.support.forests import forests, is_pruning


@given(forests(max_nodes=8), st.integers(0, 30), st.data())
def test_equals_the_best_of_all_prunings(forest, budget, data):
    values = data.draw(st.lists(st.integers(-3, 9), min_size=len(forest), max_size=len(forest)))
    everything = [np.array(genes) for genes in product([False, True], repeat=len(forest))]
    best = max(genes @ values for genes in everything if is_pruning(forest, genes, budget))
    kept = best_pruning(forest, values, budget)
    assert is_pruning(forest, kept, budget)
    assert kept @ values == pytest.approx(best)


def test_pays_for_a_worthless_parent_to_reach_its_child():
    assert best_pruning(Forest([1, 3, 3, -1], [2, 2, 4, 1]), [9, 0, 5, 0], 5).tolist() == [True, True, False, True]


def test_a_root_has_depth_one():
    assert Forest([1, 3, 3, -1, -1], [1] * 5).depths() == [3, 2, 2, 1, 1]
