"""Random forests of dependency trees, and a plain statement of what a pruning is."""

from hypothesis import strategies as st

from summarizer.pruning.forest import Forest


@st.composite
def forests(draw, max_nodes):
    count = draw(st.integers(1, max_nodes))
    parents = [draw(st.sampled_from([-1, *range(node + 1, count)])) for node in range(count)]
    return Forest(parents, draw(st.lists(st.integers(0, 9), min_size=count, max_size=count)))


def is_pruning(forest, genes, budget):
    kept = [node for node in range(len(forest)) if genes[node]]
    connected = all(forest.parents[node] < 0 or forest.parents[node] in kept for node in kept)
    return connected and sum(forest.costs[node] for node in kept) <= budget
