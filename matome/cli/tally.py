"""What became of rows and files: counted, and told with like ones together."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from matome.cli.terminal import complain, notify
from summarizer.errors import Message

if TYPE_CHECKING:
    from indexer.importing import Event

_EXAMPLES = 4
_SHOWN_ERRORS = 100
_SHOWN_NOTICES = 10
_LISTED_ERRORS = 1_000


@dataclass(slots=True)
class _Groups:
    """The first `most` kinds of event, each with a count and examples."""

    most: int
    examples: dict[Hashable, list["Event"]] = field(default_factory=dict)
    counts: Counter[Hashable] = field(default_factory=Counter)
    others: int = 0

    def add(self, kind: Hashable, event: "Event") -> None:
        if kind not in self.counts and len(self.counts) == self.most:
            self.others += 1
            return
        self.counts[kind] += 1
        if self.counts[kind] <= _EXAMPLES:
            self.examples.setdefault(kind, []).append(event)

    def lines(self) -> list[str]:
        lines = []
        for kind, (first, *rest) in self.examples.items():
            count = self.counts[kind]
            places = "; ".join(each.place.removeprefix(f"{first.file}, ") for each in rest)
            more = f" ({count:,} like this; next: {places}{'; …' * (count > _EXAMPLES)})" if rest else ""
            lines.append(f"{first.place}: {first.reason}{more}")
        return lines + [f"{self.others:,} more, of other kinds"] * bool(self.others)


class Tally:
    """Tells the user when it is closed."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.errors: list[dict[str, str]] = []
        self._failed, self._skipped = _Groups(_SHOWN_ERRORS), _Groups(_SHOWN_NOTICES)
        self._undated = _Groups(_SHOWN_NOTICES)

    def note(self, event: "Event") -> "Event":
        self.counts[event.fate] += 1
        if event.reason:
            kind = re.sub(r"\d[\d,]*", "", Message.of(event.reason).key)
            (self._failed if event.fate == "failed" else self._skipped).add(kind, event)
        if event.fate == "failed" and len(self.errors) < _LISTED_ERRORS:
            self.errors.append({"place": event.place, "reason": event.reason})
        if event.undated:
            self.counts["undated"] += 1
            self._undated.add(event.file, event)
        return event

    def close(self) -> None:
        for line in self._skipped.lines():
            notify(f"skipped: {line}")
        for file, events in self._undated.examples.items():
            notify(_undated_notice(self._undated.counts[file], events))
        if self._undated.others:
            notify(f"undated: {self._undated.others:,} more, in other files")
        for line in self._failed.lines():
            complain(line)


def _undated_notice(count: int, events: list["Event"]) -> str:
    from indexer.files.dates import needs_order

    places: dict[str, str] = {}
    for event in events:
        places.setdefault(event.undated, event.at)
    examples = ", ".join(f"{text[:30]!r} ({at})" for text, at in places.items())
    remedy = " Give --date-order to have it read." if any(needs_order(event.undated) for event in events) else ""
    rows = "1 row has" if count == 1 else f"{count:,} rows have"
    return (
        f"undated: {events[0].file}: {rows} no date that can be read: {examples}. The text is kept as metadata.{remedy}"
    )
