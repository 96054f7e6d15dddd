"""What a pass did with one source."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from summarizer.document import well_formed

PROBLEMS_LISTED = 10


@dataclass(frozen=True, slots=True)
class SourceResult:
    """`errors` concern the whole source. `problems` name the first few of the `failed` documents."""

    name: str
    read: int = 0
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    skipped: int = 0
    deleted: int = 0
    held_back: int = 0
    written: int = 0
    cleared: int = 0
    failed: int = 0
    problems: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not (self.failed or self.errors)

    @property
    def line(self) -> str:
        counts = [f"{self.added:,} added", f"{self.changed:,} changed", f"{self.deleted:,} deleted"]
        for count, what in (
            (self.unchanged, "unchanged"),
            (self.skipped, "skipped for having no text"),
            (self.held_back, "deletions held back"),
            (self.written, "summaries written back"),
            (self.cleared, "outdated summaries cleared"),
            (self.failed, "failed"),
        ):
            if count:
                counts.append(f"{count:,} {what}")
        return f"{self.name}: {', '.join(counts)}"

    @property
    def complaints(self) -> list[str]:
        """Empty exactly when the result is `ok`."""
        unlisted = self.failed - len(self.problems)
        more = [f"{unlisted:,} more documents failed."] if unlisted else []
        return [f"{self.name}: {each}" for each in (*self.errors, *self.problems, *more)]

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"problems": list(self.problems), "errors": list(self.errors)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "problems": tuple(data["problems"]), "errors": tuple(data["errors"])})


class Tab:
    """A result in the making. What was done before an error still counts."""

    def __init__(self, start: SourceResult) -> None:
        self.counts: Counter[str] = Counter()
        self._start = start
        self._problems = list(start.problems)
        self._errors = list(start.errors)

    def fail(self, document_id: str, reason: str) -> None:
        self.counts["failed"] += 1
        if len(self._problems) < PROBLEMS_LISTED:
            self._problems.append(well_formed(f"document {document_id[:100]}: {reason[:400]}"))

    def error(self, message: str) -> None:
        if (message := well_formed(message)) not in self._errors:
            self._errors.append(message)

    def result(self) -> SourceResult:
        totals = {name: getattr(self._start, name) + count for name, count in self.counts.items()}
        return replace(self._start, problems=tuple(self._problems), errors=tuple(self._errors), **totals)
