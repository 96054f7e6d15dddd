"""Whether a pattern is rising among its peers. A ledger that was begun last year makes none of its troubles rise."""

import datetime
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from statistics import mode
from typing import NamedTuple

import numpy as np

from summarizer.cases import Cases, names_in
from summarizer.document import Kind
from summarizer.patterns.excess import Baseline, count_among
from summarizer.patterns.table import Column
from summarizer.ranking.vectors import Flags, Ints

_NEARLY_ALL = 0.8


class Peers(NamedTuple):
    """The documents of a kind that have all these metadata names, as those of one form do."""

    kind: Kind
    names: frozenset[str] = frozenset()

    def among(self, cases: Cases) -> Flags:
        flags: Flags = np.fromiter(map(self.kind.__eq__, cases.kinds), np.bool_, len(cases))
        return (
            flags & Column.of(cases.metadata).where(lambda each: self.names <= names_in(each)) if self.names else flags
        )


# For each day, how many of the peers are dated on it or later.
CountPeers = Callable[[Peers, Sequence[datetime.date]], list[int]]


def count_in(cases: Cases, peers: Peers, days: Sequence[datetime.date]) -> list[int]:
    return count_among(list(compress(cases.dates, peers.among(cases))))(days)


class Rises:
    """`days` has each case's ordinal, or 0. The cases that are `shown` are among those that `count` counts."""

    def __init__(self, cases: Cases, days: Ints, shown: Flags, count: CountPeers) -> None:
        self._cases, self._days, self._dated, self._count = cases, days, shown & (days > 0), count
        self._baselines: dict[Peers, Baseline] = {}

    def is_rising(self, reports: Ints, in_patterns: int) -> bool:
        """A store counts a kind at once, and a form only by visiting it. So the form is asked last."""
        if not (dated := reports[self._dated[reports]].tolist()):
            return False
        kind = mode(kinds := [self._cases.kinds[at] for at in dated])
        days = self._days[own := list(compress(dated, map(kind.__eq__, kinds)))]
        if not self._baseline(Peers(kind)).is_rising(days, in_patterns):
            return False
        names = frozenset.intersection(*map(names_in, {self._cases.metadata[at] for at in own}))
        if self._are_all_of(Peers(kind, names), len(own)):
            names = frozenset(
                [each for each in names if not self._are_all_of(Peers(kind, frozenset([each])), len(own))]
            )
        return self._baseline(Peers(kind, names)).is_rising(days, in_patterns)

    def _are_all_of(self, peers: Peers, reports: int) -> bool:
        """A field that hardly any other report has is no form's: it is filled in for this trouble."""
        return reports >= _NEARLY_ALL * self._baseline(peers).total

    def _baseline(self, peers: Peers) -> Baseline:
        if peers not in self._baselines:
            days = self._days[self._dated & peers.among(self._cases)]
            self._baselines[peers] = Baseline.of(days, partial(self._count, peers))
        return self._baselines[peers]
