"""Sentences with known bunsetsu and heads, and a parser's accuracy on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

from summarizer.errors import InputError
from summarizer.jsonl import read_rows
from summarizer.text.parser.parsing import Parser
from summarizer.text.tokens import Token, tokenizer_for


@dataclass(frozen=True, slots=True)
class Tree:
    """`bounds` holds the position of each bunsetsu's first token, then the number of tokens.

    A bunsetsu that starts inside one of our tokens has None there.
    """

    tokens: tuple[Token, ...]
    bounds: tuple[int | None, ...]
    heads: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Accuracy:
    """F1 in percent. An arc is right when both its bunsetsu have exactly the right extent; roots do not count."""

    bunsetsu_f1: float
    dependency_f1: float


def read_treebank(path: Path) -> list[Tree]:
    """Read rows of {"chunks": [text, ...], "heads": [index, ..., -1]}."""
    return [tree_of(place, row.get("chunks"), row.get("heads")) for place, row in read_rows(path)]


def tree_of(place: str, chunks: object, heads: object) -> Tree:
    if not isinstance(chunks, list) or not chunks or not all(isinstance(it, str) and it.strip() for it in chunks):
        raise InputError(f'{place}: "chunks" must list the text of each bunsetsu.')
    if not isinstance(heads, list) or len(heads) != len(chunks) or not all(type(head) is int for head in heads):
        raise InputError(f'{place}: "heads" must list one index for each of the {len(chunks)} chunks.')
    if not all(-1 <= head < len(heads) for head in heads):
        raise InputError(f"{place}: each head must be the index of a chunk, from 0, or -1 for the root.")
    tokens = tuple(tokenizer_for().tokenize("".join(chunks)))
    positions = {token.start: position for position, token in enumerate(tokens)}
    offsets = accumulate(map(len, chunks), initial=0)
    starts = (offset + len(chunk) - len(chunk.lstrip()) for offset, chunk in zip(offsets, chunks, strict=False))
    return Tree(tokens, (*map(positions.get, starts), len(tokens)), tuple(heads))


def measure(parser: Parser, trees: Iterable[Tree]) -> Accuracy:
    """Accuracy from raw text, so the errors of the tokenizer and the chunker count too."""
    bunsetsu, arcs = [], []
    for tree in trees:
        parsed = parser.parse(tree.tokens)
        found = list(pairwise(accumulate((len(each.tokens) for each in parsed), initial=0)))
        true = list(pairwise(tree.bounds))
        bunsetsu.append(_overlap(found, true))
        arcs.append(_overlap(_arcs(found, [each.head for each in parsed]), _arcs(true, tree.heads)))
    return Accuracy(_f1(bunsetsu), _f1(arcs))


def _arcs(extents: Sequence[object], heads: Sequence[int]) -> list[object]:
    return [(extent, extents[head]) for extent, head in zip(extents, heads, strict=True) if head >= 0]


def _overlap(found: Sequence[object], true: Sequence[object]) -> tuple[int, int]:
    return len(set(found) & set(true)), len(found) + len(true)


def _f1(overlaps: Sequence[tuple[int, int]]) -> float:
    return 200 * sum(shared for shared, _ in overlaps) / max(1, sum(total for _, total in overlaps))
