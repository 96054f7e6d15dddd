"""Which version of each source document the store holds, so that a pass can leave it unread.

No clock is involved. A version is known by its index, sequence number and modified time together, so equal times,
late arrivals and times that run backwards hide no change. A lost entry costs one more read, and nothing else.
"""

import zlib

from indexer.revise import NoteValue, revise_note
from indexer.store.protocol import Store
from indexer.store.records import fingerprint

PAGES = 64
TEXTLESS = "-"  # before the mark of a version that was read and found to have no text


def census_key(source_name: str) -> str:
    """The note that sums the ledger up."""
    return f"census:{source_name}"


def page_of(document_id: str) -> int:
    return zlib.crc32(document_id.encode("utf-8", "surrogatepass")) % PAGES


class Ledger:
    """Holds one page in memory, so ids should come ordered by `page_of`. `save` when done."""

    def __init__(self, store: Store, source_name: str) -> None:
        self._store = store
        self._census = census_key(source_name)
        self._notes = f"ledger:{source_name}:"
        self._read: tuple[int, NoteValue] = (-1, {})
        self._changing = -1
        self._changes: dict[str, tuple[str | None, str | None]] = {}

    def mark(self, document_id: str) -> str | None:
        if (page := page_of(document_id)) != self._read[0]:
            note = self._store.note(f"{self._notes}{page}")
            self._read = page, note.value if note else {}
        return self._read[1].get(_key(document_id))

    def change(self, document_id: str, old: str | None, new: str | None) -> None:
        """If another pass has meanwhile entered a third mark, nobody knows which one stands, and the entry goes."""
        if old == new:
            return
        if (page := page_of(document_id)) != self._changing:
            self.save()
            self._changing = page
        self._changes[_key(document_id)] = old, new

    def save(self) -> None:
        changes, self._changes = self._changes, {}
        doubted: set[str] = set()

        def decide(stored: NoteValue | None) -> NoteValue | None:
            marks = dict(stored or {})
            for key, (old, new) in changes.items():
                if marks.pop(key, None) not in (old, new):
                    doubted.add(key)
                elif new:
                    marks[key] = new
            return marks if marks or stored else None

        if changes:
            revise_note(self._store, f"{self._notes}{self._changing}", decide)
        if doubted:
            self.unsettle()

    def unsettle(self) -> None:
        """Have the whole source listed again."""
        if self._store.note(self._census):
            self._store.delete_note(self._census)

    def erase(self) -> None:
        self.unsettle()
        for page in range(PAGES):
            if self._store.note(key := f"{self._notes}{page}"):
                self._store.delete_note(key)


def _key(document_id: str) -> str:
    return fingerprint(document_id)[:14]
