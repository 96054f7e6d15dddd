"""How long work tells of its progress."""

from collections.abc import Callable

Advance = Callable[[int], None]
# Told of a stage's name and size when it begins; returns the function to tell of each step.
Stages = Callable[[str, int | None], Advance]


def unwatched(name: str, total: int | None) -> Advance:
    return lambda steps: None
