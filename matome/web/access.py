"""The tokens, and what each allows."""

import enum
import hashlib
import hmac

from matome.web.settings import WebSettings


class Access(enum.Enum):
    NONE = enum.auto()
    READ = enum.auto()
    FULL = enum.auto()


def tokens_of(settings: WebSettings) -> dict[Access, str]:
    tokens = {Access.FULL: settings.token, Access.READ: settings.read_token}
    return {access: token.get_secret_value() for access, token in tokens.items() if token}


def granted(offered: str, secrets: dict[Access, str]) -> Access:
    """In constant time. Digests are compared, so that not even a secret's length shows."""
    matches = [access for access, secret in secrets.items() if hmac.compare_digest(digest(offered), digest(secret))]
    return matches[0] if matches else Access.NONE


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def signature(key: str, text: str) -> str:
    return hmac.new(key.encode(errors="replace"), text.encode(errors="replace"), "sha256").hexdigest()
