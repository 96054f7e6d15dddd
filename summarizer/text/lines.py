"""The layout of a text: which lines are list items or headings, and which line breaks only wrap a sentence."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import takewhile
from typing import NamedTuple

from summarizer.text.tokens import tokenizer_for

BREAKS = "\n\r\x0b\x0c\x85\u2028\u2029"
BLANK = r"\s\x00-\x1f\x7f\ufeff\u200b"

_LINE = re.compile(f"[^{BLANK}](?:[^{BREAKS}]*[^{BLANK}])?")
_BREAK = re.compile(f"\r\n|[{BREAKS}]")
LIST_MARKER = re.compile(
    r"(?:[・･●○◯◎◆◇■□▪▫•‣▶▷►▼▽★☆※＊✓✔](?![・･●○◯])|[-*+‐–－](?=\s|[^\x00-\x7f０-９])|[①-⑳]"
    r"|[(（](?:\d{1,2}|[a-zア-オ])[)）]|(?:\d{1,2}|[a-zア-オ])[)）]|\d{1,2}[.．](?!\d))[ \t　]*"
)
_MARKED_HEADING = re.compile(
    r"#{1,6}\s.*|[■□◆◇▼][^:：。]{1,40}|[【\[［<＜〈《][^】\]］>＞〉》]{1,40}[】\]］>＞〉》]|[^:：。]{1,20}[:：]"
    r"|(?:第\d+[章節]|\d+(?:[.．]\d+)+)\s[^。]{1,30}"
)
_OWN_LINE = re.compile(
    r"[>＞|｜#【]|なぜ[\d？?]|https?://|[-=_*─━＝]{3}|[^\s:：、。「（(]{0,9}[^\s\d:：、。][ 　]*[:：](?!//)"
)
_CLOSED = re.compile(r"(?:[。｡．！？!?]|[^\d]\.)[」』）)”\"]*$")
_MUST_GO_ON = "、，,「『（("
_CANNOT_OPEN = re.compile(
    r"[。、，．」』）)ーをんっゃゅょァィゥェォッャュョ]|(?![おご])[ぁ-ん][、。，．]|(?:[がはにのでとへ]|から|まで)[^ぁ-んー]"
    r"|した(?!がっ)|して|され|する[^と]|ま[すせ]|ました|で[すし]|な(?:い|かっ)|い[るた][。、]|られ|れ[たてる]|てい"
)
_GOES_ON = re.compile(
    r"(?:[^ぁ-ん](?:[をがはのにへとでやも]|から|より|まで|し)|[しっいれ]て|ので|ため|ところ|[いるう]よう|[たすん]が|[にで]は|には)$"
)
_HEADING_PHRASE = re.compile(r"(?:について|に関して|とは|はじめに|始めに|初めに|おわりに|終わりに|最後に|様へ|さんへ)$")
_FINITE = re.compile(r"(?:[まで]す|ません|[しっれい]た|[すいあれな]る|ない|なし|ください)$")
_KIND_OF_DOCUMENT = re.compile(r"(?:議事録|報告書?|[日週月]報|記録|メモ|お知らせ)$")
_ENGLISH_WRAP = re.compile(r" [A-Za-z]+,?$")
_MIN_WRAP_COLUMNS = 36
_SURE_WRAP_COLUMNS = 60
_MAX_HEADING_CHARS = 30
_CONTEXT_CHARS = 8


class Line(NamedTuple):
    """A line as its writer meant it: several lines of the text, where they were wrapped."""

    start: int
    end: int
    heading: bool


def logical_lines(body: str) -> list[Line]:
    """The lines that are not blank, without the white space around them."""
    spans = [found.span() for found in _LINE.finditer(body)]
    texts = [body[start:end] for start, end in spans]
    closed = [bool(_CLOSED.search(text[-6:])) for text in texts]
    if all(closed):
        return [Line(start, end, False) for start, end in spans]
    wraps = _wraps(body, spans, texts, closed)
    lines: list[Line] = []
    for at, (start, end) in enumerate(spans):
        if at and wraps[at - 1]:
            lines[-1] = Line(lines[-1].start, end, False)
        else:
            introduces = at + 1 < len(texts) and (closed[at + 1] or wraps[at + 1] or _opens_list(*texts[at : at + 2]))
            titles = at == 0 and len(texts) > 1 and bool(_KIND_OF_DOCUMENT.search(texts[0]))
            lines.append(Line(start, end, not closed[at] and _is_heading(texts[at], introduces or titles)))
    return lines


def _wraps(body: str, spans: list[tuple[int, int]], texts: list[str], closed: list[bool]) -> list[bool]:
    """For each line, whether its sentence goes on in the next. Decided from the last line up."""
    widths = [_columns(text) for text in texts]
    ranked = sorted(widths)
    wraps = [False] * len(texts)

    cuts: dict[int, bool] = {}

    def is_cut(at: int) -> bool:
        if at not in cuts:
            cuts[at] = not closed[at] and _cuts_a_phrase(texts[at], texts[at + 1])
        return cuts[at]

    def is_as_wide(at: int, other: int) -> bool:
        return abs(widths[at] - widths[other]) < 2 or len(texts[at]) == len(texts[other])

    def is_wrapped_narrowly(at: int) -> bool:
        """Lines may be equally wide by chance, so one of them must end where no writer would end it."""
        if wraps[at + 1] and is_as_wide(at, at + 1) and texts[at + 1][-1] not in _MUST_GO_ON:
            return True
        above = takewhile(lambda other: is_as_wide(at, other), range(at - 1, max(at - 4, -1), -1))
        return (widths[at] >= widths[at + 1] - 2 or is_as_wide(at, at + 1)) and any(map(is_cut, (at, *above)))

    for at in range(len(texts) - 2, -1, -1):
        line, following = texts[at], texts[at + 1]
        gap = body[spans[at][1] : spans[at + 1][0]]
        if closed[at] or len(_BREAK.findall(gap)) > 1 or _stay_apart(line, following):
            continue
        tail = line[-8:]
        english = following[0].isascii() and following[0].islower() and _ENGLISH_WRAP.search(line[-30:])
        if english or line[-1] in _MUST_GO_ON or _CANNOT_OPEN.match(following):
            wraps[at] = True
        elif closed[at + 1] or wraps[at + 1] or "。" in following:
            peers = bisect_right(ranked, widths[at] + 2) - bisect_left(ranked, widths[at] - 2)
            fills_the_width = widths[at] >= max(_MIN_WRAP_COLUMNS, widths[at + 1] - 4) and (
                peers > 2 or (widths[at] >= max(_SURE_WRAP_COLUMNS, ranked[-1] - 4) and not _FINITE.search(tail))
            )
            is_open = _GOES_ON.search(tail) and not _HEADING_PHRASE.search(tail)
            hangs = gap[-1] not in BREAKS or not (LIST_MARKER.match(line) or _OWN_LINE.match(line))
            is_full = fills_the_width and re.search("[ぁ-ん ]", line)
            wraps[at] = bool(is_open or (hangs and (is_full or is_wrapped_narrowly(at))))
    return wraps


def _cuts_a_phrase(line: str, following: str) -> bool:
    """Whether the break is inside a word, or where no sentence ends. The tagger sees only a few characters."""
    if (line[-1] + following[0]).isascii() or _HEADING_PHRASE.search(line[-8:]):
        return False
    tail = line[-_CONTEXT_CHARS:]
    tokens = tokenizer_for().tokenize(tail + following[:_CONTEXT_CHARS])
    at = bisect_right(tokens, len(tail), key=lambda token: token.end)
    if at in (0, len(tokens)):
        return at < len(tokens)
    before, after = tokens[at - 1 : at + 1]
    leads_on = before.pos1 in ("接頭辞", "連体詞") or (before.pos2 in ("格助詞", "係助詞") and before.surface != "へ")
    return after.start < len(tail) or leads_on or after.pos1 in ("助詞", "助動詞", "接尾辞") or after.lemma == "為る"


def _stay_apart(line: str, following: str) -> bool:
    return bool(
        LIST_MARKER.match(following)
        or _OWN_LINE.match(following)
        or _MARKED_HEADING.fullmatch(line)
        or _MARKED_HEADING.fullmatch(following)
        or line[0] in ">＞|｜"
        or "\t" in line
        or "://" in line
    )


def _opens_list(line: str, following: str) -> bool:
    """Whether `following` starts a list that `line` is no item of."""
    marker = LIST_MARKER.match(following)
    return marker is not None and (not LIST_MARKER.match(line) or (line[0].isdigit() and not marker[0][0].isdigit()))


def _is_heading(line: str, introduces: bool) -> bool:
    if _MARKED_HEADING.fullmatch(line):
        return True
    if not introduces or len(line) > _MAX_HEADING_CHARS or re.search("[。、:：→⇒]", line) or _FINITE.search(line):
        return False
    return not LIST_MARKER.match(line) or (line[0].isdigit() and len(line) <= 12 and not re.search("[をが]", line))


def _columns(line: str) -> int:
    return len(line) + sum(unicodedata.east_asian_width(char) in "WFA" for char in line)
