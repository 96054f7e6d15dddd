"""Stable ids for documents that come with none."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from indexer.files.inputs import Input
from indexer.files.rows import Item, KnownBy, Row
from indexer.files.sources import sheet_source
from indexer.resemblance import is_correction
from indexer.store.records import Record, fingerprint
from summarizer.document import Document


@dataclass(frozen=True, slots=True)
class _Census:
    shared: set[str]  # the ids that several rows could get
    unclaimed: dict[str, list[str]]  # by sheet: the stored ids that no row could get


class Namer:
    """Names the rows of one file.

    A row has up to three possible ids: by its date and title, by its body too, and by its metadata too. It takes
    the first that no other row of its sheet shares, unless it is stored under another already: a row keeps its id
    when a namesake joins the file or leaves it. It passes over an id under which a different report is stored.
    """

    def __init__(
        self, file: Input, read_again: Callable[[], Iterable[Item]], stored_ids: Callable[[str], Iterable[str]]
    ) -> None:
        self._file = file
        self._read_again = read_again
        self._stored_ids = stored_ids
        self._stem = re.sub(r"[^\w-]+", "_", file.stem)[:40]

    def candidates(self, document: Document, known_by: KnownBy, sheet: str) -> list[str]:
        heading = [document.title, str(document.date)]
        keys: list[object] = [heading, [heading, document.body], [heading, document.body, document.metadata]]
        if self._file.anonymous:
            return [self._id("", keys[-1])]
        source = sheet_source(self._file.source, sheet)
        if known_by is KnownBy.FILE:
            # An edit may change the title. A new date makes it the next report, written over the last one.
            return [self._id(source, str(document.date)), self._id(source, [str(document.date), document.body])]
        return [self._id(source, key) for key in (keys if document.title or document.date else keys[1:])]

    def choose(
        self, row: Row, ids: Sequence[str], stored: Mapping[str, Record], rearranges: Callable[[Record], bool]
    ) -> str:
        """One of the row's candidate `ids`, given the stored documents that bear any of them."""

        def is_its_own(old: Record) -> bool:
            return is_correction(row.document, old.document, is_row=bool(row.at)) or rearranges(old)

        def is_open(id_: str) -> bool:
            if row.known_by is KnownBy.CONTENT and id_ in self._census.shared:
                return False
            return id_ not in stored or is_its_own(stored[id_])

        first = next((level for level, id_ in enumerate(ids[:-1]) if is_open(id_)), len(ids) - 1)
        for level, id_ in reversed(list(enumerate(ids))):
            old = stored.get(id_)
            if old is None or (
                level < first and ids[first] not in self.candidates(old.document, row.known_by, row.sheet)
            ):
                continue
            if level in (first, len(ids) - 1) or is_its_own(old):
                return id_
        return ids[first]

    def unclaimed(self, row: Row) -> list[str]:
        """The ids that are stored for the row's sheet, and that none of its rows could get."""
        if row.known_by is KnownBy.FILE:
            return self._stored_besides(row.sheet, self.candidates(row.document, row.known_by, row.sheet))
        return self._census.unclaimed.get(row.sheet, [])

    @cached_property
    def _census(self) -> _Census:
        counts, claimed, sheets = Counter[str](), set[str](), set[str]()
        for row in (item for item in self._read_again() if isinstance(item, Row)):
            sheets.add(row.sheet)
            if row.known_by is KnownBy.CONTENT:
                ids = self.candidates(row.document, row.known_by, row.sheet)
                counts.update(ids[:-1])
                claimed.update(ids)
            else:
                claimed.add(row.document.id)
        shared = {id_ for id_, count in counts.items() if count > 1}
        return _Census(shared, {sheet: self._stored_besides(sheet, claimed) for sheet in sheets})

    def _stored_besides(self, sheet: str, claimed: Container[str]) -> list[str]:
        return [id_ for id_ in self._stored_ids(sheet_source(self._file.source, sheet)) if id_ not in claimed]

    def _id(self, source: str, key: object) -> str:
        return f"{self._stem}-{fingerprint([source, key])[:12]}"
