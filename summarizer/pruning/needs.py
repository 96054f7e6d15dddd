"""How much a phrase is needed: the log odds that a summary which has its head has it too.

A linear model, learned from summaries that were made by deleting (`python -m training.build`).
"""

import json
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import repeat
from pathlib import Path

from summarizer.pruning.forms import LINKS, Form, Kind
from summarizer.pruning.sentence import Parsed

NEEDS_FILE = Path(__file__).with_name("model") / "needs.json"

_Place = tuple[Kind, bool, bool, int, int, int, Kind, Kind]


def need_of(parsed: Parsed, at: int) -> float:
    form, head = parsed.forms[at], parsed.forms[parsed.heads[at]]
    return _own_weight(form) + _head_weight(form.kind, form.text[-1], head) + _place_weight(_place(parsed, at))


def signs_of(parsed: Parsed, at: int) -> list[str]:
    """What `need_of` adds the weights of."""
    form, head = parsed.forms[at], parsed.forms[parsed.heads[at]]
    return [*_own_signs(form), *_head_signs(form.kind, form.text[-1], head), *_place_signs(_place(parsed, at))]


def _place(parsed: Parsed, at: int) -> _Place:
    form, head, under = parsed.forms[at], parsed.heads[at], parsed.children[at]
    stage = parsed.stage(at) * 3 + parsed.stage(head)
    reach, size = min(head - at, 4), min(parsed.size(at).bit_length(), 6)
    nearest = parsed.forms[under[-1] if under else at].kind
    return form.kind, form.comma, parsed.long, stage, reach, size, nearest, parsed.forms[at + 1].kind


def _place_signs(place: _Place) -> Iterator[str]:
    kind, comma, *values = place
    return (f"{kind:d}{'、' * comma} place{number} {value:d}" for number, value in enumerate(values))


def _own_signs(form: Form) -> list[str]:
    kind, group, text = f"{form.kind:d}{'、' * form.comma}", _group(form.kind), form.text
    return [
        kind,
        f"word {form.key}",
        f"{kind} word {form.key}",
        f"{kind} ends {text[-1]}",
        f"{kind} ends {text[-3:]}",
        f"{group} opens {text[:2]}",
        f"{group} kanji {form.key[-1]}",
        f"{group} is {form.named:d}{form.person:d}{form.passive:d}{any(map(str.isdigit, text)):d}",
    ]


def _head_signs(kind: Kind, particle: str, head: Form) -> list[str]:
    group = _group(kind)
    return [
        f"{kind:d} under {head.kind:d}",
        f"{group} under word {head.key}",
        f"{group}{particle} under word {head.key}",
        f"{group} under opens {head.text[:2]}",
        f"{group} under ends {head.text[-2:]}",
        f"{group} under kanji {head.key[-1]}",
        f"{group} under length {min(len(head.text), 9)}",
        f"{group} under is {head.named:d}{head.formal:d}{head.predicate:d}{head.passive:d}",
    ]


def _group(kind: Kind) -> str:
    return "L" if kind in LINKS else f"{kind:d}"


@lru_cache(maxsize=8_000)
def _own_weight(form: Form) -> float:
    return _summed(_own_signs(form))


@lru_cache(maxsize=8_000)
def _head_weight(kind: Kind, particle: str, head: Form) -> float:
    return _summed(_head_signs(kind, particle, head))


@lru_cache(maxsize=8_000)
def _place_weight(place: _Place) -> float:
    return _summed(_place_signs(place))


def _summed(signs: Iterable[str]) -> float:
    return sum(map(_weights().get, signs, repeat(0.0)))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(NEEDS_FILE.read_bytes())
    return weights
