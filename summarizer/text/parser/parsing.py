"""Chunk a sentence into bunsetsu, then link them by Sassano's (2004) shift-reduce algorithm."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from summarizer.text.brackets import Scope, bracket_pairs, outside_asides, scopes
from summarizer.text.parser.features import (
    CLOSER,
    COMMA,
    DEPENDENT_WINDOW,
    FUNCTION,
    GAP_WINDOW,
    HEAD_WINDOW,
    OPENER,
    PAIR_WIDTH,
    Lexicon,
    Word,
    pair_features,
)
from summarizer.text.parser.network import Network, Window
from summarizer.text.tokens import Token
from summarizer.text.words import Word as TaggedWord

MODEL_FOLDER = Path(__file__).with_name("model")
MODEL_FILES = ("chunker.npz", "linker.npz")

# Longer sentences go through the networks in blocks, which keeps time and memory linear.
_TOKEN_BLOCK = 2_000
_BUNSETSU_BLOCK = 64


class Bunsetsu(NamedTuple):
    """`start` and `end` are offsets into the text; `head` is the index of a later bunsetsu, or -1 for the root."""

    tokens: tuple[Token, ...]
    start: int
    end: int
    head: int


class Parser:
    """The chunker says whether a bunsetsu starts at a token; the linker, whether one bunsetsu depends on another."""

    def __init__(self, chunker: Network, linker: Network) -> None:
        self._chunker = chunker
        self._linker = linker
        tokens, bunsetsu = ({name: number for number, name in enumerate(each.names)} for each in (chunker, linker))
        self._lexicon = Lexicon(lambda name: tokens.get(name, 0), lambda name: bunsetsu.get(name, 0))

    @classmethod
    def load(cls, folder: Path = MODEL_FOLDER) -> Self:
        return cls(*(Network.load(folder / name) for name in MODEL_FILES))

    def save(self, folder: Path) -> None:
        for network, name in zip((self._chunker, self._linker), MODEL_FILES, strict=True):
            network.save(folder / name)

    def parse(self, tokens: Sequence[Token]) -> list[Bunsetsu]:
        """A projective tree with every token in one bunsetsu.

        A remark in parentheses lies within one bunsetsu. A quotation is a subtree under the one in which it closes.
        """
        if not tokens:
            return []
        bounds, heads = self.structure(tokens)
        whole = tuple(tokens)
        return [
            Bunsetsu(whole[start:end], whole[start].start, whole[end - 1].end, head)
            for (start, end), head in zip(pairwise(bounds), heads, strict=True)
        ]

    def structure(self, tokens: Sequence[Token | TaggedWord]) -> tuple[list[int], list[int]]:
        """Where each bunsetsu starts, and where the last ends; and each one's head. `tokens` must not be empty."""
        pairs = bracket_pairs(tokens)
        kept = outside_asides(tokens, pairs) if pairs else range(len(tokens))
        words = self._lexicon.words(map(tokens.__getitem__, kept) if pairs else tokens)
        starts = self._later_starts(words)
        bounds = [0, *([_bound(tokens, kept, start) for start in starts] if pairs else starts), len(tokens)]
        heads = [-1]
        if starts:
            rows = self._lexicon.bunsetsu_rows(words, [0, *starts, len(words)])
            stops = [tokens[bound - 1].surface in "。!?" for bound in bounds[1:]]
            heads = self._link(rows, scopes(pairs, bounds), stops)
        return bounds, heads

    def _later_starts(self, words: Sequence[Word]) -> list[int]:
        """Where the second and later bunsetsu start. Each has a word, and a bracket stays with what it encloses."""
        rows = self._lexicon.token_rows(words)
        proposed: list[int] = []
        for start in range(0, len(words), _TOKEN_BLOCK):
            inputs = GAP_WINDOW.inputs(rows[start : start + _TOKEN_BLOCK + 2 * Window.MARGIN], GAP_WINDOW.end)
            proposed += (self._chunker.decide(self._chunker.embed(inputs)).nonzero()[0] + start).tolist()
        starts = []
        for start, end in pairwise([*proposed, len(words)]):
            if not start or words[start - 1].role == OPENER or words[start].role in (COMMA, CLOSER):
                continue
            if words[start].role <= FUNCTION or any(word.role <= FUNCTION for word in words[start:end]):
                starts.append(start)
        first_word = next((position for position, word in enumerate(words) if word.role <= FUNCTION), len(words))
        return [start for start in starts if start > first_word]

    def _link(self, rows: NDArray[np.intc], scopes: Sequence[Scope], stops: Sequence[bool]) -> list[int]:
        """`stops` marks the bunsetsu that end a sentence quoted within this one: no arc passes over them."""
        heads = [-1] * len(scopes)
        stack = [0]
        for head, (first, answers) in enumerate(self._answers(rows), 1):
            opened = scopes[head].first
            while stack:
                top = stack[-1]
                if scopes[top].last != head:
                    if top < opened or (stops[top] and not stops[head]):
                        break
                    if not stops[head] and top >= first and not answers[top - first]:
                        break
                heads[stack.pop()] = head
            stack.append(head)
        return heads

    def _answers(self, rows: NDArray[np.intc]) -> Iterator[tuple[int, list[bool]]]:
        """For each bunsetsu but the first: the earliest one in view, and whether each from there on depends on it."""
        linker, count = self._linker, len(rows) - 2 * Window.MARGIN
        done = 1
        while done < count:
            first = max(0, done - _BUNSETSU_BLOCK // 2)
            size = min(_BUNSETSU_BLOCK, count - first)
            block = rows[first : first + size + 2 * Window.MARGIN]
            hidden = (pair_features(block).reshape(-1, PAIR_WIDTH) @ linker.dense).reshape(size, size, -1)
            hidden += linker.embed(DEPENDENT_WINDOW.inputs(block, HEAD_WINDOW.end))[:, None]
            hidden += linker.embed(HEAD_WINDOW.inputs(block, HEAD_WINDOW.end))
            for answers in (
                linker.decide(hidden.reshape(size * size, -1)).reshape(size, size).T[done - first :].tolist()
            ):
                yield first, answers
            done = first + size


def _bound(tokens: Sequence[Token | TaggedWord], kept: Sequence[int], start: int) -> int:
    """A remark goes with the word before it, unless that is a particle or a comma: 装置は|(株)東和の."""
    before = kept[start - 1]
    return before + 1 if tokens[before].fields[0] == "助詞" or tokens[before].fields[1] == "読点" else kept[start]


@cache
def bundled_parser() -> Parser:
    return Parser.load()


def parse(tokens: Sequence[Token]) -> list[Bunsetsu]:
    """Parse one sentence with the bundled model."""
    return bundled_parser().parse(tokens)
