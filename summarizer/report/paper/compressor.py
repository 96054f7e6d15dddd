"""The supervised compressor: an SVM that judges each bunsetsu (§3.3)."""

import math
from collections import Counter
from collections.abc import Sequence

from summarizer.report.paper.passage import Node
from summarizer.report.paper.svm import Svm


def bunsetsu_features(nodes: Sequence[Node]) -> list[list[str]]:
    """Tables 2 and 3. A count is one-hot, and capped at the number of dimensions that the table gives it."""
    dependents = Counter(node.parent for node in nodes)
    return [
        [
            *(["last"] if node.parent < 0 else []),
            f"dependents={min(dependents[position], 9)}",
            f"number in sentence={min(node.index, 29)}",
            f"number in passage={min(position, 49)}",
            f"word position={min(node.line.first_word + node.first_word, 99)}",
            f"distance to head={min(max(0, node.parent - position), 29)}",
            f"depth={min(node.depth, 10)}",
            f"words={min(len(node.tokens), 50)}",
            *dict.fromkeys(f"word={token.lemma}" for token in node.tokens),
            *dict.fromkeys(f"pos={token.pos1}-{token.pos2}-{token.pos3}" for token in node.tokens),
        ]
        for position, node in enumerate(nodes)
    ]


def svm_values(nodes: Sequence[Node], compressor: Svm) -> list[float]:
    """Each margin squashed into (0, 1), so that the budget, and not the sign, settles how much is kept."""
    return [(1 + math.tanh(compressor.margin(features))) / 2 for features in bunsetsu_features(nodes)]
