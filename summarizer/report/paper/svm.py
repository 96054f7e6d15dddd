"""A trained linear SVM over named binary features, kept as JSON."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from summarizer.errors import InputError


@dataclass(frozen=True, slots=True)
class Svm:
    weights: Mapping[str, float]
    bias: float

    def margin(self, features: Iterable[str]) -> float:
        """Positive for "keep". A feature that training never saw counts for nothing."""
        return self.bias + sum([self.weights.get(feature, 0.0) for feature in features])

    def save(self, path: Path) -> None:
        stored = {"bias": self.bias, "weights": dict(sorted(self.weights.items()))}
        path.write_text(json.dumps(stored, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            stored = json.loads(path.read_text(encoding="utf-8"))
            model = cls({name: float(weight) for name, weight in stored["weights"].items()}, float(stored["bias"]))
            if not math.isfinite(model.margin(model.weights)):
                raise ValueError("a weight is not finite")
        except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(f"{path} is not a model that `matome train` wrote. Train it again.") from error
        return model
