"""Near-synonyms: two predicates that share their deciding kanji, and that the role network reads alike."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from summarizer.roles.features import Floats
from summarizer.roles.labels import Role
from summarizer.roles.lesson import bundled_network
from summarizer.text.claims import DENIED, MARKS

_PLAIN_FORM = dict(zip("いきぎしちにびみり", "うくぐすつぬぶむる", strict=True))
# Cosines: for 墜落 and 転落, which end alike; and for 横転 and 転倒, where one begins as the other ends.
_ENDING_ALIKE, _OVERLAPPING = 0.5, 0.62
_SOME_TROUBLE, _TROUBLE_BY_ITSELF = 0.8, 1.5


class _Sense(NamedTuple):
    term: str
    kanji: str
    vector: Floats
    trouble: float


@lru_cache(maxsize=100_000)
def likeness(one: str, other: str) -> float:
    """From 0, for two predicates that must stay apart, to 1. A denial is like nothing but a denial."""
    if any((mark in one) != (mark in other) for mark in MARKS):
        return 0.0
    first, second = sorted((_sense(one), _sense(other)), key=lambda each: len(each.kanji))
    # A compound's last kanji says what it comes to: 転倒 is no kind of 転落.
    if not (first.kanji and (first.kanji[-1] in second.kanji or second.kanji[-1] in first.kanji)):
        return 0.0
    if len(first.kanji) > 1 and sorted(first.term) == sorted(second.term):  # 作動, 動作
        return 1.0
    # Opposites share a kanji too (点灯, 消灯), but seldom are both a trouble.
    if min(first.trouble, second.trouble) < _SOME_TROUBLE:
        return 0.0
    is_native = not "一" <= first.term[-1] <= "鿿"
    ends_alike = first.kanji[-1] == second.kanji[-1] and (len(first.kanji) == 1 or not is_native)
    if is_native and len(first.kanji) > 1:  # 巻き込む and 吸い込む share only an auxiliary
        return 0.0
    cosine = float(first.vector @ second.vector)
    return cosine if cosine >= (_ENDING_ALIKE if ends_alike else _OVERLAPPING) else 0.0


def is_trouble_by_itself(predicate: str) -> bool:
    """破損する and 作動しない say that something went wrong. 低下する does only with what it was that fell."""
    return predicate.startswith(DENIED) or _sense(predicate).trouble > _TROUBLE_BY_ITSELF


@lru_cache(maxsize=20_000)
def _sense(predicate: str) -> _Sense:
    network, term = bundled_network(), predicate.strip(MARKS)
    kanji = "".join([char for char in term if "一" <= char <= "鿿"])
    # A verb's term is its stem, and the network knows its plain form.
    lemmas = (f"動:{term}る", f"動:{term[:-1]}{_PLAIN_FORM.get(term[-1:], '')}", f"名:{term}")
    names = [next((each for each in lemmas if each in network.numbers), "")]
    names += [f"字:{char}" for char in kanji[:1] + kanji[1:][-1:]]
    vector = network.weights["names"][[network.numbers.get(name, 0) for name in names]].sum(axis=0)
    odds = network.weights["cues"][[network.numbers.get(f"末:{name}", 0) for name in names]].sum(axis=0)
    trouble = float(max(odds[Role.EVENT], odds[Role.HARM]))
    return _Sense(term, kanji, vector / max(np.linalg.norm(vector), 1e-9), trouble)
