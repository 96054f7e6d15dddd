"""The two ends of a pass: reading the followed indices, and giving them their summaries.

A source's fault goes into its result and stops nothing else. Both are safe to kill, and to run twice at once.
"""

from collections.abc import Callable, Sequence
from contextlib import closing

from indexer.follow.index import SourceIndex
from indexer.follow.levelling import LevelOptions, level
from indexer.follow.results import SourceResult, Tab
from indexer.follow.source import Source, SourceError, stored_sources
from indexer.follow.writing import write_summaries
from indexer.stages import Stages
from indexer.store.protocol import Store, StoreError
from worker.jobs.recipe import current_recipe


def level_sources(store: Store, stages: Stages) -> tuple[SourceResult, ...]:
    return tuple(level_source(store, source, LevelOptions(), stages) for source in stored_sources(store))


def level_source(store: Store, source: Source, options: LevelOptions, stages: Stages) -> SourceResult:
    return _attempt(source, SourceResult(source.name), lambda index, tab: level(store, index, options, tab, stages))


def write_back(store: Store, levelled: Sequence[SourceResult], stages: Stages) -> tuple[SourceResult, ...]:
    """Returns the results in `levelled`, with what was written added to them."""
    results = {result.name: result for result in levelled}
    for source in stored_sources(store):
        if source.write_back:
            start = results.get(source.name, SourceResult(source.name))
            results[source.name] = _attempt(
                source, start, lambda index, tab: write_summaries(store, index, current_recipe(store).key, tab, stages)
            )
    return tuple(results.values())


def _attempt(source: Source, start: SourceResult, work: Callable[[SourceIndex, Tab], None]) -> SourceResult:
    tab = Tab(start)
    try:
        with closing(SourceIndex(source)) as index:
            work(index, tab)
    except SourceError as error:
        tab.error(str(error))
    except StoreError:
        raise
    except Exception as error:  # such as an answer in a shape that no search server gives
        tab.error(f"{type(error).__name__}: {str(error)[:300]}")
    return tab.result()
