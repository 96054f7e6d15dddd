"""How likely each term of a document is to stand in a one-line summary of it: a small logistic model.

The opening has no weight by position alone: it earns it by how much of it the rest of the text takes up.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.text.cues import connective_length, leans_on_previous
from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Role

# Log odds, fitted by `python -m benchmarks.report_weights`.
COEFFICIENTS = {
    "name": 0.61,
    "noun": 0.17,
    "time": -0.79,
    "latin": 0.27,
    "number": -0.01,
    "counter": -0.12,
    "verb": -0.59,
    "quality": 0.1,
    "adjective": -0.06,
    "one_character": -0.12,
    "katakana": 0.14,
    "quoted": 0.51,
    "count": 0.69,
    "spread": 0.76,
    "vocabulary": -0.93,
    "central": 0.51,
    "early": 1.01,
    "dated": 0.59,
    "in_heading": 0.68,
}
_KINDS = {
    "name": Role.NAME,
    "noun": Role.NOUN,
    "time": Role.TIME,
    "latin": Role.LATIN,
    "number": Role.NUMBER,
    "counter": Role.COUNTER,
    "verb": Role.VERB,
    "quality": Role.QUALITY,
    "adjective": Role.ADJECTIVE,
}
# Set by judgement, since a reference summary that is a title cannot also be an input.
_TITLE_BONUS = 1.5

_ASIDE = re.compile(r"^[^。はがを]{0,40}によ(?:ると|れば)|\([^()]*\)|[0-9]+[月日時分]|午[前後]")
_DATE = re.compile("[0-9]日(?![間目])")
_QUOTATION = re.compile("[「『]([^「」『』]{1,20})[」』]")


class Terms(NamedTuple):
    """A sentence's content terms, apart from those of its source, its dates and its parentheses.

    `roles` has each term once, `mentions` with repeats. `opens`: the sentence could open a text. `quoted` holds
    the short names and titles that it puts in quotation marks.
    """

    roles: dict[str, str]
    mentions: list[str]
    opens: bool
    dated: bool
    unclosed: bool
    quoted: str


def read_terms(text: str, tokenizer: Tokenizer) -> Terms:
    normalized = normalize(text).text
    words = [word for word in tokenizer.words(_ASIDE.sub("、", normalized)) if word.content or word.role in "ld"]
    mentions = [word.content or word.surface.lower() for word in words]
    return Terms(
        dict(zip(mentions, [word.role for word in words], strict=True)),
        mentions,
        opens=not (connective_length(text) or leans_on_previous(text)),
        dated=bool(_DATE.search(normalized, 0, 60)),
        unclosed=not normalized.endswith(("。", "」")),
        quoted=" ".join(_QUOTATION.findall(normalized)).lower(),
    )


def term_weights(sentences: Sequence[Terms], title: Collection[str]) -> dict[str, float]:
    terms, features = term_features(sentences)
    scores = _TITLE_BONUS * np.array([term in title for term in terms], dtype=np.float64)
    for name, column in features.items():
        scores += COEFFICIENTS[name] * column
    return dict(zip(terms, (1 / (1 + np.exp(-scores))).tolist(), strict=True))


def term_features(sentences: Sequence[Terms]) -> tuple[list[str], dict[str, NDArray[np.float64 | np.bool_]]]:
    """The document's terms, and for each name in COEFFICIENTS its value for each term."""
    counts = Counter(chain.from_iterable(each.mentions for each in sentences))
    terms = list(counts)
    if not terms:
        return terms, {}
    places = dict(zip(terms, range(len(terms)), strict=True))
    roles: dict[str, str] = {}
    for each in sentences:
        roles |= each.roles
    # One entry for each term of each sentence.
    sizes = np.array([len(each.roles) for each in sentences])
    rows = np.repeat(np.arange(len(sentences)), sizes)
    columns = np.array([places[term] for each in sentences for term in each.roles])

    def best_of(by_sentence: NDArray[np.float64]) -> NDArray[np.float64]:
        best = np.zeros(len(terms))
        np.maximum.at(best, columns, by_sentence[rows])
        return best

    spread = np.log(np.bincount(columns))
    # How much of each sentence the others take up, from 0 to 1.
    echo = np.bincount(rows, spread[columns], len(sentences)) / np.sqrt(sizes + 4)
    echo /= echo.max() or 1
    opens = np.array([each.opens for each in sentences])
    dated = np.array([each.dated for each in sentences])
    early = 1 / np.arange(1, len(sentences) + 1)
    unclosed = np.array([each.unclosed for each in sentences])
    kinds = np.array([roles[term] for term in terms])
    quoted = " ".join([each.quoted for each in sentences])
    return terms, {
        **{name: kinds == role for name, role in _KINDS.items()},
        "one_character": np.array([len(term) == 1 for term in terms]),
        "katakana": np.array(["ァ" <= term[0] <= "ヺ" for term in terms]),
        "quoted": np.array([term in quoted for term in terms]),
        "count": np.log(list(counts.values())),
        "spread": spread,
        "vocabulary": np.full(len(terms), np.log(len(terms))),
        "central": best_of(echo**2),
        "early": best_of(echo * opens * early),
        "dated": best_of(echo * opens * dated),
        "in_heading": best_of(echo * unclosed),
    }
