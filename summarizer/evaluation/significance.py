"""How sure a mean, or a difference of means, is."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

_RESAMPLES = 2_000


def bootstrap_interval(scores: Sequence[float]) -> tuple[float, float] | None:
    """The 95% percentile interval of the mean, with a fixed seed. One score gives none."""
    if len(scores) < 2:
        return None
    random, values = np.random.default_rng(0), np.asarray(scores)
    means = [values[random.integers(len(values), size=len(values))].mean() for _ in range(_RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)


def paired_t_test(scores: Sequence[float], others: Sequence[float]) -> float | None:
    """The two-sided p-value for equal means. There is none for one pair, or for a constant difference but 0."""
    differences = np.subtract(scores, others)
    if len(differences) < 2:
        return None
    if np.ptp(differences) < 1e-12:
        return 1.0 if abs(differences[0]) < 1e-12 else None
    t = differences.mean() / stats.sem(differences)
    return float(2 * stats.t.sf(abs(t), len(differences) - 1))
