"""Hits over time, and the key sentence of each period."""

import calendar
import datetime
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from summarizer.summary import SummarySentence
from summarizer.topic import key_sentences
from worker.search.hits import Found

MAX_PERIODS = 12
_KEY_CHARS = 160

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
    """Equal periods from the first counted day to the last, as short as MAX_PERIODS allows. One day makes none."""
    if len(counts) < 2:
        return ()
    first, last = min(counts), max(counts)
    scale = next(each for each in _SCALES if each.number(last) - each.number(first) < MAX_PERIODS)
    hits: Counter[int] = Counter()
    for day, count in counts.items():
        hits[scale.number(day)] += count
    numbers = range(scale.number(first), scale.number(last) + 1)
    documents = [record.document for record in found.cluster]
    places = [each.date and scale.number(each.date) for each in documents]
    groups = [[i for i, place in enumerate(places) if place == number] for number in numbers]
    keys = key_sentences(
        documents, found.analyses, found.query.text, groups, max_chars=_KEY_CHARS, dictionary=found.dictionary
    )
    return tuple(Period(*scale.days(n), scale.unit, hits[n], key) for n, key in zip(numbers, keys, strict=True))
