"""The words within a run of katakana, which the tagger takes whole: ダイヤフラム and ポンプ in ダイヤフラムポンプ."""

import os
import re
import threading
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import fugashi
import unidic_lite

from summarizer.text.words import term_of

KATAKANA = re.compile("[ァ-ヺー]+")
_TO_KATAKANA = str.maketrans({chr(code): chr(code + 0x60) for code in range(ord("ぁ"), ord("ゖ") + 1)})
_HIRAGANA = re.compile("[ぁ-ゖ][ぁ-ゖー]{2,}")
_PARTICLE = re.compile("(?:から|まで|より|[がをにのはもとでへや]|$)")
_OPENS_NO_WORD = frozenset("ァィゥェォャュョッンー")
_MIN_COMPOUND_CHARS, _MAX_COMPOUND_CHARS = 5, 40
# In the units of the dictionary's own costs, where a common loanword has about 2,000.
_PART_COST, _SHORT_COST, _NATIVE_COST = 4_000, 6_000, 4_000
_UNKNOWN_COST, _UNKNOWN_CHAR_COST = 3_000, 3_000


class Part(NamedTuple):
    term: str
    start: int
    end: int


class _Entry(NamedTuple):
    """A common noun of the dictionary. A loanword's lemma carries its source: モーター-motor."""

    start: int
    end: int
    cost: int
    lemma: str
    is_loan: bool


def compound_parts(word: str, lemma: str) -> tuple[Part, ...]:
    """The parts of a word in katakana, or none. One that is a single word abroad, such as a forklift, stays whole."""
    source = lemma.partition("-")[2]
    if not _MIN_COMPOUND_CHARS <= len(word) <= _MAX_COMPOUND_CHARS or source.isalpha():
        return ()
    entries = _entries(word)
    is_known = any((each.start, each.end) == (0, len(word)) for each in entries)
    best: dict[int, tuple[int, tuple[_Entry, ...]]] = {0: (0, ())}
    for entry in sorted(entries if is_known else entries + _remainders(word, entries)):
        end = entry.end + word.startswith("ー", entry.end)
        if entry.start in best and end - entry.start < len(word):
            cost, path = best[entry.start]
            path = (*path, entry._replace(end=end))
            cost += entry.cost + _PART_COST + _SHORT_COST * (end - entry.start < 3) + _NATIVE_COST * (not entry.is_loan)
            # Short words can spell anything, so a compound may have one of them.
            if sum(each.end - each.start < 3 for each in path) < 2 and (entry.lemma or len(path) < 2 or path[-2].lemma):
                best[end] = min(best.get(end, (cost, path)), (cost, path))
    parts: list[Part] = []
    for start, end, _, lemma, _ in best.get(len(word), (0, ()))[1]:
        inner = compound_parts(word[start:end], lemma) if lemma else ()
        whole = Part(term_of(word[start:end], "名詞", "", "", lemma), 0, end - start)
        parts += (Part(term, start + a, start + b) for term, a, b in inner or [whole])
    return tuple(parts)


def _remainders(word: str, entries: list[_Entry]) -> list[_Entry]:
    """What lies between the known words, as words that the dictionary lacks."""
    edges = {edge for each in entries if each.is_loan and each.end - each.start > 2 for edge in each[:2]}
    cuts = sorted({0, len(word), *(cut for cut in edges if word[cut : cut + 1] not in _OPENS_NO_WORD)})
    return [
        _Entry(start, end, _UNKNOWN_COST + _UNKNOWN_CHAR_COST * (end - start), "", True)
        for start, end in combinations(cuts, 2)
        if end - start > 2
    ]


def in_katakana(text: str) -> str:
    """`text` with the loanwords in katakana that were typed but not converted: ふぉーくりふとの事故."""

    def converted(run: re.Match[str]) -> str:
        typed, kana = run[0], run[0].translate(_TO_KATAKANA)
        loans = [each for each in _entries(kana[:_MAX_COMPOUND_CHARS]) if each.is_loan and each.end - each.start > 2]
        reached = {0}
        for each in sorted(loans):
            reached |= {each.end} if each.start in reached else set()
        end = max(at for at in reached if not at or _PARTICLE.match(typed, at))
        # After a kanji, hiragana is as a rule its ending or a particle.
        return kana[:end] + typed[end:] if not run.start() or "ー" in typed[:end] else typed

    return _HIRAGANA.sub(converted, text)


def _entries(kana: str) -> list[_Entry]:
    tagger, lock = _lattice(os.getpid())
    with lock:
        rows = [line.split("\t") for line in tagger.parse(kana).split("\n")]
    # The tagger counts bytes, of which a kana has three.
    return [
        _Entry(start := int(row[0]) // 3, start + len(row[1]), int(row[2]), row[4], row[5] == "外")
        for row in rows
        if len(row) > 1 and row[3] == "普通名詞" and len(row[1]) > 1
    ]


@lru_cache(maxsize=1)
def _lattice(pid: int) -> tuple[Any, threading.Lock]:
    """A tagger that lists every word of the dictionary in a text. Each process has its own, for the lock's sake."""
    system = Path(unidic_lite.DICDIR).as_posix()
    formats = r'-F "%ps\t%m\t%c\t%f[1]\t%f[7]\t%f[12]\n" -U "\n" -E "EOS"'
    return fugashi.GenericTagger(f'-d "{system}" -r "{system}/mecabrc" -O "" -a {formats}'), threading.Lock()
