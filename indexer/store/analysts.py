"""The analysis of many documents, on every core. It is most of the cost of storing them."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from indexer.child import Child, usable_cores
from indexer.store.lessons import Analysed, Analyser
from summarizer.batches import batches
from summarizer.document import Document
from summarizer.errors import MatomeError

MAX_CHILDREN = 7  # The one process that reads and writes cannot keep more of them busy.

_MUCH_DOCUMENTS = 200
_MUCH_CHARS = 30_000
_SHARE_DOCUMENTS = 50
_SHARE_CHARS = 8_000
_MAX_AHEAD = 1_000
_SECONDS_PER_SHARE = 600

Analyse = Callable[[Document], Analysed]


@dataclass(eq=False)
class _Share:
    analyser: Analyser
    documents: list[Document]
    by_child: Future[list[Analysed]]
    results: list[Analysed] | None = None


class Analysts:
    """The caller's thread, and a child for each further core. What no child does, for any reason, the caller does."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._crew: _Crew | None = None
        self._ahead: dict[str, tuple[_Share, int]] = {}
        self._shares: deque[_Share] = deque()

    def begin(self, analyser: Analyser, documents: Sequence[Document]) -> Analyse:
        """Set the children to work on these documents. The function returned serves them, and any other."""
        count = min(usable_cores() - 1, MAX_CHILDREN)
        with self._lock:
            new = [each for each in documents if not self._is_ahead(analyser, each)]
            is_much = len(new) >= _MUCH_DOCUMENTS or sum(len(each.body) for each in new) >= _MUCH_CHARS
            crew = None
            if count and len(new) > 1 and is_much:
                crew = self._crew = self._crew or _Crew(count)
            for group in batches(new, _SHARE_DOCUMENTS, lambda each: len(each.body) / _SHARE_CHARS):
                self._shares.append(
                    share := _Share(analyser, group, crew.submit(analyser, group) if crew else _undone())
                )
                self._ahead |= {each.id: (share, position) for position, each in enumerate(group)}
            self._shares = deque(share for share in self._shares if not share.by_child.done())
            for id_ in list(islice(self._ahead, max(0, len(self._ahead) - _MAX_AHEAD))):  # expected in vain
                del self._ahead[id_]
        return partial(self._analysed, analyser)

    def close(self) -> None:
        """End the children, until there is much to do again."""
        with self._lock:
            crew, self._crew = self._crew, None
            self._ahead.clear()
            self._shares.clear()
        if crew:
            crew.close()

    def _is_ahead(self, analyser: Analyser, document: Document) -> bool:
        share, position = self._ahead.get(document.id, (None, 0))
        return share is not None and (share.analyser, share.documents[position]) == (analyser, document)

    def _analysed(self, analyser: Analyser, document: Document) -> Analysed:
        with self._lock:
            found = self._ahead.pop(document.id) if self._is_ahead(analyser, document) else None
        if found is None:
            return analyser([document])[0]
        share, position = found
        while not share.by_child.done() and (other := self._unclaimed()):
            other.results = other.analyser(other.documents)
        if share.results is None:
            with suppress(Exception):  # A fault of the document's own is raised again below.
                share.results = share.by_child.result()
        share.results = share.results or analyser(share.documents)
        return share.results[position]

    def _unclaimed(self) -> _Share | None:
        """The first share that no child has begun, which none now will."""
        with self._lock:
            while self._shares:
                if (share := self._shares.popleft()).by_child.cancel():
                    return share
        return None


class _Crew:
    """A thread for each child. It takes no work until the child has started, so nobody waits for that."""

    def __init__(self, count: int) -> None:
        self._children = [Child(_SECONDS_PER_SHARE, wall_clock=False, preload=_analyse_all) for _ in range(count)]
        self._unmanned, self._own = iter(self._children), threading.local()
        self._threads = ThreadPoolExecutor(count, initializer=self._start)

    def _start(self) -> None:
        self._own.child = next(self._unmanned)
        with suppress(MatomeError):
            self._own.child.start()

    def submit(self, analyser: Analyser, documents: list[Document]) -> Future[list[Analysed]]:
        return self._threads.submit(lambda: self._own.child.call_with(analyser, _analyse_all, documents))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in self._children:
            child.close()


def _analyse_all(documents: list[Document], analyser: Analyser) -> list[Analysed]:
    return analyser(documents)


def _undone() -> Future[list[Analysed]]:
    """Stands for a child where there is none."""
    future = Future[list[Analysed]]()
    future.cancel()
    return future
