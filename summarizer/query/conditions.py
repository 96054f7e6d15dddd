"""Conditions on a document's keys. A store needs nothing more than to match them, so all find the same documents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class Without:
    wanted: "Condition"
    unwanted: "Condition"


# A string is a phrase: one key, or several that must follow one another, joined by spaces.
Condition = str | AllOf | AnyOf | Without


def all_of(parts: Iterable[Condition]) -> Condition:
    return _joined(AllOf, parts)


def any_of(parts: Iterable[Condition]) -> Condition:
    return _joined(AnyOf, parts)


def _joined(kind: type[AllOf | AnyOf], parts: Iterable[Condition]) -> Condition:
    flat = tuple(dict.fromkeys(each for part in parts for each in (part.parts if isinstance(part, kind) else [part])))
    return flat[0] if len(flat) == 1 else kind(flat)


def phrases_in(conditions: Iterable[Condition], *, unwanted_too: bool = False) -> Iterator[str]:
    for condition in conditions:
        if isinstance(condition, str):
            yield condition
        elif isinstance(condition, Without):
            sides = (condition.wanted, condition.unwanted)
            yield from phrases_in(sides if unwanted_too else sides[:1], unwanted_too=unwanted_too)
        else:
            yield from phrases_in(condition.parts, unwanted_too=unwanted_too)
