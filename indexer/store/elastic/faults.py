"""What a server's refusal means, told by its status and error type, in words that name the remedy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from indexer.store.elastic.endpoint import Endpoint
from indexer.store.protocol import StoreError, StoreUnavailableError


@dataclass(frozen=True, slots=True)
class Fault:
    """The error of a request, or of one item in it. `type` is empty where something else than the server answered."""

    status: int
    type: str = ""
    reason: str = ""

    @classmethod
    def read(cls, status: int, answer: object) -> Self:
        error = answer.get("error") if isinstance(answer, Mapping) else None
        if not isinstance(error, Mapping):
            return cls(status, reason=error[:400] if isinstance(error, str) else "")
        cause: Mapping[str, Any] = error.get("caused_by") or next(iter(error.get("root_cause") or ()), {})
        reasons = dict.fromkeys(str(each["reason"])[:400] for each in (error, cause) if each.get("reason"))
        return cls(status, str(error.get("type", "")), ": ".join(reasons))

    @property
    def index_missing(self) -> bool:
        return self.type == "index_not_found_exception"

    @property
    def disk_full(self) -> bool:
        return self.type == "cluster_block_exception" and self.status == 429

    @property
    def write_blocked(self) -> bool:
        return self.type == "cluster_block_exception" and self.status == 403

    @property
    def passing(self) -> bool:
        """Load or a shard on the move, which a short wait may cure."""
        return self.status in (429, 502, 503, 504) and not self.disk_full

    def error(self, endpoint: Endpoint) -> "ServerError":
        outage = self.status == 429 or self.status >= 500
        return (ServerUnavailableError if outage else ServerError)(self._explained(endpoint), self)

    def _explained(self, endpoint: Endpoint) -> str:
        url, settings = endpoint.url, endpoint.settings
        if self.status == 401 and not endpoint.authorization:
            return f"{url} asks for a login. Set {settings}_USER and {settings}_PASSWORD, or {settings}_API_KEY."
        if self.status == 401 and endpoint.user:
            return f"{url} refused the user name or password. Check {settings}_USER and {settings}_PASSWORD."
        if self.status == 401:
            return f"{url} refused the API key. Check that {settings}_API_KEY is right and has not expired."
        if self.disk_full:
            return f"The disk of {url} is full, so it takes no writes. Free some space there: {self.reason}"
        if self.write_blocked:
            return f"{url} has a block on the index. Lift it there: {self.reason}"
        if self.status == 403:
            return f"The login lacks a privilege on {url}. Ask its administrator: {self.reason or 'HTTP 403'}"
        if self.status == 413:
            return f"{url} refused a request as too large. Raise http.max_content_length, or the proxy's limit."
        detail = ": ".join(filter(None, (f"HTTP {self.status}", self.type, self.reason)))
        if self.passing:
            return f"{url} is overloaded or not ready. Try again later ({detail})."
        return f"{url} refused a request ({detail})."


class ServerError(StoreError):
    """The server answered, with a `fault`."""

    def __init__(self, message: str, fault: Fault) -> None:
        super().__init__(message)
        self.fault = fault

    def __reduce__(self) -> tuple[type[Self], tuple[str, Fault]]:
        """Pool processes hand their errors to the parent by pickle."""
        return type(self), (str(self), self.fault)


class ServerUnavailableError(ServerError, StoreUnavailableError):
    """The server answered that it cannot serve now, or gave a part of an answer."""


class UnreachableError(StoreUnavailableError):
    """No connection, or one that broke. The request may have been carried out."""


def unreachable(endpoint: Endpoint, error: object) -> StoreError:
    """`error` is the HTTP library's, which has the cause only as text."""
    url, settings, cause = endpoint.url, endpoint.settings, str(error).lower()
    if "mismatch" in cause or "doesn't match" in cause:
        return StoreError(f"The certificate of {url} was issued for another host name. Use that name in the address.")
    if "certificate has expired" in cause:
        return StoreError(f"The certificate of {url} has expired. Have its administrator renew it.")
    if "certificate_verify_failed" in cause:
        return StoreError(
            f"The certificate of {url} is not trusted. Name the PEM file of the CA that signed it in "
            f"{settings}_CA_FILE."
        )
    if "wrong_version_number" in cause or "record_layer_failure" in cause or "record layer failure" in cause:
        return StoreError(f"{url} does not speak TLS. Write http:// in the address, or turn TLS on there.")
    if "failed to resolve" in cause:
        return UnreachableError(f"Cannot reach {url}: its host name is not known. Check the address.")
    if "refused" in cause or "failed to establish" in cause:
        return UnreachableError(f"Cannot reach {url}. Check that the server is running, and the address.")
    hint = "Check that the server is running." if endpoint.tls else "If it uses TLS, write https:// in the address."
    return UnreachableError(f"{url} closed the connection without an answer. {hint}")


def timed_out(endpoint: Endpoint, seconds: float) -> StoreError:
    return StoreUnavailableError(
        f"{endpoint.url} did not answer within {seconds:g} s. Try again, or raise {endpoint.settings}_TIMEOUT."
    )


def not_a_search_server(endpoint: Endpoint) -> StoreError:
    if endpoint.engine == "opensearch":
        return StoreError(f"What answers at {endpoint.url} is not OpenSearch. Check the address.")
    return StoreError(
        f"What answers at {endpoint.url} is not Elasticsearch 8 or 9. Check the address; "
        "one of OpenSearch starts with opensearch+."
    )
