"""Which predicates are near-synonyms: they share their deciding kanji, and the role network reads them alike."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from summarizer.roles.features import Floats
from summarizer.roles.labels import Role
from summarizer.roles.lesson import bundled_network
from summarizer.text.claims import DENIED, STATE

_PLAIN_FORM = dict(zip("いきぎしちにびみり", "うくぐすつぬぶむる", strict=True))
_LEAST_LIKENESS = 0.55
_TROUBLE_BY_ITSELF = 1.0


class _Sense(NamedTuple):
    kanji: str
    vector: Floats
    trouble: float


def likeness(one: str, other: str) -> float:
    """From 0, for two predicates that must stay apart, to 1. A denial is like nothing but a denial."""
    if one.startswith(DENIED) != other.startswith(DENIED) or one.endswith(STATE) != other.endswith(STATE):
        return 0.0
    first, second = _sense(one), _sense(other)
    # The last kanji of a compound says how it ends: 墜落 is a kind of 落, and 転倒 is no 転落.
    if not (first.kanji and second.kanji and (first.kanji[-1] in second.kanji or second.kanji[-1] in first.kanji)):
        return 0.0
    cosine = float(first.vector @ second.vector)
    return cosine if cosine >= _LEAST_LIKENESS else 0.0


def is_trouble_by_itself(predicate: str) -> bool:
    """破損する and 作動しない say that something went wrong. 低下する does only with what it was that fell."""
    return predicate.startswith(DENIED) or _sense(predicate).trouble > _TROUBLE_BY_ITSELF


@lru_cache(maxsize=20_000)
def _sense(predicate: str) -> _Sense:
    network, term = bundled_network(), predicate.strip(DENIED + STATE)
    kanji = "".join([char for char in term if "一" <= char <= "鿿"])
    # A verb's term is its stem, and the network knows its plain form.
    lemmas = (f"動:{term}る", f"動:{term[:-1]}{_PLAIN_FORM.get(term[-1:], '')}", f"名:{term}")
    names = [next((each for each in lemmas if each in network.numbers), "")]
    names += [f"字:{char}" for char in kanji[:1] + kanji[1:][-1:]]
    vector = network.weights["names"][[network.numbers.get(name, 0) for name in names]].sum(axis=0)
    odds = network.weights["cues"][[network.numbers.get(f"末:{name}", 0) for name in names]].sum(axis=0)
    return _Sense(kanji, vector / max(np.linalg.norm(vector), 1e-9), float(max(odds[Role.EVENT], odds[Role.HARM])))
