"""A document as the values of its row, whichever columns were taken for its text, title, date and id."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from indexer.files.columns import as_label, role_of
from indexer.files.dates import date_if_any, is_blank
from indexer.files.rows import ReadOptions
from indexer.files.sources import names_in
from indexer.files.split_dates import date_parts, joined_date
from summarizer.document import Document

_MAX_DATE_CHARS = 50
_MAX_LABELS = 4
_FIELD_EDGE = re.compile(r"\t|(?<!\d)[:：]")  # but not the colon of 9:12
_MADE_ID = re.compile(r".{0,40}-[0-9a-f]{12}")

_Labels = tuple[str, ...]


def has_own_id(document: Document) -> bool:
    return not _MADE_ID.fullmatch(document.id)


def id_without_prefix(id_: str) -> str:
    return re.split(r"[\W_]", id_)[-1] or id_


@dataclass(frozen=True, slots=True)
class Contents:
    """Each line, with the labels under which it stands: 原因 for a column of that name, and for a line `原因：…`."""

    document: Document
    lines: dict[str, set[_Labels]]
    id_value: str

    @classmethod
    def of(cls, document: Document, source: str, options: ReadOptions) -> Self:
        lines: dict[str, set[_Labels]] = defaultdict(set)
        dates = set(_dates_in(joined_date(document.metadata, date_parts(tuple(document.metadata))), options))
        for line in _lines(document, source):
            *labels, text = line.split("：", _MAX_LABELS)
            if value := plain_value(text.strip(), options):
                lines[value].add(tuple(labels))
            dates.update(_dates_in(line, options))
        for date in dates - lines.keys():  # Any one of them may be taken for the document's date.
            lines[date].add(())
        return cls(document, dict(lines), plain_value(document.id, options) if has_own_id(document) else "")

    @property
    def keys(self) -> set[int]:
        """Two that are the same share a key. Under other options, the id may be one of the values."""
        return {hash(frozenset(self.lines)), hash(self._with_id)}

    @property
    def _with_id(self) -> frozenset[str]:
        return frozenset([*self.lines, self.id_value] if self.id_value else self.lines)

    def is_same(self, other: Self) -> bool:
        if self.lines.keys() == other.lines.keys():
            if self.id_value and other.id_value and not _are_one_id(self.document, other.document):
                return False
        elif not self.keys & other.keys:
            return False
        shared = self.lines.keys() & other.lines.keys()
        return all(_agree(self.lines[value], other.lines[value]) for value in shared)


_date_of = lru_cache(maxsize=4096)(date_if_any)


@lru_cache(maxsize=4096)
def _short_value(text: str, options: ReadOptions) -> str:
    return "" if is_blank(text) else str(_date_of(text, options.date_order, options.zone) or text)


def plain_value(text: str, options: ReadOptions) -> str:
    """A date in one spelling, since its own is lost when its column is taken for the date."""
    return _short_value(text, options) if len(text) <= _MAX_DATE_CHARS else text


def _dates_in(line: str, options: ReadOptions) -> Iterator[str]:
    for field in map(str.strip, _FIELD_EDGE.split(line)):
        if len(field) <= _MAX_DATE_CHARS and (date := _date_of(field, options.date_order, options.zone)):
            yield str(date)


def _lines(document: Document, source: str) -> Iterator[str]:
    yield from document.body.splitlines()
    yield str(document.date or "")
    if document.title not in names_in(source):  # which stand in for a title that is not stated
        yield from document.title.splitlines()
    for name, value in document.metadata.items():
        if not (value.isdigit() and role_of(name) == "id"):  # Rows get renumbered.
            yield from f"{as_label(name)}：{value.strip()}".splitlines()


def _are_one_id(one: Document, other: Document) -> bool:
    return id_without_prefix(one.id) == id_without_prefix(other.id) or one.id in other.metadata.values()


def _agree(ones: set[_Labels], others: set[_Labels]) -> bool:
    """原因：摩耗 agrees with 摩耗 and with 内容：原因：摩耗, but not with 現象：摩耗."""

    def endings(labelled: set[_Labels]) -> set[_Labels]:
        return {labels[start:] for labels in labelled for start in range(len(labels) + 1)}

    return bool(ones & endings(others) or others & endings(ones))
