"""Where documents are kept, and how they are analysed."""

from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from summarizer.errors import InputError
from summarizer.text.dictionary import read_dictionary


class Settings(BaseSettings):
    """Read from `MATOME_*` variables and from `.env`. Each package that needs settings has its own subclass."""

    model_config = SettingsConfigDict(
        env_prefix="MATOME_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        hide_input_in_errors=True,
    )

    @classmethod
    def load(cls) -> Self:
        """The settings of this process. A bad one is named, but not quoted, since it may be a secret."""
        try:
            return cls()
        except UnicodeDecodeError:
            raise InputError(
                "{path} is not UTF-8 text, so its settings cannot be read. Save it as UTF-8.",
                path=Path(".env").absolute(),
            ) from None
        except OSError as error:
            raise InputError("Cannot read {path}: {cause}.", path=error.filename, cause=error.strerror) from None
        except ValidationError as error:
            faults = (
                f"MATOME_{str(fault['loc'][0]).upper()}: {fault['msg']}" if fault["loc"] else fault["msg"]
                for fault in error.errors()
            )
            raise InputError("; ".join(faults)) from None


class ZoneSettings(Settings):
    """The zone in which an instant has its day, and the nightly pass its time."""

    timezone: ZoneInfo = ZoneInfo("Asia/Tokyo")


class StoreSettings(Settings):
    store: str = Field(default_factory=lambda: str(user_data_path("matome") / "matome.db"), repr=False)
    store_user: str | None = None
    store_password: SecretStr | None = None
    store_api_key: SecretStr | None = None
    store_ca_file: Path | None = None
    store_timeout: float = Field(default=30, gt=0, le=3600)
    index: str = Field(default="matome", pattern=r"^[a-z0-9][a-z0-9._-]{0,99}$")
    dictionary: Path | None = None

    def dictionary_terms(self) -> tuple[str, ...]:
        return read_dictionary(self.dictionary) if self.dictionary else ()
