"""The counts of harm that the reports of one story give."""

import re
from collections import Counter
from collections.abc import Sequence

from summarizer.ranking.vectors import Flags, Floats
from summarizer.roles.labels import Role
from summarizer.text.normalization import normalize
from summarizer.topic.pool import Pool

Tolls = dict[int, set[tuple[str, str]]]  # by row: each figure, with its counter

# The counters of people, homes and buildings.
_FIGURE = re.compile(r"(?<![\d万千,])([\d万千,]{1,12})(人|名|世帯|戸|棟|軒)")
_AFTER = re.compile("[がので]([一-鿿]{2})")
_BEFORE = re.compile("([一-鿿]{2})[はが][^、。はが]{0,6}$")
_UNITS = {"": 1, "千": 1_000, "万": 10_000}
_LEAST_CHANCE = 30


def tolls_in(pool: Pool, main: int, rows: Sequence[int]) -> Tolls:
    """The figures of each sentence that counts the harm in the unit that the story uses most."""
    figures = {row: found for row in rows if (found := set(_FIGURE.findall(normalize(pool.text(row)).text)))}
    harms = [row for row in figures if row == main or plays(pool, row, (Role.HARM,))]
    if not harms:
        return {}
    ((unit, _),) = Counter(unit for row in harms for unit in sorted({each[1] for each in figures[row]})).most_common(1)
    said = {row: _counted(pool, row, unit) for row in figures}
    of_harm = set().union(*(said[row] for row in harms))
    return {
        row: {each for each in found if each[1] == unit}
        for row, found in figures.items()
        if said[row] & of_harm or (row in harms and any(each[1] == unit for each in found))
    }


def latest_toll(pool: Pool, tolls: Tolls, merit: Floats, is_close: Flags) -> int | None:
    """The greatest of the last report, since the others are those of single towns.

    Where several reports give it, one that is close to the story tells it better than one that looks back.
    """
    last = max(tolls, key=lambda row: (pool.owners[row], _size(pool.text(row))), default=-1)
    same = (row for row in tolls if tolls[row] == tolls[last])
    return max(same, key=lambda row: (is_close[row], pool.owners[row], merit[row]), default=None)


def _size(text: str) -> int:
    """Of the first figure, since the dead come before the injured."""
    figure = _FIGURE.findall(normalize(text).text)[0][0].replace(",", "")
    return sum(int(digits) * _UNITS[unit] for digits, unit in re.findall(r"(\d+)([万千]?)", figure))


def _counted(pool: Pool, row: int, unit: str) -> set[str]:
    """What a sentence's figures count: the word just after each (3人が死亡), and its topic (死者は12人)."""
    text, found = normalize(pool.text(row)).text, set[str]()
    for figure in _FIGURE.finditer(text):
        if figure[2] == unit:
            after, before = _AFTER.match(text, figure.end()), _BEFORE.search(text[: figure.start()][-12:])
            found |= {each[1] for each in (after, before) if each}
    return found


def plays(pool: Pool, row: int, roles: Sequence[Role]) -> bool:
    statement = pool.statements[row]
    return any(
        part.role in roles and part.chance >= _LEAST_CHANCE and statement.start <= part.start < statement.end
        for part in pool.analyses[pool.owners[row]].parts
    )
