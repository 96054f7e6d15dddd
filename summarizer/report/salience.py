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

COEFFICIENTS = {
    "name": 0.5,
    "time": -0.9,
    "latin": 0.21,
    "number": -0.08,
    "counter": -0.18,
    "verb": -0.66,
    "quality": -0.01,
    "noun": 0.07,
    "count": 0.69,
    "spread": 0.67,
    "repeated": 0.06,
    "vocabulary": -0.98,
    "one_character": -0.13,
    "katakana": 0.14,
    "quoted": 0.52,
    "last": 0.13,
    "early": 1.24,
    "earned_early": -0.01,
    "central": 0.7,
    "introduces": -0.16,
    "dated": 0.56,
    "dated_early": -0.02,
    "short": -0.01,
    "unsaid": 0.06,
    "open": 0.82,
}
_KIND_COLUMNS = {Role.NAME: 0, Role.TIME: 1, Role.LATIN: 2, Role.NUMBER: 3, Role.COUNTER: 4, Role.VERB: 5}
_KIND_COLUMNS |= {Role.QUALITY: 6, Role.ADJECTIVE: 6, Role.NOUN: 7}
# Set by judgement, since a reference summary that is a title cannot also be an input.
_TITLE_BONUS = 1.5

_ASIDE = re.compile(r"^[^。はがを]{0,40}によ(?:ると|れば)|\([^()]*\)|[0-9]+[月日時分]|午[前後]")
_DATE = re.compile("[0-9]日(?![間目])")
_QUOTATION = re.compile("[「『]([^「」『』]{1,20})[」』]")
_SAID = re.compile("」と")


class Terms(NamedTuple):
    """A sentence's content terms, apart from those of its source, its dates and its parentheses.

    `roles` has each term once, `mentions` with repeats. `opens`: the sentence could open a text.
    """

    roles: dict[str, str]
    mentions: list[str]
    opens: bool
    dated: bool
    text: str


def read_terms(text: str, tokenizer: Tokenizer) -> Terms:
    normalized = normalize(text).text
    words = [word for word in tokenizer.words(_ASIDE.sub("、", normalized)) if word.content or word.role in "ld"]
    mentions = [word.content or word.surface.lower() for word in words]
    return Terms(
        dict(zip(mentions, [word.role for word in words], strict=True)),
        mentions,
        opens=not (connective_length(text) or leans_on_previous(text)),
        dated=bool(_DATE.search(normalized, 0, 60)),
        text=normalized,
    )


def term_weights(sentences: Sequence[Terms], title: Collection[str]) -> dict[str, float]:
    terms, features = term_features(sentences)
    scores = _TITLE_BONUS * np.array([term in title for term in terms], dtype=np.float64)
    for name, column in features.items():
        scores += COEFFICIENTS.get(name, 0) * column
    return dict(zip(terms, (1 / (1 + np.exp(-scores))).tolist(), strict=True))


def term_features(sentences: Sequence[Terms]) -> tuple[list[str], dict[str, NDArray[np.float64]]]:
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
    echo = np.bincount(rows, spread[columns], len(sentences)) / np.sqrt(sizes + 4)
    echo /= echo.max() or 1
    opens = np.array([each.opens for each in sentences])
    dated = np.array([each.dated for each in sentences])
    early = 1 / np.arange(1, len(sentences) + 1)
    kinds = np.array([_KIND_COLUMNS[roles[term]] for term in terms])
    quoted = "".join(q for each in sentences for q in _QUOTATION.findall(each.text)).lower()
    last = {each.mentions[-1] for each in sentences if each.mentions and each.opens}
    return terms, {
        **{
            name: kinds == kind
            for kind, name in enumerate(["name", "time", "latin", "number", "counter", "verb", "quality", "noun"])
        },
        "count": np.log(list(counts.values())),
        "spread": spread,
        "repeated": spread > 0,
        "vocabulary": np.full(len(terms), np.log(len(terms))),
        "one_character": np.array([len(term) == 1 for term in terms]),
        "katakana": np.array(["ァ" <= term[0] <= "ヺ" for term in terms]),
        "quoted": np.array([term in quoted for term in terms]),
        "last": np.array([term in last for term in terms]),
        "early": best_of(early),
        "earned_early": best_of(early * echo * opens),
        "central": best_of(echo**2),
        "introduces": best_of(echo**2 * opens),
        "dated": best_of(echo * dated * opens),
        "dated_early": best_of(early * dated * opens),
        "short": best_of(1 / np.sqrt(sizes + 4)),
        "unsaid": best_of(np.array([not _SAID.search(each.text) for each in sentences]) * 1.0),
        "open": best_of(np.array([each.text[-1] not in "。」" for each in sentences]) * echo),
    }
