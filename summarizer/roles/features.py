"""What the network sees of a text: its words, and for each clause the words and the clauses that it looks at."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby, pairwise, repeat
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.text.brackets import before_an_aside
from summarizer.text.clauses import Tagged
from summarizer.text.words import Role, Word

Floats = NDArray[np.float32]
Places = NDArray[np.intp]

SLOTS = 9  # the last four words, the last two with content, the subject, the object, and the first word
NEIGHBOURS = 4  # the clauses before and after, and the first and the last of the sentence
REACH = 5  # how many clauses on either side are pooled
TRAITS = 9
NONE = -1  # the place of the row of zeros that ends each table

_MAX_ENDING = 12
_TOPIC_WORDS = 14
_MARKS = frozenset([Role.SYMBOL, Role.JOINER])
_STEPS = np.arange(1, REACH + 1)
_AS_NEIGHBOUR = np.arange(-NEIGHBOURS, 0)
_AROUND = np.array([-_STEPS, _STEPS])


class Clause(NamedTuple):
    """Words `first` to `stop` of sentence number `sentence`."""

    sentence: int
    first: int
    stop: int


class Block(NamedTuple):
    """Clauses that see each other. `before` and `after` count the text's others, where it is too long for one."""

    tagged: Sequence[Tagged]
    clauses: Sequence[Clause]
    before: int = 0
    after: int = 0


class Inputs(NamedTuple):
    """`words` has a row for each word of each clause: the numbers of its names, the pair's last.

    The others have a row for each clause. `starts` and `slots` are places in `words`; `neighbours` and `around`
    are places among the clauses. `cues` are the numbers of names too.
    """

    words: Places
    starts: Places
    slots: Places
    neighbours: Places
    around: Places
    traits: Floats
    cues: Places


class Describer:
    """Describes words in the numbers of their names, where 0 stands for an unknown name."""

    def __init__(self, numbers: Mapping[str, int]) -> None:
        def packed(names: Iterable[str]) -> bytes:
            return array("q", map(numbers.get, names, repeat(0))).tobytes()

        shapes, self._pairs = _pair_table(numbers)

        @lru_cache(maxsize=50_000)
        def describe(word: Word) -> bytes:
            return packed(names_of(word)) + array("q", [shapes.get(word.shape, 0)]).tobytes()

        @lru_cache(maxsize=8_000)
        def cues(ending: tuple[Word, ...]) -> bytes:
            return packed(cues_of(ending))

        @lru_cache(maxsize=2_000)
        def frame(topic: str, verdict: str) -> bytes:
            return packed(frame_cues(topic, verdict))

        self._describe, self._cues, self._frame = describe, cues, frame

    def inputs(self, blocks: Sequence[Block]) -> Inputs:
        words: list[Word] = []
        places: list[int] = []
        traits: list[float] = []
        cues: list[bytes] = []
        for tagged, clauses, before, after in blocks:
            start, total = len(cues), before + len(clauses) + after
            end = start + len(clauses)
            for sentence, group in groupby(clauses, itemgetter(0)):
                whole, spans, opening = tagged[sentence].words, list(group), len(cues)
                closing, frame = opening + len(spans) - 1, self._frame(*frame_of(whole))
                is_first, is_unclosed = not before and opening == start, whole[-1].surface != "。"
                for at, (_, first, stop) in enumerate(spans, opening):
                    own, rank = whole[first:stop], before + at - start
                    places += _slots(own, len(words))
                    places += at - 1 if at > start else NONE, at + 1 if at + 1 < end else NONE, opening, closing
                    places += start, end
                    traits += (rank + 0.5) / total, 1 / (rank + 1), 1 / (total - rank), is_first, at == opening
                    traits += at == closing, min(stop - first, 40) / 20, min(total, 30) / 15, is_unclosed
                    cues.append(frame + self._cues(ending_of(own)))
                    words += own
        table = np.fromiter(places, np.intp, len(places)).reshape(len(cues), -1)
        neighbours, around = table[:, SLOTS:-2], np.arange(len(cues))[:, None, None] + _AROUND
        around[(around < table[:, -2:-1, None]) | (around >= table[:, -1:, None])] = NONE
        shapes = np.frombuffer(b"".join([*cues, bytes(len(cues[0]))]), np.int64).reshape(len(cues) + 1, -1)
        names = np.frombuffer(bytearray().join(map(self._describe, words)), np.int64).reshape(len(words), -1)
        names[1:, -1] = self._pairs[names[:-1, -1], names[1:, -1]]
        names[table[:, SLOTS - 1], -1] = 0  # a clause's first word follows nothing
        return Inputs(
            names,
            table[:, SLOTS - 1],
            table[:, :SLOTS],
            neighbours,
            around,
            np.fromiter(traits, np.float32, len(traits)).reshape(-1, TRAITS),
            np.concatenate([shapes[:-1, :-NEIGHBOURS], shapes[neighbours, _AS_NEIGHBOUR]], axis=1),
        )


