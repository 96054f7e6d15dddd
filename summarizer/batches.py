"""Streams cut into batches of bounded count and size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def batches(items: Iterable[T], count: int, full: Callable[[T], float] = lambda _: 0) -> Iterator[list[T]]:
    """Lists of at most `count` items. A list also ends once its items' shares of a `full` batch add up to 1."""
    batch: list[T] = []
    filled = 0.0
    for item in items:
        batch.append(item)
        filled += full(item)
        if len(batch) >= count or filled >= 1:
            yield batch
            batch, filled = [], 0.0
    if batch:
        yield batch
