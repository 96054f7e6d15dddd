"""One news story, told again as it develops. Its summary opens with the main event and its latest state."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from summarizer.analysis import Trait
from summarizer.patterns.incidents import STORY_DAYS
from summarizer.ranking.vectors import Flags, sums
from summarizer.roles.labels import Role
from summarizer.text.usage import KINDS, PLACES
from summarizer.topic.focus import Focus
from summarizer.topic.likeness import Likeness
from summarizer.topic.offers import Offers
from summarizer.topic.pool import Pool
from summarizer.topic.repeats import Repeats
from summarizer.topic.request import Budget
from summarizer.topic.tolls import plays, tolls_in

_CLOSE = 0.2  # another disaster in the same place is less alike
_RELATED = 0.1  # enough for a report whose lead names the story
_OPENING_SENTENCES = 3
_BETWEEN = 0.5  # a factor, for a detail that would come between the main event and the latest state
_NAMES = KINDS.index("name"), KINDS.index("person")


class Opening(NamedTuple):
    """Rows of the pool. If `by_document`, the details of each row's document follow it at once."""

    rows: tuple[int, ...] = ()
    by_document: bool = False

    def ordered(self, pool: Pool, offers: Offers, chosen: list[int]) -> list[int]:
        """`chosen` has the opening first, and then the others by date."""
        places = {pool.owners[row]: place for place, row in enumerate(self.rows) if self.by_document}
        return sorted(chosen, key=lambda offer: places.get(pool.owners[offers.rows[offer]], len(places)))


def as_a_story(pool: Pool, offers: Offers, focus: Focus, budget: Budget) -> tuple[Offers, Opening]:
    """The offers without stale tolls and the details of side stories. As they were, unless most documents are of one
    story, on the query."""
    if not focus.events or not all(each.date for each in pool.documents):
        return offers, Opening()
    alone = (offers.merit > 0) & ~pool.having(Trait.LEANS | Trait.FRAGMENT)
    used = sums(pool.owners, focus.usable, len(pool.documents)) > 0
    likeness = Likeness(pool).to_the_centre(used)
    is_close = likeness >= _CLOSE
    if 2 * np.count_nonzero(likeness >= _RELATED) <= used.sum() or is_close.sum() < 2:
        return offers, Opening()
    leads = np.flatnonzero(offers.leads & _naming(pool, is_close) & (likeness >= _RELATED)[pool.owners])
    told = is_close[pool.owners] | np.isin(pool.owners, pool.owners[leads])
    if 2 * len(leads) <= used.sum() or not (told & offers.answers).any():
        return offers, Opening()
    merit = offers.merit * (told | offers.leads)
    main, latest = leads[[0, -1]].tolist()
    tolls = _tolls(pool, focus, main, is_close[pool.owners] & alone)
    toll = max(tolls, key=lambda row: (pool.owners[row], merit[row]), default=None)
    if toll is not None:
        merit[
            [
                row
                for row in tolls
                if row not in (main, toll) and (pool.owners[row] < pool.owners[toll] or tolls[row] <= tolls[toll])
            ]
        ] = 0
        if pool.document(toll).date == pool.document(main).date or tolls[toll] <= tolls.get(main, set()):
            toll = None
    is_news = pool.document(latest).date != pool.document(main).date and latest not in Repeats(pool, offers)[main]
    rows: tuple[int, ...] = (main, toll) if toll is not None else (main, latest) if is_news else (main,)
    if offers.lengths[list(rows)].sum() > budget.max_chars or len(rows) > budget.sentences:
        rows = (main,) if offers.lengths[main] <= budget.max_chars else ()
    if len(rows) == 2 and toll is None:
        merit[(pool.owners == pool.owners[main]) & ~offers.leads] *= _BETWEEN
    elif len(rows) == 2:  # the toll would part them from what they lean on
        merit[np.isin(offers.needs, rows)] = 0
    return replace(offers, merit=merit), Opening(rows, by_document=toll is None)


def _naming(pool: Pool, documents: Flags) -> Flags:
    """The rows that have a proper name which most of these documents have."""
    rows, columns = pool.mentions[:2]
    owners, cell_columns = np.divmod(pool.cell_keys, len(pool.columns))
    shared = 2 * sums(cell_columns, documents[owners]) > documents.sum()
    return sums(rows, shared[columns] & np.isin(pool.usage // len(PLACES), _NAMES)) > 0


def _tolls(pool: Pool, focus: Focus, main: int, usable: Flags) -> dict[int, set[tuple[str, str]]]:
    """Those of the story's first weeks, if it is about a trouble."""
    if not plays(pool, main, (Role.EVENT, Role.HARM)):
        return {}
    days = np.array([each.date.toordinal() for each in pool.documents if each.date])[pool.owners]
    tolls = tolls_in(
        pool, main, np.flatnonzero(usable & (days >= days[main]) & (days <= days[main] + STORY_DAYS)).tolist()
    )
    # A toll belongs to the story if it revises the first report's, or is of what was asked for, as the event is.
    if any(pool.owners[row] == pool.owners[main] and pool.positions[row] < _OPENING_SENTENCES for row in tolls):
        return tolls
    return {row: each for row, each in tolls.items() if focus.on_query[row] == focus.on_query[main] == 1}
