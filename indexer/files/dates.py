"""Dates as they are written in Japanese offices."""

import datetime
import re
import unicodedata
from typing import Literal

from summarizer.errors import InputError

DateOrder = Literal["ymd", "mdy", "dmy"]

_NO_DATE = {"", "-", "--", "ー", "/", "なし", "不明", "未定", "n/a", "na", "nat", "null", "none"}
_ERAS = {"明治": 1868, "大正": 1912, "昭和": 1926, "平成": 1989, "令和": 2019}
_ERAS |= {name[0]: year for name, year in _ERAS.items()} | dict(zip("mtshr", _ERAS.values(), strict=True))
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_KANJI_DIGITS = "〇一二三四五六七八九"
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_EXCEL_DAYS = range(20_000, 80_000)  # 1954 to 2119; any other number is more likely not a date

_WEEKDAY = re.compile(
    r"\([日月火水木金土祝・曜]+\)|[日月火水木金土]曜日?|\(?\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\)?[.,]?"
)
_TIME = r"(?:[ t,_]*(?:午前|午後|am|pm)? ?(?<!\d)\d{1,2}(?::\d\d|時)[\d:.,+\-a-z時分秒半頃ごろ午前後~〜() ]*)?"
_MONTH_AND_DAY = rf" ?[年/.\- ] ?(\d\d?) ?[月/.\- ] ?(\d\d?) ?(?:日付?|\.)?{_TIME}"
_YEAR_FIRST = re.compile(rf"(?:西暦)?(\d{{4}}){_MONTH_AND_DAY}")
_ERA_FIRST = re.compile(rf"({'|'.join(_ERAS)})[. ]?(元|\d\d?){_MONTH_AND_DAY}")
_COMPACT = re.compile(rf"((?:19|20)\d\d)(\d\d)(\d\d)(?:[t _]?\d{{4}}(?:\d\d)?z?|{_TIME})")
_YEAR_LAST = re.compile(rf"(\d\d?)[/.\-](\d\d?)[/.\-](\d{{4}}){_TIME}")
_SHORT_YEAR = re.compile(rf"(\d\d?){_MONTH_AND_DAY}")
_DAY, _MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_ENGLISH = [
    re.compile(rf"{first}[ \-/]{second}[ \-/,]+(?P<year>\d{{4}}){_TIME}")
    for first, second in ((_DAY, _MONTH), (_MONTH, _DAY))
]


def read_date(text: str, order: DateOrder | None = None) -> datetime.date | None:
    """The day that `text` names, or None for a blank. `order` settles only what could be read in two ways."""
    plain = _plain(text[:100])
    if plain in _NO_DATE:
        return None
    if re.fullmatch(r"\d{5}(?:\.\d+)?", plain, re.ASCII) and int(plain[:5]) in _EXCEL_DAYS:
        return _EXCEL_EPOCH + datetime.timedelta(int(plain[:5]))
    year, month, day = _numbers(plain, order, text)
    try:
        return datetime.date(year, month, day)
    except ValueError:
        raise InputError(f"there is no such day as {text!r}. Correct it.") from None


def _plain(text: str) -> str:
    text = re.sub("[‐‑‒–—―−]", "-", unicodedata.normalize("NFKC", text).lower())
    text = re.sub(f"[{_KANJI_DIGITS}十]+", lambda found: _arabic(found[0]), _WEEKDAY.sub(" ", text))
    return " ".join(text.split())


def _arabic(numeral: str) -> str:
    tens, ten, ones = numeral.translate(str.maketrans(_KANJI_DIGITS, "0123456789")).partition("十")
    return (tens or "1") + (ones or "0") if ten else tens


def _numbers(plain: str, order: DateOrder | None, text: str) -> tuple[int, int, int]:
    if found := _YEAR_FIRST.fullmatch(plain) or _COMPACT.fullmatch(plain):
        return int(found[1]), int(found[2]), int(found[3])
    if (found := _ERA_FIRST.fullmatch(plain)) and (year := 1 if found[2] == "元" else int(found[2])):
        return _ERAS[found[1]] + year - 1, int(found[3]), int(found[4])
    if found := _ENGLISH[0].fullmatch(plain) or _ENGLISH[1].fullmatch(plain):
        return int(found["year"]), _MONTHS.index(found["month"]) + 1, int(found["day"])
    if found := _YEAR_LAST.fullmatch(plain):
        first, second, year = map(int, found.groups())
        if first != second and max(first, second) <= 12 and order not in ("mdy", "dmy"):
            raise InputError(f"in {text!r}, the month could come first or second. Give --date-order mdy or dmy.")
        return (year, second, first) if first > 12 or (second <= 12 and order == "dmy") else (year, first, second)
    if found := _SHORT_YEAR.fullmatch(plain):
        if order is None:
            raise InputError(
                f"{text!r} has no full year. Write it out (2024/4/1, R6.4.1), or give --date-order ymd, mdy or dmy "
                "if it is the end of a Western year."
            )
        parts = dict(zip(order, map(int, found.groups()), strict=True))
        return parts["y"] + (2000 if parts["y"] < 69 else 1900), parts["m"], parts["d"]  # the pivot of POSIX strptime
    raise InputError(
        f"{text[:40]!r} is not a date with a year, a month and a day. Write it as 2024/4/1, "
        "or name another column (or none) with --date-column."
    )
