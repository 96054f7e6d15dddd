"""Many reports' claims of one role, as columns."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from typing import Self

import numpy as np

from summarizer.gist import FIELDS, Wording
from summarizer.ranking.vectors import Flags, Floats, Ints


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    """`numbers` are places in `names`, where 0 is the empty name."""

    numbers: Ints
    names: list[str]

    @classmethod
    def of(cls, values: Sequence[str]) -> Self:
        places: defaultdict[str, int] = defaultdict(count(1).__next__, {"": 0})
        return cls(np.fromiter(map(places.__getitem__, values), np.int64, len(values)), list(places))

    def where(self, test: Callable[[str], bool]) -> Flags:
        """For each claim, whether its value passes."""
        flags: Flags = np.fromiter(map(test, self.names), np.bool_, len(self.names))[self.numbers]
        return flags


@dataclass(frozen=True, slots=True, eq=False)
class Claims:
    """A row for each claim. A report's rows lie together, the weightiest first; `owners` are the reports' places."""

    reports: int
    owners: Ints
    predicates: Column
    subjects: Column
    nears: list[str]
    weights: Floats
    wordings: list[str]

    @classmethod
    def of(cls, lines: Sequence[str]) -> Self:
        """From one line of each report's gist."""
        sizes = (np.fromiter(map(str.count, lines, repeat("\t")), np.int64, len(lines)) + 1) // FIELDS
        fields = "\t".join(filter(None, lines)).split("\t") if sizes.any() else []
        predicates, subjects, nears = Column.of(fields[::FIELDS]), Column.of(fields[1::FIELDS]), fields[2::FIELDS]
        weights = np.fromiter(map(int, fields[3::FIELDS]), np.float64) + 1
        return cls(
            len(lines), np.arange(len(lines)).repeat(sizes), predicates, subjects, nears, weights, fields[4::FIELDS]
        )

    def wording(self, row: int) -> Wording:
        return Wording.decode(self.wordings[row])
