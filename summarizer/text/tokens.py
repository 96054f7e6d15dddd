"""Words with true offsets into the original text, by fugashi and unidic-lite."""

import os
import re
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakSet

import fugashi
import unidic_lite

from summarizer.text.dictionary import checked_terms, compile_dictionary
from summarizer.text.normalization import normalize
from summarizer.text.words import KNOWN_FORMAT, UNKNOWN_FORMAT, Role, Word, read_word

# MeCab is quadratic in a run of like characters, and crashes on very long input.
_MAX_CALL_CHARS = 1000
_UP_TO_LAST_BREAK = (re.compile(f".{{1,{_MAX_CALL_CHARS}}}。"), re.compile(f".{{1,{_MAX_CALL_CHARS}}}[ 、,]"))
_MAX_CACHED_WORDS = 60_000
_MAY_RUN_TOGETHER = re.compile(r'[]["*:-](?:[、。,()「」[\]]|(?<=[(「)」].)|(?<=:)[^\w /])')
_STRUCTURAL = frozenset("、。,:()[]「」")
_NOT_YET = "未\t接頭辞\t\t\t\t\t未\t未"
_END = "Ｅ"  # ends a reading; no normalized word can begin with it


class Token(NamedTuple):
    """`surface` is normalized; `start` and `end` index the text as given. The rest is UniDic's, "" for none.

    An unknown word's lemma is its surface. The tokens of one character that expands (㈱) share its span.
    """

    surface: str
    start: int
    end: int
    pos1: str
    pos2: str
    pos3: str
    ctype: str
    cform: str
    lemma: str

    @property
    def fields(self) -> tuple[str, str, str, str, str, str]:
        return self[3:]


class Tokenizer:
    """Takes any text, from any thread. Get one from `tokenizer_for`."""

    def __init__(self, dictionary: tuple[str, ...] = ()) -> None:
        self.dictionary = checked_terms(dictionary)
        self.user_terms = frozenset(self.dictionary)
        self._tagger = _open_tagger(self.dictionary)
        self._lock = threading.Lock()
        _OPEN.add(self)

    def __reduce__(self) -> tuple[object, ...]:
        return tokenizer_for, (self.dictionary,)

    def tokenize(self, text: str) -> list[Token]:
        """White space and control characters yield no token."""
        normalized = normalize(text)
        return [
            Token(word.surface, *normalized.span(end - len(word.surface), end), *word.fields)
            for word, end in with_ends(self.words(normalized.text))
        ]

    def words(self, normalized: str) -> list[Word]:
        """The words of a text that `normalize` gave, without positions: the fast path."""
        if len(normalized) <= _MAX_CALL_CHARS:
            read = list(map(_WORDS.__getitem__, self._lines(normalized)))
            read = self._with_marks_apart(read) if _MAY_RUN_TOGETHER.search(normalized) else read
            return self._with_prefix_freed(read) if "未" in normalized else read
        words: list[Word] = []
        spaces = ""
        for piece in _pieces(normalized):
            if lines := self._lines(piece):
                words.append(read_word(spaces + lines[0]))
                words.extend(map(_WORDS.__getitem__, lines[1:]))
                spaces = ""
            spaces += piece[len(piece.rstrip(" ")) :]
        return words

    def _with_marks_apart(self, words: list[Word]) -> list[Word]:
        """The tagger takes ]、 and "。 for one unknown mark, which hides the bracket and the end of the clause."""
        found = []
        for word in words:
            if word.role == Role.SYMBOL and len(word.surface) > 1 and not _STRUCTURAL.isdisjoint(word.surface):
                marks = [word.surface[0].rjust(word.width - len(word.surface) + 1), *word.surface[1:]]
                found += [_WORDS[line] for mark in marks for line in self._lines(mark)]
            else:
                found.append(word)
        return found

    def _with_prefix_freed(self, words: list[Word]) -> list[Word]:
        """The tagger reads 未着用 as 未着 and 用, which hides both the verb and its denial."""
        for at, (word, after) in enumerate(pairwise(words)):
            if len(word.surface) == 2 and word.surface[0] == "未" and after.width == 1 and after.role == Role.SUFFIX:
                verb, *more = map(_WORDS.__getitem__, self._lines(word.surface[1] + after.surface))
                if not more and verb.fields[2] == "サ変可能":
                    words[at : at + 2] = _WORDS[" " * (word.width - 2) + _NOT_YET], verb
        return words

    def readings(
        self, normalized: str, count: int, is_likely: Callable[[list[Word], list[Word]], bool]
    ) -> list[list[Word]]:
        """Other ways to cut a short text into words, which other text around it may favour, the likeliest first.

        `is_likely` judges each beside the best. The words of the rest are not cached, or queries would fill the memory.
        """
        with self._lock:
            output: str = self._tagger.nbest(normalized.rstrip(" "), count)
        best, *others = (reading.split("\n") for reading in output.split(f"\n{_END}")[:-1])
        read = {line: _WORDS.get(line) or read_word(line) for line in set(best).union(*others)}
        likely = [each for each in others if is_likely([read[line] for line in best], [read[line] for line in each])]
        return [list(map(_WORDS.__getitem__, each)) for each in likely]

    def _lines(self, piece: str) -> list[str]:
        with self._lock:
            output: str = self._tagger.parse(piece.rstrip(" "))
        return output.split("\n")[:-1]


def _renew_locks() -> None:
    """The parent's may have been held at the fork."""
    for each in _OPEN:
        each._lock = threading.Lock()


_OPEN: WeakSet[Tokenizer] = WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_renew_locks)


def with_ends(words: list[Word]) -> Iterator[tuple[Word, int]]:
    """Each word with the offset, in the normalized text, at which it ends."""
    end = 0
    for word in words:
        end += word.width
        yield word, end


def tokenizer_for(dictionary: tuple[str, ...] = ()) -> Tokenizer:
    """The process's tokenizer for these user terms."""
    return _cached_tokenizer(dictionary if isinstance(dictionary, tuple) else checked_terms(dictionary))


@lru_cache(maxsize=8)
def _cached_tokenizer(dictionary: tuple[str, ...]) -> Tokenizer:
    return Tokenizer(dictionary)


class _WordCache(dict[str, Word]):
    def __missing__(self, line: str) -> Word:
        if len(self) >= _MAX_CACHED_WORDS:
            self.clear()
        word = self[line] = read_word(line)
        return word


_WORDS = _WordCache()


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _MAX_CALL_CHARS:
        limit = start + _MAX_CALL_CHARS
        end = next((found.end() for rule in _UP_TO_LAST_BREAK if (found := rule.match(text, start, limit))), limit)
        yield text[start:end]
        start = end
    yield text[start:]


def _open_tagger(terms: tuple[str, ...]) -> Any:
    system = Path(unidic_lite.DICDIR).as_posix()
    options = f'-d "{system}" -r "{system}/mecabrc" -O "" -F "{KNOWN_FORMAT}" -U "{UNKNOWN_FORMAT}" -E "{_END}"'
    if not terms:
        return fugashi.GenericTagger(options)
    # The tagger maps the file into memory, so it can go at once: no cache for processes or users to share.
    with tempfile.TemporaryDirectory(prefix="matome-", ignore_cleanup_errors=True) as folder:
        compiled = compile_dictionary(terms, Path(system), Path(folder))
        return fugashi.GenericTagger(f'{options} -u "{compiled.as_posix()}"')
