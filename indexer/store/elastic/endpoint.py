"""Where a search server is and how to log in to it, with the secrets kept apart from what is shown."""

import base64
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self
from urllib.parse import unquote

from summarizer.errors import InputError

Engine = Literal["elasticsearch", "opensearch"]

# All up to the last @ is the login, so that a password with / or # in it is never taken for a host or a path.
_URL = re.compile(
    r"""(?P<opensearch>opensearch\+)? (?P<scheme>https?)://
        (?:(?P<user>[^:]*) (?::(?P<password>.*))? @)?
        (?: (?P<host>[\w-]+(?:\.[\w-]+)*\.?) | \[(?P<ipv6>[0-9a-f:]+)\] ) (?::(?P<port>[0-9]{1,5}))?
        (?P<path>/[\w./~%-]*)?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Endpoint:
    """`settings` is the start of the names of the variables that messages send the user to."""

    engine: Engine
    tls: bool
    host: str
    port: int
    path: str
    user: str | None
    authorization: str | None = field(repr=False)
    ca_file: Path | None
    timeout: float
    settings: str

    @classmethod
    def parse(
        cls,
        url: str,
        *,
        user: str | None = None,
        password: str | None = None,
        api_key: str | None = None,
        ca_file: Path | None = None,
        timeout: float = 30,
        settings: str = "MATOME_STORE",
    ) -> Self:
        """A `user` or `password` that is given takes the place of the URL's. No error quotes the URL."""
        parts = _URL.fullmatch(url.strip())
        if not parts or not 0 < int(parts["port"] or 1) < 2**16:
            raise InputError(
                f"{settings}: a server's address is written https://HOST:PORT for Elasticsearch and "
                "opensearch+https://HOST:PORT for OpenSearch, with http in place of https where there is no TLS."
            )
        tls = parts["scheme"].lower() == "https"
        if ca_file and not tls:
            raise InputError(f"{settings}_CA_FILE is set, but the address has http://. Write https://, or unset it.")
        user = user or unquote(parts["user"] or "") or None
        return cls(
            engine="opensearch" if parts["opensearch"] else "elasticsearch",
            tls=tls,
            host=(parts["host"] or parts["ipv6"]).lower(),
            port=int(parts["port"] or (443 if tls else 80)),
            path=(parts["path"] or "").rstrip("/"),
            user=user,
            authorization=_authorization(user, password or unquote(parts["password"] or ""), api_key, settings),
            ca_file=ca_file.expanduser().absolute() if ca_file else None,
            timeout=timeout,
            settings=settings,
        )

    @property
    def url(self) -> str:
        """Without the login."""
        prefix = "opensearch+" if self.engine == "opensearch" else ""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{prefix}{'https' if self.tls else 'http'}://{host}:{self.port}{self.path}"


def _authorization(user: str | None, password: str, api_key: str | None, settings: str) -> str | None:
    if api_key and (user or password):
        raise InputError(f"{settings}_API_KEY is set beside a user or a password. Give only one way to log in.")
    if api_key:
        # An HTTP library quotes a header that it cannot send, so such a key must not reach one.
        if not re.fullmatch(r"[\w+/=-]+", api_key.strip(), re.ASCII):
            raise InputError(f"{settings}_API_KEY must be the key in its `encoded` form, which is Base64.")
        return f"ApiKey {api_key.strip()}"
    if bool(user) != bool(password):
        raise InputError(f"A login needs both a user and a password. Set {settings}_{'PASSWORD' if user else 'USER'}.")
    return "Basic " + base64.b64encode(f"{user}:{password}".encode(errors="replace")).decode() if user else None
