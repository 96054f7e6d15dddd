"""Who is signed in. The store holds it, so a sign-out counts in every process and after a restart."""

import logging
import secrets
import time

from indexer.revise import NoteValue
from indexer.store.protocol import Store, StoreError, StoreUnavailableError
from matome.web.access import Access, digest, granted, signature

SESSION_SECONDS = 14 * 24 * 3600
MAX_SESSIONS = 10_000

_PREFIX = "session:"
_log = logging.getLogger(__name__)


class Sessions:
    """A cookie is random. Its note tells a reader of the store neither the cookie nor anything of the token."""

    def __init__(self, store: Store, tokens: dict[Access, str]) -> None:
        self._store, self._tokens = store, tokens
        self._unstored: dict[str, NoteValue] = {}  # those of a server that may only read its store

    def begin(self, access: Access) -> str:
        """The new session's cookie."""
        cookie = secrets.token_urlsafe(32)
        value = {"ends": time.time() + SESSION_SECONDS, "proof": signature(cookie, self._tokens[access])}
        try:
            self._make_room()
            self._store.put_note(_key(cookie), value, None)
        except StoreUnavailableError:
            raise
        except StoreError as error:
            _log.warning("A sign-in holds for this process alone: %s", error)
            self._unstored[_key(cookie)] = value
            for oldest in list(self._unstored)[:-MAX_SESSIONS]:
                self._unstored.pop(oldest, None)
        return cookie

    def access(self, cookie: str) -> Access:
        note = self._store.note(_key(cookie))
        value = note.value if note else self._unstored.get(_key(cookie))
        if value is None or value["ends"] <= time.time():
            return Access.NONE
        return granted(value["proof"], {each: signature(cookie, token) for each, token in self._tokens.items()})

    def end(self, cookie: str) -> None:
        self._unstored.pop(_key(cookie), None)
        if self._store.note(_key(cookie)):
            self._store.delete_note(_key(cookie))

    def _make_room(self) -> None:
        newest_first = sorted(self._store.notes(_PREFIX), key=lambda note: note.value["ends"], reverse=True)
        for place, note in enumerate(newest_first, 1):
            if place >= MAX_SESSIONS or note.value["ends"] <= time.time():
                self._store.delete_note(note.key)


def _key(cookie: str) -> str:
    return _PREFIX + digest(cookie)
