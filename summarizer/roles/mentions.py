"""What the network sees of each mention of a term, to judge whether a one-line summary would have it."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from summarizer.roles.features import NONE, Block, Floats, Places
from summarizer.text.words import Word

VIEWS = 4  # the word before, the word itself, the next, and the particle or the ending that closes its phrase
MEASURES = 14

_OFTEN = 25  # a term that comes more often than this is a form's wording, and no more wanted for that
_ENDS_A_PHRASE = np.isin(np.arange(128), [*b"ojyx."])  # by the role of a word
_DEPTHS = {"(": 1, ")": -1, "「": 64, "」": -64, "『": 64, "』": -64}


class Mentions(NamedTuple):
    """A row for each mention. `views` are places among the words of the clauses, and `clauses` among the clauses."""

    views: Places
    clauses: Places
    measures: Floats


def mentions_in(blocks: Sequence[Block]) -> tuple[list[str], Mentions]:
    """Each mention's term, and its description. Position counts beside how far the rest of its block takes it up."""
    words: list[Word] = []
    terms: list[str] = []
    counted: list[str] = []
    firsts: list[int] = []  # for each mention, the first of its term in the block
    by_clause: list[int] = []
    by_sentence: list[int] = []
    by_block: list[int] = []
    for number, (tagged, clauses, _, _) in enumerate(blocks):
        start, opening, previous = len(words), len(by_sentence) // 3, NONE
        for sentence, first, stop in clauses:
            words += tagged[sentence].words[first:stop]
            if previous != (previous := sentence):
                by_sentence += number, len(by_sentence) // 3 - opening, tagged[sentence].words[-1].surface not in "。」"
            by_clause += len(words), len(by_sentence) // 3 - 1
        counted += [word.counted for word in words[start:]]
        own = list(filter(None, counted[start:]))
        seen: dict[str, int] = {}
        firsts += map(seen.setdefault, own, range(len(terms), len(terms) + len(own)))
        terms += own
        by_block += start, len(words), opening, len(seen)
    if not terms:
        return terms, Mentions(np.zeros((0, VIEWS), np.intp), np.zeros(0, np.intp), np.zeros((0, MEASURES), np.float32))
    places, kinds = np.fromiter(compress(range(len(words)), counted), np.intp, len(terms)), np.array(firsts)
    stops, sentences = np.array(by_clause).reshape(-1, 2).T
    homes, ranks, unclosed = np.array(by_sentence).reshape(-1, 3).T
    extents = np.array(by_block).reshape(-1, 4)
    owners = np.asarray(stops.searchsorted(places, side="right"))
    rows = sentences[owners]
    starts, ends, _, distinct = extents[homes[rows]].T

    roles = np.frombuffer("".join([*[word.role for word in words], "."]).encode(), np.uint8)
    (closers,) = _ENDS_A_PHRASE[roles].nonzero()
    views = np.array([places - 1, places, places + 1, closers[closers.searchsorted(places)]])
    views[(views < starts) | (views >= ends)] = NONE
    depths = np.array([0, *[_DEPTHS.get(word.surface, 0) for word in words]]).cumsum()
    depths = depths[places] - depths[starts]

    sizes, counts = np.bincount(rows, minlength=len(ranks)), np.log(np.minimum(np.bincount(kinds), _OFTEN)[kinds])
    # How much of each sentence the rest of the block takes up, from 0 to 1.
    echo = np.bincount(rows, counts, len(ranks)) / np.sqrt(sizes + 4)
    echo = (echo / np.maximum(np.maximum.reduceat(echo, extents[:, 2]), 1e-9)[homes])[rows]
    earliness, to_the_end = 1 / (ranks[rows] + 1), sizes.cumsum()[rows] - np.arange(len(terms))
    measures = [
        counts,
        np.log1p(np.minimum(np.bincount(kinds, echo), _OFTEN))[kinds],
        np.log1p(np.minimum(np.bincount(kinds, unclosed[rows]), _OFTEN))[kinds],
        np.log(distinct) / 4,
        echo,
        echo * earliness,
        earliness,
        earliness[kinds],
        unclosed[rows],
        depths % 64 > 0,
        depths >= 64,
        to_the_end / sizes[rows],
        1 / to_the_end,
        1 / (stops[owners] - places),
    ]
    return terms, Mentions(views.T, owners, np.array(measures, dtype=np.float32).T)
