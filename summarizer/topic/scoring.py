"""The two learned scorers: of sentences, for the walk's restarts, and of terms. `training/topics.py` fits them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from summarizer.ranking.vectors import Floats

SCORING_FILE = Path(__file__).parent / "model" / "scoring.json"

Features: TypeAlias = Mapping[str, NDArray[Any]]


@dataclass(frozen=True, slots=True, eq=False)
class Scorer:
    """A linear model beside one layer of rectified units. `inner` has a row for each output, then for each unit."""

    names: tuple[str, ...]
    inner: Floats
    outer: Floats  # outputs × units

    def __call__(self, features: Features) -> Floats:
        """A row of log odds for each output."""
        summed, outputs = self.inner @ np.array([features[name] for name in self.names], np.float64), len(self.outer)
        odds: Floats = summed[:outputs] + self.outer @ np.maximum(summed[outputs:], 0)
        return odds


@dataclass(frozen=True, slots=True)
class Scoring:
    sentences: Scorer
    terms: Scorer

    def save(self, path: Path) -> None:
        scorers = [
            {"inner": dict(zip(each.names, each.inner.T.round(3).tolist(), strict=True)), "outer": each.outer.round(3).tolist()}
            for each in (self.sentences, self.terms)
        ]
        path.write_text(json.dumps(scorers, ensure_ascii=False).replace('], "', '],\n"') + "\n", encoding="utf-8")


def read_scoring(path: Path) -> Scoring:
    return Scoring(
        *(
            Scorer(tuple(each["inner"]), np.array([*each["inner"].values()]).T.copy(), np.array(each["outer"]))
            for each in json.loads(path.read_text(encoding="utf-8"))
        )
    )


@cache
def bundled_scoring() -> Scoring:
    return read_scoring(SCORING_FILE)
