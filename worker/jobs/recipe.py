"""The recipe: all that decides a report's summary and card. It lives in the store, so that processes agree on it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from indexer.revise import NoteValue, revise_note
from indexer.store.lessons import Taught, read_taught
from indexer.store.protocol import Store, StoreError
from indexer.store.records import fingerprint, now
from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.report import METHOD_VERSION, METHODS, summaries_and_cards
from summarizer.summary import Card, Summary

_KEY = "recipe"
_FIRST: NoteValue = {"method": "default", "version": METHOD_VERSION, "max_chars": 60, "changed_at": None}


@dataclass(frozen=True, slots=True)
class Recipe:
    method: str
    version: int
    max_chars: int
    dictionary: tuple[str, ...]
    taught: Taught
    changed_at: datetime.datetime | None

    @property
    def key(self) -> str:
        return f"{self.method}/{self.version}/{self.max_chars}/{fingerprint(self.dictionary)[:8]}{self.taught.key}"

    def reads_otherwise_than(self, key: str | None) -> bool:
        """Whether the recipe with that key was another release's, whose bundled model gave other roles."""
        return key is not None and key.split("/")[1:2] != [str(self.version)]


def run_recipe(documents: Sequence[Document], recipe: Recipe) -> list[tuple[Summary, Card]]:
    return summaries_and_cards(
        documents,
        max_chars=recipe.max_chars,
        method=recipe.method,
        dictionary=recipe.dictionary,
        lesson=recipe.taught.lesson,
    )


def current_recipe(store: Store) -> Recipe:
    """The recipe by which reports count as pending. Writes nothing."""
    note = store.note(_KEY)
    return _recipe(store, note.value if note else _FIRST)


def check_method(method: str | None) -> None:
    if method is not None and method not in METHODS:
        raise InputError(
            "There is no report method {method!r}. Choose from {known}.", method=method, known=", ".join(METHODS)
        )


def adopt_recipe(store: Store, *, method: str | None = None, max_chars: int | None = None) -> Recipe:
    """The recipe to work by, after putting into the store this code's version and whatever is given."""
    check_method(method)

    def decide(stored: NoteValue | None) -> NoteValue:
        old = stored or _FIRST
        if old["version"] > METHOD_VERSION:
            raise StoreError("A newer matome writes this store's summaries. Upgrade this one.")
        new = {
            **old,
            "method": method or old["method"],
            "max_chars": max_chars or old["max_chars"],
            "version": METHOD_VERSION,
        }
        return new | {"changed_at": now().isoformat()} if stored and new != old else new

    return _recipe(store, revise_note(store, _KEY, decide) or _FIRST)


def _recipe(store: Store, value: NoteValue) -> Recipe:
    taught = read_taught(store.note)
    changes = (value["changed_at"] and datetime.datetime.fromisoformat(value["changed_at"]), taught.changed_at)
    changed_at = max(filter(None, changes), default=None)
    version = max(value["version"], METHOD_VERSION)
    return Recipe(value["method"], version, value["max_chars"], store.info().dictionary, taught, changed_at)
