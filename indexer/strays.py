"""Stored documents whose ids no row of their file would be given now, though their rows may still be there.

An id that matome makes follows the date, title and text, and these depend on how the columns are read.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from indexer.contents import Contents, has_own_id
from indexer.files.rows import NO_ID, ReadOptions, Row
from indexer.resemblance import is_correction
from indexer.store.records import Record
from summarizer.document import Document

_MAX_CANDIDATES = 20  # for one key, so that thousands of like rows do not take quadratic time
_MADE_ID = f"{NO_ID}-{0:012}"  # of the shape that `Contents` takes for no value of the row's


class Strays:
    """Those of one source, from which a row can take back its id. `candidates` gives the ids that a row may get."""

    def __init__(
        self, records: Iterable[Record], source: str, candidates: Callable[[Document], list[str]], reading: ReadOptions
    ) -> None:
        self._source = source
        self._candidates = candidates
        self._reading = reading
        self._by_key: dict[object, list[str]] = defaultdict(list)
        self._taken: dict[str, str] = {}  # by id: the most exact candidate of the row that took it
        for record in (record for record in records if not has_own_id(record.document)):
            for key in (*self._keys(record.document, record.place), *self._aliases(record)):
                self._by_key[key].append(record.id)

    def likely(self, row: Row) -> list[str]:
        """The ids of those that may be the row's, the likeliest first."""
        if not self._by_key:
            return []
        *rough, exact = self._candidates(row.document)
        keys = [exact, *(key for each in (row.document, *row.parts) for key in self._keys(each, row.at)), *rough]
        return list(dict.fromkeys(id_ for key in keys for id_ in self._by_key.get(key, [])[:_MAX_CANDIDATES]))

    def take(self, row: Row, new_id: str, likely: Sequence[Record]) -> str:
        """The id under which the row is stored, or else `new_id`."""
        exact = self._candidates(row.document)[-1]
        free = [record for record in likely if self._taken.get(record.id, exact) == exact]
        found = (
            self._same(row.document, free)
            or self.absorbed(row, free)
            or [
                record.id
                for record in free
                if new_id in self._aliases(record) and is_correction(row.document, record.document, is_row=bool(row.at))
            ]
        )
        if not found:
            return new_id
        self._taken[found[0]] = exact
        return found[0]

    def absorbed(self, row: Row, likely: Sequence[Record]) -> list[str]:
        """The ids of those that hold one of the row's parts, and so nothing that the row does not."""
        return [id_ for part in row.parts for id_ in self._same(part, likely)]

    def _same(self, document: Document, records: Sequence[Record]) -> list[str]:
        contents = self._contents(document)
        return [record.id for record in records if contents.is_same(self._contents(record.document))]

    def _aliases(self, record: Record) -> list[str]:
        """Of one that has been taken back before: the ids under which its row looks for it."""
        ids = self._candidates(record.document)
        return [] if record.id in ids else ids

    def _keys(self, document: Document, place: str) -> list[object]:
        keys = self._contents(document).keys
        return [*((key, place) for key in keys), *keys]

    def _contents(self, document: Document) -> Contents:
        return Contents.of(replace(document, id=_MADE_ID), self._source, self._reading)
