"""One `Store` protocol, with SQLite and the search servers behind it."""

import re
from pathlib import Path

from indexer.settings import StoreSettings
from indexer.store.elastic.endpoint import Endpoint
from indexer.store.elastic.store import ElasticStore
from indexer.store.protocol import Store
from indexer.store.sqlite import SqliteStore
from summarizer.errors import InputError

# A mistyped address must be refused, not become the name of a new file, password and all.
_MEANT_AS_ADDRESS = re.compile(r"://|^\s*(opensearch\+)?https?[:/]|:[0-9]+/?\s*$", re.IGNORECASE)


def open_store(settings: StoreSettings | None = None) -> Store:
    """The store that the settings name. Nothing is read or created until it is used."""
    settings = settings or StoreSettings.load()
    if endpoint := server_endpoint(settings):
        return ElasticStore(endpoint, settings.index, settings.dictionary_terms)
    return SqliteStore(Path(settings.store).expanduser(), settings.dictionary_terms)


def existing(store: Store) -> Store:
    """For whatever adds no document: a mistyped path must not become a new, empty store."""
    if not store.info().exists:
        raise InputError(
            "There is no store at {location}. Check MATOME_STORE, or fill one with `matome index PATH`.",
            location=store.location,
        )
    return store


def server_endpoint(settings: StoreSettings) -> Endpoint | None:
    """The store's server, or None for a file."""
    if not _MEANT_AS_ADDRESS.search(settings.store):
        return None
    return Endpoint.parse(
        settings.store,
        user=settings.store_user,
        password=settings.store_password.get_secret_value() if settings.store_password else None,
        api_key=settings.store_api_key.get_secret_value() if settings.store_api_key else None,
        ca_file=settings.store_ca_file,
        timeout=settings.store_timeout,
    )
