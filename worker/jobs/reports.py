"""The job that gives reports their summaries and cards. Safe to run twice at once, and to kill at any point."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from indexer.documents import summarized_part
from indexer.revise import revise
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from indexer.store.records import Amend, Progress, Put, Record, Rejected, Verdict
from summarizer.batches import batches
from summarizer.document import Document
from summarizer.errors import Message
from summarizer.summary import Card, Summary
from worker.jobs import failures
from worker.jobs.recipe import Recipe, adopt_recipe, run_recipe
from worker.settings import BATCH_REPORTS

MAX_ATTEMPTS = 3
_SHORT_CHARS = 2_000  # a longer report has the time limit to itself
KEEPS_CRASHING = Message("The process died on this report 3 times.")  # with no values, as format 1 stored it

Summarize = Callable[[Sequence[Document], Recipe], list[tuple[Summary, Card]]]
# Runs a step that writes to the store, and may run it again after an outage.
Persist = Callable[[Callable[[], "Counts"]], "Counts"]


@dataclass(frozen=True, slots=True)
class Counts:
    summarized: int = 0
    failed: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.summarized + other.summarized, self.failed + other.failed)


def is_pending(record: Record, recipe: Recipe) -> bool:
    return record.document.kind == "report" and record.progress.recipe != recipe.key


def summarize_reports(
    store: Store,
    ids: Sequence[str],
    *,
    after_crash: bool = False,
    summarize: Summarize = run_recipe,
    persist: Persist = lambda step: step(),
) -> Counts:
    """Summarize those of `ids` that are pending, and count what this call stored.

    After a crash nobody knows which report caused it, so each is tried alone, its attempt recorded first.
    """
    recipe = adopt_recipe(store)
    store.info().tokenizer()  # A fault here is the store's or the machine's, and must not be put down to a report.
    pending = {id_: record for id_, record in store.get(ids).items() if is_pending(record, recipe)}
    suspects = [id_ for id_, record in pending.items() if after_crash or record.progress.attempts]
    trusted = {id_: record for id_, record in pending.items() if id_ not in suspects}
    short = [each for each in trusted.values() if len(each.document.body) <= _SHORT_CHARS]
    groups = [short, *([each] for each in trusted.values() if len(each.document.body) > _SHORT_CHARS)]
    ends = {id_: end for group in groups if group for id_, end in _run(group, recipe, summarize).items()}
    counts = persist(lambda: _settle(store, recipe, trusted, ends))
    return sum((_try_alone(store, id_, recipe, summarize, persist) for id_ in suspects), counts)


def _run(records: Sequence[Record], recipe: Recipe, summarize: Summarize) -> dict[str, Progress]:
    """Together, which is quicker. If that fails, one by one, so that only the report that is to blame does."""
    try:
        results = zip(records, summarize([each.document for each in records], recipe), strict=True)
        return {record.id: Progress(summary, recipe.key, card=card) for record, (summary, card) in results}
    except failures.UNSETTLED:
        raise
    except Exception as error:
        if len(records) == 1:
            return {records[0].id: _failure(records[0], recipe.key, failures.raised(error))}
    return {each.id: _run([each], recipe, summarize)[each.id] for each in records}


def _failure(record: Record, recipe_key: str | None, reason: Message) -> Progress:
    return replace(record.progress, recipe=recipe_key, failure=reason, attempts=0)


def _try_alone(store: Store, id_: str, recipe: Recipe, summarize: Summarize, persist: Persist) -> Counts:
    record = store.get([id_]).get(id_)
    if record is None or not is_pending(record, recipe):
        return Counts()
    if record.progress.attempts >= MAX_ATTEMPTS:
        return _settle(store, recipe, {id_: record}, {id_: _failure(record, recipe.key, KEEPS_CRASHING)})
    begun = replace(record.progress, attempts=record.progress.attempts + 1)

    def attempt() -> Counts:
        # Run again after an outage, this write is a conflict if it was made before, and so counts nothing twice.
        store.write([Amend(id_, record.version, begun, record.topic_copies)])
        return _settle(store, recipe, {id_: record}, _run([record], recipe, summarize))

    return persist(attempt)


def _settle(store: Store, recipe: Recipe, read: Mapping[str, Record], ends: Mapping[str, Progress]) -> Counts:
    """Store each end, unless its report has since changed, gone, or been settled by someone else."""

    def decide(id_: str, current: Record | None) -> Amend | Put | None:
        old = read[id_]
        if current is None or summarized_part(current.document) != summarized_part(old.document):
            return None
        # Jobs that run side by side can use up a report's attempts between them. Its summary clears its name.
        cleared = current.progress.failure == KEEPS_CRASHING and ends[id_].failure is None
        if current.progress.recipe != old.progress.recipe and not cleared:
            return None
        is_outdated = current.lesson != recipe.taught.key or recipe.reads_otherwise_than(current.progress.recipe)
        if is_outdated and ends[id_].failure is None:  # so that its stored roles are read anew
            kept = current.topic_copies, current.place, current.indexed_at
            return Put(current.document, current.source, current.version, ends[id_], *kept)
        return Amend(id_, current.version, ends[id_], current.topic_copies)

    outcomes = revise(store, list(ends), decide, known=read)
    written = [ends[id_] for id_, outcome in outcomes.items() if outcome is Verdict.WRITTEN]
    failed = sum(end.failure is not None for end in written)
    refused = {
        id_: _failure(read[id_], ends[id_].recipe, failures.refused(outcome.reason))
        for id_, outcome in outcomes.items()
        if isinstance(outcome, Rejected) and ends[id_].failure is None
    }
    counts = Counts(len(written) - failed, failed)
    return counts + _settle(store, recipe, read, refused) if refused else counts


def reopen_failures(store: Store, ids: Sequence[str] | None = None) -> None:
    """Make failed reports (all, or those of `ids`) pending again."""

    def decide(id_: str, record: Record | None) -> Amend | None:
        if record is None or record.progress.failure is None:
            return None
        return Amend(id_, record.version, replace(record.progress, recipe=None, failure=None), record.topic_copies)

    for batch in batches(store.ids(Selection(failed=True)) if ids is None else ids, BATCH_REPORTS):
        revise(store, batch, decide)
    store.flush()
