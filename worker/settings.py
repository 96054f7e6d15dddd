"""How stored summaries are made, and where."""

from pydantic import Field

from indexer.settings import Settings

MAX_SUMMARY_CHARS = 5_000


class WorkerSettings(Settings):
    """A summary setting that is left unset keeps the value in the store."""

    summary_chars: int | None = Field(default=None, ge=1, le=MAX_SUMMARY_CHARS)
    summary_method: str | None = None
