"""What the cells beside two rows' texts say: whether they are of one day, and of one machine or place."""

import datetime
import re
import unicodedata
from contextlib import suppress

from indexer.files.columns import role_of, surest_first
from indexer.files.dates import date_if_any, is_blank
from indexer.files.split_dates import date_parts
from summarizer.dates import PartialDate, first_day, last_day
from summarizer.document import Document
from summarizer.query.distance import edits

NAME = re.compile(r"\d{1,9}[号番系階棟]|第\d{1,9}|[A-Z]{1,6}-?\d{1,9}")

_SUBJECT = re.compile(
    r"(?:設備|機械|機器|装置|機種|号機|ライン|工程|場所|箇所|現場|工場|拠点|店舗|車両|製品|品名|品番|型式|型番|顧客|客先|対象"
    r"|machine|equipment|device|line|location|site|product|customer)(?:名称?|番号|コード|no\.?|id)?\)?$"
)
_PROGRESS = re.compile("状況|状態|ステータス|進捗|完了|期限|承認|確認|更新|備考|status|state|updated|modified")
_MONTH_AND_DAY = re.compile(r"(\d\d?)[/月](\d\d?)(?![\d/])")
_LEAP_YEAR = 2000
_KANA, _LONG_WORD_KANA = re.compile("[ぁ-ー]"), 4


def are_of_different_reports(new: Document, old: Document, *, stock: bool) -> bool:
    """A `stock` text could be written of any machine on any day, so it does not tie two rows whose cells differ."""
    cells = _differing(new, old)
    other_subject = any(_names_another(name, new.metadata[name], old.metadata[name]) for name in cells)
    if have_one_day(new, old):
        return stock and other_subject
    if have_other_dates(new, old):
        dates = {*surest_first(old.metadata, "date"), *date_parts(tuple(old.metadata))}
        return any(name not in dates and not _PROGRESS.search(_plain(name)) for name in cells)
    if not (new.date and old.date) and _month_and_day(new) and _month_and_day(old):
        return True
    return other_subject or (stock and not have_only_progressed(new, old))


def have_only_progressed(new: Document, old: Document) -> bool:
    """Whether no cells differ but those that follow the work, such as 状況 and 完了日."""
    return all(_PROGRESS.search(_plain(name)) for name in _differing(new, old))


def lasting_cells(document: Document) -> frozenset[tuple[str, str]]:
    """Those that stay as they are while the work goes on and rows are renumbered."""
    cells = document.metadata.items()
    return frozenset(each for each in cells if role_of(each[0]) != "id" and not _PROGRESS.search(_plain(each[0])))


def have_other_dates(one: Document, other: Document) -> bool:
    """A day is no other date than its month."""
    if not (one.date and other.date):
        return False
    return last_day(one.date) < first_day(other.date) or last_day(other.date) < first_day(one.date)


def have_one_day(one: Document, other: Document) -> bool:
    day = _month_and_day(one)
    return day is not None and day == _month_and_day(other) and not have_other_dates(one, other)


def _month_and_day(document: Document) -> tuple[int, int] | None:
    """Also of a date such as 4/5, which leaves its report undated for want of a year."""
    if document.date:
        return None if isinstance(document.date, PartialDate) else (document.date.month, document.date.day)
    for name in surest_first(document.metadata, "date"):
        if found := _MONTH_AND_DAY.match(_plain(document.metadata[name])):
            with suppress(ValueError):
                day = datetime.date(_LEAP_YEAR, int(found[1]), int(found[2]))
                return day.month, day.day
    return None


def _differing(new: Document, old: Document) -> list[str]:
    """A cell that was filled in, cleared or given a further line does not differ, nor does a row's number."""
    return [
        name
        for name, value in old.metadata.items()
        if not (value.isdigit() and role_of(name) == "id")
        and (after := _values(new.metadata.get(name, "")))
        and not _values(value) <= after
    ]


def _values(cell: str) -> set[object]:
    return {date_if_any(line) or _plain(line) for line in cell.splitlines() if not is_blank(line)}


def _names_another(column: str, new: str, old: str) -> bool:
    if _SUBJECT.search(_plain(column)):
        return not _is_respelled(_plain(new), _plain(old))
    before, after = (set(NAME.findall(unicodedata.normalize("NFKC", each))) for each in (old, new))
    return not (before <= after or _PROGRESS.search(_plain(column)))


def _is_respelled(new: str, old: str) -> bool:
    """As コンベア is to コンベヤ: a long word, but for one kana."""
    kana = len(_KANA.findall(old))
    return kana >= _LONG_WORD_KANA and _KANA.sub("", new) == _KANA.sub("", old) and edits(new, old, 1) <= 1


def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
