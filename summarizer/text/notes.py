"""A ledger's cell has steps, and no verbs to end them: 油漏れ→パッキン劣化→交換, or the same with spaces or commas."""

from collections.abc import Sequence

from summarizer.text.words import Role, Word, wording_of

ARROWS = frozenset(["→", "⇒", "⇨", "➡", "->", "=>"])
_PAUSES = frozenset("、,/")
_TROUBLES = frozenset(["defect", "accident", "hazard", "error", "harm", "bad", "arising"])
_IN_PROSE = frozenset("がをはも")
_MOST_WORDS = 28
_OF_THEM_ALL = ("な", "無", "等", "とも", "共", "いずれ", "の有無", "有無", "は")
_VALUES = (Role.NUMBER, Role.LATIN)


def after_arrows(words: Sequence[Word]) -> list[int]:
    """The words at which a later step starts."""
    return [at + 1 for at, word in enumerate(words[1:-1], 1) if word.surface in ARROWS and not _is_a_change(words, at)]


def _is_a_change(words: Sequence[Word], arrow: int) -> bool:
    """From one value or state to another: 0.5→0.3, A棟→B棟, 温度を高温→低温に."""
    before, after = words[max(arrow - 3, 0) : arrow], words[arrow + 1 : arrow + 4]
    if after[0].role in _VALUES and any(word.role in _VALUES for word in before[-2:]):
        return True
    return any(word.surface in "をが" for word in before[:-1]) and any(word.surface in "にへ" for word in after[1:])


def after_pauses(words: Sequence[Word]) -> list[int]:
    """Likewise at spaces and commas, in a short note that does not end as a sentence does."""
    if not 2 < len(words) <= _MOST_WORDS or words[-1 - (words[-1].surface == "。")].fields[4]:
        return []
    is_prose, found = any(word.surface in _IN_PROSE for word in words), []
    for at, word in enumerate(words[:-1]):
        start = at + 1 + (words[at + 1].surface in _PAUSES)
        if start == len(words) or (is_prose if start > at + 1 else not _follows_a_space(words[start])):
            continue
        if _may_end_a_step(word) and words[start].role in "nNptlv" and not _ends_a_list(words[start:]):
            found.append(start)
    return found


def _follows_a_space(word: Word) -> bool:
    return word.width > len(word.surface)


def _may_end_a_step(word: Word) -> bool:
    is_a_verbal_noun = word.role in "nsc_" and len(word.surface) > 1 and word.surface[-1] in "りれみけち"
    is_finite = word.fields[4].startswith(("終止", "連体")) and word.surface != "な"
    is_a_deed = word.fields[2].startswith("サ変") and word.shape != "machine"
    return word.shape in _TROUBLES or word.role == Role.NEGATION or is_a_verbal_noun or is_finite or is_a_deed


def _ends_a_list(rest: Sequence[Word]) -> bool:
    """Whether the rest is said of the item before too: 漏れ、異音、振動なし, or 油漏れ　OK."""
    at = 0
    while at + 2 < len(rest) and rest[at + 1].surface in _PAUSES:
        at += 2
    following = wording_of(rest[at + 1 : at + 4])
    is_a_verdict = len(rest) - (rest[-1].surface == "。") == 1 and (
        rest[0].role == Role.LATIN or rest[0].shape == "fine"
    )
    return is_a_verdict or following.startswith(_OF_THEM_ALL)
