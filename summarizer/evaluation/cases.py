"""Evaluation sets: documents with a reference summary, one JSON object a line."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from summarizer.dates import from_iso
from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.jsonl import read_rows

Task = Literal["report", "topic"]


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    documents: tuple[Document, ...]
    reference: str
    max_chars: int
    query: str | None = None


@dataclass(frozen=True, slots=True)
class CaseSet:
    name: str
    task: Task
    cases: tuple[Case, ...]


def read_cases(path: Path) -> CaseSet:
    """A set of topics if any row has a query or several documents, else of reports."""
    cases: list[Case] = []
    for place, row in read_rows(path):
        try:
            cases.append(_case(row, len(cases) + 1))
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
    has_topics = any(case.query or len(case.documents) > 1 for case in cases)
    return CaseSet(path.stem, "topic" if has_topics else "report", tuple(cases))


def _case(row: dict[str, Any], number: int) -> Case:
    documents, reference, max_chars, query = map(row.get, ("documents", "reference", "max_chars", "query"))
    if not isinstance(documents, list) or not documents:
        raise InputError('"documents" must list at least one document, as in [{"id": "d1", "body": "…"}].')
    if not isinstance(reference, str) or not any(map(str.isalnum, reference)):
        raise InputError('"reference" must be the text of the reference summary, with at least one word.')
    if type(max_chars) is not int or max_chars < 1:
        raise InputError('"max_chars" must be the length of the summary, a whole number of at least 1.')
    if not isinstance(query, str | None):
        raise InputError('"query" must be text, or left out.')
    read = tuple(_document(each, position) for position, each in enumerate(documents, 1))
    [(id_, times)] = Counter(document.id for document in read).most_common(1)
    if times > 1:
        raise InputError(f"{times} documents have the id {id_!r}. Give each its own.")
    return Case(_id(row, number), read, reference, max_chars, query or None)


def _document(fields: object, number: int) -> Document:
    if not isinstance(fields, dict) or not isinstance(fields.get("body"), str):
        raise InputError(f'document {number} must be an object with its text in "body".')
    try:
        date = from_iso(fields["date"]) if fields.get("date") else None
    except (TypeError, ValueError) as error:
        raise InputError(f'the "date" of document {number} must be written like "2025-03-14".') from error
    return Document(_id(fields, number), fields["body"], fields.get("title") or "", date)


def _id(fields: dict[str, Any], number: int) -> str:
    return str(number if fields.get("id") is None else fields["id"])
