"""Bytes to text, a line at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from indexer.files.limits import MAX_LINE_CHARS, MEGABYTE
from summarizer.errors import InputError, LimitError
from summarizer.text.decoding import JIS_ESCAPE, encoding_of

_REMEDY = "Save it again as UTF-8, or name its encoding with --encoding."


def open_text(path: Path, encoding: str | None) -> TextIO:
    """The file as text, with every kind of line end read as \\n."""
    try:
        return path.open(encoding=encoding or encoding_of(_sample(path)))
    except InputError as error:
        raise InputError(f"{error} {_REMEDY}") from None


def _sample(path: Path) -> bytes:
    """The first block that is not plain ASCII, in whole characters, so that a large file need not be held."""
    with path.open("rb") as file:
        while (block := file.read(MEGABYTE // 4)).isascii() and JIS_ESCAPE not in block:
            if not block:
                return block
        rest = file.read(MAX_LINE_CHARS // 4)
    if block.isascii():
        return block + b"".join(rest.splitlines(keepends=True)[:1])
    # In the other encodings, no byte below "0" is the start or the middle of a character that ends at an even offset.
    return block + rest[: next((end for end in range(2, len(rest), 2) if rest[end - 1] < ord("0")), len(rest))]


def lines_of(file: TextIO) -> Iterator[str]:
    number = 0
    try:
        while line := file.readline(MAX_LINE_CHARS + 1):
            number += 1
            if len(line) > MAX_LINE_CHARS:
                raise LimitError(f"line {number} is longer than the limit of {MAX_LINE_CHARS:,} characters.")
            yield line
    except UnicodeError as error:
        raise InputError(f"somewhere after line {number} it stops being {file.encoding} text. {_REMEDY}") from error


def read_text(path: Path, encoding: str | None, limit: int, remedy: str = "Split it up.") -> str:
    lines, size = [], 0
    with open_text(path, encoding) as file:
        for line in lines_of(file):
            lines.append(line)
            size += len(line)
            if size > limit:
                raise LimitError(f"it is longer than the limit of {limit:,} characters. {remedy}")
    return "".join(lines)
