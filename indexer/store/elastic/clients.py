"""The two official clients, each reduced to one function that sends one request."""

import logging
import ssl
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from indexer.store.elastic.endpoint import Endpoint
from indexer.store.elastic.faults import Fault, not_a_search_server, timed_out, unreachable
from indexer.store.protocol import StoreError

_CONNECTIONS = 16


@dataclass(frozen=True, slots=True)
class Client:
    """`send` takes the method, path, parameters, body and timeout, and raises only matome's own errors."""

    send: Callable[[str, str, Mapping[str, str], bytes | None, float], Any]
    close: Callable[[], None]


def new_client(endpoint: Endpoint) -> Client:
    # They log each request and each expected 404, and at DEBUG the documents. Every failure is raised anyway.
    for name in ("elastic_transport", "opensearch"):
        logging.getLogger(name).setLevel(logging.ERROR)
    return _opensearch(endpoint) if endpoint.engine == "opensearch" else _elasticsearch(endpoint)


def _elasticsearch(endpoint: Endpoint) -> Client:
    import elasticsearch

    options: dict[str, Any] = {"ssl_context": _tls(endpoint)} if endpoint.tls else {}
    client = elasticsearch.Elasticsearch(endpoint.url, max_retries=0, connections_per_node=_CONNECTIONS, **options)

    def send(method: str, path: str, params: Mapping[str, str], body: bytes | None, timeout: float) -> Any:
        try:
            timed = client.options(request_timeout=timeout)
            return timed.perform_request(method, path, params=params, headers=_headers(endpoint, path), body=body).body
        except (elasticsearch.UnsupportedProductError, elasticsearch.SerializationError):
            raise not_a_search_server(endpoint) from None
        except elasticsearch.ApiError as error:
            # The client checks the product only on success, and another one's 404 must not read as an empty store.
            if error.meta.status in (400, 404, 405, 406) and "x-elastic-product" not in error.meta.headers:
                raise not_a_search_server(endpoint) from None
            raise Fault.read(error.meta.status, error.body).error(endpoint) from None
        except elasticsearch.ConnectionTimeout:
            raise timed_out(endpoint, timeout) from None
        except elasticsearch.TransportError as error:
            raise unreachable(endpoint, error.message) from None

    return Client(send, client.close)


def _opensearch(endpoint: Endpoint) -> Client:
    try:
        import opensearchpy
    except ModuleNotFoundError:
        raise StoreError("OpenSearch needs its own client. Install it: pip install 'matome[opensearch]'") from None

    options: dict[str, Any] = {"use_ssl": True, "ssl_context": _tls(endpoint)} if endpoint.tls else {}
    client = opensearchpy.OpenSearch(
        [{"host": endpoint.host, "port": endpoint.port, "url_prefix": endpoint.path}],
        max_retries=0,
        pool_maxsize=_CONNECTIONS,
        **options,
    )

    def send(method: str, path: str, params: Mapping[str, str], body: bytes | None, timeout: float) -> Any:
        try:
            return client.transport.perform_request(
                method, path, dict(params), body, timeout, headers=_headers(endpoint, path)
            )
        except opensearchpy.SerializationError:
            raise not_a_search_server(endpoint) from None
        except opensearchpy.ConnectionTimeout:
            raise timed_out(endpoint, timeout) from None
        except opensearchpy.ConnectionError as error:
            raise unreachable(endpoint, error) from None
        except opensearchpy.TransportError as error:
            fault = Fault.read(int(error.status_code), error.info)
            if fault.status == 404 and not isinstance(error.info, dict):
                raise not_a_search_server(endpoint) from None
            raise fault.error(endpoint) from None

    return Client(send, client.close)


def _headers(endpoint: Endpoint, path: str) -> dict[str, str]:
    content_type = "application/x-ndjson" if path.endswith("/_bulk") else "application/json"
    headers = {"accept": "application/json", "content-type": content_type}
    return headers | {"authorization": endpoint.authorization} if endpoint.authorization else headers


def _tls(endpoint: Endpoint) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=endpoint.ca_file)
    except OSError as error:
        cause = "it holds no certificate in PEM form" if isinstance(error, ssl.SSLError) else error.strerror
        raise StoreError(f"{endpoint.settings}_CA_FILE: cannot use {endpoint.ca_file}: {cause}.") from None
    # Python 3.13 turns on a check of form that a CA without a key usage fails, and company CAs often have none.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
