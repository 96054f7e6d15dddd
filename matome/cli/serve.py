"""`matome serve`."""

import signal
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from matome.cli.terminal import notify

if TYPE_CHECKING:
    from indexer.store.protocol import Store
    from worker.queue.sending import Queue

LOOPBACK, PORT = "127.0.0.1", 8000

Host = Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs a token.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 takes a free one.")]


def serve(host: Host = LOOPBACK, port: Port = PORT) -> None:
    """Serve the search page and the HTTP API."""
    from indexer.store import open_store
    from worker.queue.sending import open_queue

    with closing(open_store()) as store:
        serve_until_stopped(store, open_queue(store), host, port)


def serve_until_stopped(store: "Store", queue: "Queue | None", host: str, port: int) -> None:
    from matome.web.server import listen, run
    from matome.web.settings import WebSettings
    from summarizer.text.tokens import tokenizer_for
    from worker.background import Background
    from worker.search.planning import current_synonyms

    settings = WebSettings.load()
    current_synonyms(tokenizer_for())  # A bad line stops the start, rather than every search.
    settings = settings.model_copy(update={"allowed_hosts": (*settings.allowed_hosts, host.lower())})
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that callers clean up, as after Ctrl-C
    with listen(host, port, settings) as listener, suppress(KeyboardInterrupt):
        run(listener, store, settings, Background(store, queue), lambda url: notify(f"Serving at {url} (Ctrl-C stops)"))
