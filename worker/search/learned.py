"""What an even sample of a store teaches about its words. A process learns it once, and again as the store grows."""

import math
import threading
import time
from dataclasses import dataclass
from functools import cached_property

from indexer.store.protocol import Store
from indexer.store.queries import Query
from summarizer.analysis import Analysis
from summarizer.similar.space import Space
from summarizer.similar.wordings import Wordings

SAMPLE_DOCUMENTS = 3_000
_SAMPLE_CHARS = 5_000_000  # of stored analyses
_GROWTH = 1.1
_SECONDS = 3_600

_lock = threading.Lock()
_latest: dict[tuple[str, int, int], "Learned"] = {}


@dataclass(frozen=True, eq=False)
class Learned:
    """`ids` are those of the sample, in the space's order. They may since have changed or gone."""

    space: Space
    ids: list[str]
    analyses: list[str]  # as stored, which takes a fraction of the memory
    documents: int  # in the whole store

    @cached_property
    def wordings(self) -> Wordings:
        return Wordings([Analysis.decode(each) for each in self.analyses], self.space)


def learned_from(store: Store) -> Learned:
    documents = store.search(Query(), 0, 0).total
    key = store.location, round(math.log(documents + 1, _GROWTH)), int(time.time() // _SECONDS)
    with _lock:
        if key not in _latest:
            _latest.clear()
            _latest[key] = _learn(store, documents)
        return _latest[key]


def _learn(store: Store, documents: int) -> Learned:
    sample: dict[str, str] = {}
    chars = 0
    for id_, analysis in store.sample(SAMPLE_DOCUMENTS):
        sample[id_] = analysis
        if (chars := chars + len(analysis)) > _SAMPLE_CHARS:
            break
    ids = sorted(sample)
    analyses = [sample[id_] for id_ in ids]
    return Learned(Space([Analysis.decode(each) for each in analyses]), ids, analyses, documents)
