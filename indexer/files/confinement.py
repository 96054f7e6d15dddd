"""A process of its own for the libraries that read a file whole.

A few kilobytes of PDF or xlsx can make one of them take all memory, spin, or abort. Here that costs one file.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from indexer.child import Child, ProcessLostError, TimeLimitError
from indexer.files.limits import MAX_READER_BYTES, MAX_READER_SECONDS, MEGABYTE
from summarizer.errors import InputError, LimitError

T = TypeVar("T")


class Confinement:
    def __init__(self, seconds: float = MAX_READER_SECONDS) -> None:
        self._seconds = seconds
        # Processor time alone, so that a busy machine refuses nothing.
        self._child = Child(seconds, wall_clock=False, max_bytes=MAX_READER_BYTES)

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            return self._child.call(partial(_read, function, *arguments))
        except TimeLimitError:
            cause = f"reading it takes longer than the limit of {self._seconds:g} seconds."
        except (ProcessLostError, MemoryError):
            limit = MAX_READER_BYTES // MEGABYTE
            cause = f"reading it takes more memory than the limit of {limit:,} MB, or it is damaged."
        raise LimitError(f"{cause} Split it up, or save it again.")

    def close(self) -> None:
        self._child.close()


def _read(function: Callable[..., T], *arguments: object) -> T:
    try:
        return function(*arguments)
    except (InputError, PermissionError, FileNotFoundError, MemoryError):
        raise
    except Exception as error:  # each library has its own ways to fail on a damaged file
        detail = str(error)[:200]
        raise InputError(f"it is damaged, or not of its format ({detail}). Open it and save it again.") from None
