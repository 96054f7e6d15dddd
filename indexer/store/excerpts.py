"""Long hits cut down to what a search needs of them, so that its memory does not grow with their length."""

import threading
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import fsum
from typing import Self, SupportsIndex

from indexer.store.records import Record
from summarizer.analysis import Analysis, Statement, Trait
from summarizer.query.conditions import Condition, phrases_in
from summarizer.summary import Span

EXCERPT_CHARS = 10_000

_OPENING_CHARS = 2_000  # kept whatever else matches
_BRIDGED_CHARS = 200  # Sentences this close are kept with what lies between them, over which a snippet may run.
_MOST_SENTENCES_BACK = 5

# A long analysis is many times its text when decoded. The work holds the GIL, so threads lose nothing by taking turns.
_DECODING = threading.Lock()


class Excerpt(str):
    """A long body's opening, which can also be sliced within its kept passages, at the whole body's offsets."""

    passages: dict[int, str]

    @classmethod
    def of(cls, body: str, spans: Sequence[Span]) -> Self:
        excerpt = cls(body[:_OPENING_CHARS])
        excerpt.passages = {start: body[start:end] for start, end in spans}
        return excerpt

    def __getitem__(self, key: SupportsIndex | slice) -> str:
        if not isinstance(key, slice) or key.stop is None or key.stop <= len(self):
            return super().__getitem__(key)
        first = key.start or 0
        for start, text in self.passages.items():
            if start <= first and key.stop <= start + len(text):
                return text[first - start : key.stop - start]
        raise IndexError(f"Characters {first} to {key.stop} are not in the excerpt. Read the document from the store.")


def excerpted(record: Record, terms: Sequence[Condition]) -> Record:
    """The record, or of a long one the sentences that match the terms best, and its opening.

    It is for reading only: its body is not the document's.
    """
    body = record.document.body
    if len(body) <= EXCERPT_CHARS:
        return record
    keys = frozenset(key for phrase in phrases_in(terms) for key in phrase.split())
    with _DECODING:
        analysis = Analysis.decode(record.analysis)
        analysis = replace(analysis, statements=_chosen(analysis, keys))
    passages = _passages(analysis.statements)
    parts = tuple(part for part in analysis.parts if any(a <= part.start and part.end <= b for a, b in passages))
    document = replace(record.document, body=Excerpt.of(body, passages))
    return replace(record, document=document, analysis=replace(analysis, parts=parts).encode())


def _chosen(analysis: Analysis, keys: frozenset[str]) -> tuple[Statement, ...]:
    """A sentence that leans on the one before is kept only with it, or it would seem to lean on another."""
    kept: set[int] = set()
    statements, room = analysis.statements, EXCERPT_CHARS
    for last in _by_worth(analysis, keys):
        first, least = last, max(last - _MOST_SENTENCES_BACK, -1)
        while first > least and first and first - 1 not in kept and statements[first].traits & Trait.LEANS:
            first -= 1
        start = statements[first].start - _BRIDGED_CHARS
        if first - 1 in kept:
            start = max(start, statements[first - 1].end)
        if last not in kept and first > least and (cost := statements[last].end - start) <= room:
            kept.update(range(first, last + 1))
            room -= cost
        if room < _BRIDGED_CHARS:
            break
    return tuple(statements[at] for at in sorted(kept))


def _by_worth(analysis: Analysis, keys: frozenset[str]) -> Iterator[int]:
    """The opening, each role's best, the matches with their sequels (of the rarer keys first), then all in order."""
    statements = analysis.statements
    yield from (at for at, each in enumerate(statements) if each.end <= _OPENING_CHARS)
    for part in {part.role: part for part in reversed(analysis.parts)}.values():
        yield bisect_left(statements, part.end, hi=len(statements) - 1, key=lambda each: each.end)
    matches = {at: found for at, each in enumerate(statements) if (found := keys.intersection(each.terms.split()))}
    counts = Counter(key for found in matches.values() for key in found)
    for at in sorted(matches, key=lambda at: -fsum(1 / counts[key] for key in matches[at])):
        yield from range(at, min(at + 2, len(statements)))
    yield from range(len(statements))


def _passages(statements: Sequence[Statement]) -> list[Span]:
    spans: list[Span] = []
    for each in statements:
        if spans and each.start - spans[-1][1] <= _BRIDGED_CHARS:
            spans[-1] = spans[-1][0], each.end
        else:
            spans.append((each.start, each.end))
    return spans
