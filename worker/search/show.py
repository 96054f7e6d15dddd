"""One stored document, with all that has been written about it."""

from dataclasses import dataclass
from typing import Any

from indexer.documents import is_storable_id
from indexer.store.protocol import Store
from indexer.store.records import Record
from indexer.topics import SavedTopic, topics_of


@dataclass(frozen=True, slots=True)
class Shown:
    record: Record
    topics: tuple[SavedTopic, ...]

    def to_json(self) -> dict[str, Any]:
        """The answer of `matome show --json` and of `GET /api/documents/{id}`."""
        progress = self.record.progress
        return self.record.document.to_json() | {
            "source": self.record.source,
            "place": self.record.place,
            "indexed_at": self.record.indexed_at.isoformat(),
            **progress.results_json(),
            "failure": progress.failure,
            "topic_summaries": [copy.to_json() for topic in self.topics if (copy := topic.copy)],
        }


def show(store: Store, document_id: str) -> Shown | None:
    record = store.get([document_id]).get(document_id) if is_storable_id(document_id) else None
    return Shown(record, tuple(topics_of(store, document_id))) if record else None
