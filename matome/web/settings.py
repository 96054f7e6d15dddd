"""Who may reach the server, and under which names."""

import re
from typing import Annotated, Self

from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import NoDecode

from indexer.settings import ZoneSettings

_HOST = r"(?:[a-z0-9_.-]+|\[[0-9a-f:.]+\])"


class WebSettings(ZoneSettings):
    token: SecretStr | None = None
    read_token: SecretStr | None = None
    allowed_hosts: Annotated[tuple[str, ...], NoDecode] = ()
    cors_origins: Annotated[tuple[str, ...], NoDecode] = ()
    base_path: str = ""
    max_summaries: int = Field(default=16, ge=1, le=256)

    @property
    def has_token(self) -> bool:
        return bool(self.token or self.read_token)

    @field_validator("token", "read_token")
    @classmethod
    def _fits_a_header(cls, token: SecretStr | None) -> SecretStr | None:
        if token is not None and not re.fullmatch(r"[!-~]+", token.get_secret_value()):
            raise ValueError("a token is ASCII letters, digits and punctuation, with no spaces")
        return token

    @field_validator("allowed_hosts", "cors_origins", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.lower().replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("allowed_hosts")
    @classmethod
    def _are_names(cls, hosts: tuple[str, ...]) -> tuple[str, ...]:
        if not all(re.fullmatch(_HOST, host) for host in hosts):
            raise ValueError("list host names such as search.example.com, with no scheme, port or wildcard")
        return hosts

    @field_validator("cors_origins")
    @classmethod
    def _are_origins(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        if not all(re.fullmatch(rf"https?://{_HOST}(?::\d+)?/?", origin) for origin in origins):
            raise ValueError("list origins such as https://portal.example.com, with no path or wildcard")
        return tuple(origin.rstrip("/") for origin in origins)

    @field_validator("base_path")
    @classmethod
    def _is_a_path(cls, path: str) -> str:
        if not re.fullmatch(r"(?:/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*/?", path):
            raise ValueError("give a path such as /matome")
        return path.rstrip("/")

    @model_validator(mode="after")
    def _tokens_differ(self) -> Self:
        if self.token and self.token == self.read_token:
            raise ValueError("MATOME_READ_TOKEN must differ from MATOME_TOKEN, or its holders could write")
        return self
