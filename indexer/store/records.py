"""What a store holds, and the conditional changes that it accepts."""

import datetime
import enum
import hashlib
import json
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from summarizer.document import Document, plain_metadata
from summarizer.summary import Card, Summary, SummarySentence

MAX_NAME_CHARS = 200  # of a metadata name, as a store lists it


def fingerprint(value: object) -> str:
    """A short, stable hash of anything that JSON can spell."""
    spelled = json.dumps(value, sort_keys=True, ensure_ascii=False).encode("utf-8", "surrogatepass")
    return hashlib.sha256(spelled).hexdigest()[:32]


def digest_of(document: Document) -> str:
    """Equal for two documents exactly when indexing one over the other would change nothing."""
    return fingerprint(document.to_json())


def metadata_key(name: str, value: str) -> str:
    """One fixed-length keyword per metadata pair, so that names need no mapping and values no length limit."""
    return fingerprint([plain_metadata(name), plain_metadata(value)])


def metadata_names(document: Document) -> list[str]:
    return sorted({plain_metadata(name)[:MAX_NAME_CHARS] for name in document.metadata})


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC).replace(microsecond=0)


def stamp(moment: datetime.datetime | None = None) -> str:
    """A moment, by default the present, as stores keep it: to the millisecond, and in order when sorted as text."""
    return (moment or datetime.datetime.now(datetime.UTC)).astimezone(datetime.UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a report has come toward its own summary and card.

    `recipe` is the key of the last recipe that ran to an end on this text, in a summary or in a `failure`.
    `attempts` counts tries that were begun since then and never came back.
    """

    summary: Summary | None = None
    recipe: str | None = None
    failure: str | None = None
    attempts: int = 0
    card: Card | None = None

    def results_json(self) -> dict[str, Any]:
        """The summary and the card as every answer and export gives them."""
        return {"summary": self.summary and self.summary.to_json(), "card": self.card and self.card.to_json()}

    def further_lines(self) -> dict[str, SummarySentence]:
        """The card's lines that the summary does not already say, for a list of hits."""
        said, lines = self.summary.text if self.summary else "", self.card.lines() if self.card else {}
        return {name: line for name, line in lines.items() if line and line.text.rstrip("。") not in said}

    @property
    def nothing_fits(self) -> bool:
        """The recipe ran, and found no sound summary within its length."""
        return self.summary is not None and not self.summary.sentences and self.failure is None


@dataclass(frozen=True, slots=True)
class TopicCopy:
    """A saved topic's summary as written to one of its documents, for those who read the store directly."""

    topic_id: str
    version: str
    query: str
    summary: Summary

    @property
    def tag(self) -> str:
        return f"{self.topic_id}:{self.version}"

    def to_json(self) -> dict[str, Any]:
        return {"topic_id": self.topic_id, "version": self.version, "query": self.query, **self.summary.to_json()}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "TopicCopy":
        return TopicCopy(data["topic_id"], data["version"], data["query"], Summary.from_json(data))


@dataclass(frozen=True, slots=True)
class Record:
    """A stored document as it was read.

    `source` names who owns it: a file, a followed index, or the API. `place` is where in a file, such as "row 12".
    `indexed_at` is when it was first stored, or its content last changed. `analysis` is an encoded `Analysis`,
    whose roles were read by the lesson with the key `lesson`.
    `version` means something only to the store that gave it. It matches no other state of this id, not even
    after a delete and a new add, or a reindex.
    """

    document: Document
    source: str
    digest: str
    analysis: str
    indexed_at: datetime.datetime
    progress: Progress
    topic_copies: tuple[TopicCopy, ...]
    version: Hashable
    place: str = ""
    lesson: str = ""

    @property
    def id(self) -> str:
        return self.document.id


@dataclass(frozen=True, slots=True)
class Put:
    """Analyse and store a document, if its id is still at version `replaces` (None: still unused).

    It is new from now on, unless it keeps an `indexed_at`.
    """

    document: Document
    source: str
    replaces: Hashable | None = None
    progress: Progress = Progress()
    topic_copies: tuple[TopicCopy, ...] = ()
    place: str = ""
    indexed_at: datetime.datetime | None = None


@dataclass(frozen=True, slots=True)
class Amend:
    """Set a document's progress and topic copies, if it is still at `version`. Never creates a document.

    `place` and `indexed_at` stay as they are unless given.
    """

    id: str
    version: Hashable
    progress: Progress
    topic_copies: tuple[TopicCopy, ...]
    place: str | None = None
    indexed_at: datetime.datetime | None = None


@dataclass(frozen=True, slots=True)
class Remove:
    """Delete a document, if it is still at `version`."""

    id: str
    version: Hashable


Change = Put | Amend | Remove


class Verdict(enum.Enum):
    WRITTEN = enum.auto()
    CONFLICT = enum.auto()  # The condition failed, perhaps through our own resent request: read again.


@dataclass(frozen=True, slots=True)
class Rejected:
    """The store will never take this change as it stands."""

    reason: str


Outcome = Verdict | Rejected


@dataclass(frozen=True, slots=True)
class Note:
    """A small JSON record kept apart from the documents: the recipe, a saved topic, the last pass."""

    key: str
    value: Mapping[str, Any]
    version: Hashable
