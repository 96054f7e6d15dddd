"""The process that listens."""

import ipaddress
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn
from starlette.types import ASGIApp

from indexer.child import usable_cores
from indexer.store.protocol import Store, StoreError
from indexer.store.sqlite import SqliteStore
from matome.web.app import create_app, create_routes
from matome.web.settings import WebSettings
from matome.web.site import Site
from matome.web.spread import Helpers
from summarizer.document import Document
from summarizer.errors import InputError, MatomeError
from summarizer.report import summarize_report
from summarizer.topic import summarize_topic
from worker.background import Background

_log = logging.getLogger(__name__)

_SHUTDOWN_SECONDS = 8  # within the ten that Docker allows
_WARM_UP = Document("warm-up", "主軸の振れが大きくなったため、担当者がすぐにベアリングを交換した。振れは収まった。")


def listen(host: str, port: int, settings: WebSettings) -> socket.socket:
    """A listening socket. What the name resolves to decides whether a token is needed, before anything is bound."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        if not (settings.has_token or ipaddress.ip_address(address[0]).is_loopback):
            raise InputError(
                f"Other machines could reach {host}, and no token is set. "
                "Set MATOME_TOKEN or MATOME_READ_TOKEN, or leave --host out."
            )
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        raise MatomeError(f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port.") from None
    # Connections inherit this. Without it, an answer's body waits 40 ms for the client to acknowledge its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(
    listener: socket.socket, store: Store, settings: WebSettings, background: Background, ready: Callable[[str], None]
) -> None:
    """Serve until interrupted. `ready` is told the page's address."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # A cheap request gives up the interpreter at each read, and by default waits 5 ms behind a summary to get it back.
    sys.setswitchinterval(0.001)
    try:
        _warm_up(store.info().dictionary)
    except StoreError as error:
        _log.warning("%s Serving all the same, with 503 until the store answers.", error)
    # With a search server, a process spends much of a request waiting.
    count = min(usable_cores() * (1 if isinstance(store, SqliteStore) else 2), settings.max_summaries)
    config = uvicorn.Config(
        create_app(store, settings, background, Helpers(count, partial(_helper_routes, store, settings))),
        log_config=None,
        access_log=False,  # It would hold everyone's queries.
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    ready(f"http://{f'[{host}]' if ':' in host else host}:{port}{settings.base_path}/")
    uvicorn.Server(config).run([listener])


def _helper_routes(store: Store, settings: WebSettings) -> ASGIApp:
    with suppress(StoreError):
        _warm_up(store.info().dictionary)
    return create_routes(Site(store, settings, Background(store, None)))


def _warm_up(dictionary: tuple[str, ...]) -> None:
    """Load the dictionary and the models now, and not in the first request."""
    summarize_topic([_WARM_UP], "主軸", dictionary=dictionary)
    summarize_report(_WARM_UP, max_chars=20, dictionary=dictionary)
