"""Dates as they are written in Japanese offices."""

import datetime
import re
import unicodedata
from typing import Literal, get_args
from zoneinfo import ZoneInfo

from summarizer.dates import Month, Year
from summarizer.errors import InputError

DateOrder = Literal["ymd", "mdy", "dmy"]
JAPAN = ZoneInfo("Asia/Tokyo")

_NO_DATE = {"", "-", "--", "ー", "/", "なし", "不明", "未定", "n/a", "na", "nat", "null", "none"}
_ERAS = {"明治": 1868, "大正": 1912, "昭和": 1926, "平成": 1989, "令和": 2019}
_ERAS |= {name[0]: year for name, year in _ERAS.items()} | dict(zip("mtshr", _ERAS.values(), strict=True))
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_KANJI_DIGITS = "〇一二三四五六七八九"
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_EXCEL_DAYS = range(20_000, 80_000)  # 1954 to 2119; any other number is more likely not a date

_WEEKDAY = re.compile(
    r"\([日月火水木金土祝・曜]+\)|[日月火水木金土]曜日?|\(?\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\)?[.,]?"
)
_TIME = r"(?:[ t,_]{0,3}(?:午前|午後|am|pm)? ?(?<!\d)\d{1,2}(?::\d\d|時)[\d:.,+\-a-z時分秒半頃ごろ午前後~〜() ]*)?"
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
_YEAR = rf"(?:(?:西暦)?(?P<year>(?:19|20)\d\d)|(?P<era>{'|'.join(_ERAS)})[. ]?(?P<of_era>元|\d\d?))"
_PARTIAL = [
    re.compile(rf"{_YEAR}(?: ?年| ?[年/.\-] ?(?P<month>\d\d?) ?月?)?"),
    re.compile(r"(?P<year>(?:19|20)(?:1[3-9]|[2-9]\d))(?P<month>\d\d)"),  # 200112 could as well be 12 January 2020
    re.compile(
        rf"(?:(?P<month>\d\d?)/|(?P<name>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?[ \-,]{{1,2}})(?P<year>(?:19|20)\d\d)"
    ),
]
_ROUGHLY = re.compile(
    r"(?:の? ?(?:[上中下初]旬|[前後]半|初め|はじめ|初頭|半ば|末|中|[春夏秋冬]"
    r"|頃|ごろ|ころ|くらい|ぐらい|から|より)){1,3}$"
)
# A minus after hours and minutes alone is that of 9:00-10:00.
_ZONED_TIME = re.compile(
    r"(?<![\d:])(?P<time>\d\d?:\d\d(?::\d\d)?|(?<=t)\d{4}(?:\d\d)?)(?:[.,]\d{1,9})? ?(?P<half>[ap]m)? ?"
    r"(?P<zone>z|utc|gmt|jst|(?:utc|gmt)?(?:\+|(?<=:\d\d:\d\d)-|(?<=t\d\d:\d\d)-|(?<=\d{3}|utc|gmt)-|(?<= )-(?=\d{4}))"
    r"(?:\d\d?:\d\d|\d{4}|\d\d?))(?: \([a-z]{3,4}\))?$"
)


def read_date(text: str, order: DateOrder | None = None, zone: datetime.tzinfo = JAPAN) -> datetime.date | None:
    """The day, `Month` or `Year` that `text` names, or None for a blank. An instant gives its day in `zone`.

    `order` settles only what could be read in two ways.
    """
    plain = _plain(text[:100])
    if plain in _NO_DATE:
        return None
    if re.fullmatch(r"\d{5}(?:\.\d+)?", plain, re.ASCII) and int(plain[:5]) in _EXCEL_DAYS:
        return _EXCEL_EPOCH + datetime.timedelta(int(plain[:5]))
    plain = _ROUGHLY.sub("", plain)
    time = _ZONED_TIME.search(plain)
    try:
        if partial := _partial(plain):
            return partial
        day = datetime.date(*_numbers(plain[: time.start()].rstrip(" t,_") if time else plain, order, text))
        return _instant(day, time).astimezone(zone).date() if time else day
    except InputError:
        raise
    except (ValueError, OverflowError):
        raise InputError("there is no such day as {text!r}.", text=text[:40]) from None


def date_if_any(text: str, order: DateOrder | None = None, zone: datetime.tzinfo = JAPAN) -> datetime.date | None:
    try:
        return read_date(text, order, zone)
    except InputError:
        return None


def is_blank(text: str) -> bool:
    return _plain(text[:100]) in _NO_DATE


def is_rough(text: str) -> bool:
    """Whether the text says more than its date does, as 2017年1月頃 and 2017年春 do."""
    return bool(_ROUGHLY.search(text[:100]))


def needs_order(text: str) -> bool:
    return not date_if_any(text) and any(date_if_any(text, order) for order in get_args(DateOrder))


def _partial(plain: str) -> datetime.date | None:
    found = next(filter(None, (pattern.fullmatch(plain) for pattern in _PARTIAL)), None)
    if found is None:
        return None
    parts = found.groupdict()
    year = int(parts["year"]) if parts["year"] else _year_of_era(parts["era"], parts["of_era"])
    month = str(_MONTHS.index(parts["name"]) + 1) if parts.get("name") else parts["month"]
    return Month(year, int(month), 1) if month else Year(year, 1, 1)


def _year_of_era(era: str, year: str) -> int:
    if not (number := 1 if year == "元" else int(year)):
        raise ValueError("An era has no year 0.")
    return _ERAS[era] + number - 1


def _instant(day: datetime.date, found: re.Match[str]) -> datetime.datetime:
    clock = datetime.time.fromisoformat(re.sub(r"^\d:", r"0\g<0>", found["time"]))
    if found["half"]:
        clock = clock.replace(hour=clock.hour % 12 + 12 * (found["half"] == "pm"))
    offset = "+09" if found["zone"] == "jst" else found["zone"].lstrip("utcgmz") or "+00"
    return datetime.datetime.fromisoformat(f"{day}T{clock}" + re.sub(r"(?<=[+-])\d(?!\d)", r"0\g<0>", offset))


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
    if found := _ERA_FIRST.fullmatch(plain):
        return _year_of_era(found[1], found[2]), int(found[3]), int(found[4])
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
    raise InputError("{text!r} is not a date.", text=text[:40])
