"""Terms of Latin letters and digits: model numbers, measures, names such as C++."""

import re
from collections.abc import Iterator

from summarizer.text.words import LETTERS, MAX_TERM_CHARS

_PART = f"[{LETTERS}]+(?:\\+\\+|#(?![0-9]))?|[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])(?:\\.[0-9]+)?|[0-9]+(?:\\.[0-9]+)*"
_PARTS = re.compile(_PART)
CODE = re.compile(f"(?:{_PART})(?:[-_‐‒–—―−ー]?(?:{_PART}))*+")
_MAX_JOINED_PARTS = 6


def code_term(code: str) -> str:
    """One spelling for KX-240B, KX240B and kx_240b."""
    return code.lower()[:MAX_TERM_CHARS] if code.isalnum() else _joined(_PARTS.findall(code))


def code_terms(text: str) -> Iterator[tuple[str, int, int]]:
    """Each term that finds a code of this normalized text, with its offsets.

    These are the whole code and every stretch of its parts, so that KX-240 finds KX-240B; and a word with the
    number one space away, so that 3.5mm finds 3.5 mm.
    """
    last: re.Match[str] | None = None
    for code in CODE.finditer(text):
        parts = list(_PARTS.finditer(text, *code.span()))
        if last and text[last.end() : code.start()] == " " and last[0][0].isdigit() != code[0][0].isdigit():
            yield _joined([last[0], code_term(code[0])]), last.start(), code.end()
        for first in range(len(parts)):
            for stop in range(first + 1, min(len(parts), first + _MAX_JOINED_PARTS) + 1):
                yield _joined([part[0] for part in parts[first:stop]]), parts[first].start(), parts[stop - 1].end()
        if len(parts) > _MAX_JOINED_PARTS:
            yield code_term(code[0]), *code.span()
        last = parts[-1]


def _joined(parts: list[str]) -> str:
    """Hyphens go, except between two numbers: 1-2 is not 12."""
    term = ""
    for part in parts[:MAX_TERM_CHARS]:
        term += "-" + part if term[-1:].isdigit() and part[0].isdigit() else part
    return term.replace(",", "").lower()[:MAX_TERM_CHARS]
