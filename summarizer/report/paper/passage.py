"""Extracted sentences, parsed into one forest with a node for each bunsetsu."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, groupby

from summarizer.document import Document
from summarizer.pruning.forest import Forest
from summarizer.report.paper.reading import Line
from summarizer.report.paper.wording import piece_cost, spell
from summarizer.summary import Span, SummarySentence
from summarizer.text.parser import Parser
from summarizer.text.tokens import Token


@dataclass(frozen=True, slots=True)
class Node:
    """A bunsetsu. `index` and `first_word` count within its line; `parent` is a position in the passage, or -1."""

    line: Line
    tokens: tuple[Token, ...]
    span: Span
    cost: int
    index: int
    first_word: int
    parent: int
    depth: int


def parse_passage(body: str, lines: Iterable[Line], parser: Parser) -> list[Node]:
    """The nodes in the order of the text. A root has depth 1."""
    nodes: list[Node] = []
    for line in sorted(lines, key=lambda each: each.number):
        parsed = parser.parse(line.tokens)
        depths = [1] * len(parsed)
        for index in reversed(range(len(parsed) - 1)):
            depths[index] = depths[parsed[index].head] + 1
        offset, words, previous_end = len(nodes), 0, parsed[0].start
        for index, (tokens, start, end, head) in enumerate(parsed):
            # Words that one character expands to share its span, which belongs to the first of them.
            span = max(start, previous_end), end
            cost = piece_cost(body, span, previous_end)
            parent = offset + head if head >= 0 else -1
            nodes.append(Node(line, tokens, span, cost, index, words, parent, depths[index]))
            words, previous_end = words + len(tokens), end
    return nodes


def forest_of(nodes: Sequence[Node], *, tree_pruning: bool = True) -> Forest:
    """Without tree pruning, any set of bunsetsu may be kept."""
    return Forest([node.parent if tree_pruning else -1 for node in nodes], [node.cost for node in nodes])


def kept_sentences(document: Document, nodes: Sequence[Node], kept: Iterable[object]) -> list[SummarySentence]:
    shown = (node for node in compress(nodes, kept) if node.cost)
    spelled = (
        spell(document.body, [node.span for node in group])
        for _, group in groupby(shown, key=lambda node: node.line.number)
    )
    return [SummarySentence(text, document.id, spans) for text, spans in spelled]
