import datetime

import numpy as np
import pytest
from scipy.stats import hypergeom

from summarizer.patterns.excess import FALSE_ALARMS, Baseline, count_among, fisher_tail


@pytest.mark.parametrize(
    "case", [(0, 5, 5, 20), (3, 5, 5, 20), (5, 5, 5, 20), (6, 5, 9, 20), (8, 9, 19, 20), (70, 200, 2500, 10**4)]
)
def test_the_tail_is_the_hypergeometric_one(case):
    both, marked, drawn, total = case
    assert fisher_tail(*case) == pytest.approx(hypergeom.sf(both - 1, total, marked, drawn))


def test_shuffled_dates_seldom_rise_though_the_store_grows():
    draw = np.random.default_rng(0)
    days = 738_000 + (1000 * np.sqrt(draw.random(3000))).astype(np.int64)
    count_since = count_among(list(map(datetime.date.fromordinal, days.tolist())))
    alarms = 0
    for _ in range(400):
        hits = draw.permutation(days)[:300]
        baseline = Baseline.of(hits, count_since)
        alarms += any(baseline.is_rising(each, 240) for each in np.split(hits, [100, 160, 200, 220, 240])[:-1])
    assert 0 < alarms <= 400 * FALSE_ALARMS


@pytest.mark.parametrize(("last_day", "rises"), [(399, True), (390, True), (330, False)])
def test_a_surge_that_has_stopped_is_no_rise_though_it_is_the_latest_of_the_hits(last_day, rises):
    store = [datetime.date.fromordinal(738_000 + day) for day in range(400) for _ in range(3)]
    surge = 738_000 + np.arange(last_day, last_day - 120, -4)
    assert Baseline.of(surge, count_among(store)).is_rising(surge, len(surge)) is rises


def test_a_weekend_ends_no_surge():
    surge = 738_000 + np.arange(384, 398).repeat(6)
    days = [*[738_000 + day for day in range(400)] * 3, *surge.tolist()]
    assert Baseline.of(surge, count_among(list(map(datetime.date.fromordinal, days)))).is_rising(surge, len(surge))
