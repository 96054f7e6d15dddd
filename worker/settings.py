"""How stored summaries are made, where, and when."""

import datetime
import re
from pathlib import Path
from urllib.parse import quote, urlsplit

from pydantic import Field, SecretStr, field_validator

from indexer.settings import Settings, ZoneSettings

MAX_SUMMARY_CHARS = 5_000
BATCH_REPORTS = 50


class WorkerSettings(Settings):
    """A summary setting that is left unset keeps the value in the store."""

    summary_chars: int | None = Field(default=None, ge=1, le=MAX_SUMMARY_CHARS)
    summary_method: str | None = None


class SearchSettings(Settings):
    synonyms: Path | None = None


class BrokerSettings(Settings):
    broker: SecretStr | None = None
    broker_password: SecretStr | None = None

    @property
    def url(self) -> str | None:
        """The broker's URL with its password, of which one written in the URL comes first."""
        if self.broker is None:
            return None
        parts = urlsplit(self.broker.get_secret_value())
        if self.broker_password and not parts.password:
            login = f"{parts.username or ''}:{quote(self.broker_password.get_secret_value(), safe='')}"
            parts = parts._replace(netloc=f"{login}@{parts.netloc.rpartition('@')[2]}")
        return parts.geturl()

    @field_validator("broker")
    @classmethod
    def _redis_url(cls, secret: SecretStr | None) -> SecretStr | None:
        # A password with a bare "/" or "#" would be read as the host or the path, and show up in messages as such.
        if secret and not _is_redis_url(secret.get_secret_value()):
            raise ValueError("write it as redis://HOST:PORT/NUMBER, and put the password in MATOME_BROKER_PASSWORD")
        return secret


def _is_redis_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        addressed = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    plain = re.fullmatch(r"(/\d*)?", parts.path) and "@" not in parts.query and not parts.fragment
    return parts.scheme in ("redis", "rediss") and addressed and bool(plain)


class ScheduleSettings(ZoneSettings):
    schedule: datetime.time = datetime.time(2, 0)

    @field_validator("schedule", mode="before")
    @classmethod
    def _time_of_day(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        if not re.fullmatch(r"([01]?\d|2[0-3])(:[0-5]\d){1,2}", value.strip()):
            raise ValueError("write a time of day such as 02:00; its zone is MATOME_TIMEZONE")
        hour, minute, second, *_ = (*map(int, value.split(":")), 0)
        return datetime.time(hour, minute, second)
