"""A workbook's cells as Excel shows them, whichever kind of file they came from."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import ironcalc
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import from_excel

from indexer.files.rows import STRUCK_OUT
from indexer.files.tables import TextBox
from indexer.files.typography import PLAIN, Style, plain_text

Runs = Sequence[tuple[str, Style | None]]  # None is the cell's own style

# The built-in formats that depend on the language, as Japanese Excel has them (ECMA-376, part 1, 18.8.30).
BUILT_IN: Mapping[int, str] = {
    **BUILTIN_FORMATS,
    **dict.fromkeys(range(5, 9), '"¥"#,##0;"¥"\\-#,##0'),
    **dict.fromkeys((27, 28, 29, 30, 31, 35, 36, 50, 51, 53, 54, 56, 57, 58), "yyyy/m/d"),
    **dict.fromkeys((34, 52, 55), 'yyyy"年"m"月"'),
    32: 'h"時"mm"分"',
    33: 'h"時"mm"分"ss"秒"',
}
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\[\]]*\]|general|G/標準|AM/PM|A/P|E[+-]|.', re.IGNORECASE | re.DOTALL)
_MEANINGFUL_BRACKET = re.compile(r"\[(?:[<>=].*|[hms]+|\$[^-].*)\]", re.IGNORECASE)
_GENERAL = ("general", "g/標準", "@")
_NUMBER = "\ue000"
_SCRATCH = ironcalc.create("scratch")


@dataclass(frozen=True, slots=True)
class Look:
    style: Style = PLAIN
    number_format: str = "General"


@dataclass(frozen=True, slots=True)
class Sheet:
    """Rows and columns count from 1. A merged range is its left, top, right and bottom."""

    cells: dict[int, dict[int, str]]
    hidden_columns: set[int]
    merged: Sequence[tuple[int, int, int, int]]
    boxes: Sequence[TextBox] = ()


def shown(value: Runs | str | float | datetime.date | None, look: Look, epoch: datetime.datetime) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        value = str(value).upper()
    elif isinstance(value, int | float):
        value = _number(value, look.number_format, epoch)
    elif isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        value = str(value).removesuffix(" 00:00:00")
    if isinstance(value, str) and look.style == PLAIN:
        text = value
    else:
        runs: Runs = [(value, None)] if isinstance(value, str) else value
        text = plain_text((text, style or look.style) for text, style in runs)
        if not text.strip() and any(text.strip() for text, _ in runs):
            return STRUCK_OUT
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _number(value: float, number_format: str, epoch: datetime.datetime) -> str:
    code, letters = _prepared(number_format)
    if not code:
        return _general(value)
    if letters & set("ydge") and 1 <= value < 2_958_466:
        # A date is given whole, since 4/1 on the screen has a year all the same.
        moment = from_excel(value, epoch)
        if "d" not in letters and letters & set("yge"):
            return f"{moment.year}年{moment.month}月" if "m" in letters else f"{moment.year}年"
        return str(moment.isoformat(" ", "seconds")).removesuffix(" 00:00:00")
    style = _SCRATCH.get_cell_style(0, 1, 1)
    style["num_fmt"] = code
    # Excel rounds a half up, and the library to even: 2.5 is 3.
    _SCRATCH.update_cell_with_number(0, 1, 1, value if float(value).is_integer() else value * (1 + 1e-15))
    _SCRATCH.set_cell_style(0, 1, 1, style)
    text = _SCRATCH.get_formatted_cell_value(0, 1, 1).strip()
    if text.startswith("#VALUE"):
        return _general(value)
    return text.replace(_NUMBER, _general(abs(value) if ";" in code else value))


@lru_cache(maxsize=1024)
def _prepared(number_format: str) -> tuple[str, frozenset[str]]:
    """The format as the library takes it, and its letters for dates and times. With no format, the code is empty."""
    tokens = [each for each in _TOKEN.findall(number_format) if each[0] != "[" or _MEANINGFUL_BRACKET.fullmatch(each)]
    letters = frozenset(each.lower() for each in tokens if each.isalpha() and len(each) == 1)
    is_fraction = "/" in tokens and "?" in tokens  # which the library gets wrong
    if is_fraction or all(each.lower() in _GENERAL for each in tokens):
        return "", letters
    return "".join(map(_escaped, tokens)), letters


def _escaped(token: str) -> str:
    """Excel takes ℃ as it stands, and General beside a unit; the library takes neither."""
    if token.lower() in _GENERAL[:2]:
        return f"\\{_NUMBER}"
    if token[0] == '"' or (len(token) == 1 and not token.isascii()):
        return "".join(f"\\{char}" for char in token.strip('"'))
    return token


def _general(value: float) -> str:
    """15 digits at most, and no .0."""
    return str(int(value)) if float(value).is_integer() and abs(value) < 2**53 else f"{Decimal(f'{value:.15g}'):f}"
