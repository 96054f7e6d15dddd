"""What the two networks see of a token, of a bunsetsu and of a pair of bunsetsu.

A feature is a name such as "ending:は". A token's features are numbered and packed into bytes once for each distinct
word, so that describing a sentence is one join.
"""

import re
import zlib
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, starmap

import numpy as np
from numpy.typing import NDArray

from summarizer.text.brackets import CLOSERS, OPENERS
from summarizer.text.parser.network import Floats, Window
from summarizer.text.tokens import Token
from summarizer.text.words import Word as TaggedWord

CONTENT, FUNCTION, COMMA, OPENER, CLOSER, MARK = range(6)

# The chunker judges the gap before the token at offset 0.
_TOKEN_WIDTH = 6
GAP_WINDOW = Window({-2: range(4), -1: range(6), 0: range(6), 1: range(4), 2: (0, 2)})

# A bunsetsu's row: marks (0-1), ending (2-5), head word (6-10), the two words before the ending (11-12),
# first word (13-14). The head word is the last one that can stand alone before any particle or auxiliary.
_BUNSETSU_WIDTH = 15
_OUTLINE = (0, 2, 3, 6)
DEPENDENT_WINDOW = Window({-1: _OUTLINE, 0: range(_BUNSETSU_WIDTH), 1: _OUTLINE})
HEAD_WINDOW = Window({-1: _OUTLINE, 0: range(_BUNSETSU_WIDTH), 1: (*_OUTLINE, 7), 2: _OUTLINE}, DEPENDENT_WINDOW.end)

# Then come its tallies, which are counted between two bunsetsu, and its keys, which are compared:
# itself, a comma, は, a predicate, が, を; its ending, its head word's part of speech, last character and script.
_TALLIES = 6
_KEYS = 4
_MEASURED = _BUNSETSU_WIDTH + np.array([0, 0, 0, 0, 1, 1, 2, 3, 3, 4, 5, 6, 7, 8, 9])
_CAPS = np.array([1, 2, 5, 12, 1, 3, 1, 1, 3, 1, 1, 1, 1, 1, 1], dtype=np.float32)
_COUNTED = len(_CAPS) - _KEYS

_SCRIPTS = {"digit": r"\d", "latin": "[A-Za-z]", "hiragana": "[ぁ-ゖ]", "katakana": "[ァ-ー]", "kanji": "[一-鿿々]"}
_SCRIPT = re.compile("|".join(f"(?P<{name}>{letters})" for name, letters in _SCRIPTS.items()))


@dataclass(slots=True)
class Word:
    """A word's features in each part that it can play."""

    role: int
    token: bytes
    ending: bytes
    head: bytes
    before_ending: bytes
    earlier: bytes
    first: bytes
    light: bool
    topic: bool
    predicate: bool
    case_and_key: bytes
    head_keys: bytes


