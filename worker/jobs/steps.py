"""The steps of a pass, listed in `STEPS`. A runner does their jobs: this machine's cores, or the workers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from typing import Any, Protocol, Self

from indexer.stages import Advance, Stages, unwatched
from indexer.store.protocol import Store
from indexer.topics import stored_topics, sweep_copies
from worker.jobs.follow import level_sources, write_back
from worker.jobs.passes import PassOptions, PassResult, pending_reports, record_beginning, record_end
from worker.jobs.recipe import adopt_recipe
from worker.jobs.reports import Counts, reopen_failures
from worker.jobs.states import JobKind


@dataclass(frozen=True, slots=True)
class Outcome:
    """How many reports or topics were `handled`, and of those `stored` and `failed`. `left`: some were not reached."""

    handled: int = 0
    stored: int = 0
    failed: int = 0
    left: bool = False

    def __add__(self, other: "Outcome") -> "Outcome":
        sums = self.handled + other.handled, self.stored + other.stored, self.failed + other.failed
        return Outcome(*sums, self.left or other.left)


class Runner(Protocol):
    def work(self, kind: JobKind, ids: Iterable[str], advance: Advance) -> Outcome | None:
        """Do the jobs for these ids. None means that they are under way, and asks for the same call again."""

    def recount(self, counted: Counts) -> Counts:
        """The reports that the pass settled, given those that its jobs told of."""


@dataclass(frozen=True, slots=True)
class PassState:
    """All that one step hands to the next, which may be taken in another process. `step` indexes `STEPS`."""

    started_at: str
    limit: int | None
    step: int = 0
    due: int = 0
    handled: int = 0
    result: PassResult = field(default_factory=PassResult)

    @property
    def ended(self) -> bool:
        return self.step == len(STEPS)

    @property
    def at_jobs(self) -> bool:
        return not self.ended and isinstance(STEPS[self.step], _Jobs)

    def next(self, **changes: Any) -> Self:
        return replace(self, step=self.step + 1, **changes)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"result": self.result.to_json()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "result": PassResult.from_json(data["result"])})


def begin_pass(store: Store, started_at: str, options: PassOptions) -> PassState:
    adopt_recipe(store, method=options.method, max_chars=options.max_chars)
    record_beginning(store, started_at)
    if options.retry_failed:
        reopen_failures(store)
    return PassState(started_at, options.limit)


@dataclass(frozen=True, slots=True)
class Pass:
    store: Store
    runner: Runner
    stages: Stages = unwatched
    bars: dict[int, Advance] = field(default_factory=dict)

    def step(self, state: PassState) -> PassState:
        """Take the next step, or as much of it as the runner does at once. Safe to repeat."""
        return STEPS[state.step](self, state)


@dataclass(frozen=True, slots=True)
class _Jobs:
    """A step for the runner. One that `repeats` asks for `ids` again until there are none."""

    kind: JobKind
    ids: Callable[[Store, PassState], Iterator[str]]
    bar: Callable[[Pass, PassState], Advance] = lambda run, state: lambda steps: None
    repeats: bool = False

    def __call__(self, run: Pass, state: PassState) -> PassState:
        if state.step not in run.bars:
            run.bars[state.step] = self.bar(run, state)
        outcome = run.runner.work(self.kind, self.ids(run.store, state), run.bars[state.step])
        if outcome is None:
            return state
        so_far = state.result
        if self.kind == "topic":
            state = replace(state, result=replace(so_far, topics=so_far.topics + outcome.stored))
        else:
            result = replace(
                so_far, summarized=so_far.summarized + outcome.stored, failed=so_far.failed + outcome.failed
            )
            state = replace(state, handled=state.handled + outcome.handled, result=result)
        return state if outcome.left or (self.repeats and outcome.handled) else state.next()


def _follow_indices(run: Pass, state: PassState) -> PassState:
    sources = level_sources(run.store, run.stages)
    run.store.flush()
    backlog = run.store.tally(pending_reports(run.store)).count
    due = backlog if state.limit is None else min(backlog, state.limit)
    return state.next(due=due, result=replace(state.result, sources=sources))


def _due_reports(store: Store, state: PassState) -> Iterator[str]:
    """Until as many are handled as were due, so that the pass ends however much is being indexed."""
    if (left := state.due - state.handled) > 0:
        store.flush()
        yield from islice(store.ids(pending_reports(store)), None if state.limit is None else left)


def _edited_reports(store: Store, state: PassState) -> Iterator[str]:
    if state.limit is None:
        store.flush()
        yield from store.ids(pending_reports(store))


def _saved_topics(store: Store, state: PassState) -> Iterator[str]:
    yield from (topic.id for topic in stored_topics(store))


def _write_back(run: Pass, state: PassState) -> PassState:
    run.store.flush()
    sweep_copies(run.store)
    run.store.erase_remnants()
    return state.next(result=replace(state.result, sources=write_back(run.store, state.result.sources, run.stages)))


def _record(run: Pass, state: PassState) -> PassState:
    counts = run.runner.recount(Counts(state.result.summarized, state.result.failed))
    result = replace(
        state.result,
        summarized=counts.summarized,
        failed=counts.failed,
        pending=run.store.tally(pending_reports(run.store)).count,
        topics_failed=sum(topic.failure is not None for topic in stored_topics(run.store)),
    )
    record_end(run.store, state.started_at, result)
    return state.next(result=result)


STEPS: tuple[Callable[[Pass, PassState], PassState], ...] = (
    _follow_indices,
    _Jobs("report", _due_reports, lambda run, state: run.stages("Reports", state.due), repeats=True),
    _Jobs("report", _edited_reports),
    _Jobs("topic", _saved_topics, lambda run, _: run.stages("Saved topics", len(stored_topics(run.store)))),
    _write_back,
    _record,
)
