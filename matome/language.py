"""The two languages. Wording is written in English, and `ja.toml` gives the Japanese for each phrase."""

import datetime
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from summarizer.dates import PartialDate, Year
from summarizer.document import well_formed
from summarizer.errors import Message
from summarizer.patterns.periods import Period

JAPANESE: dict[str, str] = tomllib.loads(Path(__file__).with_name("ja.toml").read_text(encoding="utf-8"))

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_ACCEPTED = re.compile(r"\b(ja|en)(?:-[\w-]{1,35})?\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?(?:,|$)")


@dataclass(frozen=True, slots=True)
class Language:
    code: Literal["ja", "en"]

    @property
    def other(self) -> str:
        return "en" if self.code == "ja" else "ja"

    def say(self, english: str, **values: object) -> str:
        return (JAPANESE[english] if self.code == "ja" else english).format(**values)

    def count(self, one: str, many: str, number: int) -> str:
        return self.say(one if number == 1 and self.code == "en" else many, n=f"{number:,}")

    def message(self, text: str) -> str:
        """A lower layer's reason or error. One with no known key, as an earlier release stored it, stays in English."""
        message = Message.of(text)
        if self.code == "ja" and message.key in JAPANESE:
            values = {
                name: self.message(value) if isinstance(value, Message) else value
                for name, value in message.values.items()
            }
            text = self.say(message.key, **values)
        return well_formed(text)

    def day(self, day: datetime.date) -> str:
        """A date, as exactly as it is known."""
        if isinstance(day, PartialDate):
            return self.say("{year}", year=day.year) if isinstance(day, Year) else self.month(day)
        return f"{self.month(day)}{day.day}日" if self.code == "ja" else f"{day.day} {self.month(day)}"

    def month(self, day: datetime.date) -> str:
        return f"{day.year}年{day.month}月" if self.code == "ja" else f"{_MONTHS[day.month - 1]} {day.year}"

    def moment(self, local: datetime.datetime) -> str:
        return f"{self.day(local)} {local:%H:%M %Z}"

    def period(self, period: Period) -> str:
        first, last = period.first, period.last
        if period.unit == "day":
            return self.day(first) if first == last else self.say("Week of {day}", day=self.day(first))
        if period.unit == "year":
            return self.say("{year}", year=first.year if first.year == last.year else f"{first.year}–{last.year}")
        if first.month == last.month:
            return self.month(first)
        if self.code == "ja":
            return f"{first.year}年{first.month}–{last.month}月"
        return f"{_MONTHS[first.month - 1]}–{self.month(last)}"

    def duration(self, length: datetime.timedelta) -> str:
        minutes = int(length.total_seconds()) // 60
        if minutes >= 48 * 60:
            return self.count("{n} day", "{n} days", minutes // (24 * 60))
        if minutes >= 60:
            return self.count("{n} hour", "{n} hours", minutes // 60)
        return self.count("{n} minute", "{n} minutes", minutes) if minutes else self.say("under a minute")


def choose_language(asked: str | None, accept_language: str) -> Language:
    """The one in the address, else the one that the browser prefers. With no preference stated, Japanese."""
    if asked not in ("ja", "en"):
        weights = [(float(q or 1), code) for code, q in _ACCEPTED.findall(accept_language[:500].lower())]
        otherwise = "ja" if accept_language.strip() in ("", "*") else "en"
        asked = max((each for each in weights if each[0]), key=lambda each: each[0], default=(0, otherwise))[1]
    return Language("ja" if asked == "ja" else "en")
