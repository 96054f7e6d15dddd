"""A store's notes, in an index of their own, so that no search of the documents meets one."""

import json
from collections.abc import Hashable, Mapping
from typing import Any

from indexer.store.elastic.aliases import Alias, Generation
from indexer.store.elastic.connection import Action, Connection, Json
from indexer.store.elastic.faults import Fault
from indexer.store.elastic.searches import pages
from indexer.store.records import Note, fingerprint

_NOTES_PER_READ = 500


class Notes:
    def __init__(self, connection: Connection, store: str) -> None:
        self._connection = connection
        self._alias = Alias(connection, store, "notes", "-notes")

    def one(self, key: str) -> Note | None:
        def ask(index: Generation) -> Note | None:
            return next((_note(hit, index) for hit in self._connection.get(index.name, [fingerprint(key)])), None)

        return self._alias.read(ask, None)

    def starting(self, prefix: str) -> list[Note]:
        body = {"query": {"prefix": {"key": prefix}}, "sort": ["key"], "seq_no_primary_term": True}

        def ask(index: Generation) -> list[Note]:
            found = pages(lambda page: self._connection.search(index.name, page), body, _NOTES_PER_READ)
            return [_note(hit, index) for hits in found for hit in hits]

        return self._alias.read(ask, [])

    def put(self, key: str, value: Mapping[str, Any], replaces: Hashable | None) -> bool:
        while not (index := self._alias.current()):
            self._alias.create_notes()
        target = index.target(fingerprint(key), replaces)
        # As text, the value comes back exactly as it was given, whatever its keys and numbers.
        fields = {"key": key, "value": json.dumps(value, ensure_ascii=False)}
        return target is not None and self._write(Action("create" if replaces is None else "index", target, fields))

    def delete(self, key: str) -> bool:
        index = self._alias.current()
        return index is not None and self._write(Action("delete", {"_index": index.writer, "_id": fingerprint(key)}))

    def _write(self, action: Action) -> bool:
        (result,) = self._connection.bulk([action], require_alias=True, refresh=True)
        if not isinstance(result, Fault):
            return bool(result["result"] != "not_found")
        if result.status == 409:
            return False
        raise result.error(self._connection.endpoint)


def _note(hit: Json, index: Generation) -> Note:
    return Note(hit["_source"]["key"], json.loads(hit["_source"]["value"]), index.version(hit))
