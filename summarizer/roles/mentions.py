"""What the network sees of each mention of a term, to judge whether a one-line summary would have it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from summarizer.roles.features import NONE, Clause, Floats, Places
from summarizer.text.clauses import Tagged
from summarizer.text.terms import summary_term

VIEWS = 4  # the word before, the word itself, the next, and the particle or the ending that closes its phrase
MEASURES = 14

_OFTEN = 25  # a term that comes more often than this is a form's wording, and no more wanted for that
_PHRASE_END = re.compile("[ojyx.]|$")  # over the roles of words
_DEPTHS = {"(": 1, ")": -1, "「": 64, "」": -64, "『": 64, "』": -64}


class Mentions(NamedTuple):
    """A row for each mention. `views` are places among the words of the clauses, and `clauses` among the clauses."""

    views: Places
    clauses: Places
    measures: Floats


def mentions_in(tagged: Sequence[Tagged], clauses: Sequence[Clause]) -> tuple[list[str], Mentions]:
    """Each mention's term, and its description. Position counts beside how far the rest of the text takes it up."""
    words = [word for sentence, first, stop in clauses for word in tagged[sentence].words[first:stop]]
    roles = "".join([word.role for word in words])
    found = [(at, term) for at, term in enumerate(map(summary_term, words)) if term]
    terms = [term for _, term in found]
    if not terms:
        return terms, Mentions(np.zeros((0, VIEWS), np.intp), np.zeros(0, np.intp), np.zeros((0, MEASURES), np.float32))
    numbers: dict[str, int] = {}
    places, kinds = np.array([(at, numbers.setdefault(term, len(numbers))) for at, term in found]).T
    ends = np.array([stop.start() for stop in _PHRASE_END.finditer(roles)])
    views = np.column_stack([places - 1, places, places + 1, ends[ends.searchsorted(places)]])
    views[views >= len(words)] = NONE

    stops = np.array(list(accumulate([stop - first for _, first, stop in clauses])))
    owners = np.asarray(stops.searchsorted(places, side="right"))
    ranks = {sentence: rank for rank, sentence in enumerate(Counter([clause.sentence for clause in clauses]))}
    rows = np.array([ranks[clause.sentence] for clause in clauses])[owners]
    sizes, counts = np.bincount(rows, minlength=len(ranks)), np.log(np.minimum(np.bincount(kinds), _OFTEN))[kinds]
    # How much of each sentence the rest of the text takes up, from 0 to 1.
    echo = np.bincount(rows, counts, len(ranks)) / np.sqrt(sizes + 4)
    echo /= echo.max() or 1
    unclosed = np.array([tagged[sentence].words[-1].surface not in "。」" for sentence in ranks])
    depths = np.array(list(accumulate([_DEPTHS.get(word.surface, 0) for word in words])))[places]
    to_the_end = sizes.cumsum()[rows] - np.arange(len(terms))
    first_row = np.empty(len(numbers))
    first_row[kinds[::-1]] = rows[::-1]
    measures = [
        counts,
        np.log1p(np.minimum(np.bincount(kinds, echo[rows]), _OFTEN))[kinds],
        np.log1p(np.minimum(np.bincount(kinds, unclosed[rows]), _OFTEN))[kinds],
        np.full(len(terms), np.log(len(numbers)) / 4),
        echo[rows],
        echo[rows] / (rows + 1),
        1 / (rows + 1),
        1 / (first_row[kinds] + 1),
        unclosed[rows],
        depths % 64 > 0,
        depths >= 64,
        to_the_end / sizes[rows],
        1 / to_the_end,
        1 / (stops[owners] - places),
    ]
    return terms, Mentions(views, owners, np.array(measures, dtype=np.float32).T)
