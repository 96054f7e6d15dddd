"""What every request passes before any route sees it: host, origin, token, load and size, in that order."""

import asyncio
import base64
import ipaddress
import re
import socket
from collections.abc import Callable
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from indexer.store.protocol import StoreError
from matome.web.access import Access
from matome.web.door import Door
from matome.web.refusals import Refusal, no_address, overloaded, refusal_for
from matome.web.settings import WebSettings

MAX_BODY_BYTES = 8 * 2**20  # the longest document, with every character a JSON escape
MAX_FORM_BYTES = 64 * 2**10
BODY_SECONDS = 60
OTHER_REQUESTS = 48  # in hand at once, besides the summaries

_HEALTH = "/api/health"
_FEED = "/api/feed"
_SIGNING = ("/sign-in", "/sign-out")
_POSTS_THAT_ONLY_READ = ("/api/summarize", "/api/summarize/report", "/api/similar", "/api/patterns", *_SIGNING)
_HOST = re.compile(r"(\[[^\]]+\]|[^:]+)(?::\d+)?")
_CONTROL = re.compile("[\x00-\x1f\x7f]")

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_api(request: Request) -> bool:
    return bool(request.scope["path"].startswith("/api/"))


def most_requests(settings: WebSettings) -> int:
    return settings.max_summaries + OTHER_REQUESTS


class Guard:
    """ASGI middleware. Routes behind it see no base path, and find the caller's `Access` in `request.state`."""

    def __init__(
        self, app: ASGIApp, settings: WebSettings, door: Door, refuse: Callable[[Request, Refusal], Response]
    ) -> None:
        self._app, self._settings, self._door, self._refuse = app, settings, door, refuse
        self._names = {"localhost", *settings.allowed_hosts}
        if settings.has_token:
            self._names.add(socket.gethostname().lower())
        self._in_hand = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(self._as_routed(scope), receive)
        try:
            await self._admit(request, send_with_headers)
        except (Refusal, StoreError) as error:
            await self._refuse(request, refusal_for(error))(request.scope, receive, send_with_headers)
        except ClientDisconnect:
            pass

    def _as_routed(self, scope: Scope) -> Scope:
        """A proxy may or may not have taken the base path off. The server drops the body of an answer to HEAD."""
        path, base = scope["path"], self._settings.base_path
        return {
            **scope,
            "path": (path.removeprefix(base) or "/") if f"{path}/".startswith(f"{base}/") else path,
            "method": "GET" if scope["method"] == "HEAD" else scope["method"],
            "state": {"access": Access.NONE},
        }

    async def _admit(self, request: Request, send: Send) -> None:
        path = request.scope["path"]
        if _CONTROL.search(path):  # A route's pattern would take "r1\n" for "r1".
            raise no_address()
        if request.method == "GET" and (path == _HEALTH or path.startswith("/static/")):
            await self._app(request.scope, request.receive, send)
            return
        self._check_host(request)
        self._check_origin(request)
        await self._check_access(request)
        if self._in_hand >= most_requests(self._settings):
            raise overloaded()
        # Strangers may reach the sign-in form, and must not be able to fill the server by sending it slowly.
        counted = request.state.access is not Access.NONE
        self._in_hand += counted
        try:
            body = await _read_body(request, MAX_BODY_BYTES if is_api(request) else MAX_FORM_BYTES)
            await self._app(request.scope, replay(body, request.receive), send)
        finally:
            self._in_hand -= counted

    def _check_host(self, request: Request) -> None:
        """Against DNS rebinding, which needs a name: an address cannot be pointed elsewhere."""
        host = _HOST.fullmatch(request.headers.get("host", "").lower())
        name = host[1] if host else ""
        with suppress(ValueError):
            if ipaddress.ip_address(name.strip("[]")).is_loopback or self._settings.has_token:
                return
        if name not in self._names:
            raise Refusal(
                "host_not_allowed", "This server does not answer to that name. Add it to MATOME_ALLOWED_HOSTS."
            )

    def _check_origin(self, request: Request) -> None:
        headers = request.headers
        if _is_own(request) or (is_api(request) and headers.get("origin") in self._settings.cors_origins):
            return
        follows_a_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        if "origin" in headers or not follows_a_link:
            raise Refusal(
                "origin_not_allowed",
                "Another site may not use this server. To let it call the API, add it to MATOME_CORS_ORIGINS.",
            )

    async def _check_access(self, request: Request) -> None:
        access = request.state.access = await self._access(request)
        path = request.scope["path"]
        if access is Access.NONE and path not in _SIGNING:
            refusal = Refusal("unauthorized", "Send a valid token, as `Authorization: Bearer TOKEN`.")
            if path == _FEED:
                refusal.headers["WWW-Authenticate"] = 'Basic realm="matome", Bearer'
            raise refusal
        only_reads = request.method == "GET" or (request.method == "POST" and path in _POSTS_THAT_ONLY_READ)
        if access is not Access.FULL and not only_reads:
            raise Refusal("read_only", "This token can only read. A change needs the full token.")

    async def _access(self, request: Request) -> Access:
        if not self._settings.has_token:
            return Access.FULL
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return await self._door.by_token(request, token.strip())
        if "origin" in request.headers and not _is_own(request):  # Even an allowed site brings a token of its own.
            return Access.NONE
        access = await self._door.by_cookie(request)
        # Feed readers know only Basic. Browsers send it unasked once they have it, so it opens nothing else.
        if access is Access.NONE and scheme.lower() == "basic" and request.scope["path"] == _FEED:
            return await self._door.by_token(request, _password(token))
        return access


def _password(credentials: str) -> str:
    try:
        return base64.b64decode(credentials).decode().partition(":")[2]
    except ValueError:
        return ""


def _is_own(request: Request) -> bool:
    """Whether this site's own page sent the request, or no page at all."""
    headers = request.headers
    if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        return False
    host = headers.get("host", "").lower()
    return headers.get("origin") in (None, f"https://{host}", f"{request.scope['scheme']}://{host}")


async def _read_body(request: Request, limit: int) -> bytes:
    too_large = Refusal("body_too_large", "A request's body is limited to {limit:,} bytes.", limit=limit)
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except TimeoutError:
        raise Refusal(
            "body_too_slow", "A request's body must arrive within {seconds} seconds.", seconds=BODY_SECONDS
        ) from None
    return bytes(body)


def replay(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def next_message() -> Message:
        return waiting.pop() if waiting else await receive()

    return next_message
