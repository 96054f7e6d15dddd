"""The greedy oracle: with the reference in hand, an approximate upper bound on what pruning can score (§4.3)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from summarizer.pruning.forest import Forest
from summarizer.text.terms import content_term
from summarizer.text.tokens import Token


def greedy_oracle(
    forest: Forest, words: Sequence[Iterable[Token]], reference: Iterable[Token], budget: int
) -> list[bool]:
    """Keep adding the node, with its missing ancestors, that matches most reference words for its length."""
    wanted = Counter(filter(None, map(content_term, reference)))
    matches = [[term for term in map(content_term, tokens) if term in wanted] for tokens in words]
    kept = [False] * len(forest)
    while True:
        best_rate, best_path = 0.0, []
        for node, terms in enumerate(matches):
            if not kept[node] and any(wanted[term] > 0 for term in terms):
                path = _missing_path(forest, kept, node, budget)
                gain = (Counter(term for each in path for term in matches[each]) & wanted).total()
                if (rate := gain / max(1, sum(forest.costs[each] for each in path))) > best_rate:
                    best_rate, best_path = rate, path
        if not best_path:
            return kept
        for node in best_path:
            kept[node] = True
            wanted.subtract(matches[node])
            budget -= forest.costs[node]


def _missing_path(forest: Forest, kept: Sequence[bool], node: int, budget: int) -> list[int]:
    """The node and its ancestors that are not yet kept; nothing, if they do not fit."""
    path = []
    while node >= 0 and not kept[node]:
        if (budget := budget - forest.costs[node]) < 0:
            return []
        path.append(node)
        node = forest.parents[node]
    return path
