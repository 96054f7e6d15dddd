"""An alias, and the one index of ours that stands behind it."""

import secrets
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from indexer.store.elastic import mappings
from indexer.store.elastic.connection import Connection, Json, path_of
from indexer.store.elastic.faults import ServerError
from indexer.store.protocol import FORMAT_VERSION, StoreError, StoreInfo, check_format
from summarizer.analysis import ANALYSIS_VERSION

T = TypeVar("T")

SHARD_WAIT_SECONDS = 10  # An index that was just created, or whose node just started, is there before its shards are.


@dataclass(frozen=True, slots=True)
class Generation:
    """One concrete index. Its name is never used again, and what it records of itself never changes."""

    name: str
    meta: Mapping[str, Any] = field(compare=False, repr=False)

    @property
    def writer(self) -> str:
        """An alias of this index alone. With `require_alias`, a write through it reaches this index or fails.

        A write to the index's own name would create it again once it is deleted, and a write to the store's alias
        would reach its successor, where the same sequence numbers mean other texts.
        """
        return f"{self.name}-write"

    def version(self, hit: Json) -> Hashable:
        return self.name, hit["_seq_no"], hit["_primary_term"]

    def target(self, id_: str, version: Hashable | None) -> Json | None:
        """The first line of a bulk item that holds only at `version`, or None if that is another index's."""
        target = {"_index": self.writer, "_id": id_}
        match version:
            case None:
                return target
            case (self.name, sequence, term):
                return target | {"if_seq_no": sequence, "if_primary_term": term}
        return None

    def info(self, engine: str) -> StoreInfo:
        return StoreInfo(engine, True, self.meta["analysis"], tuple(self.meta["dictionary"]), self.meta["kuromoji"])


class Alias:
    """`holds` is "documents" or "notes". With the store's name it marks an index as ours."""

    def __init__(self, connection: Connection, store: str, holds: str, suffix: str = "") -> None:
        self.name = store + suffix
        self._connection = connection
        self._mark = {"store": store, "holds": holds}
        self._known: Generation | None = None

    def current(self) -> Generation | None:
        """Ask the server: one small request, and one more for an index that is new to us."""
        while True:
            known, behind = self._known, self._connection.if_present("GET", path_of(self.name, "_alias"))
            if len(behind) > 1:
                raise self._foreign()
            name = next(iter(behind), None)
            if name is None:
                known = None
            elif known is None or known.name != name:
                if not (mapping := self._connection.if_present("GET", path_of(name, "_mapping"))):
                    continue
                known = self._generation(name, mapping[name]["mappings"])
            self._known = known
            return known

    def read(self, ask: Callable[[Generation], T], absent: T) -> T:
        """What `ask` finds in the index last seen, or in its successor. Creates nothing."""
        generation, deadline = self._known or self.current(), time.monotonic() + SHARD_WAIT_SECONDS
        while generation:
            try:
                return ask(generation)
            except ServerError as error:
                tried, generation = generation, self.current()
                if generation == tried:
                    if error.fault.status != 503 or time.monotonic() > deadline:
                        raise
                    time.sleep(0.2)
        return absent

    def create_notes(self) -> Generation | None:
        return self._create(mappings.NOTES, {})

    def create_documents(self, dictionary: tuple[str, ...]) -> Generation | None:
        """With kuromoji if the server has it. Asking would take a cluster privilege, so it is tried."""

        def create(kuromoji: bool) -> Generation | None:
            facts = {"analysis": ANALYSIS_VERSION, "dictionary": dictionary, "kuromoji": kuromoji}
            return self._create(mappings.documents_index(dictionary, kuromoji), facts)

        try:
            return create(kuromoji=True)
        except ServerError as error:
            if error.fault.status != 400 or "[kuromoji]" not in error.fault.reason:
                raise
        return create(kuromoji=False)

    def _create(self, layout: Json, facts: Json) -> Generation | None:
        """None if another process came first: the server lets an alias have only one write index."""
        meta = {**self._mark, "format": FORMAT_VERSION, **facts}
        new = Generation(f"{self._mark['store']}-{self._mark['holds']}-{secrets.token_hex(5)}", meta)
        body = {
            "settings": layout["settings"],
            "mappings": layout["mappings"] | {"_meta": {"matome": meta}},
            "aliases": {self.name: {"is_write_index": True}, new.writer: {}},
        }
        try:
            self._connection.request("PUT", path_of(new.name), body)
        except ServerError as error:
            if "more than one write index" in error.fault.reason:
                return None
            if error.fault.type != "resource_already_exists_exception":  # our own request, sent twice
                raise
        return new

    def _generation(self, name: str, mapping: Json) -> Generation:
        meta = mapping.get("_meta", {}).get("matome")
        if not isinstance(meta, dict):
            raise self._foreign()
        check_format(f"The index {self.name} on {self._connection.endpoint.url}", meta.get("format", 0))
        if not self._mark.items() <= meta.items():
            raise self._foreign()
        return Generation(name, meta)

    def _foreign(self) -> StoreError:
        return StoreError(
            f"{self._connection.endpoint.url} has an index or alias {self.name} that matome did not create for this "
            "store, so it is left alone. Set MATOME_INDEX to an unused name. "
            "To summarize an index of your own, see `matome follow add`."
        )
