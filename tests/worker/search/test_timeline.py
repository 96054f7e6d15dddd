from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.store.queries import Query
from summarizer.dates import from_iso
from summarizer.document import Document
from summarizer.patterns.periods import MAX_PERIODS
from tests.support.stores import put
from worker.search.hits import Found, SearchRequest, find
from worker.search.timeline import timeline

NOTHING = Found(Query(), (), 0, (), (), ())


@given(st.dates(), st.lists(st.integers(1, 40) | st.integers(1, 4000) | st.integers(1, 4_000_000), min_size=1))
def test_periods_adjoin_and_count_every_hit(first, gaps):
    counts = {first: 2} | {date.fromordinal(min(first.toordinal() + gap, date.max.toordinal())): 3 for gap in gaps}
    periods = timeline(NOTHING, counts)
    assert len(periods) <= MAX_PERIODS and bool(periods) == (len(counts) > 1)
    assert all(a.last + timedelta(1) == b.first for a, b in pairwise(periods))
    assert all(each.hits == sum(n for day, n in counts.items() if each.first <= day <= each.last) for each in periods)
    assert not periods or sum(each.hits for each in periods) == sum(counts.values())


@pytest.mark.parametrize(
    ("last", "opening"),
    [
        (date(2025, 2, 9), (date(2025, 2, 4), date(2025, 2, 4))),
        (date(2025, 3, 9), (date(2025, 2, 3), date(2025, 2, 9))),
        (date(2025, 9, 9), (date(2025, 2, 1), date(2025, 2, 28))),
        (date(2027, 2, 9), (date(2025, 1, 1), date(2025, 3, 31))),
        (date(2035, 2, 9), (date(2025, 1, 1), date(2025, 12, 31))),
    ],
)
def test_periods_follow_the_calendar(last, opening):
    period = timeline(NOTHING, {date(2025, 2, 4): 1, last: 1})[0]
    assert (period.first, period.last) == opening


def test_each_period_has_a_sentence_of_its_own(sqlite_store):
    dated = {
        date(2025, 2, 4): "東町で断水が起きた。",
        date(2025, 2, 6): "東町の断水は解消した。",
        None: "東町の断水を調べる。",
    }
    put(sqlite_store, *(Document(str(day), body, date=day) for day, body in dated.items()))
    found = find(sqlite_store, SearchRequest("断水"))
    periods = timeline(found, sqlite_store.date_counts(found.query))
    assert [each.key and each.key.text for each in periods] == ["東町で断水が起きた。", None, "東町の断水は解消した。"]


@pytest.mark.parametrize(
    ("counts", "bars"),
    [
        ({"2017-01": 5, "2017-02-03": 1}, [("month", 5), ("month", 1)]),
        ({"2016": 5, "2017-02-03": 1}, [("year", 5), ("year", 1)]),
        ({"2017": 1, "2017-01-01": 20, "2017-01-02": 20}, [("day", 20), ("day", 20)]),
        ({"2017": 5, "2017-01-02": 1}, []),
    ],
)
def test_a_month_or_a_year_is_never_counted_as_its_first_day(counts, bars):
    periods = timeline(NOTHING, {from_iso(text): count for text, count in counts.items()})
    assert [(each.unit, each.hits) for each in periods] == bars
