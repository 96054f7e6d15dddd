"""A date that is spread over columns: 年, 月 and 日, or 年 and 月日, or the same after a word such as 発生."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from indexer.files.dates import is_blank

_YEAR = re.compile("(|発生|作業|実施|点検|報告)年")


@lru_cache(maxsize=32)
def date_parts(names: tuple[str, ...]) -> tuple[str, ...]:
    """The columns that make one date, from the year down, or none."""
    spelled = {re.sub(r"[\s()]", "", unicodedata.normalize("NFKC", name)): name for name in reversed(names)}
    for word in (found[1] for name in reversed(spelled) if (found := _YEAR.fullmatch(name))):
        for units in (("年", "月", "日"), ("年", "月日"), ("年", "月")):
            if all(word + unit in spelled for unit in units):
                return tuple(spelled[word + unit] for unit in units)
    return ()


def joined_date(fields: Mapping[str, str], parts: tuple[str, ...]) -> str:
    """Such as 2025年4月1日, down to the first part that is empty."""
    text = ""
    for name, unit in zip(parts, ("年", "月", "日"), strict=False):
        if is_blank(value := fields.get(name, "").strip()):
            break
        is_whole = unit == "月" and re.search(r"\d[/月.\-]\d", unicodedata.normalize("NFKC", value))
        text += value if is_whole else value.removesuffix(unit) + unit
    return text
