"""Chunk a sentence into bunsetsu, then link them by Sassano's (2004) shift-reduce algorithm."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, count, islice, pairwise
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
    Lexicon,
    Word,
    pair_features,
)
from summarizer.text.parser.network import Network, Window
from summarizer.text.tokens import Token
from summarizer.text.words import Word as TaggedWord

MODEL_FOLDER = Path(__file__).with_name("model")
MODEL_FILES = ("chunker.npz", "linker.npz")

# The networks take so many rows at a time, which the processor's cache holds.
_TOKEN_BLOCK, _BUNSETSU_BLOCK = 128, 96
_REACH = 48  # a bunsetsu that has found no head within so many takes the next that it is offered

Structure = tuple[list[int], list[int]]  # where each bunsetsu starts, and where the last ends; and each one's head


class Bunsetsu(NamedTuple):
    """`start` and `end` are offsets into the text; `head` is the index of a later bunsetsu, or -1 for the root."""

    tokens: tuple[Token, ...]
    start: int
    end: int
    head: int


class _Numbers(dict[str, int]):
    def __missing__(self, name: str) -> int:
        return 0


class Parser:
    """The chunker says whether a bunsetsu starts at a token; the linker, whether one bunsetsu depends on another."""

    def __init__(self, chunker: Network, linker: Network) -> None:
        self._chunker = chunker
        self._linker = linker
        tokens, bunsetsu = (_Numbers(zip(each.names, count())) for each in (chunker, linker))
        self._lexicon = Lexicon(tokens.__getitem__, bunsetsu.__getitem__)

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
        ((bounds, heads),) = self.structures([tokens])
        whole = tuple(tokens)
        return [
            Bunsetsu(whole[start:end], whole[start].start, whole[end - 1].end, head)
            for (start, end), head in zip(pairwise(bounds), heads, strict=True)
        ]

    def structures(self, sentences: Sequence[Sequence[Token | TaggedWord]]) -> list[Structure]:
        """Of one sentence or more, none of them empty."""
        pairs = list(map(bracket_pairs, sentences))
        kept = [
            (outside_asides(each, own) or None) if own else None for each, own in zip(sentences, pairs, strict=True)
        ]
        words = [
            self._lexicon.words(each if own is None else map(each.__getitem__, own))
            for each, own in zip(sentences, kept, strict=True)
        ]
        starts = list(map(_later_starts, words, self._gaps(words)))
        rows = self._lexicon.bunsetsu_rows(
            [(each, [0, *own, len(each)]) for each, own in zip(words, starts, strict=True)]
        )
        answers, found = self._answers(rows, [len(own) + 1 for own in starts]), []
        for tokens, brackets, places, own in zip(sentences, pairs, kept, starts, strict=True):
            bounds = [0, *(own if places is None else [_bound(tokens, places, start) for start in own]), len(tokens)]
            stops = [tokens[bound - 1].surface in "。!?" for bound in bounds[1:]]
            found.append((bounds, _link(islice(answers, len(own)), scopes(brackets, bounds), stops)))
        return found

    def _gaps(self, sentences: Sequence[Sequence[Word]]) -> Iterator[list[int]]:
        """For each sentence, the words at which the chunker would start a bunsetsu."""
        rows = self._lexicon.token_rows(sentences)
        answers: list[bool] = []
        for start in range(0, len(rows) - 2 * Window.MARGIN, _TOKEN_BLOCK):
            inputs = GAP_WINDOW.inputs(rows[start : start + _TOKEN_BLOCK + 2 * Window.MARGIN], GAP_WINDOW.end)
            answers += self._chunker.decide(self._chunker.embed(inputs)).tolist()
        start = 0
        for words in sentences:
            yield list(compress(range(len(words)), answers[start : start + len(words)]))
            start += len(words) + Window.MARGIN

    def _answers(self, rows: NDArray[np.intc], sizes: Sequence[int]) -> Iterator[bytes]:
        """For each bunsetsu but a sentence's first: whether each earlier one depends on it, the nearest first."""
        linker = self._linker
        reaches: list[int] = []
        for size in sizes:
            reaches += *range(min(size, _REACH)), *[_REACH] * (size - _REACH), *[0] * Window.MARGIN
        del reaches[-Window.MARGIN :]
        for start in range(0, len(reaches), _BUNSETSU_BLOCK):
            own, first = reaches[start : start + _BUNSETSU_BLOCK], start - reaches[start]
            block, counts = rows[first : start + len(own) + 2 * Window.MARGIN], np.array(own)
            heads, ends = np.arange(start - first, start - first + len(own)).repeat(counts), counts.cumsum()
            dependents = heads + (ends - counts - 1).repeat(counts) - np.arange(len(heads))
            hidden = pair_features(block, dependents, heads) @ linker.dense
            hidden += linker.embed(DEPENDENT_WINDOW.inputs(block, HEAD_WINDOW.end)).take(dependents, axis=0)
            hidden += linker.embed(HEAD_WINDOW.inputs(block, HEAD_WINDOW.end)).take(heads, axis=0)
            answers = linker.decide(hidden).tobytes()
            yield from [answers[end - size : end] for size, end in zip(own, ends.tolist(), strict=True) if size]


def _later_starts(words: Sequence[Word], proposed: list[int]) -> list[int]:
    """Where the second and later bunsetsu start. Each has a word, and a bracket stays with what it encloses."""
    starts = []
    for start, end in pairwise([*proposed, len(words)]):
        role = words[start].role
        if not start or words[start - 1].role == OPENER or role in (COMMA, CLOSER):
            continue
        if role <= FUNCTION or any(word.role <= FUNCTION for word in words[start:end]):
            starts.append(start)
    first_word = next((position for position, word in enumerate(words) if word.role <= FUNCTION), len(words))
    return [start for start in starts if start > first_word]


def _link(answers: Iterable[bytes], scopes: Sequence[Scope], stops: Sequence[bool]) -> list[int]:
    """`stops` marks the bunsetsu that end a sentence quoted within this one: no arc passes over them."""
    heads = [-1] * len(scopes)
    stack = [0]
    for head, depends in enumerate(answers, 1):
        opened = scopes[head].first
        while stack:
            top = stack[-1]
            if scopes[top].last != head:
                if top < opened or (stops[top] and not stops[head]):
                    break
                if not stops[head] and head - top <= _REACH and not depends[head - top - 1]:
                    break
            heads[stack.pop()] = head
        stack.append(head)
    return heads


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
