"""A linear model over signs, which are tuples of words and numbers. Its file has a row [weight, *sign] for each."""

import json
from collections.abc import Iterable
from functools import cached_property
from itertools import repeat
from pathlib import Path

Sign = tuple[str | int, ...]


class SignModel:
    def __init__(self, name: str) -> None:
        self.file = Path(__file__).with_name("model") / name

    def log_odds(self, signs: Iterable[Sign]) -> float:
        return sum(map(self._weights.get, signs, repeat(0.0)))

    @cached_property
    def _weights(self) -> dict[Sign, float]:
        return {tuple(sign): weight for weight, *sign in json.loads(self.file.read_bytes())}
