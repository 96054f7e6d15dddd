"""Other ways to write what was typed, which grammar or a standard makes the same: 2m and 2メートル."""

import re
from collections.abc import Iterator

from summarizer.query.syntax import Typed

_MEASURES = (
    ("mm", "ミリメートル", "ミリ"),
    ("cm", "センチメートル", "センチ"),
    ("km", "キロメートル"),
    ("kg", "キログラム"),
    ("m", "メートル"),
    ("t", "トン"),
)
_NAMES = {name: names for names in _MEASURES for name in names}
_MEASURE = re.compile(
    f"(?<=[0-9])(?:{'|'.join(_NAMES)})(?![a-z0-9/]|メー|グラム|リットル|アンペア|ボルト)", re.IGNORECASE
)
_UNABLE = re.compile("(?<=[一-鿿]{2})(?:(?P<noun>不能|不可)|が?(?:でき|出来)(?:ない|ず|なかった|なくなった))$")


def other_spellings(text: str) -> Iterator[Typed]:
    """Of a normalized word of a query. Only its first measure is respelled."""
    if (measure := _MEASURE.search(text)) and not re.search("[a-zA-Z]-?[0-9.]{1,9}$", text[: measure.start()]):
        own = measure[0].lower()
        before, after = text[: measure.start()], text[measure.end() :]
        yield from (Typed(before + name + after) for name in _NAMES[own] if name != own)
    if unable := _UNABLE.search(text):
        deed = text[: unable.start()]
        yield Typed(f"{deed}できない") if unable["noun"] else Typed(f"{deed}不能", is_quoted=True)
