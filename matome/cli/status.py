"""`matome status`."""

import datetime
from typing import TYPE_CHECKING

from matome.cli.options import AsJson
from matome.cli.terminal import print_facts, print_json

if TYPE_CHECKING:
    from worker.queue.messages import QueueStatus
    from worker.status import Status

_ANALYSIS = {
    None: "matome's own terms",
    True: "matome's own terms, and kuromoji",
    False: "matome's own terms alone: the server lacks the kuromoji plugin",
}


def status(as_json: AsJson = False) -> None:
    """Show what the store holds, the workers, the backlog, failures and the last pass."""
    from indexer.store import open_store
    from worker.queue.sending import open_queue
    from worker.status import status as read

    store = open_store()
    found = read(store, open_queue(store))
    if as_json:
        print_json(found.to_json())
    else:
        print_facts(_facts(found))


def _facts(found: "Status") -> list[tuple[str, str]]:
    info, age = found.info, found.backlog_age
    taught = "; roles as taught by `train card`" if found.recipe.taught.key else ""
    return [
        ("Store", f"{found.location} ({info.engine}{'' if info.exists else ', not created yet'})"),
        ("Analysis", f"{_ANALYSIS[info.kuromoji]}; {len(info.dictionary):,} dictionary terms"),
        ("Documents", f"{found.documents:,} ({found.reports:,} reports, {found.articles:,} articles)"),
        ("Summaries", f"{found.recipe.method} method, up to {found.recipe.max_chars} characters{taught}"),
        *_worker_facts(found.queue),
        ("Backlog", f"{found.pending:,} pending" + ("" if age is None else f", the oldest for {age}")),
        ("Nothing fits", f"{found.nothing_fits:,} reports have no sound summary of that length"),
        ("Failed", f"{found.failed:,} reports"),
        *(("", f"{id_}: {reason}") for id_, reason in found.failures),
        (
            "Saved topics",
            f"{len(found.topics):,} ({found.topics_pending:,} pending, {len(found.failed_topics):,} failed)",
        ),
        *(("", f"{topic.query}: {topic.failure}") for topic in found.failed_topics),
        *_pass_facts(found),
    ]


def _worker_facts(queue: "QueueStatus | None") -> list[tuple[str, str]]:
    if queue is None:
        return [("Workers", "none: with no broker, jobs run in the calling process")]
    if queue.error:
        return [("Broker", queue.error), ("Workers", "unknown")]
    facts = [
        ("Broker", f"{queue.location}; jobs queued: {queue.awaited:,} awaited, {queue.backlog:,} backlog"),
        ("Workers", f"{len(queue.workers):,}" if queue.workers else "none: start `matome worker`"),
    ]
    for worker in queue.workers:
        only = "" if worker.takes_backlog else ", awaited jobs only"
        facts.append(("", f"{worker.name}: concurrency {worker.processes}{only}, on {worker.store}"))
    return facts


def _pass_facts(found: "Status") -> list[tuple[str, str]]:
    outcome = "none yet"
    if last := found.last_pass:
        outcome = f"{_local(last['finished_at'])}: {last['summarized']:,} summarized, {last['failed']:,} failed"
        outcome += f", {last['pending']:,} left pending" if last["pending"] else ""
    facts = [("Last pass", outcome)]
    facts += [("", line) for source in found.sources for line in (source.line, *source.complaints)]
    if later := found.unfinished_pass:
        end = f"failed. {later['error']}" if later["error"] else "has not ended: it is still running, or was killed"
        facts.append(("Unfinished", f"The pass begun at {_local(later['started_at'])} {end}"))
    return facts


def _local(moment: str) -> str:
    from indexer.settings import ZoneSettings

    return f"{datetime.datetime.fromisoformat(moment).astimezone(ZoneSettings.load().timezone):%Y-%m-%d %H:%M %Z}"
