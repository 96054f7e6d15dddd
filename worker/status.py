"""What a store holds, and what work is left. All of it is read from the store."""

import datetime
from dataclasses import dataclass
from itertools import islice
from typing import Any

from indexer.revise import NoteValue
from indexer.store.protocol import Store, StoreInfo
from indexer.store.queries import Selection
from indexer.store.records import now
from indexer.topics import SavedTopic, stored_topics
from worker.recipe import Recipe, current_recipe
from worker.refresh import last_pass

FAILURES_LISTED = 20


@dataclass(frozen=True, slots=True)
class Status:
    """`failures` holds the id and reason of the first few of the `failed` reports."""

    location: str
    info: StoreInfo
    recipe: Recipe
    reports: int
    articles: int
    pending: int
    pending_since: datetime.datetime | None
    failed: int
    failures: tuple[tuple[str, str], ...]
    topics: tuple[SavedTopic, ...]
    last_pass: NoteValue | None

    @property
    def documents(self) -> int:
        return self.reports + self.articles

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
            "recipe": {"method": self.recipe.method, "max_chars": self.recipe.max_chars},
            "pending": self.pending,
            "backlog_age_seconds": None if age is None else int(age.total_seconds()),
            "failed": self.failed,
            "failures": [{"id": id_, "reason": reason} for id_, reason in self.failures],
            "topics": len(self.topics),
            "topics_pending": sum(topic.summary is None for topic in self.topics),
            "last_pass": self.last_pass and dict(self.last_pass),
        }


def status(store: Store) -> Status:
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
        failed=store.tally(failed).count,
        failures=tuple((id_, record.progress.failure or "") for id_, record in sorted(failures.items())),
        topics=tuple(stored_topics(store)),
        last_pass=last_pass(store),
    )
