import json
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from summarizer.pruning.forest import Forest
from summarizer.pruning.genetic import Breeder, Evolution, additive, evolve
from summarizer.pruning.knapsack import best_pruning
from summarizer.text.parser import parse
from summarizer.text.terms import content_term
from summarizer.text.tokens import tokenizer_for
from tests.support.forests import forests, is_pruning

CHAIN = Forest([1, 2, 3, -1], [1, 1, 1, 1])


def test_reaches_the_exact_optimum_on_real_sentences_without_seeds():
    lines = (Path(__file__).parent / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    random = np.random.default_rng(0)
    reached = []
    for line in lines:
        chunks = parse(tokenizer_for().tokenize(json.loads(line)["body"]))
        forest = Forest([chunk.head for chunk in chunks], [chunk.end - chunk.start for chunk in chunks])
        values = [sum(random.integers(1, 9) for token in chunk.tokens if content_term(token)) for chunk in chunks]
        budget = sum(forest.costs) * 6 // 10
        reached.append(
            evolve(forest, additive(values), budget) @ values == best_pruning(forest, values, budget) @ values
        )
    assert len(reached) > 100
    assert np.mean(reached) >= 0.95


@given(forests(max_nodes=14), st.integers(0, 40))
def test_every_individual_of_every_generation_is_feasible(forest, budget):
    def fitness(population):
        assert all(is_pruning(forest, genes, budget) for genes in population)
        return population.sum(axis=1).astype(float)

    assert is_pruning(
        forest, evolve(forest, fitness, budget, Evolution(population=12, mutation=0.3, patience=4)), budget
    )


def test_serves_a_fitness_that_is_not_additive():
    terms = np.array([[1, 1, 1, 0], [1, 1, 1, 0], [0, 0, 0, 1]])
    kept = evolve(Forest([-1] * 3, [1] * 3), lambda genes: (genes @ terms > 0).sum(axis=1).astype(float), 2)
    assert kept[2]
    assert kept[0] != kept[1]


def test_the_seed_decides_the_result():
    flat = Forest([-1] * 30, [1] * 30)
    first, again, other = (evolve(flat, additive([1] * 30), 10, Evolution(seed=seed)).tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_stops_on_a_plateau():
    generations = []

    def level(population):
        generations.append(len(population))
        return np.ones(len(population))

    evolve(CHAIN, level, 4, Evolution(population=7, patience=5))
    assert generations == [7] * 6


def test_never_loses_a_start():
    needle = np.arange(40) % 2 == 0
    found = evolve(Forest([-1] * 40, [1] * 40), lambda genes: (genes == needle).all(axis=1) * 1.0, 20, starts=[needle])
    assert found.tolist() == needle.tolist()


def test_an_empty_forest_has_an_empty_pruning():
    assert evolve(Forest([], []), additive([]), 10).tolist() == []


def test_the_roulette_favours_the_fitter_in_proportion():
    drawn = Breeder(CHAIN, 4, np.random.default_rng(0)).roulette(np.tile([0.0, 0.0, 4.0, 8.0], 1000)) % 4
    np.testing.assert_allclose(np.bincount(drawn.ravel(), minlength=4) / drawn.size, [0, 0, 1 / 6, 5 / 6], atol=0.02)


def test_crossover_takes_one_whole_branch_with_its_path():
    breeder = Breeder(Forest([1, 4, 3, 4, -1], [1] * 5), 5, np.random.default_rng(0))
    children = breeder.cross(np.zeros((200, 5), bool), np.ones((200, 5), bool), rate=1)
    assert {"".join(map(str, child * 1)) for child in children} == {"11001", "00111", "11111"}


def test_mutation_prunes_a_branch_or_restores_a_path():
    breeder = Breeder(CHAIN, 4, np.random.default_rng(0))
    halves = np.tile([False, False, True, True], (200, 1))
    mutants = breeder.mutate(halves, rate=0, clones=np.ones(200, bool))
    assert {"".join(map(str, mutant * 1)) for mutant in mutants} == {"1111", "0111", "0001", "0000"}
