"""How likely each term of a document is to stand in a one-line summary of it."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Role

_KINDS = {Role.NAME: 0, Role.TIME: 1, Role.LATIN: 2, Role.NUMBER: 3, Role.COUNTER: 4, Role.VERB: 5}
_KINDS |= {Role.QUALITY: 6, Role.ADJECTIVE: 6, Role.NOUN: 7}
_ASIDE = re.compile(r"^[^。はがを]{0,40}によ(?:ると|れば)|\([^()]*\)|[0-9]+[月日時分]|午[前後]")

FEATURES = (
    "name", "time", "latin", "number", "counter", "verb", "quality", "noun",
    "count", "spread", "document_size", "one_character", "katakana",
    "early", "opening", "earned_opening", "central", "introduces", "in_heading",
)  # fmt: skip
COEFFICIENTS = np.array(
    [
        -0.23,
        -1.7,
        -0.45,
        -0.89,
        -1.01,
        -1.5,
        -0.84,
        -0.69,
        0.7,
        0.73,
        -0.82,
        -0.1,
        0.16,
        1.31,
        0.53,
        -0.57,
        0.82,
        0.19,
        0.38,
    ]
)
_TITLE_BONUS = 1.5


class Terms(NamedTuple):
    """A sentence's content terms with their roles, apart from those of its source, its dates and its parentheses."""

    roles: dict[str, str]
    counted: list[str]


def read_terms(text: str, tokenizer: Tokenizer) -> Terms:
    words = tokenizer.words(_ASIDE.sub("、", normalize(text).text))
    found = [(word.content or word.surface.lower(), word.role) for word in words if word.content or word.role in "ld"]
    return Terms(dict(found), [term for term, _ in found])


def term_weights(pairs, title):
    terms, f = term_features(pairs)
    z = f @ COEFFICIENTS + _TITLE_BONUS * np.array([t in title.roles for t in terms])
    return dict(zip(terms, (1 / (1 + np.exp(-z))).tolist()))


def term_features(pairs):
    from summarizer.text import cues

    sentences = [t for _, t in pairs]
    headings = [s.heading for s, _ in pairs]
    openers = np.array([not (cues.leans_on_previous(s.text) or cues.connective_length(s.text)) for s, _ in pairs])
    counts = Counter(term for each in sentences for term in each.counted)
    terms = list(counts)
    if not terms:
        return terms, np.zeros((0, len(FEATURES)))
    columns = {term: column for column, term in enumerate(terms)}
    present = np.zeros((len(sentences), len(terms)))
    roles = {}
    for row, each in enumerate(sentences):
        present[row, [columns[term] for term in each.roles]] = 1
        roles |= each.roles
    spread = present.sum(axis=0)
    sizes = present.sum(axis=1)
    echo = (present * np.log(spread)).sum(axis=1) / np.sqrt(sizes + 4)
    echo /= echo.max() or 1
    first = present.argmax(axis=0)
    f = np.zeros((len(terms), len(FEATURES)))
    f[np.arange(len(terms)), [_KINDS[roles[term]] for term in terms]] = 1
    f[:, 8] = np.log(list(counts.values()))
    f[:, 9] = np.log(spread)
    f[:, 10] = math.log(len(terms))
    f[:, 11] = [len(term) == 1 for term in terms]
    f[:, 12] = ["ァ" <= term[0] <= "ヺ" for term in terms]
    f[:, 13] = 1 / (1 + first)
    f[:, 14] = present[0] * openers[0]
    f[:, 15] = present[0] * echo[0] * openers[0]
    f[:, 16] = (present * echo[:, None] ** 2).max(axis=0)
    f[:, 17] = (present * (echo * openers)[:, None] ** 2).max(axis=0)
    f[:, 18] = (present * np.array(headings)[:, None]).max(axis=0)
    return terms, f
