"""Equal periods of the calendar, over which hits are counted."""

import calendar
import datetime
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from summarizer.dates import PartialDate, last_day
from summarizer.summary import SummarySentence

MAX_PERIODS = 12
_MAX_UNPLACED = 0.1

Unit = Literal["day", "month", "year"]


@dataclass(frozen=True, slots=True)
class Period:
    """Both days are included. `key` is a sentence that tells of the period, where one was chosen."""

    first: datetime.date
    last: datetime.date
    unit: Unit
    hits: int
    key: SummarySentence | None = None

    def to_json(self) -> dict[str, Any]:
        return {"since": self.first.isoformat(), "until": self.last.isoformat(), "count": self.hits}


@dataclass(frozen=True, slots=True)
class _Scale:
    """Numbers the periods of `step` units. Days count from a Monday, so steps of seven are calendar weeks."""

    unit: Unit
    step: int

    def number(self, day: datetime.date) -> int:
        if self.unit == "year":
            return day.year // self.step
        return (day.toordinal() - 1 if self.unit == "day" else day.year * 12 + day.month - 1) // self.step

    def holding(self, date: datetime.date) -> int | None:
        """None for a month or a year that no one period holds."""
        number = self.number(date)
        return None if isinstance(date, PartialDate) and number != self.number(last_day(date)) else number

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


def periods_of(counts: Mapping[datetime.date, int]) -> tuple[tuple[Period, ...], dict[datetime.date, int]]:
    """Periods from the first counted date to the last, as short as MAX_PERIODS allows, and each date's place in them.

    One period makes none. A month or a year is counted only in a period that holds all of it, as a filter on that
    period would count it. If too many would be left out, the periods are longer.
    """
    if not counts:
        return (), {}
    earliest, latest = min(counts), max(counts)
    for scale in _SCALES:
        if scale.number(latest) - scale.number(earliest) >= MAX_PERIODS:
            continue
        numbers = {date: number for date in counts if (number := scale.holding(date)) is not None}
        if sum(map(counts.__getitem__, numbers)) >= (1 - _MAX_UNPLACED) * sum(counts.values()):
            break
    hits: Counter[int] = Counter()
    for date, number in numbers.items():
        hits[number] += counts[date]
    if len(hits) < 2:
        return (), {}
    first = min(hits)
    periods = tuple(Period(*scale.days(number), scale.unit, hits[number]) for number in range(first, max(hits) + 1))
    return periods, {date: number - first for date, number in numbers.items()}
