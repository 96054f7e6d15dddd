"""Where a table's header is, and what it calls each column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from indexer.files.columns import Columns, is_label, is_part, role_of, roles_in
from indexer.files.limits import MAX_COLUMNS
from indexer.files.rows import Cells, ReadOptions, filled
from summarizer.errors import LimitError

_MAX_NAME_CHARS = 100
_MIN_PROSE_CHARS = 20
_CLAUSE = re.compile("[^ぁ-ん][をが].{1,20}[ぁ-ん]")
_NUMBER_OR_DATE = re.compile(r"[\d\s/:.,\-年月日]*\d日?")


@dataclass(frozen=True, slots=True)
class Header:
    """`rows` are as the file has them, and `end` is the position after them. `prose` names columns of sentences."""

    rows: Sequence[Cells]
    end: int
    names: tuple[str, ...]
    prose: tuple[str, ...]


def header_score(cells: Cells, options: ReadOptions) -> tuple[int, bool]:
    """How many roles the row would fill as a header, and whether it has several cells. (0, False) if it is none."""
    names = filled(cells[:MAX_COLUMNS])
    roles = roles_in(names, options)
    if "body" not in roles:
        return 0, False
    # A form has its label 内容 beside a sentence, and a record its category 故障 beside a date.
    beside_prose = any(name.endswith("。") or len(name) > _MAX_NAME_CHARS for name in names)
    is_record = any(map(is_part, names)) and any(map(_NUMBER_OR_DATE.fullmatch, names))
    return (0, False) if len(roles) == 1 and (beside_prose or is_record) else (len(roles), len(names) > 1)


def find_header(rows: Sequence[Cells], options: ReadOptions) -> Header | None:
    """The first row that names the most roles, the body among them; or else the names above a column of sentences."""
    scores = [header_score(cells, options) for cells in rows]
    best = max(scores)
    if not best[1] and not options.body_columns and (header := _above_prose(rows)):
        return header
    return header_at(rows, scores.index(best)) if best[0] else None


def reordered(cells: Cells, columns: Columns) -> tuple[str, ...]:
    """The names of a further table on the sheet, which has every column with a role, but not in the same places."""
    wanted = {*columns.body, *filter(None, (columns.id, columns.title, columns.date))}
    is_a_header = len(wanted) > 1 and wanted.issubset(cells) and all(map(is_label, set(filled(cells)) - wanted))
    return _distinct(cells) if is_a_header else ()


def is_prose(text: str) -> bool:
    if len(text) >= _MIN_PROSE_CHARS // 2 and _CLAUSE.search(text):
        return True
    return "。" in text or (len(text) >= _MIN_PROSE_CHARS and (text.count(" ") > 3 or bool(re.search("[ぁ-ん]", text))))


def unnamed(position: int) -> str:
    return f"column {position + 1}"


def _above_prose(rows: Sequence[Cells]) -> Header | None:
    widths = [len(filled(cells)) for cells in rows]
    for at, cells in enumerate(rows):
        names = filled(cells)
        if 2 * len(names) > max(widths) > 1 and not any(is_prose(n) or _NUMBER_OR_DATE.fullmatch(n) for n in names):
            header = header_at(rows, at)
            if header.prose and not any(name.startswith("column ") for name in header.prose):
                return header
        if any(map(is_prose, names)) and len(names) > 1:
            break
    return None


def header_at(rows: Sequence[Cells], at: int) -> Header:
    start, end = at, at + 1
    if end < len(rows) and _are_tiers(rows[at], rows[end], lower_is_known=False):
        end += 1
    elif at and _are_tiers(rows[at - 1], rows[at], lower_is_known=True):
        start -= 1
    names = _distinct(_merged(rows[start], rows[start + 1]) if end - start == 2 else rows[at])
    columns = zip(names, map(filled, zip_longest(*rows[end:], fillvalue="")), strict=False)
    prose = (name for name, texts in columns if 2 * sum(map(is_prose, texts)) >= len(texts) > 0 and not role_of(name))
    return Header(rows[start:end], end, names, tuple(prose))


def _are_tiers(upper: Cells, lower: Cells, *, lower_is_known: bool) -> bool:
    """Whether a name in `upper` spans several in `lower`, as 内容 does 現象 and 処置."""
    pairs = [(one.strip(), other.strip()) for one, other in zip_longest(upper, lower, fillvalue="")]
    if len(filled(upper)) < 2 or not all(map(is_label, filled(lower))) or any(map(is_prose, upper)):
        return False
    spans = any(all(left) and right[0] in ("", left[0]) and right[1] for left, right in pairwise(pairs))
    reaches_down = any(role_of(one) and other in ("", one) for one, other in pairs)
    repeats = len(set(filled(lower))) < len(filled(lower))
    return spans and (reaches_down or repeats or (not lower_is_known and any(map(role_of, lower))))


def _merged(upper: Cells, lower: Cells) -> list[str]:
    names, group = [], ""
    counts = Counter(filled(lower))
    for one, other in zip_longest(map(str.strip, upper), map(str.strip, lower), fillvalue=""):
        group = one or group
        if other in ("", one):
            names.append(one)
            group = ""
        elif not group or (counts[other] == 1 and (is_part(other) or (role_of(other) and not role_of(group)))):
            names.append(other)
        else:
            names.append(group + other if role_of(group + other) else f"{group}（{other}）")
    return names


def _distinct(header: Cells) -> tuple[str, ...]:
    if len(header) > MAX_COLUMNS:
        raise LimitError(f"it has more than the limit of {MAX_COLUMNS:,} columns.")
    names, seen = [], Counter[str]()
    for position, cell in enumerate(header):
        name = " ".join(cell.replace("\ufeff", "").split()) or unnamed(position)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return tuple(names)
