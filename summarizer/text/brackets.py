"""Brackets, which the treebanks hardly have, and so are handled by rule."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from summarizer.text.tokens import Token
from summarizer.text.words import Word

_OPENER_OF = dict(zip(")」』】]〉》〕}”", "(「『【[〈《〔{“", strict=True))
OPENERS = frozenset(_OPENER_OF.values())
CLOSERS = frozenset(_OPENER_OF)
BRACKETS = OPENERS | CLOSERS
_ASIDE_OPENERS = frozenset("([〔")
_ASIDE_WORDS = 30
_LINKS = ("為", "所", "際")

Pair = tuple[int, int]


class Scope(NamedTuple):
    """The bunsetsu in which a quotation opens and the one in which it closes."""

    first: int
    last: int


def bracket_pairs(words: Sequence[Token | Word]) -> list[Pair]:
    """Positions of the brackets that match, properly nested, in the order in which they open."""
    found = [(position, word.surface) for position, word in enumerate(words) if word.surface in BRACKETS]
    if not found:
        return []
    pairs: list[Pair] = []
    stack: list[int] = []
    waiting = dict.fromkeys(OPENERS, 0)
    for position, bracket in found:
        if bracket in OPENERS:
            stack.append(position)
            waiting[bracket] += 1
        elif waiting[opener := _OPENER_OF[bracket]]:
            while (unclosed := words[stack[-1]].surface) != opener:
                waiting[unclosed] -= 1
                stack.pop()
            waiting[opener] -= 1
            pairs.append((stack.pop(), position))
    return sorted(pairs)


def outside_asides(words: Sequence[Token | Word], pairs: Sequence[Pair]) -> Sequence[int]:
    """Positions of the words left when remarks in parentheses are set aside; all, if the remark is the sentence."""
    kept: list[int] = []
    resume = 0
    for start, end in pairs:
        whole = start == 0 and end >= len(words) - 1 - (words[-1].fields[1] == "句点")
        if start >= resume and words[start].surface in _ASIDE_OPENERS and not whole:
            kept += range(resume, start)
            resume = end + 1
    kept += range(resume, len(words))
    return kept


def before_an_aside(words: Sequence[Word], stop: int) -> int:
    """Where the verb of 上昇し（85℃） ends, if such an aside ends before word `stop`; else `stop`."""
    if words[stop - 1].surface == ")":
        for at in range(stop - 2, max(stop - _ASIDE_WORDS, 0), -1):
            if words[at].surface in "()":
                verb = words[at - 1].fields
                return at if words[at].surface == "(" and (verb[4] or verb[0] == "助詞" or verb[5] in _LINKS) else stop
    return stop


def scopes(pairs: Sequence[Pair], bounds: Sequence[int]) -> list[Scope]:
    """For each bunsetsu, the innermost quotation still open where it ends; else the whole sentence."""
    count = len(bounds) - 1
    stack = [Scope(0, count - 1)]
    if not pairs:
        return stack * count
    pending = [Scope(bisect_right(bounds, start) - 1, bisect_right(bounds, end) - 1) for start, end in reversed(pairs)]
    found = []
    for index in range(count):
        while len(stack) > 1 and stack[-1].last == index:
            stack.pop()
        while pending and pending[-1].first == index:
            if (scope := pending.pop()).last > index:
                stack.append(scope)
        found.append(stack[-1])
    return found
