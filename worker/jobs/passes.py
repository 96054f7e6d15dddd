"""What a pass is asked to do, what came of it, and its record in the store. `steps` has the work itself."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields
from typing import Any

from indexer.follow.results import SourceResult
from indexer.follow.source import stored_sources
from indexer.revise import NoteValue, revise_note
from indexer.store.protocol import Store, StoreError
from indexer.store.queries import Selection
from indexer.store.records import now
from summarizer.errors import MatomeError
from worker.jobs.recipe import check_method, current_recipe
from worker.settings import WorkerSettings

_LAST_PASS, _UNFINISHED_PASS = "last-pass", "unfinished-pass"


@dataclass(frozen=True, slots=True)
class PassOptions:
    """`limit` caps the reports, for a trial. `method` and `max_chars` change the store's recipe."""

    limit: int | None = None
    method: str | None = None
    max_chars: int | None = None
    retry_failed: bool = False

    @staticmethod
    def from_settings(limit: int | None = None, retry_failed: bool = False) -> "PassOptions":
        settings = WorkerSettings.load()
        check_method(settings.summary_method)  # A scheduler is to say so when it starts, not in the night.
        return PassOptions(limit, settings.summary_method, settings.summary_chars, retry_failed)


@dataclass(frozen=True, slots=True)
class PassResult:
    """`queued` counts the reports that were left to the workers and not waited for."""

    summarized: int = 0
    queued: int = 0
    failed: int = 0
    pending: int = 0
    topics: int = 0
    topics_failed: int = 0
    sources: tuple[SourceResult, ...] = ()

    @property
    def line(self) -> str:
        return (
            f"{self.summarized:,} summarized, {self.failed:,} failed, {self.pending:,} still pending; "
            f"{self.topics:,} saved topics renewed"
        )

    def to_json(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return values | {"sources": [source.to_json() for source in self.sources]}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "PassResult":
        return PassResult(**{**data, "sources": tuple(map(SourceResult.from_json, data["sources"]))})


def is_in_use(store: Store) -> bool:
    """Until it is, no nightly pass runs: it would create the store, which takes its dictionary from whoever does."""
    return store.info().exists or bool(stored_sources(store))


def pending_reports(store: Store) -> Selection:
    return Selection(pending_for=current_recipe(store).key)


def record_beginning(store: Store, started_at: str) -> None:
    revise_note(store, _UNFINISHED_PASS, lambda _: {"started_at": started_at, "error": None})


def record_end(store: Store, started_at: str, result: PassResult) -> None:
    record = {"started_at": started_at, "finished_at": now().isoformat()} | result.to_json()
    revise_note(store, _LAST_PASS, lambda _: record)
    revise_note(store, _UNFINISHED_PASS, lambda old: {} if old and old["started_at"] <= started_at else None)


@contextmanager
def failure_recorded(store: Store, started_at: str) -> Iterator[None]:
    """Put on record why the pass that began at `started_at` stopped, as far as the store can still be written."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, MatomeError):
            reason = str(error)
        else:
            reason = type(error).__name__ if isinstance(error, Exception) else "It was interrupted."

        def decide(old: NoteValue | None) -> NoteValue | None:
            return {**old, "error": reason} if old and old["started_at"] == started_at else None

        with suppress(StoreError):
            revise_note(store, _UNFINISHED_PASS, decide)
        raise


def last_pass(store: Store) -> NoteValue | None:
    """The last pass that ran to its end."""
    note = store.note(_LAST_PASS)
    return note.value if note else None


def unfinished_pass(store: Store) -> NoteValue | None:
    """`started_at` and `error` of a later pass. With no error, it is still running or was killed."""
    note = store.note(_UNFINISHED_PASS)
    return (note.value or None) if note else None
