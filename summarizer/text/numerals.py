"""Numbers written with kanji (二百, 二〇二四, 1万2000), and the figures that they stand for."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from summarizer.text.words import Role, Word

_FIGURES = str.maketrans("〇一二三四五六七八九", "0123456789", ",")
_SMALL_UNITS = {"十": 10, "百": 100, "千": 1000}
_LARGE_UNITS = {"万": 10**4, "億": 10**8, "兆": 10**12}
_KANJI_NUMERAL = re.compile("[〇一二三四五六七八九十百千万億兆]")
_DIGITS = r"[0-9]{1,24}(?:\.[0-9]{1,24})?"
_GROUP = f"(?=[0-9十百千])(?:[0-9]?千)?(?:[0-9]?百)?(?:[0-9]?十)?(?:{_DIGITS})?"
_WELL_FORMED = re.compile(f"(?:{_GROUP}兆)?(?:{_GROUP}億)?(?:{_GROUP}万)?(?:{_GROUP})?")
_PIECE = re.compile(f"({_DIGITS})?([十百千万億兆]|$)")
_MAX_CHARS = 24


class Numeral(NamedTuple):
    figures: str
    start: int
    end: int


def numerals(normalized: str, words: list[Word]) -> Iterator[Numeral]:
    """Only what the tagger reads as a number counts, so 八戸 and 一般 do not. Nor does a vague one such as 数百."""
    if not _KANJI_NUMERAL.search(normalized):
        return
    start, end = -1, 0
    for word in words:
        joins = word.width == len(word.surface) and start >= 0
        is_separator = joins and word.surface in ",." and normalized[end - 1 : end + 2 : 2].isdigit()
        if start >= 0 and not (joins and word.role == Role.NUMBER) and not is_separator:
            yield from _read(normalized, start, end)
            start = -1
        end += word.width
        if start < 0 and word.role == Role.NUMBER:
            start = end - len(word.surface)
    if start >= 0:
        yield from _read(normalized, start, end)


def _read(text: str, start: int, end: int) -> Iterator[Numeral]:
    if end - start > _MAX_CHARS or not _KANJI_NUMERAL.search(text, start, end):
        return
    written = text[start:end].translate(_FIGURES)
    if written.isascii() and written.isdigit():
        yield Numeral(written, start, end)
    elif _WELL_FORMED.fullmatch(written):
        total = group = Decimal(0)
        for digits, unit in _PIECE.findall(written):
            if unit in _SMALL_UNITS:
                group += Decimal(digits or 1) * _SMALL_UNITS[unit]
            else:
                total, group = total + (group + Decimal(digits or 0)) * _LARGE_UNITS.get(unit, 1), Decimal(0)
        yield Numeral(f"{total.normalize():f}", start, end)
