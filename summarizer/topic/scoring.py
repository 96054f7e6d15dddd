"""What the default method has learned. `python -m training.topic_build` fits it; model/CREDITS.md says on what."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from summarizer.ranking.vectors import Floats

SCORING_FILE = Path(__file__).parent / "model" / "scoring.json"

Features: TypeAlias = Mapping[str, NDArray[Any]]
Lexicon: TypeAlias = Mapping[str, float]  # the log of how much likelier a headline is to have a word than others


@dataclass(frozen=True, slots=True, eq=False)
class Scorer:
    """A linear model beside one layer of rectified units. `inner` has a row for each output, then for each unit."""

    names: tuple[str, ...]
    inner: NDArray[np.floating]
    outer: NDArray[np.floating]  # outputs × units

    def __call__(self, features: Features) -> Floats:
        """A row of log odds for each output."""
        summed, outputs = self.inner @ np.array([features[name] for name in self.names], np.float32), len(self.outer)
        odds: Floats = (summed[:outputs] + self.outer @ np.maximum(summed[outputs:], 0)).astype(np.float64)
        return odds

    def chances(self, features: Features) -> Floats:
        chances: Floats = 1 / (1 + np.exp(-self(features).clip(-20, 20)))
        return chances

    def to_dict(self) -> dict[str, Any]:
        inner = dict(zip(self.names, self.inner.T.round(3).tolist(), strict=True))
        return {"inner": inner, "outer": self.outer.round(3).tolist()}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        inner, outer = (np.array(each, np.float32) for each in ([*data["inner"].values()], data["outer"]))
        return cls(tuple(data["inner"]), inner.T.copy(), outer)


@dataclass(frozen=True, slots=True)
class Scoring:
    """The scorers of the features of signs.py, headlines.py and weights.py. Each sees what the one before gave.

    A summary of events wants other terms than one of chapters does, so each has its own scorer of terms.
    """

    sentences: Scorer
    headlines: Scorer
    event_terms: Scorer
    chapter_terms: Scorer
    lexicon: Lexicon

    def save(self, path: Path) -> None:
        parts = [
            *map(Scorer.to_dict, (self.sentences, self.headlines, self.event_terms, self.chapter_terms)),
            self.lexicon,
        ]
        path.write_text(json.dumps(parts, ensure_ascii=False).replace('], "', '],\n"') + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        *scorers, lexicon = json.loads(path.read_text(encoding="utf-8"))
        sentences, headlines, event_terms, chapter_terms = map(Scorer.from_dict, scorers)
        return cls(sentences, headlines, event_terms, chapter_terms, lexicon)


@cache
def bundled_scoring() -> Scoring:
    return Scoring.load(SCORING_FILE)
