"""Grids that are one report: labels with their values beside or below them, written out as `label：value` lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from indexer.files.columns import as_label, is_label, is_part, names_the_day, role_of, stage
from indexer.files.dates import date_if_any
from indexer.files.headers import Header, find_header, header_score, is_prose
from indexer.files.rows import Cells, ReadOptions, filled

_SHORT_PHRASE = re.compile(r"[^。\n]{1,20}")
_QUESTION = re.compile(r"[^。\d]{1,20}")
_FORM_TITLE = re.compile(r"(?:報告書?|日報|日誌|届|票|シート)$")


class Merged(str):
    """The text of a cell that is merged down, in the rows below its first."""


def is_form(rows: Sequence[Cells], header: Header | None, options: ReadOptions) -> bool:
    """`header` is the best that the grid has, were it a table."""
    texts = [filled([cell for cell in cells if not isinstance(cell, Merged)]) for cells in rows]
    if header and not options.body_columns and _tells_a_trouble(texts[: header.end - len(header.rows)], header):
        return True
    has_prose = any(is_prose(text) for each in texts for text in each)
    labels = [text for each in texts for text in each[::2] if role_of(text)]
    # A table's categories, such as 不具合 and 対策, come again and again. A form's labels do not.
    if options.body_columns or len(labels) > len(set(labels)) + 1 or not (has_prose or max(map(len, texts)) > 1):
        return False
    if has_prose and _is_titled_form(texts, header):
        return True
    titled = len(texts) > 1 and len(texts[0]) == 1 and len(texts[1]) > 1
    labelled_rows = sum(any(role_of(text.partition("：")[0]) for text in each[::2]) for each in texts[titled:])
    if header is None:
        return labelled_rows > 1 or (labelled_rows == 1 and has_prose)
    below = [each for each in texts[header.end :] if each and each != texts[header.end - 1]]
    if header_score(header.names, options)[0] > 1:
        # Its one record may be a form's first fields, with the labels of the next ones below it.
        return len(below) > 2 and all(map(role_of, below[1])) and not all(map(is_label, below[2]))
    if labelled_rows < 2:
        return False
    if header.prose and role_of(filled(header.rows[0])[0]) and any(map(_names_a_field, below)):
        return True  # 件名 and its value, which is no name for the sentences below it
    fields = sum(bool(role_of(each[0])) for each in below)
    named = [at for at, name in enumerate(header.names) if role_of(name) == "body" or name in header.prose]
    records = [cells for cells in rows[header.end :] if len(filled(cells)) > 1 and not role_of(filled(cells)[0])]
    if len(named) > 1 and any(map(is_part, header.names)) and not _are_pairs(filled(header.rows[-1])):
        return len(records) < 2 or fields > len(records)
    telling = sum(
        any(not is_label(text) for text in filled([cells[at] for at in named if at < len(cells)])) for cells in records
    )
    return not telling or fields > max(1, telling / 2)


def stacked_forms(rows: Sequence[Cells], options: ReadOptions) -> list[Sequence[Cells]]:
    """Of a sheet on which one form is filled in again and again, each under its title. Otherwise none."""
    starts = [at for at, cells in enumerate(rows) if filled(cells) == filled(rows[0])]
    forms = [rows[start:stop] for start, stop in pairwise([*starts, len(rows)])]
    are_forms = len(forms) > 1 and all(is_form(each, find_header(each, options), options) for each in forms)
    return forms if are_forms else []


def _tells_a_trouble(above: Sequence[Cells], header: Header) -> bool:
    """Then the table below only lists its parts or its remedies. A ledger's legend or tally has no day of its own."""
    fields = [line.partition("：") for line in "\n".join(form_lines(above)).splitlines()]
    told = {label for label, _, value in fields if value and role_of(label) == "body"}
    is_dated = any(names_the_day(label) and date_if_any(value) for label, _, value in fields)
    return is_dated and len(told) > 1 and any(map(_is_an_event, told)) and not any(map(_is_an_event, header.names))


def _is_an_event(name: str) -> bool:
    return is_part(name) and stage(name) == 0


