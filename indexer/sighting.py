"""What one run of `matome index` saw, from which follows what has left the files."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from indexer.contents import has_own_id, id_without_prefix, plain_value
from indexer.files.rows import ReadOptions
from summarizer.document import Document

_OPENING_CHARS = 6
_CHARS_PER_CELL = 2_000
_MAX_TRACES = 500_000
_JSON_PUNCTUATION = re.compile(r'["{},]|: ?')


@dataclass(slots=True)
class Sighting:
    """A file here is its source without a sheet."""

    reading: ReadOptions
    owners: dict[str, str] = field(default_factory=dict)  # by each id that a file still has; "" if it was refused
    added: set[str] = field(default_factory=set)  # ids
    copies: dict[str, tuple[str, str, str]] = field(default_factory=dict)  # by id: its holder; a copy's source, place
    absorbed: dict[str, str] = field(default_factory=dict)  # by id: the report that its row is a part of
    read: set[str] = field(default_factory=set)  # files
    failed: set[str] = field(default_factory=set)  # files of which more than single rows may be missing
    passed_over: set[str] = field(default_factory=set)  # empty files, and sheets that hold no table
    traces: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # of failed rows, by file
    _trace_count: int = 0

    def note_failure(self, file: str, cells: Iterable[str]) -> None:
        """Of one row that had these `cells`. With none, anything in the file may have been missed."""
        traces = set()
        for cell in (cell[:_CHARS_PER_CELL] for cell in cells):
            traces |= {plain_value(part.strip(), self.reading) for part in (cell, *_JSON_PUNCTUATION.split(cell))}
            traces |= {cell[at : at + _OPENING_CHARS] for at in range(len(cell) - _OPENING_CHARS + 1)}
        self._trace_count += len(traces)
        if traces and self._trace_count <= _MAX_TRACES:
            self.traces[file] |= traces - {""}
        else:
            self.failed.add(file)


def may_have_left(traces: set[str], document: Document) -> bool:
    """Whether a failed row could be this document's: it has its id, its title, its date, or how a line of it starts."""
    lines = (line.rpartition("：")[2].strip()[:_OPENING_CHARS] for line in document.body.splitlines())
    if has_own_id(document):
        names = [document.id, id_without_prefix(document.id)]
    else:
        names = (
            [document.title or str(document.date)] if document.title or document.date else [*document.metadata.values()]
        )
    return not (traces.isdisjoint(names) and traces.isdisjoint(lines))
