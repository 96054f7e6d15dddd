"""A limit on wrong tokens from one address. The store holds the count, for every process and after a restart."""

import ipaddress
import logging
import math
import threading
import time
from collections.abc import Mapping
from contextlib import suppress

from indexer.revise import revise_note
from indexer.store.protocol import Store, StoreError
from matome.web.access import Access, digest, granted, signature
from matome.web.refusals import Refusal

MAX_GUESSES = 10
GUESS_SECONDS = 300

_log = logging.getLogger(__name__)

Guesses = Mapping[str, float]  # when each wrong token was first offered, by a mark of it


class Throttle:
    def __init__(self, store: Store, tokens: dict[Access, str]) -> None:
        self._store, self._tokens = store, tokens
        # This process's own count runs ahead of the store's, so that guesses sent all at once gain nothing.
        self._seen: dict[str, Guesses] = {}
        self._lock = threading.Lock()

    def access(self, address: str, offered: str) -> Access:
        """Past the limit even the right token is refused, or the answer would still tell it from a wrong one."""
        key = _key(address)
        note = self._store.note(key)
        with self._lock:
            guesses = _recent(self._seen.get(key, {}), note.value if note else {})
            if len(guesses) >= MAX_GUESSES:
                raise _too_many(sorted(guesses.values())[-MAX_GUESSES] + GUESS_SECONDS - time.time())
            access = granted(offered, self._tokens)
            # A program that repeats an outdated token is not guessing, and must not shut out its neighbours.
            if access is not Access.NONE or (mark := self._mark(offered)) in guesses:
                return access
            guesses = self._seen[key] = {**guesses, mark: time.time()}
        try:
            if self._store.info().exists:  # A stranger must not create it.
                revise_note(self._store, key, lambda stored: _recent(guesses, stored or {}))
        except StoreError as error:
            _log.error("A wrong token was counted in this process alone: %s", error)
        return Access.NONE

    def _mark(self, offered: str) -> str:
        """Keyed, since a wrong token may be a password that was meant for somewhere else."""
        return signature(" ".join(self._tokens.values()), offered)[:8]


def _key(address: str) -> str:
    """Addresses share 4,096 notes, so that strangers cannot fill the store. One IPv6 network is one address."""
    with suppress(ValueError):
        six = ipaddress.IPv6Address(address)
        address = str(six.ipv4_mapped or six.packed[:8].hex())
    return f"guesses:{digest(address)[:3]}"


def _recent(first: Guesses, second: Guesses) -> Guesses:
    start = time.time() - GUESS_SECONDS
    return {mark: when for mark, when in (*first.items(), *second.items()) if when > start}


def _too_many(seconds: float) -> Refusal:
    refusal = Refusal(
        "too_many_guesses",
        "Too many wrong tokens came from your address. Try again in {minutes} min.",
        minutes=math.ceil(seconds / 60),
    )
    refusal.headers["Retry-After"] = str(math.ceil(seconds))
    return refusal
