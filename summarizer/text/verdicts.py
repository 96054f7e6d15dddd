"""A checklist's lines: 油漏れ　OK names a trouble and denies it, and クーラント量　NG tells one without naming it."""

import re
from typing import NamedTuple

from summarizer.text.sentences import Sentence

_LINE = re.compile(
    r"(?P<item>[^、。→⇒:：\s…○◯〇×✕][^、。→⇒:：…○◯〇×✕]{0,23}?)(?:[\s:：…]+|(?=[○◯〇×✕]))"
    r"(?:(?P<passed>OK|ＯＫ|[○◯〇]|良好?|正常|合格|(?:異常|問題)(?:なし|無し?)|(?P<lacking>なし|無し?))"
    r"|(?P<there>あり|有り?)|NG|ＮＧ|[×✕]|否|不良|不合格|異常(?:あり|有り?)?|要[一-鿿]{2})"
)
_A_STORY = re.compile(r"[^ぁ-ん](?:[がをにで]|から)[^ぁ-ん]|[^\x00-\x7f０-９]\s")  # 転落し頭部打撲　意識障害　なし
_LAST = frozenset("KＫ○◯〇良好常格し無り有GＧ×✕否")


class Verdict(NamedTuple):
    """The item ends after so many characters. A bare あり or なし `is_of_presence`, and good or bad by the item."""

    item: int
    has_passed: bool
    is_of_presence: bool


def verdict_of(sentence: Sentence) -> Verdict | None:
    line = sentence.text
    found = _LINE.fullmatch(line, sentence.marker) if line[-1] in _LAST or line[-3:-2] == "要" else None
    if not found or _A_STORY.search(found["item"]):
        return None
    return Verdict(found.end("item"), bool(found["passed"]), bool(found["there"] or found["lacking"]))
