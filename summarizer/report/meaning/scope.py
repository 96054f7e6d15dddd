"""Where leaving a word out is safe at all.

That a fire broke out in the north store entails that a fire broke out. Nothing of the kind holds for a rule, a plan,
a condition, a denial or a record: there, every circumstance narrows the claim. Such a stretch is a *scope*.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import CLAUSE_ROLES, Phrase, Role, has_happened

# A short sentence makes one point, and each modifier was put there to limit it. From this length on, a sentence about
# named things is mostly description piled on an event, and may lose whatever leaves a true statement.
LONG_CHARS = 54

_UNTENSED = frozenset([Role.CHAIN, Role.ADVERB])
_OCCURRED = frozenset(["あった", "起きた", "起こった", "発生した", "ありました", "起きました", "発生しました"])


class Scope(IntEnum):
    """From the loosest to the strictest. A phrase stands in the strictest scope above it."""

    EVENT = auto()  # something that took place
    PLAN = auto()  # what a long sentence reports as announced or decided
    TOTALITY = auto()  # stopped, finished, first, largest
    GENERAL = auto()  # a rule, an intention, a possibility, a lasting state
    RESTRICTION = auto()  # words that say which ones are meant
    CONDITION = auto()
    NEGATION = auto()


@dataclass(frozen=True, slots=True)
class Reading:
    """A sentence's phrases, each one's dependents, and the scope in which those dependents stand."""

    phrases: Sequence[Phrase]
    dependents: Sequence[Sequence[int]]
    scopes: Sequence[Scope]
    long: bool

    def head_of(self, index: int) -> Phrase:
        return self.phrases[self.phrases[index].head]

    def scope_of(self, index: int) -> Scope:
        return self.scopes[self.phrases[index].head]

    def roles_under(self, index: int) -> set[Role]:
        """The roles of the phrase's own dependents."""
        return {self.phrases[each].role for each in self.dependents[index]}

    def later_siblings(self, index: int) -> list[int]:
        return [each for each in self.dependents[self.phrases[index].head] if each > index]

    def first_under(self, index: int) -> int:
        """The first phrase of the subtree."""
        while self.dependents[index]:
            index = self.dependents[index][0]
        return index


def read_scopes(phrases: Sequence[Phrase], long: bool) -> Reading:
    dependents: list[list[int]] = [[] for _ in phrases]
    for index, phrase in enumerate(phrases[:-1]):
        dependents[phrase.head].append(index)
    scopes = [Scope.EVENT] * len(phrases)
    for index in reversed(range(len(phrases))):
        phrase = phrases[index]
        outer = scopes[phrase.head]
        if _stands_apart(phrase, phrases[phrase.head], outer, long):
            outer = Scope.EVENT
        if outer < Scope.GENERAL:
            outer = max(outer, _own_scope(phrases, index, dependents[index], long))
        scopes[index] = outer
    return Reading(phrases, dependents, scopes, long)


def is_long(phrases: Sequence[Phrase]) -> bool:
    """A sentence that names nothing has only its modifiers to say which pump or which lot, however long it is."""
    return phrases[-1].end - phrases[0].start >= LONG_CHARS and any(map(_holds_a_name, phrases))


def _holds_a_name(phrase: Phrase) -> bool:
    if phrase.named or (phrase.role is Role.SOURCE and lexicon.PRESS.search(phrase.text)):
        return True
    if lexicon.BRANCH.search(phrase.stem):  # 埼玉工場 is to its staff what 第2工場 is
        return False
    return any(token.pos2 == "固有名詞" and token.pos3 != "人名" for token in phrase.tokens)


def _stands_apart(phrase: Phrase, head: Phrase, outer: Scope, long: bool) -> bool:
    """Whether the phrase opens a statement of its own, outside the scope of its head."""
    if phrase.role in (Role.ROOT, Role.CONTRAST):
        return True
    if phrase.role is Role.RELATIVE:
        if head.person or not long or outer is Scope.NEGATION:
            return head.person
        affected = head.role in (Role.OBJECT, Role.SUBJECT, Role.TOPIC)
        describes = outer is Scope.PLAN or (head.specific and not affected and outer < Scope.RESTRICTION)
        return head.named or (describes and has_happened(phrase))
    if outer is Scope.TOTALITY:
        return (phrase.role in CLAUSE_ROLES and phrase.comma) or (long and phrase.role in (Role.TOPIC, Role.SETTING))
    return False


def _own_scope(phrases: Sequence[Phrase], index: int, dependents: Sequence[int], long: bool) -> Scope:
    phrase = phrases[index]
    if phrase.negated:
        return Scope.NEGATION
    if phrase.role is Role.CONDITION:
        return Scope.CONDITION
    if phrase.limited:
        return Scope.RESTRICTION
    if lexicon.INTENTION.match(phrase.text):
        return Scope.GENERAL
    if not phrase.predicate and phrase.role is not Role.ROOT:
        # The parser may have passed over the negation that an object belongs to: 使った部品を戻さないよう求めた.
        denied = phrase.role is Role.OBJECT and any(each.negated for each in phrases[index + 1 : phrase.head])
        return Scope.NEGATION if denied else Scope.EVENT
    # A root that still ends in a continuative is an earlier clause of a past sentence.
    chained = phrase.role is Role.ROOT and phrase.tokens[-1].cform.startswith("連用")
    took_place = phrase.role in _UNTENSED or chained or has_happened(phrase)
    ranked = any(lexicon.RANKING.search(phrases[each].text) for each in (index, *dependents))
    if ranked or lexicon.TOTAL_PREDICATE.search(phrase.text):
        return Scope.TOTALITY if took_place else Scope.GENERAL
    if phrase.role is Role.RELATIVE and not long and not states_content(phrases[phrase.head]):
        return Scope.RESTRICTION
    if took_place:
        customary = index and phrases[index - 1].text in ("ことに", "ことと") and phrase.stem.endswith("いる")
        decided = phrase.role is Role.ROOT and phrase.text.startswith(("ことにな", "こととな", "事にな"))
        return Scope.GENERAL if customary or (decided and not long) else Scope.PLAN if decided else Scope.EVENT
    passes_on = index and lexicon.HEARSAY.search(phrases[index - 1].text + phrase.text)
    if passes_on and has_happened(phrases[index - 1]):
        return Scope.EVENT
    if states_content(phrases[phrase.head]) and phrase.head == len(phrases) - 2 and phrases[-1].text in _OCCURRED:
        return Scope.GENERAL if phrases[phrase.head].stem in ("こと", "事") else Scope.EVENT
    if not long:
        return Scope.GENERAL
    if phrase.role is Role.ROOT:
        return Scope.PLAN if lexicon.NEWS_PREDICATE.search(phrase.text) else Scope.GENERAL
    return Scope.EVENT if phrases[-1].text.startswith("成功し") else Scope.PLAN


def states_content(noun: Phrase) -> bool:
    """Whether the clause before this noun tells what happened, and does not pick out one thing among others."""
    return noun.stem in ("こと", "事", "の", "事件", "事故", "問題", "トラブル", "騒ぎ", "一幕", "疑い", "容疑", "ため")
