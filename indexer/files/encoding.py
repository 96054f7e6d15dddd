"""Bytes to text, a line at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from indexer.files.limits import MAX_LINE_CHARS, MEGABYTE
from summarizer.errors import InputError, LimitError

_ENCODINGS = ["utf_8", "cp932", "euc_jis_2004", "utf_16"]  # euc_jis_2004 is EUC-JP with ① and ㈱


def open_text(path: Path) -> TextIO:
    """The file as text, with every kind of line end read as \\n."""
    # The default threshold takes short Japanese text with digits and symbols for noise.
    match = from_bytes(_sample(path), cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise InputError("it is not text in UTF-8, CP932, EUC-JP or UTF-16 with a BOM. Save it again as UTF-8.")
    return path.open(encoding="utf_8_sig" if match.encoding == "utf_8" else match.encoding)


def _sample(path: Path) -> bytes:
    """The first block that is not plain ASCII, in whole characters, so that a large file need not be held."""
    with path.open("rb") as file:
        while (block := file.read(MEGABYTE // 4)).isascii():
            if not block:
                return block
        rest = file.read(MAX_LINE_CHARS // 4)
    # In none of these encodings is a byte below "0" the start or the middle of a character that ends at an even offset.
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
        raise InputError(
            f"somewhere after line {number} it stops being {file.encoding} text. Save it again as UTF-8."
        ) from error


def read_text(path: Path, limit: int, remedy: str = "Split it up.") -> str:
    lines, size = [], 0
    with open_text(path) as file:
        for line in lines_of(file):
            lines.append(line)
            size += len(line)
            if size > limit:
                raise LimitError(f"it is longer than the limit of {limit:,} characters. {remedy}")
    return "".join(lines)
