"""JSON Lines and JSON: one object for each document."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from indexer.files.columns import choose_columns, document_from, matching, named_columns, roles_in, unread_date
from indexer.files.dates import read_date
from indexer.files.encoding import lines_of, open_text, read_text
from indexer.files.limits import MAX_JSON_CHARS, MAX_JSON_DEPTH
from indexer.files.rows import NO_ID, Exported, Fault, Item, KnownBy, ReadOptions, Row, filled
from summarizer.document import Document, well_formed
from summarizer.errors import InputError, LimitError, Message

EXPORT_KEY = "matome"

_TOO_DEEP = f"it is nested deeper than the limit of {MAX_JSON_DEPTH} levels."
_SPACE = re.compile(r"[\s\ufeff]*")


class _Number(str):
    """A number as the file spells it, so that 1.50 and a 20-digit id stay as they are."""


# Not strict: a raw tab or line break inside a string is a common slip, and has only one meaning.
_DECODER = json.JSONDecoder(parse_int=_Number, parse_float=_Number, parse_constant=lambda _: None, strict=False)


def read_json_lines(path: Path, options: ReadOptions) -> Iterator[Item]:
    with open_text(path, options.encoding) as file:
        if next(lines_of(file), "").strip() in ("[", "{", "[{"):
            yield from read_json(path, options)
        else:
            file.seek(0)
            yield from _items(_line_values(lines_of(file)), options)


def read_json(path: Path, options: ReadOptions) -> Iterator[Item]:
    text = read_text(
        path, options.encoding, MAX_JSON_CHARS, "Save it as JSON Lines (.jsonl), which may be of any size."
    )
    yield from _items(_text_values(text), options)


def _line_values(lines: Iterable[str]) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(lines, 1):
        if line := line.strip().lstrip("\ufeff"):  # files joined with cat keep their BOMs
            try:
                yield f"line {number}", _DECODER.decode(line)
            except json.JSONDecodeError as error:
                yield f"line {number}", _invalid(error, line)
            except RecursionError:
                yield f"line {number}", LimitError(_TOO_DEEP)


def _text_values(text: str) -> Iterator[tuple[str, Any]]:
    """The values that follow one another in a text: one as a rule, or many in JSON Lines named .json."""
    end = counted = 0
    line = 1
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            yield f"line {error.lineno}", _invalid(error)
            return
        except RecursionError:
            raise LimitError(_TOO_DEEP) from None
        yield "" if isinstance(value, list) and line == 1 else f"line {line}", value


def _invalid(error: json.JSONDecodeError, line: str = "") -> Fault:
    cause = error.msg.removesuffix(" at")
    reason = Message("not valid JSON ({cause} at character {n}).", cause=cause, n=error.colno)
    # A line may hold its text in escapes, by which no stored document would be recognized.
    return Fault(reason, cells=(line,) if line and "\\u" not in line else ())


def _items(values: Iterable[tuple[str, Any]], options: ReadOptions) -> Iterator[Item]:
    # Any one object may lack a key, so a misspelt option shows only when none has had it.
    unseen = {(role, name) for role, names in named_columns(options).items() for name in names}
    any_read = False
    for at, value in values:
        for place, each in _objects(at, value, options):
            fields: dict[str, str] = {}
            try:
                if isinstance(each, Fault):
                    yield replace(each, at=place)
                    continue
                if isinstance(each, InputError):
                    raise each
                if not isinstance(each, dict):
                    raise InputError('expected an object such as {"body": "…"}.')
                if isinstance(each.get(EXPORT_KEY), dict):
                    yield _exported_row(each, place, options)
                else:
                    fields = dict(_flattened(each, "", 1))
                    unseen = {(role, name) for role, name in unseen if not matching(list(fields), name)}
                    yield _row(fields, place, options)
                    any_read = True
            except InputError as error:
                yield Fault(error.message, place, cells=tuple(filled(list(fields.values()))))
    for role, name in sorted(unseen) if any_read else ():
        yield Fault(f"no object has the key {name}, which --{role}-column names.")


def _objects(at: str, value: Any, options: ReadOptions) -> Iterator[tuple[str, Any]]:
    """A value's documents: itself, its items, or the items of the one list in a wrapper such as {"reports": […]}."""
    if isinstance(value, dict):
        lists = [each for each in value.values() if isinstance(each, list) and each and isinstance(each[0], dict)]
        if len(lists) == 1 and roles_in(list(value), options).isdisjoint(("body", "id")):
            value = lists[0]
    if isinstance(value, list):
        yield from ((f"{at}, item {number}".removeprefix(", "), each) for number, each in enumerate(value, 1))
    else:
        yield at, value


def _flattened(value: Any, name: str, depth: int) -> Iterator[tuple[str, str]]:
    """Text by dotted name. A list of plain values is one text, with a line for each."""
    if depth > MAX_JSON_DEPTH:
        raise LimitError(_TOO_DEEP)
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        yield name, "\n".join(value)
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flattened(each, f"{name[:200]}.{key}" if name else str(key), depth + 1)
    else:
        yield name, value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _row(fields: dict[str, str], at: str, options: ReadOptions) -> Row:
    columns = choose_columns(tuple(fields), options)
    if all(isinstance(fields[name], _Number) or fields[name] in ("true", "false") for name in columns.body):
        raise InputError(f"{columns.body[0]} is not text. Name another key with --body-column.")
    document = document_from({name: str(value) for name, value in fields.items()}, columns, options)
    metadata = {
        short if (short := name.removeprefix("metadata.")) not in document.metadata else name: value
        for name, value in document.metadata.items()
    }
    known_by = KnownBy.CONTENT if document.id == NO_ID else KnownBy.ID
    return Row(replace(document, metadata=metadata), known_by, at, undated=unread_date(document, columns))


def _exported_row(row: dict[str, Any], at: str, options: ReadOptions) -> Row:
    """A line that `export` wrote is taken to the letter, whatever the options say."""
    source, digest, date = row[EXPORT_KEY].get("source"), row[EXPORT_KEY].get("digest"), row.get("date") or ""
    if not all(isinstance(each, str) for each in (source, digest, date)) or not {"id", "body"} <= row.keys():
        raise InputError(f'it is not as `matome export` wrote it. Remove its key "{EXPORT_KEY}" to index it as new.')
    fields = {name: row[name] for name in ("id", "body", "title", "kind", "metadata") if name in row}
    exported = Exported(well_formed(source), digest, well_formed(str(row[EXPORT_KEY].get("place") or ""))[:100])
    return Row(Document(**fields, date=read_date(date, zone=options.zone)), KnownBy.ID, at, exported=exported)
