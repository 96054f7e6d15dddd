"""What every summarizer returns: sentences that point to their source."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class SummarySentence:
    """`spans` index the source's body and spell `text`, apart from white space and one closing 。."""

    text: str
    document_id: str
    spans: tuple[Span, ...]
    also_in: tuple[str, ...] = ()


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

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "sentences": [
                {
                    "text": sentence.text,
                    "document_id": sentence.document_id,
                    "spans": [list(span) for span in sentence.spans],
                    "also_in": list(sentence.also_in),
                }
                for sentence in self.sentences
            ],
            "subtopics": [{"label": each.label, "document_ids": list(each.document_ids)} for each in self.subtopics],
            "reason": self.reason,
            "method": self.method,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            method=data["method"],
            sentences=tuple(
                SummarySentence(
                    each["text"],
                    each["document_id"],
                    tuple((start, end) for start, end in each["spans"]),
                    tuple(each["also_in"]),
                )
                for each in data["sentences"]
            ),
            subtopics=tuple(Subtopic(each["label"], tuple(each["document_ids"])) for each in data["subtopics"]),
            reason=data["reason"],
        )