def loose_field(cells: Cells) -> str | None:
    """The label of a row that tells some part of a report by itself."""
    label, _, value = table_line(cells).partition("：")
    return label if is_part(label) and is_prose(value) else None


def _is_titled_form(texts: Sequence[Cells], header: Header | None) -> bool:
    """A sheet that calls itself a report, and whose rows are its fields, or the hours of the one day that it names."""
    above = texts[: header.end - len(header.rows)] if header else texts[:3]
    if not any(len(each) == 1 and _FORM_TITLE.search(as_label(each[0])) for each in above):
        return False
    if header is None:
        return all(_QUESTION.fullmatch(each[0]) for each in texts if len(each) > 1)
    roles = set(map(role_of, header.names))
    if roles & {"id", "date"}:
        return False
    firsts = [each[0] for each in texts[header.end :] if len(each) > 1]
    is_dated = any(role_of(text) == "date" for each in above for text in each[::2])
    is_timetable = bool(re.search("時間|時刻", filled(header.rows[-1])[0]))
    return (is_dated and is_timetable) or (
        roles == {None} and all(map(_QUESTION.fullmatch, firsts)) and len(set(firsts)) == len(firsts)
    )


def _names_a_field(texts: Cells) -> bool:
    """A record's title may be 不具合, but it is never 内容 or 発生日."""
    return bool(role_of(texts[0])) and not is_part(texts[0])


def form_lines(rows: Sequence[Cells]) -> Iterator[str]:
    rows = [_without_repeats(cells) for cells in rows]
    at = 0
    while at < len(rows):
        if _are_labels_above(rows[at : at + 3]):
            yield from (table_line(pair) for pair in zip(rows[at], rows[at + 1], strict=False) if pair[1].strip())
            at += 2
        else:
            yield table_line(rows[at])
            at += 1


def table_line(cells: Cells) -> str:
    """A row of a table within prose. A label and its value read as they would in a list."""
    texts = filled(cells)
    if len(texts) == 2 and (is_label(texts[0]) or _SHORT_PHRASE.fullmatch(texts[0])):
        return _field(*texts)
    if len(texts) == 3 and is_part(texts[0]) and is_label(texts[1]) and not is_label(texts[2]):
        return _field(f"{texts[0]}（{texts[1]}）", texts[2])
    if _are_pairs(texts):
        return "\n".join(map(_field, texts[::2], texts[1::2]))
    return ("\n" if any("。" in text or "\n" in text for text in texts[:-1]) else "\t").join(texts)


def _field(label: str, value: str) -> str:
    return f"{as_label(label).rstrip(':：')}：{value}"


def _are_pairs(texts: Cells) -> bool:
    labels, values = texts[::2], texts[1::2]
    return (
        len(labels) == len(values)
        and all(map(is_label, labels))
        and any(map(role_of, labels))
        and not any(map(role_of, values))
    )


def _without_repeats(cells: Cells) -> Cells:
    """A merged cell is read once, unless it is the label of a group, such as 対策 beside 暫定 and 恒久."""
    groups = len(filled(cells)) == 3
    return [cell if not isinstance(cell, Merged) or (groups and is_part(cell)) else "" for cell in cells]


def _are_labels_above(rows: Sequence[Cells]) -> bool:
    """Whether the first row holds labels, the second their values, and the third no further record."""
    if len(rows) < 2:
        return False
    labels, values = filled(rows[0]), filled(rows[1])
    pairs = [(one.strip(), other.strip()) for one, other in zip_longest(*rows[:2], fillvalue="")]
    if not (values and any(map(role_of, labels)) and all(map(is_label, labels))) or any(map(role_of, values)):
        return False
    if len(labels) == 1:
        return len(values) == 1 and (not is_label(values[0]) or role_of(labels[0]) != "body")
    following = filled(rows[2]) if len(rows) > 2 else []
    if any(value and not label for label, value in pairs) or (len(following) > 1 and not any(map(role_of, following))):
        return False
    first_value = next(value for label, value in pairs if label)
    return any(map(role_of, labels[1::2])) if is_label(first_value) else bool(first_value)
