"""Dates that are known only to the month or the year."""

import calendar
import datetime
import re

_PARTIAL = re.compile(r"(\d{4})(?:-(\d\d))?", re.ASCII)


class PartialDate(datetime.date):
    """Sorts as its first day, but equals no day, and is written without what is not known: 2017-01, or 2017.

    For arithmetic, take `first_day` or `last_day`.
    """

    __slots__ = ()
    _chars: int

    def isoformat(self) -> str:
        return super().isoformat()[: self._chars]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.isoformat())


class Month(PartialDate):
    """`Month(2017, 1, 1)` is January 2017."""

    __slots__ = ()
    _chars = 7


class Year(PartialDate):
    """`Year(2017, 1, 1)` is 2017."""

    __slots__ = ()
    _chars = 4


def from_iso(text: str) -> datetime.date:
    """The inverse of `isoformat`, for a day, a month or a year. Raises `ValueError`."""
    if len(text) < 8 and (found := _PARTIAL.fullmatch(text)):
        return (Month if found[2] else Year)(int(found[1]), int(found[2] or 1), 1)
    return datetime.date.fromisoformat(text)


def first_day(date: datetime.date) -> datetime.date:
    return datetime.date(date.year, date.month, date.day)


def last_day(date: datetime.date) -> datetime.date:
    if not isinstance(date, PartialDate):
        return date
    month = 12 if isinstance(date, Year) else date.month
    return datetime.date(date.year, month, calendar.monthrange(date.year, month)[1])


def around(day: datetime.date) -> tuple[Year, Month]:
    return Year(day.year, 1, 1), Month(day.year, day.month, 1)
