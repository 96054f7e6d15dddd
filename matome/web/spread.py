"""Costly requests, answered on every core.

One process listens. It alone admits requests, counts them and holds the jobs, so nothing has to be agreed between
processes. It hands each costly request, whole, to a child that has the same routes and works on one at a time.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import cache
from logging.handlers import QueueHandler
from queue import SimpleQueue

from anyio import from_thread, to_thread
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from indexer.child import Child, NoProcessError, ProcessLostError, TimeLimitError
from matome.web.guard import replay
from matome.web.refusals import Refusal, overloaded
from matome.web.site import Site
from summarizer.errors import MatomeError

# Their routes may use the store, but not the jobs.
COSTLY = frozenset({"/", "/document", "/brief"}) | {
    f"/api/{name}"
    for name in ("search", "similar", "patterns", "summarize", "summarize/report", "digest", "feed", "brief")
}
PATIENCE_SECONDS = 0.5
SECONDS_PER_REQUEST = 600

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Helpers:
    """How many children there are, and what makes the routes in each. It must be picklable."""

    count: int
    make_routes: Callable[[], ASGIApp]


class Spread:
    """ASGI middleware. What no child takes up in time is answered here, so slow requests hold up no quick one."""

    def __init__(self, routes: ASGIApp, site: Site, helpers: Helpers) -> None:
        self._routes, self._site, self._helpers = routes, site, helpers
        self._idle: asyncio.LifoQueue[Child] = asyncio.LifoQueue()  # The last one used has the warmest caches.
        self._any_started = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            async with self._children():
                await self._routes(scope, receive, send)
        elif self._any_started and scope["path"] in COSTLY and (messages := await self._by_a_child(scope, receive)):
            for message in messages:
                await send(message)
        else:
            await self._routes(scope, receive, send)

    @asynccontextmanager
    async def _children(self) -> AsyncIterator[None]:
        children = [Child(SECONDS_PER_REQUEST, wall_clock=False) for _ in range(self._helpers.count)]
        starting = asyncio.gather(*map(self._start, children))
        try:
            yield
        finally:
            starting.cancel()
            for child in children:
                child.close()
            with suppress(asyncio.CancelledError):
                await starting

    async def _start(self, child: Child) -> None:
        try:
            await asyncio.to_thread(child.call_with, self._helpers, _prepare)
        except MatomeError as error:
            await asyncio.sleep(1)  # A signal to stop may have reached the child first.
            _log.warning("The server uses one core less. %s", error)
        else:
            self._idle.put_nowait(child)
            self._any_started = True

    async def _by_a_child(self, scope: Scope, receive: Receive) -> list[Message]:
        """Nothing if there is no turn or no child for it. The route then takes a turn of its own, or refuses."""
        child = None
        with suppress(Refusal), self._site.summarizing():
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    child = await self._idle.get()
            if child:
                try:
                    body = await Request(scope, receive).body()
                    if messages := await to_thread.run_sync(self._ask, child, scope, body):
                        return messages
                finally:
                    self._idle.put_nowait(child)
        if child:
            raise overloaded()
        return []

    def _ask(self, child: Child, scope: Scope, body: bytes) -> list[Message]:
        """A request only reads, so it is sent again if the child was found dead. It gets no try at the listener."""
        for _ in range(2):
            try:
                messages, records = child.call_with(self._helpers, _answer, scope, body)
            except ProcessLostError:
                _log.error("A process of the server died, and is started again.")
            except (NoProcessError, TimeLimitError) as error:
                _log.error("A request was given up. %s", error)
                break
            else:
                for record in records:
                    logging.getLogger(record.name).handle(record)
                return messages
        return []


class _Helper:
    """The routes, in a child. Their event loop lasts as long as it does, and so do their threads' connections."""

    def __init__(self, helpers: Helpers) -> None:
        self._records: SimpleQueue[logging.LogRecord] = SimpleQueue()
        logging.getLogger().addHandler(QueueHandler(self._records))
        self._routes = helpers.make_routes()
        self._loop = from_thread.start_blocking_portal()
        self._portal = self._loop.__enter__()

    def answer(self, scope: Scope, body: bytes) -> tuple[list[Message], list[logging.LogRecord]]:
        messages: list[Message] = []

        async def send(message: Message) -> None:
            messages.append(message)

        try:
            self._portal.call(self._routes, scope, replay(body, asyncio.Future), send)
        except Exception:  # The routes have answered with 500.
            _log.exception("A request failed.")
        return messages, [self._records.get() for _ in range(self._records.qsize())]


_helper = cache(_Helper)


def _prepare(helpers: Helpers) -> None:
    _helper(helpers)


def _answer(scope: Scope, body: bytes, helpers: Helpers) -> tuple[list[Message], list[logging.LogRecord]]:
    return _helper(helpers).answer(scope, body)
