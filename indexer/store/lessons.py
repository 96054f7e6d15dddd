"""What `matome train card` has taught a store, and the analysis of a document by it.

A small note names the lesson in force. The lesson itself, a megabyte or two, is a note that each process reads once.
"""

import base64
import datetime
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from indexer.store.protocol import Store, StoreError, StoreUnavailableError
from indexer.store.records import Note, now
from summarizer.analysis import analyze_for_search
from summarizer.cases import encode_case
from summarizer.document import Document
from summarizer.roles.lesson import Lesson
from summarizer.text.tokens import Tokenizer

_IN_FORCE, _DATA = "lesson", "lesson-data:"

_last_read: dict[str, bytes] = {}


@dataclass(frozen=True, slots=True)
class Taught:
    """`key` is a hash of the lesson, and empty where the bundled model is in force."""

    key: str = ""
    changed_at: datetime.datetime | None = None
    encoded: bytes = field(default=b"", compare=False, repr=False)

    @property
    def lesson(self) -> Lesson | None:
        return Lesson.decode(self.encoded) if self.key else None


def read_taught(note: Callable[[str], Note | None]) -> Taught:
    """`note` is a store's."""
    global _last_read
    in_force = note(_IN_FORCE)
    if in_force is None:
        return Taught()
    key, changed_at = in_force.value["key"], datetime.datetime.fromisoformat(in_force.value["changed_at"])
    encoded = _last_read.get(key, b"")
    if key and not encoded:
        if not (data := note(_DATA + key)):
            if note(_IN_FORCE) != in_force:
                return read_taught(note)
            raise StoreError("The store has lost what it was taught. Run `matome train card --reset`.")
        _last_read = {key: (encoded := base64.b64decode(data.value["lesson"]))}
    return Taught(key, changed_at, encoded)


def put_lesson(store: Store, lesson: Lesson, replaces: Taught) -> bool:
    """Say whether it differs. It is whole in the store before it is named, so a kill leaves the old one in force."""
    encoded = lesson.encode()
    key = hashlib.sha256(encoded).hexdigest()[:12]
    if key == replaces.key:
        return False
    store.put_note(_DATA + key, {"lesson": base64.b64encode(encoded).decode()}, None)
    if not _name(store, key, replaces.key):
        if _key_of(store.note(_IN_FORCE)) == key:
            return True
        store.delete_note(_DATA + key)
        raise StoreUnavailableError("The store was taught by someone else meanwhile. Try again.")
    store.delete_note(_DATA + replaces.key)
    return True


def forget_lesson(store: Store) -> bool:
    """Go back to the bundled model, and say whether that is a change."""
    while (key := _key_of(store.note(_IN_FORCE))) and not _name(store, "", key):
        pass
    for note in store.notes(_DATA):
        store.delete_note(note.key)
    return bool(key)


def _name(store: Store, key: str, replaces: str) -> bool:
    old, value = store.note(_IN_FORCE), {"key": key, "changed_at": now().isoformat()}
    return _key_of(old) == replaces and store.put_note(_IN_FORCE, value, old and old.version)


def _key_of(note: Note | None) -> str:
    return note.value["key"] if note else ""


class Analysed(NamedTuple):
    """An encoded `Analysis`, the key of the lesson behind its roles, the encoded case, and the search keys."""

    analysis: str
    lesson: str
    case: str
    title: str
    body: str
    fields: str


@dataclass(frozen=True, slots=True)
class Analyser:
    tokenizer: Tokenizer
    taught: Taught = Taught()

    def __call__(self, documents: Sequence[Document]) -> list[Analysed]:
        """A lesson is about reports, so an article is read without it."""
        found = []
        for is_report, group in groupby(documents, lambda each: each.kind == "report"):
            taught, own = self.taught if is_report else Taught(), list(group)
            for each, (analysis, *keys) in zip(
                own, analyze_for_search(own, self.tokenizer, taught.lesson), strict=True
            ):
                found.append(Analysed(analysis.encode(), taught.key, encode_case(each, analysis.gist), *keys))
        return found
