"""What a caller asks of a topic summary, checked."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from summarizer.errors import InputError

_SIGMA_RANGE = (1e-3, 1e3)


@dataclass(frozen=True, slots=True)
class Budget:
    max_chars: int
    max_sentences: int | None = None

    def __post_init__(self) -> None:
        _check_count("max_chars", self.max_chars)
        if self.max_sentences is not None:
            _check_count("max_sentences", self.max_sentences)

    @property
    def sentences(self) -> float:
        return self.max_sentences or math.inf


@dataclass(frozen=True, slots=True)
class Model:
    """ClusterCMRW's λ (equation 2), σ (equation 4) and k (equation 3 where None)."""

    lambda_: float = 0.5
    sigma: float = 4.5
    k: int | None = None

    def __post_init__(self) -> None:
        _check_range("lambda_", self.lambda_, 0, 1)
        _check_range("sigma", self.sigma, *_SIGMA_RANGE)
        if self.k is not None:
            _check_count("k", self.k)


def _check_count(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"{name} must be a whole number of 1 or more, not {value!r}.")


def _check_range(name: str, value: object, low: float, high: float) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= float(value) <= high:
        raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}.")