class Lexicon:
    """Describes text in the numbers that the two functions give to feature names. 0 stands for an unknown name."""

    def __init__(self, token_number: Callable[[str], int], bunsetsu_number: Callable[[str], int]) -> None:
        self._token_number = token_number
        self._bunsetsu_number = bunsetsu_number
        self._like = lru_cache(maxsize=5_000)(self._describe_like)
        describe = lru_cache(maxsize=30_000)(self._describe)
        # A tagged word is found by its identity, which is quicker than by its fields. A token is seldom met twice.
        self._word = lru_cache(maxsize=10_000)(lambda token: describe(token.surface, token.fields))
        self._token_margin = _pack([token_number("margin"), *[0] * (_TOKEN_WIDTH - 1)]) * Window.MARGIN
        blank = [0] * (_BUNSETSU_WIDTH + _TALLIES + _KEYS - 1)
        self._bunsetsu_margin = _pack([bunsetsu_number("margin"), *blank]) * Window.MARGIN
        self._marks = [self._numbers(f"comma:{marks & 1}", f"brackets:{marks >> 1}") for marks in range(8)]
        self._tallies = [_pack([1, flags & 1, flags >> 1 & 1, flags >> 2]) for flags in range(8)]
        self._nothing = self._describe(" ", ("",) * 6)

    def words(self, tokens: Iterable[Token | TaggedWord]) -> list[Word]:
        return list(map(self._word, tokens))

    def token_rows(self, sentences: Iterable[Sequence[Word]]) -> NDArray[np.intc]:
        """With a margin before and after each sentence, which neighbours share. Likewise the bunsetsu's."""
        packed = self._token_margin.join([b"", *[b"".join([word.token for word in each]) for each in sentences], b""])
        return np.frombuffer(packed, np.intc).reshape(-1, _TOKEN_WIDTH)

    def bunsetsu_rows(self, sentences: Iterable[tuple[Sequence[Word], Sequence[int]]]) -> NDArray[np.intc]:
        packed = self._bunsetsu_margin.join([b"", *starmap(self._bunsetsu, sentences), b""])
        return np.frombuffer(packed, np.intc).reshape(-1, _BUNSETSU_WIDTH + _TALLIES + _KEYS)

    def _bunsetsu(self, words: Sequence[Word], bounds: Sequence[int]) -> bytes:
        parts: list[bytes] = []
        nothing = self._nothing
        for start, end in pairwise(bounds):
            first = words[start]
            head = ending = before = earlier = nothing
            marks = predicate = settled = 0
            for word in words[start:end]:
                role = word.role
                if role <= FUNCTION:
                    if head is nothing or not (settled or word.light):
                        head = word
                    elif role == FUNCTION:
                        settled = True
                    if role == FUNCTION or not settled:
                        predicate |= word.predicate
                    earlier, before, ending = before, ending, word
                    marks &= 6
                elif role != MARK:
                    marks |= 1 << (role - COMMA)
            parts += (
                self._marks[marks],
                ending.ending,
                head.head,
                before.before_ending,
                earlier.earlier,
                first.first,
                self._tallies[marks & 1 | ending.topic << 1 | predicate << 2],
                ending.case_and_key,
                head.head_keys,
            )
        return b"".join(parts)

    def _numbers(self, *names: str) -> bytes:
        return _pack(map(self._bunsetsu_number, names))

    def _describe(self, surface: str, fields: tuple[str, ...]) -> Word:
        pos1, pos2, pos3, ctype, cform, lemma = fields
        role = _role(surface, pos1, pos2)
        if role == COMMA:
            surface, pos1, pos2, pos3, lemma = "、", "補助記号", "読点", "", "、"
        closed = role == FUNCTION or pos1 in ("連体詞", "接続詞") or pos2 == "非自立可能" or pos3 == "副詞可能"
        like = self._like(role, pos1, pos2, pos3, ctype, cform, surface * closed)
        lemma, last, script = lemma or surface, f"last:{surface[-1]}", _script(surface[-1])
        token = f"word:{pos1}-{surface}", f"script:{script}", f"lemma:{lemma}", last
        return Word(
            role,
            like.token + _pack(map(self._token_number, token)),
            like.ending,
            like.head + self._numbers(f"head lemma:{lemma}", f"head pos:{pos1}", last, f"script:{script}"),
            like.before_ending,
            like.earlier,
            like.first + self._numbers(f"first lemma:{lemma}"),
            like.light,
            like.topic,
            like.predicate,
            like.case_and_key,
            like.head_keys + _pack([_key(surface[-1]), _key(script)]),
        )

    def _describe_like(self, role: int, pos1: str, pos2: str, pos3: str, ctype: str, cform: str, surface: str) -> Word:
        """As far as it goes by grammar, which thousands of words share. `surface` is "" but in a closed class."""
        pos, form = f"{pos1}-{pos2}-{pos3}", cform.partition("-")[0]
        if form in ("終止形", "連体形") and surface != "な" and surface != "だ":
            # The two are spelled alike, and the tagger's guess between them is less sure than the parser's.
            form = "基本形"
        ending = f"{pos1}-{pos2}-{surface}" if surface else f"{pos1}-{form}"
        return Word(
            role,
            token=_pack(map(self._token_number, (f"pos:{pos}", f"form:{pos1}-{cform}"))),
            ending=self._numbers(
                f"ending:{ending}", f"ending form:{pos1}-{form}", f"ending pos:{pos}-{cform}", f"ending type:{ctype}"
            ),
            head=self._numbers(f"head:{pos}"),
            before_ending=self._numbers(f"before:{ending if surface else pos}"),
            first=self._numbers(f"first:{pos}"),
            earlier=self._numbers(f"earlier:{ending if surface else pos1}"),
            light=role == FUNCTION or pos2 == "非自立可能",
            topic=pos2 == "係助詞" and surface == "は",
            predicate=bool(cform),
            case_and_key=_pack([pos2 == "格助詞" and surface == "が", surface == "を", _key(ending)]),
            head_keys=_pack([_key(pos)]),
        )


def pair_features(rows: NDArray[np.intc], dependents: NDArray[np.intp], heads: NDArray[np.intp]) -> Floats:
    """For each pair of rows inside the margins: how many of each tally lie between them, and which keys differ."""
    before = rows[Window.MARGIN : -Window.MARGIN].take(_MEASURED, axis=1).astype(np.float32)
    after = before.copy()
    before[:, :_COUNTED].cumsum(axis=0, out=after[:, :_COUNTED])
    before[:, :_COUNTED] = after[:, :_COUNTED] - before[:, :_COUNTED]
    apart: Floats = np.minimum(np.abs(before.take(heads, axis=0) - after.take(dependents, axis=0)), _CAPS)
    apart /= _CAPS
    return apart


def _role(surface: str, pos1: str, pos2: str) -> int:
    if pos2 == "読点" or surface == ",":
        return COMMA
    if surface in OPENERS:
        return OPENER
    if surface in CLOSERS:
        return CLOSER
    if pos1 in ("助詞", "助動詞"):
        return FUNCTION
    return MARK if pos1 == "補助記号" else CONTENT


@lru_cache(maxsize=4_000)
def _script(character: str) -> str:
    found = _SCRIPT.match(character)
    return str(found.lastgroup) if found else "other"


@lru_cache(maxsize=4_000)
def _key(text: str) -> int:
    """A stable hash that a float32 holds exactly."""
    return zlib.crc32(text.encode(errors="replace")) & 0xFFFFFF


def _pack(numbers: Iterable[int]) -> bytes:
    return array("i", numbers).tobytes()
