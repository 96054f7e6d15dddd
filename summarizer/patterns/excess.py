"""Whether some reports are more than their share: lately (a rise), or under one metadata value."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, lgamma
from typing import Self

import numpy as np

from summarizer.ranking.vectors import Ints

FALSE_ALARMS = 0.05  # the chance, at most, that a query with nothing in it flags anything
LEAST_RATIO = 1.5
_RECENT_SHARES = (0.6, 0.45, 0.3, 0.15, 0.05)
_WIDEST_WINDOW = 0.55
_BY_CHANCE, _LULL_DAYS = 0.01, 4

# For each day, how many reports are dated on it or later.
CountSince = Callable[[Sequence[datetime.date]], list[int]]


def fisher_tail(both: int, marked: int, drawn: int, total: int) -> float:
    """Fisher's exact test, one-sided: the chance that `drawn` of `total` hold at least `both` of the `marked`."""
    rest = total - marked
    if both <= max(0, drawn - rest):
        return 1.0
    if both > min(marked, drawn):
        return 0.0
    first = _log_choices(marked, both) + _log_choices(rest, drawn - both) - _log_choices(total, drawn)
    k = np.arange(both, min(marked, drawn), dtype=np.float64)
    steps = np.log((marked - k) * (drawn - k) / ((k + 1) * (rest - drawn + k + 1)))
    return min(1.0, exp(first) + float(np.exp(first + steps.cumsum()).sum()))


def _log_choices(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def is_excess(both: int, marked: int, drawn: int, total: int, tests: float) -> bool:
    """Whether the marked are clearly, and materially, commoner among the drawn. Bonferroni allows for `tests`."""
    if drawn >= total or marked > total or both * (total - drawn) < LEAST_RATIO * (marked - both) * drawn:
        return False
    return fisher_tail(both, marked, drawn, total) < FALSE_ALARMS / tests


def count_among(dates: Sequence[datetime.date | None]) -> CountSince:
    days = np.array([date.toordinal() for date in dates if date])
    return lambda firsts: [int((days >= first.toordinal()).sum()) for first in firsts]


@dataclass(frozen=True, slots=True)
class Baseline:
    """When all the reports are dated, of which a pattern's are some: `windows` are first days, and how many follow.

    A pattern is held against these, not against the calendar. So a store that grows, or a period that has only
    begun, changes nothing.
    """

    total: int
    windows: tuple[tuple[int, int], ...]
    count_since: CountSince

    @classmethod
    def of(cls, days: Ints, count_since: CountSince) -> Self:
        """`days` are the ordinals of the dated hits. The windows hold their latest 60%, 45% and so on."""
        latest = np.sort(days)[::-1]
        firsts = sorted({int(latest[int(share * len(days))]) for share in _RECENT_SHARES}, reverse=True)
        total, *sizes = count_since([datetime.date.min, *map(datetime.date.fromordinal, firsts)])
        windows = zip(firsts, sizes, strict=True)
        narrow = tuple((first, size) for first, size in windows if 0 < size <= _WIDEST_WINDOW * total)
        return cls(total, narrow, count_since)

    def is_rising(self, days: Ints, in_patterns: int) -> bool:
        """`days` are the ordinals of a pattern's dated reports. A surge that has since died down is no rise.

        The patterns share FALSE_ALARMS by their sizes, which add up to `in_patterns`: a small one could prove little.
        """
        recent = [(int((days >= first).sum()), size) for first, size in self.windows]
        for at, (both, size) in enumerate(recent):
            newest, newest_size = recent[max(at - 1, 0)]
            lasts = newest * (self.total - size) >= (len(days) - both) * newest_size and newest
            if lasts and is_excess(both, len(days), size, self.total, len(recent) * in_patterns / len(days)):
                return not self._has_stopped(self.windows[at][0], int(days.max()), both, size)
        return False

    def _has_stopped(self, first: int, latest: int, both: int, size: int) -> bool:
        """Whether so many reports have come after a lull that, at `both` in `size`, it would be among them."""
        if (day := latest + max(_LULL_DAYS, (latest - first) // 10)) > datetime.date.max.toordinal():
            return False
        (later,) = self.count_since([datetime.date.fromordinal(day)])
        return (1 - both / max(size - later, both)) ** later < _BY_CHANCE
