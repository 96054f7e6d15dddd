"""Formatting that is part of the meaning, in plain text: 10⁶, CO₂, a symbol font's μ, a tick, a struck-out word."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from mammoth.docx.dingbats import dingbats

TICKED, UNTICKED = "☑", "☐"

_RAISED = str.maketrans("0123456789０１２３４５６７８９+＋-−－–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁺⁻⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789０１２３４５６７８９+＋-−－–=()", "₀₁₂₃₄₅₆₇₈₉₀₁₂₃₄₅₆₇₈₉₊₊₋₋₋₋₌₍₎")
_NO_EXPONENT = re.compile(r"st|nd|rd|th|TM|[^\w+\-−(].*|[^\x00-\x7f０-９−].*", re.DOTALL)  # 1st, ※1, 注2
# Few fonts have the boxes that Unicode made for Wingdings.
_BOXES = str.maketrans("🞎🞏🞐❑❒🗹🗷🗵⌧🗸🗶🗴", "☐☐☐☐☐☑☒☒☒✓✗✗")
_SYMBOL_AREA = 0xF000
_SYMBOLS: dict[str, dict[int, str]] = {}
for (_font, _code), _meant in dingbats.items():
    for _written in (_code, _SYMBOL_AREA + _code):
        _SYMBOLS.setdefault(_font.lower(), {})[_written] = chr(_meant).translate(_BOXES)


@dataclass(frozen=True, slots=True)
class Style:
    """`position` is "superscript" or "subscript"; anything else is on the line."""

    font: str = ""
    position: str = ""
    struck: bool = False


PLAIN = Style()


def plain_text(runs: Iterable[tuple[str, Style]]) -> str:
    shown = ((with_symbols(text, style.font), style.position) for text, style in runs if text and not style.struck)
    return "".join(placed("".join(text for text, _ in same), at) for at, same in groupby(shown, key=lambda run: run[1]))


def with_symbols(text: str, font: str) -> str:
    """In the font Symbol, m is μ."""
    return text.translate(table) if (table := _SYMBOLS.get(font.lower())) else text


def placed(text: str, position: str) -> str:
    """Unicode raises and lowers little but digits. Anything else that could be misread gets ^ or _."""
    if position not in ("superscript", "subscript") or not (core := text.strip()):
        return text
    table, mark = (_RAISED, "^") if position == "superscript" else (_LOWERED, "_")
    if all(ord(char) in table for char in core):
        return text.translate(table)
    if _NO_EXPONENT.fullmatch(core) or (mark == "_" and core[0].isalpha()):
        return text
    return text.replace(core, f"{mark}{core}" if len(core) == 1 else f"{mark}({core})")
