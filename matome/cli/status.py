"""`matome status`."""

import datetime
from typing import TYPE_CHECKING

from matome.cli.options import AsJson
from matome.cli.terminal import print_facts, print_json

if TYPE_CHECKING:
    from worker.status import Status

_ANALYSIS = {
    None: "matome's own terms",
    True: "matome's own terms, and kuromoji",
    False: "matome's own terms alone: the server lacks the kuromoji plugin",
}


def status(as_json: AsJson = False) -> None:
    """Show what the store holds, the backlog, failures and the last pass."""
    from indexer.store import open_store
    from worker.status import status as read

    found = read(open_store())
    if as_json:
        print_json(found.to_json())
    else:
        print_facts(_facts(found))


def _facts(found: "Status") -> list[tuple[str, str]]:
    info, age, last = found.info, found.backlog_age, found.last_pass
    waiting = sum(topic.summary is None for topic in found.topics)
    facts = [
        ("Store", f"{found.location} ({info.engine}{'' if info.exists else ', not created yet'})"),
        ("Analysis", f"{_ANALYSIS[info.kuromoji]}; {len(info.dictionary):,} dictionary terms"),
        ("Documents", f"{found.documents:,} ({found.reports:,} reports, {found.articles:,} articles)"),
        ("Summaries", f"{found.recipe.method} method, up to {found.recipe.max_chars} characters"),
        ("Backlog", f"{found.pending:,} pending" + ("" if age is None else f", the oldest for {age}")),
        ("Failed", f"{found.failed:,}"),
        *(("", f"{id_}: {reason}") for id_, reason in found.failures),
        ("Saved topics", f"{len(found.topics):,} ({waiting:,} pending)"),
        *(("", f"{topic.query}: {topic.failure}") for topic in found.topics if topic.failure),
    ]
    if last is None:
        return [*facts, ("Last pass", "none yet")]
    when = datetime.datetime.fromisoformat(last["finished_at"]).astimezone()
    return [
        *facts,
        ("Last pass", f"{when:%Y-%m-%d %H:%M %Z}: {last['summarized']:,} summarized, {last['failed']:,} failed"),
    ]
