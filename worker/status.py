"""What a store holds and what work is left, all read from the store, and who is there to do it."""

import datetime
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any

from indexer.follow.results import SourceResult
from indexer.revise import NoteValue
from indexer.store.protocol import Store, StoreInfo
from indexer.store.queries import Selection
from indexer.store.records import now
from indexer.topics import SavedTopic, stored_topics
from worker.jobs.passes import last_pass, unfinished_pass
from worker.jobs.recipe import Recipe, current_recipe
from worker.queue.messages import QueueStatus
from worker.queue.sending import Queue

FAILURES_LISTED = 20
_BROKER_FACTS = ("location", "awaited", "backlog", "error")


@dataclass(frozen=True, slots=True)
class Status:
    """`failures` holds the id and reason of the first few of the `failed` reports. `queue` is None with no broker."""

    location: str
    info: StoreInfo
    recipe: Recipe
    reports: int
    articles: int
    pending: int
    pending_since: datetime.datetime | None
    nothing_fits: int
    failed: int
    failures: tuple[tuple[str, str], ...]
    topics: tuple[SavedTopic, ...]
    last_pass: NoteValue | None
    unfinished_pass: NoteValue | None
    queue: QueueStatus | None

    @property
    def sources(self) -> tuple[SourceResult, ...]:
        """How the followed indices fared in the last pass."""
        return tuple(map(SourceResult.from_json, self.last_pass["sources"])) if self.last_pass else ()

    @property
    def documents(self) -> int:
        return self.reports + self.articles

    @property
    def topics_pending(self) -> int:
        return sum(topic.is_pending for topic in self.topics)

    @property
    def failed_topics(self) -> tuple[SavedTopic, ...]:
        return tuple(topic for topic in self.topics if topic.failure)

    @property
    def backlog_age(self) -> datetime.timedelta | None:
        return max(now() - self.pending_since, datetime.timedelta()) if self.pending_since else None

    def to_json(self) -> dict[str, Any]:
        age = self.backlog_age
        return {
            "store": self.location,
            "engine": self.info.engine,
            "kuromoji": self.info.kuromoji,
            "dictionary_terms": len(self.info.dictionary),
            "documents": self.documents,
            "reports": self.reports,
            "articles": self.articles,
            "recipe": {
                "method": self.recipe.method,
                "max_chars": self.recipe.max_chars,
                "taught": bool(self.recipe.taught.key),
            },
            "pending": self.pending,
            "backlog_age_seconds": None if age is None else int(age.total_seconds()),
            "nothing_fits": self.nothing_fits,
            "failed": self.failed,
            "failures": [{"id": id_, "reason": reason} for id_, reason in self.failures],
            "topics": len(self.topics),
            "topics_pending": self.topics_pending,
            "topics_failed": len(self.failed_topics),
            "sources_failed": sum(not each.ok for each in self.sources),
            "last_pass": self.last_pass and dict(self.last_pass),
            "unfinished_pass": self.unfinished_pass and dict(self.unfinished_pass),
            "broker": self.queue and {name: getattr(self.queue, name) for name in _BROKER_FACTS},
            "workers": [asdict(worker) for worker in self.queue.workers] if self.queue else [],
        }


def status(store: Store, queue: Queue | None = None) -> Status:
    recipe = current_recipe(store)
    backlog = store.tally(Selection(pending_for=recipe.key))
    failed = Selection(failed=True)
    failures = store.get(list(islice(store.ids(failed), FAILURES_LISTED)))
    return Status(
        location=store.location,
        info=store.info(),
        recipe=recipe,
        reports=store.tally(Selection(kind="report")).count,
        articles=store.tally(Selection(kind="article")).count,
        pending=backlog.count,
        pending_since=backlog.oldest and max(backlog.oldest, recipe.changed_at or backlog.oldest),
        nothing_fits=store.tally(Selection(nothing_fits_for=recipe.key)).count,
        failed=store.tally(failed).count,
        failures=tuple((id_, record.progress.failure or "") for id_, record in sorted(failures.items())),
        topics=tuple(stored_topics(store)),
        last_pass=last_pass(store),
        unfinished_pass=unfinished_pass(store),
        queue=queue.status() if queue else None,
    )
