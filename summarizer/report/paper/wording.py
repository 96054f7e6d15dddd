"""From kept pieces of a sentence to its text and the spans that spell it."""

import re
from collections.abc import Iterable

from summarizer.summary import Span

_LINE_BREAK = re.compile(r"(?<!\s)\s*[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]\s*")


def spell(body: str, pieces: Iterable[Span]) -> tuple[str, tuple[Span, ...]]:
    """The text of `pieces`, given in order, and their spans with neighbours joined.

    White space between neighbours stays, and a wrapped line is rejoined.
    """
    spans: list[Span] = []
    for start, end in pieces:
        if spans and not body[spans[-1][1] : start].strip():
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return "".join(_unwrap(body[start:end]) for start, end in spans), tuple(spans)


def piece_cost(body: str, piece: Span, previous_end: int) -> int:
    """The most characters that a piece adds to the text: its own, and the white space since the piece before it.

    For the first piece of a sentence, `previous_end` is its own start.
    """
    start, end = piece
    if previous_end >= start or body[previous_end:start].strip():
        return len(_unwrap(body[start:end]))
    return len(_unwrap(body[previous_end - 1 : end])) - 1


def _unwrap(text: str) -> str:
    def joint(line_break: re.Match[str]) -> str:
        sides = text[line_break.start() - 1 : line_break.start()] + text[line_break.end() : line_break.end() + 1]
        return " " if sides.isascii() else ""

    return text if text.isprintable() else _LINE_BREAK.sub(joint, text)
