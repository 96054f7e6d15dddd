"""Hits over time, and the key sentence of each period."""

import calendar
import datetime
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from summarizer.dates import last_day
from summarizer.summary import SummarySentence
from summarizer.topic import key_sentences
from worker.search.hits import Found

MAX_PERIODS = 12
_KEY_CHARS = 160
_MAX_UNPLACED = 0.1

Unit = Literal["day", "month", "year"]


@dataclass(frozen=True, slots=True)
class Period:
    """Both days are included. `key` is None where the topic cluster has no sentence that stands alone."""

    first: datetime.date
    last: datetime.date
    unit: Unit
    hits: int
    key: SummarySentence | None


@dataclass(frozen=True, slots=True)
class _Scale:
    """Numbers the periods of `step` units. Days count from a Monday, so steps of seven are calendar weeks."""

    unit: Unit
    step: int

    def number(self, day: datetime.date) -> int:
        units = {"day": day.toordinal() - 1, "month": day.year * 12 + day.month - 1, "year": day.year}
        return units[self.unit] // self.step

    def holding(self, date: datetime.date | None) -> int | None:
        """None for a month or a year that no one period holds."""
        return number if date and (number := self.number(date)) == self.number(last_day(date)) else None

    def days(self, number: int) -> tuple[datetime.date, datetime.date]:
        first, last = number * self.step, (number + 1) * self.step - 1
        if self.unit == "day":
            latest = datetime.date.max.toordinal()
            return datetime.date.fromordinal(first + 1), datetime.date.fromordinal(min(last + 1, latest))
        if self.unit == "month":
            year, month = last // 12, last % 12 + 1
            return datetime.date(year, first % 12 + 1, 1), datetime.date(
                year, month, calendar.monthrange(year, month)[1]
            )
        return datetime.date(max(first, datetime.MINYEAR), 1, 1), datetime.date(last, 12, 31)


_SCALES = (
    *(_Scale("day", step) for step in (1, 7)),
    *(_Scale("month", step) for step in (1, 3, 6)),
    *(_Scale("year", step) for step in (1, 2, 5, 10, 50, 200, 1000)),
)


def timeline(found: Found, counts: Mapping[datetime.date, int]) -> tuple[Period, ...]:
    """Equal periods from the first counted date to the last, as short as MAX_PERIODS allows. One period makes none.

    A month or a year is counted only in a period that holds all of it, as a filter on that period would count it.
    If too many would be left out, the periods are longer.
    """
    for scale in _SCALES:
        hits: Counter[int] = Counter()
        for date, count in counts.items():
            if (number := scale.holding(date)) is not None:
                hits[number] += count
        placed_enough = hits.total() >= (1 - _MAX_UNPLACED) * sum(counts.values())
        if placed_enough and max(hits, default=0) - min(hits, default=0) < MAX_PERIODS:
            break
    if len(hits) < 2:
        return ()
    numbers = range(min(hits), max(hits) + 1)
    documents = [record.document for record in found.cluster]
    places = [scale.holding(each.date) for each in documents]
    groups = [[i for i, place in enumerate(places) if place == number] for number in numbers]
    keys = key_sentences(
        documents, found.analyses, found.query.text, groups, max_chars=_KEY_CHARS, dictionary=found.dictionary
    )
    return tuple(Period(*scale.days(n), scale.unit, hits[n], key) for n, key in zip(numbers, keys, strict=True))
