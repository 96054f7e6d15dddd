"""A typed word, cut into the units that a document must have, though not side by side."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise, takewhile
from typing import NamedTuple

from summarizer.text.codes import CODE, PART
from summarizer.text.denials import denials, is_in_a_tail, nouns_before
from summarizer.text.keys import chain
from summarizer.text.words import Role, Word, is_asked_for

_NOUNS = frozenset([Role.NOUN, Role.NAME, Role.TIME, Role.COUNTER, Role.QUALITY, Role.LATIN])
_INFLECTING = frozenset([Role.VERB, Role.ADJECTIVE])
_KANJI = re.compile("[一-鿿々]+")


@dataclass(frozen=True, slots=True)
class Claim:
    """That `predicate` is denied, or told as a fact: 着用していた. `nouns` spell the nearest that it is said of."""

    predicate: str
    is_denied: bool
    nouns: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Unit:
    """`phrase` holds its keys. `text` includes a denial, `inflected` one ending, and `gap` is what went before it."""

    gap: str
    text: str
    inflected: str
    phrase: str
    last_term: str
    claim: Claim | None


class _Link(NamedTuple):
    key: str
    start: int
    end: int
    at: int  # the word that it ends in
    role: str
    is_asked_for: bool


def units_of(text: str, words: list[Word]) -> list[Unit]:
    ends = list(accumulate([word.width for word in words]))
    links = []
    for key, start, end in chain(text, words):
        at = bisect_right(ends, end - 1)
        is_code = bool(PART.fullmatch(key))
        role = (Role.NUMBER if key[0].isdigit() else Role.LATIN) if is_code else words[at].role
        links.append(_Link(key, start, end, at, role, is_code or is_asked_for(words[at])))
    groups = [[link] for link in links[:1] if link.is_asked_for]
    for before, link in pairwise(links):
        if link.is_asked_for and before.is_asked_for and _are_bound(text, before, link, words):
            groups[-1].append(link)
        elif link.is_asked_for:
            groups.append([link])
    denied, units, told = denials(words), [], 0
    for group in groups:
        start, end, at = group[0].start, group[-1].end, group[-1].at
        if len(group) == 2 and words[at - 1].surface in "未不" and words[at].fields[2].startswith("サ変"):
            denied, group = denied ^ {at}, group[1:]  # 未着用 is 着用していない
        tail = list(takewhile(is_in_a_tail, words[at + 1 :])) if end == ends[at] else []
        endings = [word for word in tail[:1] if word.fields[0] == "助動詞" and words[at].role in _INFLECTING]
        claim = None
        if words[at].term and end == ends[at] and (at in denied or _is_told_as_fact(tail)):
            claim = Claim(words[at].term, at in denied, _nearest_noun(words, bisect_right(ends, start)))
        inflected = text[start : end + sum(word.width for word in endings)]
        gap, told = text[told:start], end + sum(word.width for word in tail if at in denied)
        phrase = " ".join(link.key for link in group)
        units.append(Unit(gap, text[start:told], inflected, phrase, words[at].term, claim))
    return units


def _nearest_noun(words: list[Word], predicate: int) -> tuple[str, ...]:
    """With the word before a suffix, since 警告灯 shares its 灯 with 制動灯."""
    nouns = tuple(islice(nouns_before(words, predicate), 2))
    return nouns[: 1 + any(word.role == Role.SUFFIX and (word.term,) == nouns[:1] for word in words[:predicate])]


def _is_told_as_fact(tail: list[Word]) -> bool:
    return any(word.fields[5] == "た" for word in tail) and not any(word.role == Role.NEGATION for word in tail)


def _are_bound(text: str, first: _Link, second: _Link, words: list[Word]) -> bool:
    """An affix, a number or a shred means nothing away from its neighbour: 一/酸化, 保護/帽, 120/台, 国/内."""
    sizes = first.end - first.start, second.end - second.start
    if first.at == second.at:
        return not words[first.at].from_user or min(sizes) < 2
    if CODE.fullmatch(text, first.start, second.end):
        return True
    if first.end != second.start:
        return {first.role, second.role} <= {Role.NUMBER, Role.LATIN} and text[first.end : second.start] in (
            "/",
            ":",
            "°",
        )
    if first.role == Role.PREFIX or second.role == Role.SUFFIX:
        return True
    if first.role == Role.NUMBER or (first.role == Role.LATIN and sizes[0] == 1):
        return second.role in _NOUNS or second.role == Role.NUMBER
    is_shred = sizes[1] == 1 and second.role != Role.PREFIX and _KANJI.fullmatch(text, first.end - 1, second.end)
    return bool(is_shred) and (sizes[0] == 1 or second.role in (Role.COUNTER, Role.NUMBER))
