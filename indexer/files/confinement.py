"""A process of its own for the libraries that read a file whole.

A few kilobytes of PDF or xlsx can make one of them take all memory, spin, or abort. Here that costs one file.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from indexer.files.limits import MAX_READER_BYTES, MAX_READER_SECONDS, MEGABYTE
from summarizer.errors import InputError, LimitError

T = TypeVar("T")

_TOO_LARGE = f"reading it takes more memory than the limit of {MAX_READER_BYTES // MEGABYTE:,} MB, or it is damaged."


class Confinement:
    """The process starts on first use and again after it dies. It ends when its pipe closes, as on a kill."""

    def __init__(self, seconds: float = MAX_READER_SECONDS) -> None:
        self._seconds = seconds
        self._child: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        # -P: the working directory may be the shared drive, and nothing there is to be imported.
        child = self._child = self._child or subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert child.stdin and child.stdout
        try:
            pickle.dump((function, arguments, self._seconds), child.stdin)
            child.stdin.flush()
            result: T | InputError | OSError = pickle.load(child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            timed_out = sys.platform != "win32" and child.wait() == -signal.SIGPROF
            self.close()
            cause = f"reading it takes longer than the limit of {self._seconds:g} seconds." if timed_out else _TOO_LARGE
            raise LimitError(f"{cause} Split it up, or save it again.") from None
        if isinstance(result, InputError | OSError):
            raise result
        return result

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            with suppress(OSError):
                child.communicate()


def _confine(seconds: float) -> None:
    if sys.platform != "win32":
        import resource

        inherited, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if inherited == resource.RLIM_INFINITY or inherited > MAX_READER_BYTES:
            with suppress(ValueError):  # macOS takes no such limit
                resource.setrlimit(resource.RLIMIT_DATA, (MAX_READER_BYTES, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.setitimer(signal.ITIMER_PROF, seconds)  # processor time, so that a busy machine refuses nothing


def _answer(function: Callable[..., Any], arguments: tuple[object, ...]) -> object:
    try:
        return function(*arguments)
    except (InputError, PermissionError, FileNotFoundError) as error:
        return error
    except MemoryError:
        return LimitError(f"{_TOO_LARGE} Split it up, or save it again.")
    except Exception as error:  # each library has its own ways to fail on a damaged file
        return InputError(f"it is damaged, or not of its format ({str(error)[:200]}). Open it and save it again.")


def _serve() -> None:
    with os.fdopen(os.dup(1), "wb") as answers, suppress(EOFError):
        os.dup2(2, 1)  # what a library prints must not land among the answers
        while True:
            function, arguments, seconds = pickle.load(sys.stdin.buffer)
            _confine(seconds)
            pickle.dump(_answer(function, arguments), answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