def _pair_table(numbers: Mapping[str, int]) -> tuple[dict[str, int], NDArray[np.int32]]:
    """A number for each shape, from 1, and by two of those the number of the pair's name."""
    joined = [name for name in numbers if "→" in name]
    pairs = {split[::2]: numbers[name] for name in joined for split in (name.partition("→"), name.rpartition("→"))}
    shapes = {shape: at for at, shape in enumerate(dict.fromkeys(chain.from_iterable(pairs)), 1)}
    table = np.zeros((len(shapes) + 1, len(shapes) + 1), np.int32)
    for (first, second), number in pairs.items():
        table[shapes[first], shapes[second]] = number
    return shapes, table


def clauses_of(number: int, sentence: Tagged, first: int) -> list[Clause]:
    """The clauses of a sentence from word `first` on."""
    bounds = [first, *[start for start in sentence.clauses if start > first], len(sentence.words)]
    return [Clause(number, start, stop) for start, stop in pairwise(bounds) if start < stop]


def names_of(word: Word) -> tuple[str, str, str, str, str]:
    """A word's first and last kanji say something of a word that is otherwise unknown: 損, 漏, 傷."""
    pos1, pos2, pos3, _, form, lemma = word.fields
    kanji = [char for char in lemma if "一" <= char <= "鿿"] if word.term and word.role != Role.NAME else []
    return (
        word.role if word.role in (Role.NAME, Role.NUMBER, Role.LATIN) else f"{pos1[0]}:{lemma.partition('-')[0]}",
        f"{pos1}-{pos2}-{pos3}-{form.partition('-')[0]}",
        f"字:{kanji[0]}" if kanji else "",
        f"字:{kanji[-1]}" if len(kanji) > 1 else "",
        f"類:{word.shape}" if word.term else "",
    )


def pairs_of(words: Sequence[Word]) -> Iterable[str]:
    """For each word, its shape after that of the word before: 未 and a safeguard, a defect and ため."""
    return map("→".join, pairwise(["", *[word.shape for word in words]]))


def ending_of(words: Sequence[Word]) -> tuple[Word, ...]:
    """A clause's last word with content, and the function words after it."""
    words = _without_a_last_aside(words)
    last = len(words) - 1
    while last > 0 and not words[last].content and len(words) - last < _MAX_ENDING:
        last -= 1
    return tuple(words[last:])


def _without_a_last_aside(words: Sequence[Word]) -> Sequence[Word]:
    if len(words) > 3 and words[-2].surface == ")" and words[-1].role in _MARKS:
        return [*words[: before_an_aside(words, len(words) - 1)], words[-1]]
    return words


def cues_of(ending: Sequence[Word]) -> list[str]:
    """The grammar of a clause's ending, which is the same in every trade. The last are for its neighbours to see."""
    form = [ending[0].role, *(word.fields[5] for word in ending[1:] if word.role not in _MARKS)]
    denies = any(word.role == Role.NEGATION for word in ending)
    close, shape = " ".join(form[-2:]), ending[0].shape
    return [
        *(f"末:{name}" for name in names_of(ending[0])),
        f"形:{' '.join(form)}",
        f"形:{' '.join(form[-3:])}:3",
        f"形:{close}:2",
        f"形:{form[-1]}:1",
        f"否:{denies}:{form[-1]}",
        f"否:{denies}",
        f"義:{shape} {' '.join(form[1:])}",
        f"義:{shape} {form[-1]} {denies}:1",
        *(f"{neighbour}:{close}" for neighbour in range(NEIGHBOURS)),
    ]


def frame_of(words: Sequence[Word]) -> tuple[str, str]:
    """What a sentence opens as being about, and what it closes by calling that: 原因は…, …が原因です."""
    surfaces = [word.surface for word in words[1:_TOPIC_WORDS]]
    return words[surfaces.index("は")].fields[5] if "は" in surfaces else "", ending_of(words)[0].content


def frame_cues(topic: str, verdict: str) -> list[str]:
    return [f"題:{topic}", f"結:{verdict}"]


def _slots(words: Sequence[Word], shift: int) -> list[int]:
    last: list[int] = []
    content: list[int] = []
    subject = acted_on = NONE
    words = _without_a_last_aside(words)
    following, at = "", shift + len(words)
    for word in reversed(words):
        at -= 1
        if word.term:
            if len(content) < 2 and word.content:
                content.append(at)
            if following == "を":
                acted_on = at if acted_on == NONE else acted_on
            elif subject == NONE and (following == "が" or following == "は"):
                subject = at
        if len(last) < 4 and word.role not in _MARKS:
            last.append(at)
        following = word.surface
    return [*last, *[NONE] * (4 - len(last)), *content, *[NONE] * (2 - len(content)), subject, acted_on, shift]
