"""One `Store` protocol, with SQLite and the search servers behind it."""

from pathlib import Path

from summarizer.text.dictionary import read_dictionary

from indexer.settings import StoreSettings
from indexer.store.protocol import Store
from indexer.store.sqlite import SqliteStore


def open_store(settings: StoreSettings | None = None) -> Store:
    """The store that the settings name. Nothing is read or created until it is used."""
    settings = settings or StoreSettings.load()

    def first_dictionary() -> tuple[str, ...]:
        return read_dictionary(settings.dictionary) if settings.dictionary else ()

    return SqliteStore(Path(settings.store).expanduser(), first_dictionary)
