"""The pass with no broker."""

from itertools import islice

from indexer.store.protocol import Store
from indexer.store.records import now
from worker.jobs.passes import (
    PassOptions,
    PassResult,
    Stages,
    begin_pass,
    end_pass,
    failure_recorded,
    pending_reports,
    renew_topics,
    unwatched,
)
from worker.local.lanes import summarize_on_all_cores


def refresh(store: Store, options: PassOptions, stages: Stages = unwatched) -> PassResult:
    """The whole pass, in this process."""
    started_at = now().isoformat()
    with failure_recorded(store, started_at):
        sources, backlog = begin_pass(store, started_at, options, stages)
        ids = islice(store.ids(pending_reports(store)), options.limit)
        counts = summarize_on_all_cores(store, ids, stages("Reports", backlog))
        if options.limit is None:  # Once more, for the reports that were edited under the pass.
            store.flush()
            counts += summarize_on_all_cores(store, store.ids(pending_reports(store)), lambda steps: None)
        return end_pass(store, started_at, sources, counts, renew_topics(store, stages), stages)
