"""The user dictionary: a plain list of terms that the tagger must keep whole."""

import csv
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from summarizer.errors import InputError, LimitError, MatomeError
from summarizer.text.decoding import encoding_of
from summarizer.text.normalization import normalize
from summarizer.text.words import MAX_TERM_CHARS, USER_MARK

MAX_TERMS = 100_000

_COMMON_NOUN_CONTEXT = 5139  # unidic-lite's left and right id of 名詞,普通名詞,一般
_COST = 3000
_COLUMNS = 30
_BUILD = "import sys, fugashi; fugashi.build_dictionary(sys.argv[1])"


def read_dictionary(path: Path | str) -> tuple[str, ...]:
    """One term a line; blank lines and lines that start with # are skipped. Normalized, without repeats."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"The dictionary {path} cannot be read: {error.strerror}.") from error
    try:
        text = data.decode(encoding_of(data))
    except InputError as error:
        raise InputError(f"The dictionary {path} cannot be read: {error} Save it as UTF-8, one term a line.") from None
    lines = ((number, normalize(line).text.strip()) for number, line in enumerate(text.splitlines(), 1))
    return _distinct(_term(line, f"{path}, line {number}") for number, line in lines if line and line[0] != "#")


def checked_terms(terms: Iterable[str]) -> tuple[str, ...]:
    """Terms given in code, held to the same rules as those of a file."""
    if isinstance(terms, str | bytes) or not isinstance(terms, Iterable):
        raise InputError("dictionary must be a sequence of terms. Read a file of them with read_dictionary.")
    return _distinct(_term(term, f"Dictionary term {number}") for number, term in enumerate(terms, 1))


def compile_dictionary(terms: tuple[str, ...], system: Path, folder: Path) -> Path:
    """Build MeCab's binary form in `folder`, in a child process, because MeCab exits on any failure."""
    with (folder / "user.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(map(_row, terms))
    arguments = f'mecab-dict-index -f utf8 -t utf8 -d "{system.as_posix()}" -u user.dic user.csv'
    done = subprocess.run([sys.executable, "-c", _BUILD, arguments], cwd=folder, capture_output=True, check=False)
    if done.returncode:
        raise MatomeError(f"The user dictionary could not be built: {done.stderr.decode(errors='replace').strip()}")
    return folder / "user.dic"


def _term(given: object, place: str) -> str:
    if not isinstance(given, str):
        raise InputError(f"{place}: a term must be text, not {type(given).__name__}.")
    term = normalize(given).text.strip()
    if len(term) > MAX_TERM_CHARS:
        raise LimitError(f"{place}: a term has at most {MAX_TERM_CHARS} characters. Write one term a line.")
    if any(char in term for char in ' ,"、。'):
        raise InputError(f"{place}: {term!r} holds a space, comma, quote or full stop. Write one term a line.")
    if not any(char.isalnum() for char in term):
        raise InputError(f"{place}: {term!r} holds no letter or digit. Remove it.")
    return term


def _distinct(terms: Iterable[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(terms))
    if len(distinct) > MAX_TERMS:
        raise LimitError(f"The dictionary has {len(distinct):,} terms; the limit is {MAX_TERMS:,}.")
    return distinct


def _row(term: str) -> list[str | int]:
    head: list[str | int] = [term, _COMMON_NOUN_CONTEXT, _COMMON_NOUN_CONTEXT, _COST, "名詞", "普通名詞", "一般"]
    row = [*head, "*", "*", "*", "*", term, USER_MARK, "*", term]
    return row + ["*"] * (_COLUMNS - len(row))
