"""A process of its own for work that may spin, abort or take all memory. There it costs one call."""

import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from summarizer.errors import MatomeError

if sys.platform != "win32":
    import resource

T = TypeVar("T")

GC_THRESHOLD = 20_000  # At Python's 700, imports and tables of words are searched for cycles again and again.

_BROKEN_PIPE = (EOFError, OSError, ValueError, pickle.UnpicklingError)
_held: list[object] = []  # in the child


class NoProcessError(MatomeError):
    """The process did not start, or its owner has closed it. The call is not to blame."""


class ProcessLostError(MatomeError):
    """The process died in a call, by the call's fault or not."""


class TimeLimitError(MatomeError):
    """The call ran out of time, and the process was ended."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Child:
    """Starts on first use and again after it dies, and ends when its parent does.

    One thread calls it, and any may close it. A call gets `seconds` of processor time, and with `wall_clock` no more
    than that by the clock. The modules of `preload` are imported at the start, outside any call's time.
    """

    def __init__(
        self, seconds: float, *, wall_clock: bool = True, max_bytes: int | None = None, preload: object = None
    ) -> None:
        self._seconds, self._wall_clock, self._max_bytes, self._preload = seconds, wall_clock, max_bytes, preload
        self._process: subprocess.Popen[bytes] | None = None
        self._holds: object = None
        self._lock, self._closed = threading.Lock(), False

    def start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise NoProcessError("The work was stopped, and stays pending.")
            if self._process:
                return self._process
            # -P: the working directory may be a shared drive, and nothing there is to be imported.
            command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
            try:
                process = self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
            except OSError as error:
                raise NoProcessError(f"A process for the work could not start: {error}.") from None
        try:
            _, fault = _exchange(process, (id, (self._preload,), 0, self._max_bytes))
        except _BROKEN_PIPE as error:
            fault = error
        if fault:
            self._end()
            raise NoProcessError(f"A process for the work could not start: {fault!r}.")
        return process

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """What `function` returns or raises there. It and its arguments must be picklable."""
        process, late = self.start(), threading.Event()

        def expire() -> None:
            late.set()
            process.kill()

        timer = threading.Timer(self._seconds, expire)
        timer.daemon = True
        if self._wall_clock:
            timer.start()
        try:
            answer: tuple[T, Exception | None] = _exchange(
                process, (function, arguments, self._seconds, self._max_bytes)
            )
        except _BROKEN_PIPE:
            self._end()
            if late.is_set() or (sys.platform != "win32" and process.wait() == -signal.SIGPROF):
                raise TimeLimitError("It takes longer than {seconds:g} seconds.", seconds=self._seconds) from None
            raise ProcessLostError("The process died.") from None
        finally:
            timer.cancel()
        if late.is_set():  # It answered just in time, and was ended all the same.
            self._end()
        result, error = answer
        if error:
            raise error
        return result

    def call_with(self, large: object, function: Callable[..., T], *arguments: object) -> T:
        """`call`, with a last argument that is sent only when it has changed, or the process has."""
        if self._holds != (holds := (self.start(), large)):
            self.call(_hold, large)
            self._holds = holds
        return self.call(partial(_with_held, function), *arguments)

    def close(self) -> None:
        self._closed = True
        self._end()

    def _end(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _exchange(process: subprocess.Popen[bytes], request: object) -> Any:
    assert process.stdin and process.stdout
    pickle.dump(pickle.dumps(request), process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _hold(value: object) -> None:
    _held[:] = [value]


def _with_held(function: Callable[..., T], *arguments: object) -> T:
    return function(*arguments, *_held)


def _serve() -> None:
    gc.set_threshold(GC_THRESHOLD)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which may let the call in hand finish.
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # What a library prints must not land among the answers.
        while True:
            answers.write(_answer(requests.get()))
            answers.flush()


def _listen(requests: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent goes, however it goes."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(request: bytes) -> bytes:
    try:
        function, arguments, seconds, max_bytes = pickle.loads(request)
        _confine(seconds, max_bytes)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        try:
            pickle.loads(answer := pickle.dumps((None, error)))
        except Exception:  # Not every library's error can be sent.
            answer = pickle.dumps((None, RuntimeError(repr(error))))
        return answer


def _confine(seconds: float, max_bytes: int | None) -> None:
    if sys.platform != "win32":
        inherited, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if max_bytes and (inherited == resource.RLIM_INFINITY or inherited > max_bytes):
            with suppress(ValueError):  # macOS takes no such limit
                resource.setrlimit(resource.RLIMIT_DATA, (max_bytes, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.setitimer(signal.ITIMER_PROF, seconds)  # With no handler, this ends even a loop in native code.


if __name__ == "__main__":
    _serve()
