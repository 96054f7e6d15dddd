"""Bunsetsu as the rules see them: each with the part that it plays in its sentence."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from summarizer.report.meaning import lexicon
from summarizer.summary import Span
from summarizer.text.tokens import Token

# (a, b): phrase a is never shown without phrase b.
Need = tuple[int, int]


class Role(IntEnum):
    ROOT = auto()
    CONNECTIVE = auto()  # また、
    SOURCE = auto()  # 担当者によると、
    TOPIC = auto()  # 主軸は
    SUBJECT = auto()  # 主軸が
    OBJECT = auto()  # 主軸を
    CASE = auto()  # に, と, から, まで, より, について and the like
    QUOTE = auto()  # 休止すると
    OCCASION = auto()  # 昨日の点検で、 before something that took place
    TIME = auto()  # 18日に
    SETTING = auto()  # 倉庫で
    MEANS = auto()  # 契約に基づいて
    REASON = auto()  # 工事のため、
    CONDITION = auto()  # 超えた場合は, 続けると, 上げても, 着用せずに
    CHAIN = auto()  # 交換し、
    CONTRAST = auto()  # 求めたが、
    GENITIVE = auto()  # 主軸の
    RELATIVE = auto()  # 納入した(部品)
    ADVERB = auto()
    NOUN = auto()  # no particle: an item of a list, an apposition, an amount


SUBJECT_ROLES = frozenset([Role.TOPIC, Role.SUBJECT])
COMPLEMENT_ROLES = frozenset([Role.OBJECT, Role.QUOTE])
CLAUSE_ROLES = frozenset([Role.CHAIN, Role.CONTRAST, Role.REASON, Role.CONDITION])


class Phrase(NamedTuple):
    """A bunsetsu, or several that stand or fall together, such as a quotation.

    `text` is normalized, without closing punctuation and parentheses; `stem` is `text` without its particles and
    auxiliaries. `glosses` are the parentheses that only give another name, `asides` those that add a detail.
    `limited`: it says "only" or "except", be it in parentheses.
    """

    tokens: tuple[Token, ...]
    start: int
    end: int
    head: int
    role: Role
    text: str
    stem: str
    comma: bool
    predicate: bool
    negated: bool
    named: bool
    person: bool
    specific: bool
    limited: bool
    glosses: tuple[Span, ...]
    asides: tuple[Span, ...]


def has_happened(phrase: Phrase) -> bool:
    """Past, in progress (ている), or a result (…が優勝。)."""
    if phrase.role is Role.ROOT and not phrase.predicate:
        return bool(lexicon.OUTCOME.search(phrase.text))
    endings = [token.lemma for token in phrase.tokens[-5:]]
    return "た" in endings or ("て" in endings and ("居る" in endings or "おる" in endings))


def is_clause_end(phrase: Phrase) -> bool:
    return phrase.role in CLAUSE_ROLES and phrase.predicate


def is_set_off_reason(phrase: Phrase) -> bool:
    """…のため、 whose subject is its own affair."""
    return phrase.role is Role.REASON and phrase.comma and phrase.text.endswith(("ため", "ので"))


def relative_partner(phrases: Sequence[Phrase], index: int) -> int:
    """The verb of a relative clause that the clause at `index` may be the first half of; 0 if there is none."""
    for later in range(index + 1, phrases[index].head):
        phrase = phrases[later]
        if phrase.role in SUBJECT_ROLES or is_clause_end(phrase):
            break
        if phrase.role is Role.RELATIVE and any(token.pos1 == "動詞" or token.lemma == "た" for token in phrase.tokens):
            return later
    return 0


def text_of(phrases: Sequence[Phrase]) -> str:
    return "".join([each.text for each in phrases])
