"""The seam: requests to a search server of either make, answered whole or not at all."""

import json
import os
import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from indexer.store.elastic.clients import Client, new_client
from indexer.store.elastic.endpoint import Endpoint
from indexer.store.elastic.faults import Fault, ServerError, UnreachableError, not_a_search_server

Json = dict[str, Any]
Parameter = str | int | bool

BULK_BYTES = 4_000_000
# Seconds before each new try. Someone may be waiting for a read, while a write is worth more patience.
REQUEST_PAUSES = (0.1, 0.4, 1.0)
BULK_PAUSES = (0.2, 0.5, 1.0, 2.0, 4.0, 8.0)

# The items of a multi-get carry no status.
_STATUS_OF_TYPE = {"index_not_found_exception": 404, "security_exception": 403, "index_closed_exception": 400}


@dataclass(frozen=True, slots=True)
class Action:
    """One item of a bulk request. `target` is its first line: `_index`, `_id`, `if_seq_no`, `routing` and so on."""

    operation: str
    target: Mapping[str, Any]
    body: Mapping[str, Any] | None = None

    def encode(self) -> bytes:
        first = _encode({self.operation: self.target}) + b"\n"
        return first if self.body is None else first + _encode(self.body) + b"\n"


def path_of(index: str, *rest: str) -> str:
    """A request's path. Ids never go into one: they travel in the bodies of `get` and `bulk`."""
    return "".join("/" + quote(part, safe=",*") for part in (index, *rest))


class Connection:
    """Touches nothing until it is used. Serves any number of threads, and survives a fork."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._clients: dict[int, Client] = {}

    def request(self, method: str, path: str, body: Mapping[str, Any] | None = None, **params: Parameter) -> Json:
        """Sent again after a broken connection or an overload, so it must be safe to repeat.

        Raises `ServerError`, whose `fault` has the status and error type, or another `StoreError`.
        """
        return self._repeated(method, path, None if body is None else _encode(body), params)

    def request_once(self, method: str, path: str, body: Mapping[str, Any] | None = None, **params: Parameter) -> Json:
        """For what must not be repeated, such as the next page of a scroll."""
        return self._send(method, path, None if body is None else _encode(body), params)

    def if_present(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> Json:
        """As `request`, but empty where an index that it names does not exist."""
        try:
            return self.request(method, path, body)
        except ServerError as error:
            if not error.fault.index_missing:
                raise
            return {}

    def search(self, index: str, body: Mapping[str, Any], **params: Parameter) -> Json:
        path = path_of(index, "_search")
        return self.whole(self.request("POST", path, body, allow_partial_search_results=False, **params))

    def whole(self, answer: Json) -> Json:
        """The answer, unless it timed out or a shard failed, which a server reports under status 200."""
        shards = answer.get("_shards", {})
        if answer.get("timed_out") or shards.get("failed"):
            failure: Json = next(iter(shards.get("failures", ())), {})
            cause = Fault.read(503, {"error": failure.get("reason")})
            raise Fault(503, "partial_answer", cause.reason or "not every shard answered in time").error(self.endpoint)
        return answer

    def get(self, index: str, ids: Sequence[str], **params: Parameter) -> list[Json]:
        """Those of `ids` that exist, in real time. One that could not be read is an error, never taken as absent."""
        documents = self.request("POST", path_of(index, "_mget"), {"ids": list(ids)}, **params)["docs"] if ids else []
        for document in documents:
            if "error" in document:
                kind = Fault.read(0, document).type
                raise Fault.read(_STATUS_OF_TYPE.get(kind, 503), document).error(self.endpoint)
        return [document for document in documents if document["found"]]

    def bulk(self, actions: Sequence[Action], **params: Parameter) -> list[Json | Fault]:
        """Each action's result or fault, in order. Items that met an overload are sent again, after growing pauses."""
        lines = dict(enumerate(action.encode() for action in actions))
        results: dict[int, Json | Fault] = {}
        pauses = iter(BULK_PAUSES)
        while True:
            for chunk in _chunks(lines):
                items = self._bulk_items(b"".join(chunk.values()), len(chunk), params)
                results.update(zip(chunk, items, strict=True))
            lines = {n: line for n, line in lines.items() if isinstance(fault := results[n], Fault) and fault.passing}
            if not lines or not _paused(pauses):
                return list(results.values())

    def close(self) -> None:
        if client := self._clients.pop(os.getpid(), None):
            client.close()

    def _bulk_items(self, data: bytes, count: int, params: Mapping[str, Parameter]) -> list[Json | Fault]:
        try:
            answer = self._repeated("POST", "/_bulk", data, params)
        except ServerError as error:
            if not error.fault.passing:
                raise
            return [error.fault] * count
        items = (result for item in answer["items"] for result in item.values())
        return [Fault.read(item["status"], item) if "error" in item else item for item in items]

    def _repeated(self, method: str, path: str, data: bytes | None, params: Mapping[str, Parameter]) -> Json:
        pauses = iter(REQUEST_PAUSES)
        while True:
            try:
                return self._send(method, path, data, params)
            except (ServerError, UnreachableError) as error:
                if (isinstance(error, ServerError) and not error.fault.passing) or not _paused(pauses):
                    raise

    def _send(self, method: str, path: str, data: bytes | None, params: Mapping[str, Parameter]) -> Json:
        # Keyed by process id: a child that used its parent's sockets would read its siblings' answers.
        process = os.getpid()
        client = self._clients.get(process) or self._clients.setdefault(process, new_client(self.endpoint))
        spelled = {name: value if isinstance(value, str) else json.dumps(value) for name, value in params.items()}
        # Analysing a large write takes the server time: kuromoji needs many seconds for some texts of a megabyte.
        timeout = self.endpoint.timeout * (1 + len(data or b"") // 1_000_000)
        answer = client.send(method, path, spelled, data, timeout)
        if not isinstance(answer, dict):
            raise not_a_search_server(self.endpoint)
        return answer


def _encode(value: Mapping[str, Any]) -> bytes:
    # Half of a surrogate pair becomes its JSON escape, where its bytes would fail the whole request.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")


def _chunks(lines: Mapping[int, bytes]) -> Iterator[dict[int, bytes]]:
    chunk: dict[int, bytes] = {}
    size = 0
    for position, line in lines.items():
        if chunk and size + len(line) > BULK_BYTES:
            yield chunk
            chunk, size = {}, 0
        chunk[position] = line
        size += len(line)
    if chunk:
        yield chunk


def _paused(pauses: Iterator[float]) -> bool:
    """Sleep for about the next pause, so that workers that failed together do not return together."""
    pause = next(pauses, None)
    if pause is not None:
        time.sleep(pause * random.uniform(0.75, 1.25))
    return pause is not None
