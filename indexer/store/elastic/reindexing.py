"""Copying a store into a new index and swapping its alias, with no write lost.

The new index is born with the alias STORE-next, which only one index can have: that is the lock. The old one is
blocked for writes, and copied. The run ends in one of two atomic requests, each of which names both indices and
deletes one: the swap, or the discard. So whatever is sent late, twice, or by two processes, only one takes effect.

A run that was killed is known by its copy no longer growing. Whoever is waiting for it then discards it.
"""

import logging
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from indexer.store.analysts import Analyse, Analysts
from indexer.store.elastic.aliases import Alias, Generation
from indexer.store.elastic.connection import Action, Connection, path_of
from indexer.store.elastic.faults import Fault, ServerError
from indexer.store.elastic.fields import UNREAD, document_of, reanalysed
from indexer.store.elastic.notes import Notes
from indexer.store.elastic.searches import BY_ID, pages
from indexer.store.lessons import Analyser, read_taught
from indexer.store.protocol import StoreError, StoreUnavailableError
from summarizer.batches import batches
from summarizer.document import Document
from summarizer.text.tokens import Tokenizer, tokenizer_for

STALL_SECONDS = 30.0

_POLL_SECONDS = 0.5
_DOCUMENTS_PER_READ = 200
_CHARS_PER_WRITE = 200_000  # a moment's work, so that the copy is seen to grow

_log = logging.getLogger(__name__)


class Reindexer:
    def __init__(self, connection: Connection, live: Alias, notes: Notes) -> None:
        self._notes = notes
        self._connection = connection
        self._live = live
        self._next = Alias(connection, live.name, "documents", "-next")

    def run(self, dictionary: tuple[str, ...], advance: Callable[[int], None]) -> int:
        tokenizer = tokenizer_for(dictionary)
        self.wait()
        while not (new := self._next.create_documents(dictionary)):
            self.wait()
        try:
            return self._replace(new, tokenizer, advance)
        except BaseException as error:
            with suppress(StoreError):  # Then it is left to the next writer, as after a kill.
                self._discard(new)
            if isinstance(error, ServerError) and error.fault.index_missing:
                raise self._called_off() from None
            raise

    def wait(self) -> bool:
        """Return once no reindex is under way, and say whether one was."""
        seen, since = None, time.monotonic()
        while new := self._next.current():
            if seen is None:
                _log.warning(
                    "Waiting for a reindex of %s. If it has stopped, it is called off in %g s.",
                    self._live.name,
                    STALL_SECONDS,
                )
            progress = (new, self._next.read(self._count, None))
            if progress != seen:
                seen, since = progress, time.monotonic()
            elif time.monotonic() - since > STALL_SECONDS:
                _log.warning("The reindex of %s had stopped, and is called off. Nothing is lost.", self._live.name)
                self._discard(new)
            time.sleep(_POLL_SECONDS)
        return seen is not None

    def _replace(self, new: Generation, tokenizer: Tokenizer, advance: Callable[[int], None]) -> int:
        old = self._live.current()
        if old is None:
            raise self._called_off()
        # Unlike the setting, this request returns only when the writes in flight have ended.
        answer = self._connection.request("PUT", path_of(old.name, "_block", "write"))
        if not answer["acknowledged"] or not all(index.get("blocked") for index in answer["indices"]):
            raise StoreUnavailableError(f"Writes to {self._live.name} could not be paused. Run `matome reindex` again.")
        self._refresh(old)
        with closing(Analysts()) as analysts:
            self._copy(old, new, partial(analysts.begin, Analyser(tokenizer, read_taught(self._notes.one))), advance)
        self._refresh(new)
        count = self._count(new)
        if count != self._count(old) or not self._blocked(old):
            raise self._called_off()
        self._swap(old, new)
        return count

    def _copy(
        self,
        old: Generation,
        new: Generation,
        begin: Callable[[list[Document]], Analyse],
        advance: Callable[[int], None],
    ) -> None:
        everything = {"sort": [BY_ID], "_source": {"excludes": [*UNREAD, "matome.analysis"]}}
        for page in pages(lambda body: self._connection.search(old.name, body), everything, _DOCUMENTS_PER_READ):
            analyse = begin(list(map(document_of, page)))
            copies = ((hit["_id"], reanalysed(hit, analyse)) for hit in page)
            for batch in batches(copies, len(page), lambda copy: len(copy[1]["body"]) / _CHARS_PER_WRITE):
                actions = [Action("index", {"_index": new.writer, "_id": id_}, fields) for id_, fields in batch]
                for result in self._connection.bulk(actions, require_alias=True):
                    if isinstance(result, Fault):
                        raise result.error(self._connection.endpoint)
                advance(len(batch))

    def _swap(self, old: Generation, new: Generation) -> None:
        """Aliases that others gave the old index move with ours."""
        aliases = self._connection.request("GET", path_of(old.name, "_alias"))[old.name]["aliases"]
        actions = [
            *({"add": {"index": new.name, "alias": name, **aliases[name]}} for name in aliases.keys() - {old.writer}),
            {"remove": {"index": new.name, "alias": self._next.name}},
            {"remove_index": {"index": old.name}},
        ]
        try:
            self._connection.request("POST", "/_aliases", {"actions": actions})
        except StoreError:
            if self._live.current() != new:  # else only the answer was lost
                raise

    def _discard(self, new: Generation) -> None:
        live = self._live.current()
        if live == new:
            return
        # Giving the live index an alias that it has changes nothing, but fails the request if a swap came first.
        guard = [{"add": {"index": live.name, "alias": live.writer}}] if live else []
        self._connection.if_present("POST", "/_aliases", {"actions": [*guard, {"remove_index": {"index": new.name}}]})
        if live and self._next.current() is None:
            self._connection.if_present("PUT", path_of(live.name, "_settings"), {"index.blocks.write": None})

    def _refresh(self, index: Generation) -> None:
        self._connection.whole(self._connection.request("POST", path_of(index.name, "_refresh")))

    def _count(self, index: Generation) -> int:
        return int(self._connection.search(index.name, {"size": 0, "track_total_hits": True})["hits"]["total"]["value"])

    def _blocked(self, index: Generation) -> bool:
        answer = self._connection.request("GET", path_of(index.name, "_settings", "index.blocks.write"))
        return bool(answer.get(index.name, {}).get("settings") == {"index": {"blocks": {"write": "true"}}})

    def _called_off(self) -> StoreError:
        return StoreUnavailableError(
            f"The reindex of {self._live.name} was called off, since it had stalled or the index was changed under it. "
            "Nothing is lost. Run `matome reindex` again."
        )
