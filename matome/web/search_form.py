"""The whole state of the search page, as its address holds it."""

import datetime
from dataclasses import dataclass, fields
from typing import Self, get_args

from starlette.datastructures import QueryParams

from indexer.files.dates import date_if_any
from indexer.store.queries import MAX_DEPTH, Filters, Order, metadata_pairs
from summarizer.dates import first_day, last_day
from summarizer.document import KINDS, plain_metadata
from summarizer.errors import InputError

HITS_PER_PAGE = 10
LAST_PAGE = MAX_DEPTH // HITS_PER_PAGE
USUAL_CHARS = 300
_ESCAPES = {ord(char): f"%{ord(char):02X}" for char in "%&+"}


@dataclass(frozen=True, slots=True)
class SearchForm:
    """Each field is as it was typed, so that a page that refuses it can show it again.

    `sub` is a pattern's key or a subtopic's label, and `among` the query and the filters under which it was chosen.
    A readable date is respelled in the only way that a browser's date field shows.
    """

    q: str = ""
    kind: str = ""
    since: str = ""
    until: str = ""
    where: tuple[str, ...] = ()
    max_chars: str = ""
    order: str = ""
    sub: str = ""
    among: str = ""
    page: str = ""

    @classmethod
    def read(cls, params: QueryParams) -> Self:
        texts = {name: params.get(name, "") for name in _FIELDS if name != "where"}
        for end, its_day in (("since", first_day), ("until", last_day)):
            if date := date_if_any(texts[end]):
                texts[end] = str(its_day(date))
        if texts["among"] and QueryParams(texts["among"]).get("q", "") != texts["q"]:
            texts |= {"sub": "", "among": ""}  # It was chosen among another query's hits.
        return cls(where=tuple(dict.fromkeys(each for each in params.getlist("where") if each.strip())), **texts)

    @classmethod
    def of(cls, query: str, filters: Filters, max_chars: int) -> Self:
        since, until = (day.isoformat() if day else "" for day in (filters.since, filters.until))
        where = tuple(f"{name}={value}" for name, value in filters.pairs)
        return cls(query, filters.kind or "", since, until, where, "" if max_chars == USUAL_CHARS else str(max_chars))

    @property
    def is_filtered(self) -> bool:
        return bool(self.kind or self.since or self.until or self.where)

    @property
    def is_blank(self) -> bool:
        return not (self.q.strip() or self.is_filtered)

    def filters(self) -> Filters:
        kind = next((each for each in KINDS if each == self.kind), None)
        if self.kind and kind is None:
            raise InputError("The kind must be report or article.")
        return Filters(kind, _day(self.since), _day(self.until), metadata_pairs(self.where))

    def scope(self) -> Filters:
        """The filters under which `sub` was chosen, less any that have since been undone or widened."""
        now = self.filters()
        then = self.read(QueryParams(self.among)).filters() if self.among else now
        held = [set(keys) for keys in now.metadata_keys]
        return Filters(
            then.kind if then.kind == now.kind else None,
            then.since if then.since and now.since and then.since <= now.since else None,
            then.until if then.until and now.until and then.until >= now.until else None,
            {
                name: values
                for (name, values), keys in zip(then.metadata.items(), then.metadata_keys, strict=True)
                if any(each <= set(keys) for each in held)
            },
        )

    def length(self) -> int:
        return _number(self.max_chars, USUAL_CHARS)

    def ordering(self) -> Order:
        orders: tuple[Order, ...] = get_args(Order)
        for order in orders:
            if order == (self.order or "relevance"):
                return order
        raise InputError("The order must be relevance, newest or oldest.")

    def page_number(self) -> int:
        number = _number(self.page, 1)
        if number > LAST_PAGE:
            raise InputError("Only the first {n:,} hits can be listed. Narrow the search.", n=MAX_DEPTH)
        return number

    def values(self, **changes: object) -> dict[str, object]:
        """The fields of another address: these with the changes, on the first page unless they name another."""
        values = {name: getattr(self, name) for name in _FIELDS if name != "page"} | changes
        return values | {"among": values["sub"] and (self.among or self._among())}

    def _among(self) -> str:
        """A query string within a query string. Japanese is left as it is, or the address would triple."""
        pairs = [(name, value) for name in ("kind", "since", "until") if (value := getattr(self, name))]
        pairs = [("q", self.q), *pairs, *(("where", each) for each in self.where)]
        return "&".join(f"{name}={value.translate(_ESCAPES)}" for name, value in pairs)

    @staticmethod
    def can_filter_by(name: str) -> bool:
        return bool(name) and "=" not in name

    def without(self, condition: str) -> tuple[str, ...]:
        return tuple(each for each in self.where if each != condition)

    def narrowed(self, name: str, value: str) -> tuple[str, ...]:
        others = (each for each in self.where if plain_metadata(each).partition("=")[0].strip() != plain_metadata(name))
        return (*others, f"{name}={value}")


_FIELDS = tuple(field.name for field in fields(SearchForm))


def _day(text: str) -> datetime.date | None:
    if (date := date_if_any(text)) or not text.strip():
        return date
    raise InputError("A date is written as 2025-04-01, not {text!r}.", text=text[:30])


def _number(text: str, default: int) -> int:
    if text and not (text.isdecimal() and len(text) < 10 and int(text)):
        raise InputError("A page or a length is a number from 1 up, not {text!r}.", text=text[:30])
    return int(text) if text else default
