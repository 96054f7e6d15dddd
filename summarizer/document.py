"""The unit that is stored, searched and summarized."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from summarizer.errors import InputError, LimitError

Kind = Literal["report", "article"]
KINDS: tuple[Kind, ...] = get_args(Kind)

MAX_BODY_CHARS = 1_000_000

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Document:
    """A news article or a field report. A summary's spans are offsets into `body`."""

    id: str
    body: str
    title: str = ""
    date: datetime.date | None = None
    kind: Kind = "report"
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for name in ("id", "body", "title"):
            if not isinstance(value := getattr(self, name), str):
                raise InputError(f"A document's {name} must be text, not {type(value).__name__}.")
        if not self.id:
            raise InputError("A document's id must not be empty.")
        if len(self.body) > MAX_BODY_CHARS:
            raise LimitError(
                f"Document {self.id} has {len(self.body):,} characters; the limit is {MAX_BODY_CHARS:,}. "
                "Split it into several documents."
            )
        if isinstance(self.date, datetime.datetime):
            object.__setattr__(self, "date", self.date.date())
        elif self.date is not None and not isinstance(self.date, datetime.date):
            raise InputError(f"Document {self.id}: date must be a datetime.date, not {type(self.date).__name__}.")
        if self.kind not in KINDS:
            raise InputError(f"Document {self.id}: kind must be 'report' or 'article', not {self.kind!r}.")
        if not isinstance(self.metadata, Mapping) or not all(
            isinstance(name, str) and isinstance(value, str) for name, value in self.metadata.items()
        ):
            raise InputError(f"Document {self.id}: metadata must map names to text.")
        object.__setattr__(self, "metadata", dict(self.metadata))

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "title": self.title,
            "body": self.body,
            "date": self.date.isoformat() if self.date else None,
            "kind": self.kind,
            "metadata": dict(self.metadata),
        }


def plain_metadata(text: str) -> str:
    """A name or a value as filters compare it: width, and the spaces around and within it, do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def checked_documents(documents: Iterable[Document]) -> list[Document]:
    listed = list(documents) if isinstance(documents, Iterable) and not isinstance(documents, str) else None
    if listed is None or not all(isinstance(each, Document) for each in listed):
        raise InputError("documents must be a list of matome.Document.")
    for id_, times in Counter(document.id for document in listed).most_common(1):
        if times > 1:
            raise InputError(f"{times} documents have the id {id_!r}. Give each its own, so that citations are clear.")
    return listed


def well_formed(text: str) -> str:
    """Without lone surrogates, which UTF-8 cannot hold."""
    return _SURROGATE.sub("\ufffd", text)
