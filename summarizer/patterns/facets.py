"""How many hits have each metadata value, and which values are unusually common in a pattern."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from summarizer.cases import NAME_END
from summarizer.document import plain_metadata
from summarizer.patterns.excess import is_excess
from summarizer.patterns.table import Column
from summarizer.ranking.vectors import Flags, Ints, distinct_keys

MAX_VALUES = 100  # of one name
_AT_A_GLANCE = 10
_MAX_STANDOUTS = 3
_MIN_STANDOUT_REPORTS = 3


class Facet(NamedTuple):
    name: str
    value: str
    hits: int


def facets_json(facets: Sequence[Facet]) -> dict[str, list[dict[str, Any]]]:
    by_name: dict[str, list[dict[str, Any]]] = {}
    for name, value, hits in facets:
        by_name.setdefault(name, []).append({"value": value, "count": hits})
    return by_name


@dataclass(frozen=True, slots=True, eq=False)
class Values:
    """One entry for each metadata value of each report. Spellings that a filter takes as one are one of `pairs`."""

    reports: int
    owners: Ints
    numbers: Ints
    pairs: list[tuple[str, str]]

    @classmethod
    def of(cls, lines: Sequence[str]) -> Self:
        """Leaves out a name whose values are all different, as serial numbers and remarks are."""
        column = Column.of("\t".join(lines).split("\t") if lines else [])
        owners = np.arange(len(lines)).repeat([line.count("\t") + 1 for line in lines])
        counts = np.bincount(column.numbers, minlength=len(column.names))
        places: dict[tuple[str, str], int] = {}
        names: dict[str, str] = {}
        pairs: list[tuple[str, str]] = []
        folded = np.full(len(counts), -1)
        for at in (np.argsort(-counts[1:], kind="stable") + 1).tolist():
            name, _, value = column.names[at].partition(NAME_END)
            name = names.setdefault(plain_metadata(name), name)
            folded[at] = place = places.setdefault((name, plain_metadata(value)), len(places))
            if place == len(pairs):
                pairs.append((name, value))
        numbers, width = folded[column.numbers], max(len(pairs), 1)
        owners, numbers = np.divmod(distinct_keys((owners * width + numbers)[numbers >= 0]), width)
        shared = {pairs[at][0] for at in np.flatnonzero(np.bincount(numbers) > 1).tolist()}
        is_kept = np.array([name in shared for name, _ in pairs], dtype=bool)[numbers]
        return cls(len(lines), owners[is_kept], numbers[is_kept], pairs)

    def facets(self, shown: Flags) -> tuple[Facet, ...]:
        """Name by name, and the commonest first."""
        counts = self._counts(shown)
        return ranked({self.pairs[at]: int(counts[at]) for at in np.flatnonzero(counts).tolist()})

    def standouts(self, members: Flags, shown: Flags, patterns: int) -> tuple[Facet, ...]:
        """The values that the members have more often than the other hits do, with their counts among the members."""
        inside, overall = self._counts(members), self._counts(shown)
        drawn, total = int(members.sum()), int(shown.sum())
        tests = patterns * max(1, int((overall >= _MIN_STANDOUT_REPORTS).sum()))
        expected = overall * drawn / total
        lead = (inside - expected) / np.sqrt(np.maximum(expected, 1)) * (inside >= _MIN_STANDOUT_REPORTS)
        return tuple(
            Facet(self.pairs[at][0], self.pairs[at][1], int(inside[at]))
            for at in np.argsort(-lead, kind="stable")[:_MAX_STANDOUTS].tolist()
            if lead[at] > 0 and is_excess(int(inside[at]), int(overall[at]), drawn, total, tests)
        )

    def _counts(self, reports: Flags) -> Ints:
        return np.bincount(self.numbers[reports[self.owners]], minlength=len(self.pairs))


def ranked(counts: Mapping[tuple[str, str], int]) -> tuple[Facet, ...]:
    """The names whose commonest values hold the most hits come first."""
    by_name: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (name, value), count in sorted(counts.items()):
        by_name[name][value] = count
    names = sorted(by_name, key=lambda name: -sum(count for _, count in by_name[name].most_common(_AT_A_GLANCE)))
    return tuple(Facet(name, *each) for name in names for each in by_name[name].most_common(MAX_VALUES))
