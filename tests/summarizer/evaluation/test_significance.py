import numpy as np
import pytest
from scipy import stats

from summarizer.evaluation.significance import bootstrap_interval, paired_t_test


def test_the_interval_is_repeatable_and_near_the_normal_one():
    scores = np.random.default_rng(1).random(400)
    margin = 1.96 * stats.sem(scores)
    assert bootstrap_interval(scores) == pytest.approx((scores.mean() - margin, scores.mean() + margin), abs=0.003)
    assert bootstrap_interval(scores) == bootstrap_interval(scores)


def test_the_t_test_agrees_with_scipy():
    ours, theirs = np.random.default_rng(2).random((2, 12))
    assert paired_t_test(ours, theirs) == pytest.approx(stats.ttest_rel(ours, theirs).pvalue)


def test_what_cannot_be_estimated_is_none_and_never_nan():
    assert bootstrap_interval([0.5]) is None
    assert paired_t_test([0.5], [0.1]) is None
    assert paired_t_test([0.5, 0.6], [0.1, 0.2]) is None
    assert paired_t_test([0.5, 0.6], [0.5, 0.6]) == 1
