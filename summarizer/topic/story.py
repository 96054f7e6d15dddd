"""One news story, told again as it develops. Its summary opens with the main event and its latest state."""

from dataclasses import replace
from statistics import mean
from typing import NamedTuple

import numpy as np

from summarizer.analysis import Trait
from summarizer.patterns.incidents import STORY_DAYS
from summarizer.ranking.vectors import Flags, Ints, sums
from summarizer.roles.labels import Role
from summarizer.text.usage import KINDS, PLACES
from summarizer.topic.focus import Focus, titled_with
from summarizer.topic.likeness import Likeness
from summarizer.topic.offers import Offers
from summarizer.topic.pool import Pool
from summarizer.topic.repeats import Repeats
from summarizer.topic.request import Budget
from summarizer.topic.revisions import corrections, early_guesses
from summarizer.topic.tolls import Tolls, latest_toll, plays, tolls_in

_CLOSE = 0.2  # another disaster in the same place is less alike
_RELATED = 0.1  # enough for a report whose lead names the story
_UNDATED = 0.2
_OPENING_SENTENCES = 3
_BETWEEN = 0.5  # a factor, for a detail that would come between the main event and the latest state
_NAMES = KINDS.index("name"), KINDS.index("person")


class _Story(NamedTuple):
    """The leads of its first and its last report; by row, how near its report is to the story, and its day."""

    main: int
    latest: int
    told: Flags
    is_close: Flags
    days: Ints


class Opening(NamedTuple):
    """Rows of the pool. If `by_document`, the details of each row's document follow it at once.

    If `by_date`, the rows are shown, but in their places among the others.
    """

    rows: tuple[int, ...] = ()
    by_document: bool = False
    by_date: bool = False

    def ordered(self, pool: Pool, offers: Offers, chosen: list[int]) -> list[int]:
        """`chosen` has the opening first, and then the others by date."""
        if self.by_date:
            return sorted(chosen, key=offers.rows.__getitem__)
        places = {pool.owners[row]: place for place, row in enumerate(self.rows) if self.by_document}
        return sorted(chosen, key=lambda offer: places.get(pool.owners[offers.rows[offer]], len(places)))


def as_a_story(pool: Pool, offers: Offers, focus: Focus, budget: Budget) -> tuple[Offers, Opening]:
    """The offers without stale tolls and the details of side stories. As they were, unless most documents are of one
    story, on the query."""
    if (story := _story(pool, offers, focus)) is None:
        return offers, Opening()
    main, latest, told, _, days = story
    merit = offers.merit * (told | offers.leads)
    toll, stale = _revisions(pool, story, offers, focus) if _is_a_trouble(pool, main) else (None, [])
    merit[[row for row in stale if row not in (main, toll)]] = 0
    is_news = days[latest] != days[main] and latest not in Repeats(pool, offers)[main]
    rows: tuple[int, ...] = (main, toll) if toll is not None else (main, latest) if is_news else (main,)
    if offers.lengths[list(rows)].sum() > budget.max_chars or len(rows) > budget.sentences:
        rows = (main,) if offers.lengths[main] <= budget.max_chars else ()
    if len(rows) == 2 and toll is None:
        merit[(pool.owners == pool.owners[main]) & ~offers.leads] *= _BETWEEN
    elif len(rows) == 2:  # the toll would part them from what they lean on
        merit[np.isin(offers.needs, rows)] = 0
    # News seldom names its year, so reports that lie seasons apart confuse unless they come in order.
    is_a_series = toll is None and days[latest] - days[main] > STORY_DAYS
    return replace(offers, merit=merit), Opening(rows, by_document=toll is None, by_date=bool(is_a_series))


def _revisions(pool: Pool, story: _Story, offers: Offers, focus: Focus) -> tuple[int | None, list[int]]:
    """The toll or the correction that follows the first report, if any, and the rows that later ones have outdated."""
    main, _, told, is_close, days = story
    early = told & (days >= days[main]) & (days <= days[main] + STORY_DAYS) & (offers.merit > 0)
    alone = early & ~pool.having(Trait.LEANS | Trait.FRAGMENT)
    # A report that opens with a trouble on a day of its own may well be of another incident at the same place.
    dated = np.flatnonzero(early & offers.leads & pool.having(Trait.DATED)).tolist()
    own = ~np.isin(pool.owners, [pool.owners[row] for row in dated if row != main and _is_a_trouble(pool, row)])
    correction, stale = corrections(pool, main, np.flatnonzero(alone & own).tolist())
    stale += early_guesses(pool, focus.features["cause"] * (early & own))
    tolls = tolls_in(pool, main, np.flatnonzero(alone).tolist())
    if (toll := latest_toll(pool, _of_the_story(pool, focus, main, tolls), offers.merit, is_close)) is None:
        return correction, stale
    if correction is not None and pool.owners[correction] >= pool.owners[toll]:
        return correction, stale
    stale += [
        row for row in tolls if row != toll and (pool.owners[row] < pool.owners[toll] or tolls[row] <= tolls[toll])
    ]
    return toll if days[toll] != days[main] and not tolls[toll] <= tolls.get(main, set()) else None, stale


def _story(pool: Pool, offers: Offers, focus: Focus) -> _Story | None:
    if not focus.events or mean(each.date is None for each in pool.documents) > _UNDATED:
        return None
    used = sums(pool.owners, focus.usable, len(pool.documents)) > 0
    likeness = Likeness(pool).to_the_centre(used)
    is_close, is_related = likeness >= _CLOSE, likeness >= _RELATED
    if 2 * is_related.sum() <= used.sum() or is_close.sum() < 2:
        return None
    days = np.array([each.date.toordinal() if each.date else 0 for each in pool.documents])[pool.owners]
    leads = np.flatnonzero(offers.leads & _naming(pool, is_close) & is_related[pool.owners] & (days > 0))
    told = is_close[pool.owners] | np.isin(pool.owners, pool.owners[leads])
    if 2 * len(leads) <= used.sum() or not (told & offers.answers).any():
        return None
    # A report on someone else may only mention what was asked for. The first of an accident may not yet name it.
    is_asked_for = (focus.on_query[leads] > 0) | titled_with(pool, focus.asked)[pool.owners[leads]]
    main, latest = (leads[is_asked_for] if is_asked_for.any() else leads)[[0, -1]].tolist()
    is_its_start = is_close[pool.owners[leads[0]]] and days[main] - days[leads[0]] <= STORY_DAYS
    main = int(leads[0]) if is_its_start and _is_a_trouble(pool, leads[0]) else main
    return _Story(main, latest, told, is_close[pool.owners], days)


def _is_a_trouble(pool: Pool, row: int) -> bool:
    return plays(pool, row, (Role.EVENT, Role.HARM))


def _naming(pool: Pool, documents: Flags) -> Flags:
    """The rows that have a proper name which most of these documents have."""
    rows, columns = pool.mentions[:2]
    owners, cell_columns = np.divmod(pool.cell_keys, len(pool.columns))
    shared = 2 * sums(cell_columns, documents[owners]) > documents.sum()
    return sums(rows, shared[columns] & np.isin(pool.usage // len(PLACES), _NAMES)) > 0


def _of_the_story(pool: Pool, focus: Focus, main: int, tolls: Tolls) -> Tolls:
    """A toll belongs to it if it revises the first report's, or is of what was asked for, as the event is."""
    if any(pool.owners[row] == pool.owners[main] and pool.positions[row] < _OPENING_SENTENCES for row in tolls):
        return tolls
    return {row: each for row, each in tolls.items() if focus.on_query[row] == focus.on_query[main] == 1}
