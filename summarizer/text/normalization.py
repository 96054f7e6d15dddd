"""The spelling that the tagger sees, with the way back to the original's offsets."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from summarizer.summary import Span

_IRREGULAR = "\x00"  # free to use as a mark, since a NUL in the input becomes a space
_VOICING_MARKS = {"ﾞ": "\u3099", "ﾟ": "\u309a", "゛": "\u3099", "゜": "\u309a"}
# Forms of one kanji that NFKC keeps apart and that the dictionary knows only in the usual form.
_USUAL_KANJI = {
    variant: line[0]
    for line in Path(__file__).with_name("variants.txt").read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
    for variant in line[1:]
}
# One is often typed for the other: サ-バ-, ZRー310C.
_DASH_OR_LONG_VOWEL = re.compile("[-‐‒–—―−ー](?:(?<=[ァ-ヺ][^ー])(?![A-Za-z0-9])|(?<=[A-Za-z0-9]ー))")
# NFKC would turn ①12個 into 112個, and an ellipsis into three full stops.
_KEPT = frozenset("…‥" + "".join(map(chr, range(ord("①"), ord("⑳") + 1))))


class Normalized(NamedTuple):
    """`origins` holds each character's span in the original, or is None where the offsets are the same."""

    text: str
    origins: list[Span] | None

    def span(self, start: int, end: int) -> Span:
        """Where a non-empty stretch of `text` stands in the original."""
        if self.origins is None:
            return start, end
        return self.origins[start][0], self.origins[end - 1][1]


def normalize(text: str) -> Normalized:
    """NFKC and the usual kanji, with white space and control characters as spaces, and invisible ones dropped."""
    plain = text.translate(_ONE_FOR_ONE)
    if _IRREGULAR not in plain:
        return Normalized(_with_dashes_mended(plain), None)
    chars: list[str] = []
    origins: list[Span] = []
    for at, char in enumerate(plain):
        for piece in _spelling(text[at]) if char == _IRREGULAR else char:
            if char == _IRREGULAR and chars and len(joined := unicodedata.normalize("NFC", chars[-1] + piece)) == 1:
                chars[-1], origins[-1] = joined, (origins[-1][0], at + 1)
            else:
                chars.append(piece)
                origins.append((at, at + 1))
    return Normalized(_with_dashes_mended("".join(chars)), origins)


def _with_dashes_mended(text: str) -> str:
    return _DASH_OR_LONG_VOWEL.sub(lambda found: "-" if found[0] == "ー" else "ー", text)


def _spelling(char: str) -> str:
    category = unicodedata.category(char)
    if char.isspace() or category in ("Cc", "Cs"):
        return " "
    if category == "Cf" or "\ufe00" <= char <= "\ufe0f" or "\U000e0100" <= char <= "\U000e01ef":
        return ""
    if char in _KEPT:
        return char
    return _VOICING_MARKS.get(char) or "".join(_USUAL_KANJI.get(c, c) for c in unicodedata.normalize("NFKC", char))


class _OneForOne(dict[int, str]):
    """A translation table that marks each character which expands, vanishes or joins the one before it."""

    def __missing__(self, code: int) -> str:
        spelling = _spelling(chr(code))
        self[code] = spelling if len(spelling) == 1 and not unicodedata.combining(spelling) else _IRREGULAR
        return self[code]


_ONE_FOR_ONE = _OneForOne()
