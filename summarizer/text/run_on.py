"""Where a sentence or a clause ends with no mark: in notes, and in a form whose line breaks were lost on the way."""

import re
from collections.abc import Iterator

from summarizer.summary import Span
from summarizer.text.lines import LIST_MARKER

SLASHES = "／/"

_MAY_HAVE_GAPS = re.compile(f"[ 　【{SLASHES}]")
_LEAST_CHARS = 50
_FULL_STOP, _COMMA = re.compile(r"[。｡]|．(?!\d)"), re.compile(r"[、，､]|,(?!\d)")

_LABEL = r"【[^【】、。]{2,12}】(?=[ 　]*(?:[^ぁ-ん、，。\s]|[おごこそあ]))"
_FIELD = r"[一-鿿ァ-ヶ][^\s:：、。「」（(]{0,8}[^\s\d:：、。][ 　]?[:：](?!//)"
_IS_A_FORM = re.compile(f"{LIST_MARKER.pattern}|{_LABEL}|{_FIELD}")
_MAY_END = r"(?<![\s、，,「『（(:：】をがはのにへとでやも])"
_BEFORE_AN_ITEM = re.compile(rf"{_MAY_END}(?P<gap>[ 　]++(?={_FIELD}|[・●■◆①-⑳]\S)|[ 　]*+(?={_LABEL}))")

_MAY_OPEN = r"(?![\sをがはのにとで（(:：]|な[いしく]|あ[りる]|[無有][しり]|から|まで|より|ため|ところ|こと|もの)"
# Not 触る or 触ること, which may be items under 禁止事項.
_FINITE = "(?<=[^ま新]た|[でま]す|せん|な[いし]|無し|[いあ]る|済み|もの|[んの]だ|さい)|(?<=[さらわ]れる)"
# Whoever pauses with commas means more by a space.
_AFTER_A_COMMA = r"[、，][^\s、，]++(?<=[一-鿿ァ-ー）])"
_AFTER_A_SENTENCE = re.compile(f"(?:{_FINITE}|{_AFTER_A_COMMA})(?P<gap>[ 　]++){_MAY_OPEN}")
# The items of a call log, each with its slash as a bullet. Not 単位/時間, nor した/していない.
_BEFORE_A_SLASH = re.compile(f"(?:(?<=[^ま新]た|[でま]す|いる|せん)|(?<=とのこと))(?=[{SLASHES}][^ぁ-ん{SLASHES}\\s])")
_PAUSE = re.compile(f"(?<=[ぁ-んァ-ー一-鿿）])(?<![のなを])[ 　]{_MAY_OPEN}")


def gaps_between_sentences(line: str) -> list[Span]:
    """A space after a verb counts only where the writer uses no full stops, since it may stand before its noun."""
    return sorted(set(_gaps(line))) if _MAY_HAVE_GAPS.search(line) else []


def pauses_in(sentence: str) -> tuple[int, ...]:
    """The spaces that stand for commas, where a long sentence has none: 荷が落下し　足に当たった."""
    if len(sentence) < _LEAST_CHARS or (" " not in sentence and "　" not in sentence) or _COMMA.search(sentence):
        return ()
    return tuple([found.start() for found in _PAUSE.finditer(sentence)])


def _gaps(line: str) -> Iterator[Span]:
    if _IS_A_FORM.match(line):
        ticks = "■" * ("□" in line) + "●" * ("○" in line or "◯" in line)  # their items belong to the same field
        found = (each.span("gap") for each in _BEFORE_AN_ITEM.finditer(line, 2))
        yield from (gap for gap in found if line[gap[1]] not in ticks)
    if len(line) > _LEAST_CHARS and not _FULL_STOP.search(line):
        yield from (each.span("gap") for each in _AFTER_A_SENTENCE.finditer(line))
        yield from (each.span() for each in _BEFORE_A_SLASH.finditer(line))
