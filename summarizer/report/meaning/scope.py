"""Where leaving a word out is safe at all.

That a fire broke out in the north store entails that a fire broke out. Nothing of the kind holds for a rule, a plan,
a condition, a denial or a record: there, every circumstance narrows the claim. Such a stretch is a *scope*.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import Phrase, Role

CLAUSE_ROLES = frozenset([Role.CHAIN, Role.CONTRAST, Role.REASON, Role.CONDITION])
_UNTENSED = frozenset([Role.CHAIN, Role.ADVERB])


class Scope(Enum):
    EVENT = auto()  # something that took place: the only scope whose circumstances may be cut
    NEGATION = auto()
    CONDITION = auto()
    GENERAL = auto()  # a rule, a plan, a possibility, a lasting state
    TOTALITY = auto()  # stopped, finished, first, largest, only
    RESTRICTION = auto()  # a clause that says which ones are meant


@dataclass(frozen=True, slots=True)
class Reading:
    """A sentence's phrases, each one's dependents, and the scope in which those dependents stand."""

    phrases: Sequence[Phrase]
    dependents: Sequence[Sequence[int]]
    scopes: Sequence[Scope]

    def head_of(self, index: int) -> Phrase:
        return self.phrases[self.phrases[index].head]

    def scope_of(self, index: int) -> Scope:
        return self.scopes[self.phrases[index].head]

    def first_under(self, index: int) -> int:
        """The first phrase of the subtree."""
        while self.dependents[index]:
            index = self.dependents[index][0]
        return index


def read_scopes(phrases: Sequence[Phrase]) -> Reading:
    dependents: list[list[int]] = [[] for _ in phrases]
    for index, phrase in enumerate(phrases[:-1]):
        dependents[phrase.head].append(index)
    scopes = [Scope.EVENT] * len(phrases)
    for index in reversed(range(len(phrases))):
        phrase = phrases[index]
        outer = Scope.EVENT if phrase.role in (Role.ROOT, Role.CONTRAST) else scopes[phrase.head]
        scopes[index] = _own_scope(phrases, index, dependents[index]) if outer is Scope.EVENT else outer
    return Reading(phrases, dependents, scopes)


def has_happened(phrase: Phrase) -> bool:
    """Past, or in progress (ている)."""
    endings = [token.lemma for token in phrase.tokens[-5:]]
    return "た" in endings or ("て" in endings and ("居る" in endings or "おる" in endings))


def _own_scope(phrases: Sequence[Phrase], index: int, dependents: Sequence[int]) -> Scope:
    phrase = phrases[index]
    if phrase.negated:
        return Scope.NEGATION
    if phrase.role is Role.CONDITION:
        return Scope.CONDITION
    if lexicon.RESTRICTION.search(phrase.text):
        return Scope.TOTALITY
    if not phrase.predicate and phrase.role is not Role.ROOT:
        return Scope.EVENT
    if lexicon.TOTAL_PREDICATE.search(phrase.text):
        return Scope.TOTALITY
    if any(lexicon.RANKING.search(phrases[each].text) for each in (index, *dependents)):
        return Scope.TOTALITY
    if phrase.role is Role.RELATIVE and not _states_content(phrases[phrase.head]):
        return Scope.RESTRICTION
    if phrase.role in _UNTENSED or phrase.end < phrase.tokens[-1].end or has_happened(phrase):
        customary = index and phrases[index - 1].text in ("ことに", "ことと") and phrase.stem.endswith("いる")
        return Scope.GENERAL if customary else Scope.EVENT
    passes_on = index and lexicon.HEARSAY.search(phrases[index - 1].text + phrase.text)
    return Scope.EVENT if passes_on and has_happened(phrases[index - 1]) else Scope.GENERAL


def _states_content(noun: Phrase) -> bool:
    """Whether the clause before this noun tells what happened, and does not pick out one thing among others."""
    return noun.stem in ("こと", "事", "の", "事件", "事故", "問題", "トラブル", "騒ぎ", "疑い", "容疑", "ため")
