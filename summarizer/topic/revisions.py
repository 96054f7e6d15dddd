"""What the later reports of one story take back: a figure that they correct, and a cause that was only presumed."""

import re
from collections.abc import Sequence

import numpy as np

from summarizer.ranking.vectors import Floats
from summarizer.text.cues import is_guessed
from summarizer.text.normalization import normalize
from summarizer.topic.pool import Pool

_CORRECTS = re.compile(r"\d[万千]?[一-鿿]{1,2}[にと]訂正|正しくは[、，]?約?\d")
_NAMES_A_CAUSE = re.compile("[原要真]因")
_COUNTER = re.compile(r"\d[万千]?(?![年月日時分秒])([一-鿿])")
_MOST_CORRECTIONS = 5  # keeps the time linear
_LIKELY, _POSSIBLY = 0.5, 0.2


def corrections(pool: Pool, main: int, rows: Sequence[int]) -> tuple[int | None, list[int]]:
    """The last of these rows that corrects a count in the `main` one, and all whose count a later report corrects."""
    found, stale = None, []
    for row in [row for row in rows if _CORRECTS.search(pool.text(row))][-_MOST_CORRECTIONS:]:
        counters = _counters(pool, row)
        earlier = [each for each in rows if pool.owners[each] < pool.owners[row] and counters & _counters(pool, each)]
        found = row if main in earlier else found
        stale += earlier
    return found, stale


def _counters(pool: Pool, row: int) -> set[str]:
    return set(_COUNTER.findall(normalize(pool.text(row)).text))


def early_guesses(pool: Pool, causes: Floats) -> list[int]:
    """The presumed causes in reports before the last that names one. `causes` has each row's chance of telling one."""
    stated = (row for row in np.flatnonzero(causes > _LIKELY).tolist() if _NAMES_A_CAUSE.search(pool.text(row)))
    last = max(pool.owners[list(stated)], default=0)
    return [
        row
        for row in np.flatnonzero((causes > _POSSIBLY) & (pool.owners < last)).tolist()
        if is_guessed(pool.text(row))
    ]
