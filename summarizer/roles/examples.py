"""Texts to learn from: with marked spans, their writer's labels, a headline, or a one-line summary."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from summarizer.document import MAX_BODY_CHARS, Document
from summarizer.errors import InputError
from summarizer.jsonl import read_rows
from summarizer.roles.labels import Role
from summarizer.roles.sections import sections
from summarizer.summary import Span
from summarizer.text.sentences import split_sentences

ROLE_NAMES = {role.name.lower(): role for role in Role}


class Mark(NamedTuple):
    role: Role
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Example:
    """`roles` are those that were looked for, so that a clause without a mark is known not to play them.

    `line` is what a one-line summary keeps of the body, and `core` what of that says what happened.
    """

    body: str
    marks: tuple[Mark, ...] = ()
    roles: frozenset[Role] = frozenset(Role)
    headline: str = ""
    weight: float = 1.0
    line: tuple[Span, ...] = ()
    core: tuple[Span, ...] = ()


def read_marked(path: Path) -> list[Example]:
    return marked_rows(read_rows(path))


def marked_rows(placed: Iterable[tuple[str, dict[str, Any]]]) -> list[Example]:
    """Rows of {"body", "roles": [[ROLE, START, END]]}. Only the roles that some row marks were looked for."""
    rows = [marked_row(place, row) for place, row in placed]
    roles = frozenset(mark.role for row in rows for mark in row.marks)
    return [Example(row.body, row.marks, roles) for row in rows]


def marked_row(place: str, row: dict[str, Any]) -> Example:
    body, marks = row.get("body"), row.get("roles")
    if not isinstance(body, str) or not isinstance(marks, list):
        raise InputError(
            '{place}: a row needs "body" as text, and "roles" as a list of [ROLE, START, END].', place=place
        )
    if len(body) > MAX_BODY_CHARS:
        raise InputError(
            "{place}: the body has {size:,} characters; the limit is {limit:,}.",
            place=place,
            size=len(body),
            limit=MAX_BODY_CHARS,
        )
    return Example(body, tuple(_checked(place, mark, len(body)) for mark in marks))


def marked_by_labels(document: Document) -> Example | None:
    """The report without its labels, with a mark on each sentence that stood under one. None if none did."""
    sentences = split_sentences(document.body)
    body, marks = "", []
    for sentence, (role, skip, *_) in zip(sentences, sections(sentences), strict=True):
        if text := sentence.text[skip:]:
            marks += [Mark(role, len(body), len(body) + len(text))] if role is not None else []
            body += text + "\n\n"
    # A lone part shows nothing that it could be told from.
    is_telling = marks and (len({mark.role for mark in marks}) > 1 or len(marks) < body.count("\n\n"))
    return Example(body, tuple(marks), frozenset(mark.role for mark in marks)) if is_telling else None


def _checked(place: str, mark: object, length: int) -> Mark:
    match mark:
        case [str(name), int(start), int(end)]:
            if name not in ROLE_NAMES:
                raise InputError(
                    "{place}: there is no role {name!r}. Choose from {names}.",
                    place=place,
                    name=name,
                    names=", ".join(ROLE_NAMES),
                )
            if not 0 <= start < end <= length:
                raise InputError(
                    "{place}: the span {start} to {end} is not within the body's {length} characters.",
                    place=place,
                    start=start,
                    end=end,
                    length=length,
                )
            return Mark(ROLE_NAMES[name], start, end)
    raise InputError("{place}: a mark must be [ROLE, START, END], not {mark}.", place=place, mark=repr(mark)[:80])
