"""When a row may take the place of the document that is stored under its id."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from indexer.files.rows import NO_ID
from indexer.resemblance import is_correction
from indexer.store.records import Record, digest_of
from summarizer.document import Document

_COUNTER = re.compile(r"(?<!\d)\d{1,9}$", re.ASCII)


def next_number(id_: str) -> str:
    """The id of the row that takes this one's number when a row is deleted."""
    return _COUNTER.sub(lambda found: str(int(found[0]) + 1).zfill(len(found[0])), id_)


def other_reports(rows: Mapping[str, Document], stored: Mapping[str, Record]) -> set[str]:
    """Those ids of neighbouring `rows` under which a different report is stored, or whose report is under another."""
    olds = {id_: record.document for id_, record in stored.items()}
    changing = [id_ for id_, row in rows.items() if id_ in olds and olds[id_] != row]
    if not changing:
        return set()
    leaving = {_content(old) for id_, old in olds.items() if rows.get(id_) != old}
    arriving = {_content(row) for id_, row in rows.items() if olds.get(id_) != row}
    bodies = Counter(row.body for row in rows.values())

    def is_another(new: Document, old: Document) -> bool:
        # However alike two rows are, one that stands under another number too has been renumbered, not corrected.
        renumbered = _content(new) in leaving or _content(old) in arriving
        return renumbered or not is_correction(new, old, is_row=True, routine=bodies[new.body] > 1)

    shifted = {id_ for id_, row in rows.items() if id_ not in olds and _content(row) in leaving}
    return shifted | {id_ for id_ in changing if is_another(rows[id_], olds[id_])}


def _content(document: Document) -> str:
    return digest_of(replace(document, id=NO_ID))
