"""A request's token or cookie, checked against the store."""

from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request

from indexer.store.protocol import Store
from matome.web.access import Access, digest, tokens_of
from matome.web.refusals import overloaded
from matome.web.sessions import Sessions
from matome.web.settings import WebSettings
from matome.web.throttle import Throttle

_THREADS = 64
_T = TypeVar("_T")


def cookie_name(request: Request, settings: WebSettings) -> str:
    """Browsers keep one set of cookies for all ports of a host, so each server's has a name of its own."""
    return f"matome_session_{digest(request.headers.get('host', '').lower() + settings.base_path)[:8]}"


class Door:
    """Strangers get this far, so it has threads of its own: they can take none from those who were let in."""

    def __init__(self, store: Store, settings: WebSettings) -> None:
        self._settings = settings
        self._sessions, self._throttle = Sessions(store, tokens_of(settings)), Throttle(store, tokens_of(settings))
        self._threads = CapacityLimiter(_THREADS)

    async def by_token(self, request: Request, offered: str) -> Access:
        address = request.client.host if request.client else ""
        return await self._run(lambda: self._throttle.access(address, offered))

    async def by_cookie(self, request: Request) -> Access:
        cookie = self._cookie(request)
        return await self._run(lambda: self._sessions.access(cookie)) if cookie else Access.NONE

    async def sign_in(self, request: Request, access: Access) -> str:
        """The cookie of a new session, which replaces any that the request came with."""
        await self.sign_out(request)
        return await self._run(lambda: self._sessions.begin(access))

    async def sign_out(self, request: Request) -> None:
        if cookie := self._cookie(request):
            await self._run(lambda: self._sessions.end(cookie))

    def _cookie(self, request: Request) -> str | None:
        return request.cookies.get(cookie_name(request, self._settings))

    async def _run(self, work: Callable[[], _T]) -> _T:
        if not self._threads.available_tokens:
            raise overloaded()
        return await to_thread.run_sync(work, limiter=self._threads)
