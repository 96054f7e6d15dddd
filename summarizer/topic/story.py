"""One news story, told again as it develops. Its summary opens with the main event and the latest toll."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.analysis import Trait
from summarizer.patterns.incidents import STORY_DAYS, shared_names
from summarizer.ranking.vectors import Floats, nearest_cosines
from summarizer.roles.labels import Role
from summarizer.text.normalization import normalize
from summarizer.topic.focus import Focus
from summarizer.topic.pool import Pool

# The counters of people, homes and buildings.
_FIGURE = re.compile(r"(?<![\d万千,])([\d万千,]{1,12})(人|名|世帯|戸|棟|軒)")
_AFTER = re.compile("[がので]([一-鿿]{2})")
_BEFORE = re.compile("([一-鿿]{2})[はが][^、。はが]{0,6}$")
_LEAST_CHANCE = 30
_LEAST_LIKENESS = 0.2  # to the first report; another disaster in the same place has less
_OPENING_SENTENCES = 3


class Opening(NamedTuple):
    """Rows of the pool. `stale` are those whose toll a later report gives anew."""

    rows: tuple[int, ...] = ()
    stale: tuple[int, ...] = ()


def opening_of(pool: Pool, merit: Floats, focus: Focus) -> Opening:
    """Nothing, unless the documents are one story about a trouble, from more than one day."""
    days = [each.date.toordinal() for each in pool.documents if each.date]
    if len(days) < len(pool.documents) or days[0] == days[-1] or days[len(days) // 2] - days[0] > STORY_DAYS:
        return Opening()
    alone = (merit > 0) & ~pool.having(Trait.LEANS | Trait.FRAGMENT)
    first = np.flatnonzero(alone & (pool.owners == pool.owners[alone.argmax()]) & (pool.positions < _OPENING_SENTENCES))
    told = [row for row in first.tolist() if _plays(pool, row, (Role.EVENT, Role.HARM))]
    if not told:
        return Opening()
    main = max(told, key=focus.start.__getitem__)
    if shared_names(pool.analyses).isdisjoint(pool.statements[main].terms.split()):
        return Opening()
    tolls = _tolls(pool, main, np.flatnonzero(alone).tolist())
    # A toll belongs to the story if it revises the first report's, or is of what was asked for, as the event is.
    if tolls.keys().isdisjoint(first.tolist()):
        tolls = {row: each for row, each in tolls.items() if focus.on_query[row] == focus.on_query[main] == 1}
    if not tolls:
        return Opening((main,))
    latest = max(tolls, key=lambda row: (pool.owners[row], merit[row]))
    if days[pool.owners[latest]] == days[pool.owners[main]] or tolls[latest] <= tolls.get(main, set()):
        return Opening((main,))
    return Opening(
        (main, latest), tuple(row for row in tolls if row != main and pool.owners[row] < pool.owners[latest])
    )


def _tolls(pool: Pool, main: int, rows: Sequence[int]) -> dict[int, set[tuple[str, str]]]:
    """The figures of each sentence that counts the harm in the unit that the story uses most."""
    is_first = np.arange(len(pool.documents)) == pool.owners[main]
    in_story = nearest_cosines(pool.document_counts(), is_first) >= _LEAST_LIKENESS
    figures = {
        row: found
        for row in rows
        if in_story[pool.owners[row]] and (found := set(_FIGURE.findall(normalize(pool.text(row)).text)))
    }
    harms = [row for row in figures if row == main or _plays(pool, row, (Role.HARM,))]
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


def _counted(pool: Pool, row: int, unit: str) -> set[str]:
    """What a sentence's figures count: the word just after each (3人が死亡), and its topic (死者は12人)."""
    text, found = normalize(pool.text(row)).text, set[str]()
    for figure in _FIGURE.finditer(text):
        if figure[2] == unit:
            after, before = _AFTER.match(text, figure.end()), _BEFORE.search(text[: figure.start()][-12:])
            found |= {each[1] for each in (after, before) if each}
    return found


def _plays(pool: Pool, row: int, roles: Sequence[Role]) -> bool:
    statement = pool.statements[row]
    return any(
        part.role in roles and part.chance >= _LEAST_CHANCE and statement.start <= part.start < statement.end
        for part in pool.analyses[pool.owners[row]].parts
    )
