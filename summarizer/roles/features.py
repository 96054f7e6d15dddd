"""What the network sees of a text: its words, and for each clause the words and the clauses that it looks at."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.text.clauses import Tagged
from summarizer.text.words import Role, Word

Floats = NDArray[np.float32]
Places = NDArray[np.intp]

NAMES_OF_A_WORD = 4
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


class Inputs(NamedTuple):
    """`words` has a row for each word of each clause: the numbers of its names.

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
    """Describes words in the numbers that `number_of` gives to their names, where 0 stands for an unknown name."""

    def __init__(self, number_of: Callable[[str], int]) -> None:
        @lru_cache(maxsize=50_000)
        def describe(word: Word) -> bytes:
            return array("q", map(number_of, names_of(word))).tobytes()

        @lru_cache(maxsize=8_000)
        def cues(ending: tuple[Word, ...]) -> tuple[int, ...]:
            return tuple(map(number_of, cues_of(ending)))

        @lru_cache(maxsize=2_000)
        def frame(topic: str, verdict: str) -> tuple[int, ...]:
            return tuple(map(number_of, frame_cues(topic, verdict)))

        self._describe, self._cues, self._frame = describe, cues, frame

    def inputs(self, tagged: Sequence[Tagged], clauses: Sequence[Clause], before: int = 0, after: int = 0) -> Inputs:
        """`before` and `after` count the text's other clauses, where it is read in blocks."""
        count, total = len(clauses), before + len(clauses) + after
        opens = {clause.sentence: at for at, clause in reversed(list(enumerate(clauses)))}
        closes = {clause.sentence: at for at, clause in enumerate(clauses)}
        words: list[Word] = []
        places, traits, cues = [], [], []
        frame: tuple[int, ...] = ()
        for at, (sentence, first, stop) in enumerate(clauses):
            own, opening, closing = tagged[sentence].words[first:stop], opens[sentence], closes[sentence]
            following = at + 1 if at + 1 < count else NONE
            places.append((len(words), *_slots(own, len(words)), at - 1, following, opening, closing))
            traits.append(
                (
                    (before + at + 0.5) / total,
                    1 / (before + at + 1),
                    1 / (count - at + after),
                    not (before or opening),
                    at == opening,
                    at == closing,
                    min(stop - first, 40) / 20,
                    min(total, 30) / 15,
                    tagged[sentence].words[-1].surface != "。",
                )
            )
            if at == opening:
                frame = self._frame(*frame_of(tagged[sentence].words))
            cues.append(frame + self._cues(ending_of(own)))
            words += own
        table = np.array(places, dtype=np.intp)
        around = np.arange(count)[:, None, None] + _AROUND
        shapes = np.array([*cues, (0,) * len(cues[0])], dtype=np.intp)
        around[(around < 0) | (around >= count)] = NONE
        return Inputs(
            np.frombuffer(b"".join(map(self._describe, words)), np.int64).reshape(-1, NAMES_OF_A_WORD),
            table[:, 0],
            table[:, 1 : SLOTS + 1],
            table[:, SLOTS + 1 :],
            around,
            np.array(traits, dtype=np.float32),
            np.hstack([shapes[:-1, :-NEIGHBOURS], shapes[table[:, SLOTS + 1 :], _AS_NEIGHBOUR]]),
        )


def clauses_of(number: int, sentence: Tagged, first: int) -> list[Clause]:
    """The clauses of a sentence from word `first` on."""
    bounds = [first, *[start for start in sentence.clauses if start > first], len(sentence.words)]
    return [Clause(number, start, stop) for start, stop in pairwise(bounds) if start < stop]


def names_of(word: Word) -> tuple[str, str, str, str]:
    """A word's first and last kanji say something of a word that is otherwise unknown: 損, 漏, 傷."""
    pos1, pos2, pos3, _, form, lemma = word.fields
    kanji = [char for char in lemma if "一" <= char <= "鿿"] if word.term and word.role != Role.NAME else []
    return (
        word.role if word.role in (Role.NAME, Role.NUMBER, Role.LATIN) else f"{pos1[0]}:{lemma.partition('-')[0]}",
        f"{pos1}-{pos2}-{pos3}-{form.partition('-')[0]}",
        f"字:{kanji[0]}" if kanji else "",
        f"字:{kanji[-1]}" if len(kanji) > 1 else "",
    )


def ending_of(words: Sequence[Word]) -> tuple[Word, ...]:
    """A clause's last word with content, and the function words after it."""
    last = len(words) - 1
    while last > 0 and not words[last].content and len(words) - last < _MAX_ENDING:
        last -= 1
    return tuple(words[last:])


def cues_of(ending: Sequence[Word]) -> list[str]:
    """The grammar of a clause's ending, which is the same in every trade. The last are for its neighbours to see."""
    form = [ending[0].role, *(word.fields[5] for word in ending[1:] if word.role not in _MARKS)]
    denies = any(word.role == Role.NEGATION for word in ending)
    close = " ".join(form[-2:])
    return [
        *(f"末:{name}" for name in names_of(ending[0])),
        f"形:{' '.join(form)}",
        f"形:{' '.join(form[-3:])}:3",
        f"形:{close}:2",
        f"形:{form[-1]}:1",
        f"否:{denies}:{form[-1]}",
        f"否:{denies}",
        *(f"{neighbour}:{close}" for neighbour in range(NEIGHBOURS)),
    ]


def frame_of(words: Sequence[Word]) -> tuple[str, str]:
    """What a sentence opens as being about, and what it closes by calling that: 原因は…, …が原因です."""
    topic = next((at for at, word in enumerate(words[1:_TOPIC_WORDS]) if word.surface == "は"), None)
    return "" if topic is None else words[topic].fields[5], ending_of(words)[0].content


def frame_cues(topic: str, verdict: str) -> list[str]:
    return [f"題:{topic}", f"結:{verdict}"]


def _slots(words: Sequence[Word], shift: int) -> list[int]:
    last: list[int] = []
    content: list[int] = []
    subject = acted_on = NONE
    following = ""
    for at in range(len(words) - 1, -1, -1):
        word = words[at]
        if word.term:
            if len(content) < 2 and word.content:
                content.append(shift + at)
            if following == "を":
                acted_on = max(acted_on, shift + at)
            elif following == "が" or following == "は":
                subject = max(subject, shift + at)
        if len(last) < 4 and word.role not in _MARKS:
            last.append(shift + at)
        following = word.surface
    return [*(last + [NONE] * 4)[:4], *(content + [NONE] * 2)[:2], subject, acted_on, shift]
