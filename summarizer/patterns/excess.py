"""Whether some reports are more than their share: lately (a rise), or under one metadata value."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, lgamma
from typing import Self

import numpy as np

from summarizer.ranking.vectors import Ints

FALSE_ALARMS = 0.05  # the chance, at most, that a query with nothing in it flags anything
LEAST_RATIO = 1.5
_RECENT_SHARES = (1 / 2, 1 / 3, 1 / 5, 1 / 10, 1 / 30)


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
    if drawn >= total or both * (total - drawn) < LEAST_RATIO * (marked - both) * drawn:
        return False
    return fisher_tail(both, marked, drawn, total) < FALSE_ALARMS / tests


@dataclass(frozen=True, slots=True)
class Baseline:
    """When all the reports are dated, of which a pattern's are some: `windows` are first days, and how many follow.

    A pattern is held against these, not against the calendar. So a store that grows, or a period that has only
    begun, changes nothing.
    """

    total: int
    windows: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, counts: Mapping[datetime.date, int]) -> Self:
        days = np.array([date.toordinal() for date in counts], dtype=np.int64)
        order = np.argsort(-days, kind="stable")
        days, later = days[order], np.array(list(counts.values()), dtype=np.int64)[order].cumsum()
        total = int(later[-1]) if len(later) else 0
        is_whole = np.diff(days, append=-1) < 0  # a month shares its ordinal with its first day
        days, later = days[is_whole], later[is_whole]
        cuts = {int(np.abs(later - share * total).argmin()) for share in _RECENT_SHARES} if total else set()
        return cls(total, tuple((int(days[at]), int(later[at])) for at in sorted(cuts) if later[at] < total))

    def is_rising(self, days: Ints, in_patterns: int) -> bool:
        """`days` are the ordinals of a pattern's dated reports. A surge that has since died down is no rise.

        The patterns share FALSE_ALARMS by their sizes, which add up to `in_patterns`: a small one could prove little.
        """
        recent = [(int((days >= first).sum()), size) for first, size in self.windows]
        for at, (both, size) in enumerate(recent):
            newest, newest_size = recent[max(at - 1, 0)]
            lasts = newest * (self.total - size) >= (len(days) - both) * newest_size and newest
            if lasts and is_excess(both, len(days), size, self.total, len(recent) * in_patterns / len(days)):
                return True
        return False
