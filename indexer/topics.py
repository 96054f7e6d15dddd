"""Saved topics: one record each is the truth, and each of a topic's documents holds a copy of its summary."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from indexer.revise import NoteValue, revise, revise_note
from indexer.store.protocol import Store
from indexer.store.queries import Filters, Selection
from indexer.store.records import Amend, Record, TopicCopy, fingerprint
from summarizer.batches import batches
from summarizer.errors import pack_message, unpack_message
from summarizer.summary import Summary

_PREFIX = "topic:"


@dataclass(frozen=True, slots=True)
class SavedTopic:
    """`members` maps the id of each document behind `summary` to its digest at the time.

    `summary` is None until it is first made, and again from the moment that a member changes.
    `match` is "any" where no document had all of the query's words, and the summary is of those with some.
    `asked` marks the latest request for an update, until a renewal that began after it has ended.
    `basis` tells by what version and lesson the members had been analysed.
    """

    query: str
    filters: Filters
    max_chars: int
    summary: Summary | None = None
    members: Mapping[str, str] = field(default_factory=dict, hash=False)
    summarized_at: datetime.datetime | None = None
    failure: str | None = None
    match: str = "all"
    asked: str | None = None
    basis: str = ""

    @property
    def is_pending(self) -> bool:
        return self.failure is None and (self.summary is None or self.asked is not None)

    @property
    def id(self) -> str:
        return fingerprint([self.query, self.filters.to_json()])[:12]

    @property
    def key(self) -> str:
        return _PREFIX + self.id

    @property
    def copy(self) -> TopicCopy | None:
        if self.summary is None:
            return None
        version = fingerprint([dict(self.members), self.summary.to_json()])[:12]
        return TopicCopy(self.id, version, self.query, self.summary)

    def withdrawn(self) -> Self:
        return replace(self, summary=None, members={}, summarized_at=None, match="all")

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "query": self.query,
            "filters": self.filters.to_json(),
            "max_chars": self.max_chars,
            "summary": self.summary.to_json() if self.summary else None,
            "members": dict(self.members),
            "summarized_at": self.summarized_at.isoformat() if self.summarized_at else None,
            "failure": pack_message(self.failure),
            "match": self.match,
            "asked": self.asked,
            "basis": self.basis,
        }

    def to_answer(self) -> dict[str, Any]:
        """As the commands and the HTTP API give it. `to_json` is what the store keeps."""
        fields = self.to_json()
        members = fields.pop("members")
        del fields["asked"], fields["basis"]
        return fields | {"failure": self.failure, "document_ids": list(members)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            data["query"],
            Filters.from_json(data["filters"]),
            data["max_chars"],
            data["summary"] and Summary.from_json(data["summary"]),
            data["members"],
            data["summarized_at"] and datetime.datetime.fromisoformat(data["summarized_at"]),
            unpack_message(data["failure"]),
            data.get("match", "all"),
            data.get("asked"),
            data.get("basis", ""),
        )


def stored_topics(store: Store) -> list[SavedTopic]:
    """The records as they stand. What is shown to people comes from `current_topics`."""
    return [SavedTopic.from_json(note.value) for note in store.notes(_PREFIX)]


def stored_topic(store: Store, topic_id: str) -> SavedTopic | None:
    note = store.note(_PREFIX + topic_id) if topic_id.isascii() and topic_id.isalnum() else None
    return SavedTopic.from_json(note.value) if note else None


def checked(store: Store, topic: SavedTopic) -> SavedTopic:
    """The topic, without its summary if any document behind it has changed or gone."""
    digests = {id_: record.digest for id_, record in store.get(list(topic.members)).items()}
    return topic if digests == topic.members else topic.withdrawn()


def current_topics(store: Store) -> list[SavedTopic]:
    return sorted((checked(store, topic) for topic in stored_topics(store)), key=lambda topic: topic.query)


def topics_of(store: Store, document_id: str) -> list[SavedTopic]:
    """The saved topics that a document belongs to and whose summaries still hold."""
    topics = (checked(store, topic) for topic in stored_topics(store) if document_id in topic.members)
    return [topic for topic in topics if topic.summary]


def remove_topic(store: Store, topic: SavedTopic) -> None:
    store.delete_note(topic.key)
    level_copies(store, list(topic.members))
    store.flush()


def withdraw_topics(store: Store, document_ids: Collection[str]) -> None:
    """Clear every summary that may quote these changed or deleted documents, in its record and in its copies."""
    if not document_ids:
        return

    def withdraw(value: NoteValue | None) -> NoteValue | None:
        return checked(store, SavedTopic.from_json(value)).to_json() if value else None

    for topic in stored_topics(store):
        if any(id_ in topic.members for id_ in document_ids):
            revise_note(store, topic.key, withdraw)
            level_copies(store, list(topic.members))


def level_copies(store: Store, document_ids: Sequence[str]) -> None:
    """Give each of these documents exactly the copies that the records now call for."""
    copies = [(topic.members, copy) for topic in stored_topics(store) if (copy := topic.copy)]

    def decide(id_: str, record: Record | None) -> Amend | None:
        if record is None:
            return None
        wanted = tuple(copy for members, copy in copies if members.get(id_) == record.digest)
        return None if wanted == record.topic_copies else Amend(id_, record.version, record.progress, wanted)

    for batch in batches(document_ids, 200):
        revise(store, batch, decide)


def sweep_copies(store: Store) -> None:
    """Mend what a race or a crash left: copies that no record stands behind, and copies never written."""
    store.flush()
    held = store.topic_tags()
    for topic in stored_topics(store):
        if (copy := topic.copy) and held.pop(copy.tag, 0) != len(topic.members):
            level_copies(store, list({*topic.members, *store.ids(Selection(topic_tag=copy.tag))}))
    for tag in held:
        level_copies(store, list(store.ids(Selection(topic_tag=tag))))
    store.flush()
