"""Words that point back (同部材, このうち, 翌日), and the earlier words that a reader needs to follow them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from summarizer.pruning import grammar
from summarizer.pruning.choice import Bond, Place
from summarizer.pruning.lexicon import lexicon
from summarizer.roles.texts import Text
from summarizer.text import cues
from summarizer.text.words import Role, Word, wording_of

_POINTER = re.compile(
    "[同両翌]|との間|当該|[上前]記|[こそ](?:の(?!たび|度|ほど|ところ|他|ほか)|れ(?!まで|から|ぞれ|以上)|こ(?=[でにへか]))"
)
_NAMED_ABOVE = frozenset(["当該", "上記", "前記"])
_DETERMINERS = _NAMED_ABOVE | {"同", "この"}
_DAYS = frozenset("日月年")
_IN_A_NOUN = "nNlsp"
_MISHAPS = frozenset(["accident", "defect", "harm"])
_REACH_WORDS, _SCENE_CLAUSES = 300, 4
# What a pointer costs where it points to nothing that is shown, and where it can then be left out.
_LOST, _LEFT_OUT = 1.2, 0.1


class Pointer(NamedTuple):
    """Where its bond is broken, the words of `spare` are left out: 同部材 becomes 部材."""

    bond: Bond
    spare: range = range(0)


def pointers_in(text: Text, number: int, clauses: list[int]) -> list[Pointer]:
    """`clauses` are those of sentence `number`."""
    tagged, found = text.sentences[number], []
    for match in _POINTER.finditer(tagged.normalized.text):
        at = bisect_right(tagged.ends, match.start())
        if tagged.ends[at] - len(tagged.words[at].surface) == match.start():
            clause = next((each for each in reversed(clauses) if text.clauses[each].first <= at), None)
            pointer = None if clause is None else _Search(text, clause, at).pointer()
            found += [pointer] if pointer and pointer.bond.wanted else []
    return found


class _Search:
    """For what word `at` of this clause points to."""

    def __init__(self, text: Text, clause: int, at: int) -> None:
        number, self._first, stop = text.clauses[clause]
        self._text, self._clause, self._at = text, clause, at
        self._words = text.sentences[number].words
        self._rest = self._words[at + 1 : stop]

    def pointer(self) -> Pointer | None:
        at, word, rest = self._at, self._words[self._at], self._rest
        start = bool(rest and word.surface in _NAMED_ABOVE and rest[0].role == Role.GENITIVE)
        noun = list(takewhile(lambda each: each.role in _IN_A_NOUN, rest[start:]))
        is_a_person = any(each.shape == "person" for each in noun)
        # その競走馬が opens a clause by naming a thing again. Not その場で, nor the その前方 of a noun just before.
        names_again = word.surface == "その" and at == self._first and bool(noun) and len(noun[0].surface) > 1
        if noun and (word.surface in _DETERMINERS or names_again or (word.surface == "両" and is_a_person)):
            heads = [each.surface for each in noun if each.content] or [noun[0].surface]
            wanted = self._namesakes(*heads)
            if not wanted and is_a_person and word.surface in "同両":
                wanted = self._namesakes(or_a_name=True)
            if wanted:
                if word.surface != "両" and self._may_stand_bare(noun):
                    return Pointer(Bond(at, wanted, _LEFT_OUT), range(at, at + 1 + start))
                return Pointer(Bond(at, wanted, _LOST))
        return Pointer(Bond(at, self._wanted(word.surface, has_a_noun=bool(noun)), _LOST))

    def _wanted(self, pointer: str, *, has_a_noun: bool) -> list[Place]:
        following = self._rest[0] if self._rest else self._words[self._at]
        if pointer == "と":  # 壁との間に has its other side in its own clause, or in the one before
            sides = [place for place, word in self._earlier(0) if word.surface in "とが"]
            return sides or self._verbs(1)[len(self._verbs(0)) :]
        if pointer[0] == "翌" or pointer[1:] in _DAYS or (pointer == "同" and not has_a_noun):
            return self._day(is_the_same=pointer[0] == "同")
        if cues.is_the_same(pointer) or pointer in ("同人", "同型"):
            return self._namesakes(pointer[1:], or_a_name=pointer[1:] in "社氏人者名型")
        if pointer[0] in "同両" and pointer != "同":
            return []  # 同僚, 両足
        if (pointer == "この" and has_a_noun) or following.surface in "後日":  # any of the scene will do
            return [place for place, word in self._earlier(_SCENE_CLAUSES) if word.content]
        # それに and その弾みで need the very clause before. その前方 may have its noun in its own.
        return self._verbs(1) + [place for place, word in self._earlier(0) if has_a_noun and word.content]

    def _day(self, *, is_the_same: bool) -> list[Place]:
        """After 5日後に頭痛を訴え、 翌日 is not the day after the accident. 同日 needs a date, or a clause."""
        earlier = list(self._earlier(_SCENE_CLAUSES))
        for (place, word), (_, before) in pairwise(earlier):
            if word.surface[0] == "翌" or word.surface == "後日" or (word.surface == "後" and before.surface in _DAYS):
                return [place]
        if not is_the_same:
            return []
        dates = [place for place, word in earlier if word.surface in _DAYS]
        return dates + self._verbs(_SCENE_CLAUSES)[len(self._verbs(0)) :]

    def _may_stand_bare(self, noun: list[Word]) -> bool:
        """Not the 部分 of 当該部分. Nor in a rule, under a denial or after 全ての, where it would claim more."""
        names_a_thing = len(noun) > 1 or noun[0].shape == "machine" or noun[0].fields[5] not in lexicon().relational
        if noun[0].role not in "nNpl" or noun[0].surface == "年度" or not names_a_thing:
            return False
        words = self._words
        before, ending = (wording_of(each) for each in (words[: self._at][-2:], words[-6:]))
        is_a_note = words[-2].shape in _MISHAPS and words[-2].role == Role.NOUN  # 地上に墜落。
        is_told = is_a_note or any(word.fields[5] == "た" for word in words[-4:]) or grammar.POSSIBILITY.search(ending)
        is_denied = any(word.role == Role.NEGATION for word in self._rest)
        return bool(is_told) and not (is_denied or grammar.narrows(before))

    def _namesakes(self, *nouns: str, or_a_name: bool = False) -> list[Place]:
        return [
            place
            for place, word in self._earlier(self._clause)
            if (word.surface.endswith(nouns) or (or_a_name and _may_name(word))) and word.surface[0] not in "同両"
        ]

    def _verbs(self, clauses: int) -> list[Place]:
        return [place for place, word in self._earlier(clauses) if _is_verbal(word)]

    def _earlier(self, clauses: int) -> Iterator[tuple[Place, Word]]:
        """The words before it, the nearest first, in its own clause and so many more."""
        text, own = self._text, self._clause
        spans = (text.clauses[each] for each in range(own, max(own - clauses, 0) - 1, -1))
        found = (
            ((text.sentences[number].sentence.start, at), text.sentences[number].words[at])
            for back, (number, first, stop) in enumerate(spans)
            for at in reversed(range(first, stop if back else self._at))
        )
        return islice(found, _REACH_WORDS)


def _is_verbal(word: Word) -> bool:
    return bool(word.content) and (bool(word.fields[4]) or word.fields[2].startswith("サ変"))


def _may_name(word: Word) -> bool:
    return word.role in (Role.NAME, Role.LATIN) or word.shape == "person" or "ァ" <= word.surface[0] <= "ヺ"
