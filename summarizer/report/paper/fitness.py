"""The GA's two fitness functions, as a value for each bunsetsu (§3.3)."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from summarizer.report.paper.passage import Node
from summarizer.report.paper.reading import Line, noun_term
from summarizer.text.terms import content_term


def tf_idep(term_count: int, depth: int) -> float:
    """Weight of a word: frequent in the document, near the root."""
    return math.log1p(term_count) / depth**2


def tf_idep_values(nodes: Sequence[Node], lines: Sequence[Line]) -> list[float]:
    counts = Counter(term for line in lines for term in map(content_term, line.tokens) if term)
    return [sum(tf_idep(counts[content_term(token)], node.depth) for token in node.tokens) for node in nodes]


def tf_idf_values(nodes: Sequence[Node], weights: Mapping[str, float]) -> list[float]:
    return [sum(weights.get(noun_term(token), 0.0) for token in node.tokens) for node in nodes]
