"""Terms of Latin letters and digits: model numbers, measures, names such as C++."""

import re

from summarizer.text.words import LETTERS, MAX_TERM_CHARS

_PART = f"[{LETTERS}]+(?:\\+\\+|#(?![0-9]))?|[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])(?:\\.[0-9]+)?|[0-9]+(?:\\.[0-9]+)*"
PART = re.compile(_PART)
CODE = re.compile(f"(?>{_PART})(?:[-_‐‒–—―−ー]?(?:{_PART}))*+")
_MIN_SERIAL_DIGITS = 7
SERIAL = re.compile(f"(?<![0-9])(?=(?:[0-9][-‐‒–—―−]?){{{_MIN_SERIAL_DIGITS}}})[0-9]+(?:[-‐‒–—―−][0-9]+)+")
_NO_DIGIT = re.compile("[^0-9]")


def code_term(code: str) -> str:
    """One spelling for KX-240B, KX240B and kx_240b. Hyphens stay between two numbers: 1-2 is not 12."""
    if code.isalnum():
        return code.lower()[:MAX_TERM_CHARS]
    term = ""
    for part in PART.findall(code)[:MAX_TERM_CHARS]:
        term += "-" + part if term[-1:].isdigit() and part[0].isdigit() else part
    return part_term(term)


def part_term(part: str) -> str:
    return part.replace(",", "").lower()[:MAX_TERM_CHARS]


def serial_term(serial: str) -> str:
    """A long number in groups, such as an ISBN or a telephone number, is the same without its hyphens."""
    return _NO_DIGIT.sub("", serial)[:MAX_TERM_CHARS]
