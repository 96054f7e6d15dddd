"""Tokens, and the sign-in cookie that stands for one."""

import enum
import hashlib
import hmac
import time

from matome.web.settings import WebSettings

COOKIE = "matome_session"
SESSION_SECONDS = 14 * 24 * 3600


class Access(enum.Enum):
    NONE = enum.auto()
    READ = enum.auto()
    FULL = enum.auto()


def access_by_token(settings: WebSettings, offered: str) -> Access:
    return _granted({access: _same(offered, token) for access, token in _tokens(settings).items()})


def access_by_cookie(settings: WebSettings, cookie: str) -> Access:
    expiry = cookie.partition(".")[0]
    if not (expiry.isascii() and expiry.isdigit() and len(expiry) < 12 and int(expiry) > time.time()):
        return Access.NONE
    return _granted({access: _same(cookie, _signed(expiry, token)) for access, token in _tokens(settings).items()})


def session_cookie(settings: WebSettings, access: Access) -> str:
    """An expiry signed with the token. Browsers send cookies to every port of a host, so it is not the token itself."""
    return _signed(str(int(time.time()) + SESSION_SECONDS), _tokens(settings)[access])


def _tokens(settings: WebSettings) -> dict[Access, str]:
    tokens = {Access.FULL: settings.token, Access.READ: settings.read_token}
    return {access: token.get_secret_value() for access, token in tokens.items() if token}


def _granted(matches: dict[Access, bool]) -> Access:
    return next((access for access, matched in matches.items() if matched), Access.NONE)


def _signed(expiry: str, token: str) -> str:
    return f"{expiry}.{hmac.new(token.encode(), f'matome session {expiry}'.encode(), 'sha256').hexdigest()}"


def _same(offered: str, secret: str) -> bool:
    """In constant time. Digests are compared, so that not even the secret's length shows."""
    first, second = (hashlib.sha256(text.encode(errors="replace")).digest() for text in (offered, secret))
    return hmac.compare_digest(first, second)
