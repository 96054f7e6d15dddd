"""What every summarizer returns: sentences that point to their source."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

Span = tuple[int, int]
CARD_LINES = ("event", "cause", "action", "prevention")


@dataclass(frozen=True, slots=True)
class SummarySentence:
    """`spans` index the source's body and spell `text`, apart from white space and one closing 。.

    A sentence that stands for a pattern has that pattern's `label`, and the `count` of its reports.
    """

    text: str
    document_id: str
    spans: tuple[Span, ...]
    also_in: tuple[str, ...] = ()
    label: str | None = None
    count: int | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "document_id": self.document_id,
            "spans": [list(span) for span in self.spans],
            "also_in": list(self.also_in),
        } | ({"label": self.label, "count": self.count} if self.count else {})

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        spans = tuple((start, end) for start, end in data["spans"])
        return cls(
            data["text"], data["document_id"], spans, tuple(data["also_in"]), data.get("label"), data.get("count")
        )


@dataclass(frozen=True, slots=True)
class Card:
    """A report's best quotation for each of its parts; None where it tells of no such part."""

    event: SummarySentence | None = None
    cause: SummarySentence | None = None
    action: SummarySentence | None = None
    prevention: SummarySentence | None = None

    def lines(self) -> dict[str, SummarySentence | None]:
        return {name: getattr(self, name) for name in CARD_LINES}

    def texts(self) -> dict[str, str]:
        """Of the lines that it has."""
        return {name: line.text for name, line in self.lines().items() if line}

    def to_json(self) -> dict[str, Any]:
        return {name: line and line.to_json() for name, line in self.lines().items()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(*(data[name] and SummarySentence.from_json(data[name]) for name in CARD_LINES))


@dataclass(frozen=True, slots=True)
class Subtopic:
    """A theme within a topic, named by a noun phrase from its documents."""

    label: str
    document_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Summary:
    """`reason` says why the summary is empty, or what was left out."""

    method: str
    sentences: tuple[SummarySentence, ...] = ()
    subtopics: tuple[Subtopic, ...] = ()
    reason: str | None = None

    @property
    def text(self) -> str:
        return "\n".join(sentence.text for sentence in self.sentences)

    @property
    def follows_patterns(self) -> bool:
        return any(sentence.count for sentence in self.sentences)

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "sentences": [sentence.to_json() for sentence in self.sentences],
            "subtopics": [{"label": each.label, "document_ids": list(each.document_ids)} for each in self.subtopics],
            "reason": self.reason,
            "method": self.method,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            method=data["method"],
            sentences=tuple(map(SummarySentence.from_json, data["sentences"])),
            subtopics=tuple(Subtopic(each["label"], tuple(each["document_ids"])) for each in data["subtopics"]),
            reason=data["reason"],
        )
