"""Fitting one of pruning's linear models."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from summarizer.pruning.signs import Sign, SignModel

_LEAST_COUNT = 4
_LEAST_WEIGHT = 0.02


def write_model(cases: Iterable[tuple[Sequence[Sign], bool]], model: SignModel, cost: float) -> None:
    signs, answers = zip(*cases, strict=True)
    counts = Counter(sign for each in signs for sign in each)
    common = [sign for sign, count in counts.items() if count >= _LEAST_COUNT]
    table = CountVectorizer(analyzer=list, vocabulary={sign: at for at, sign in enumerate(common)}).transform(signs)
    weights = LogisticRegression(C=cost, fit_intercept=False, max_iter=500).fit(table, answers).coef_[0].round(2)
    rows = [[each, *sign] for sign, each in zip(common, weights.tolist(), strict=True) if abs(each) >= _LEAST_WEIGHT]
    model.file.write_text(json.dumps(rows, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")
