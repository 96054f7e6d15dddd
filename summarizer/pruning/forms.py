"""What a phrase is by its own words: how it attaches, and what it denies, narrows or names."""

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from summarizer.pruning import grammar
from summarizer.text.brackets import Pair, bracket_pairs, outside_asides
from summarizer.text.clauses import COMMAS, CONJUNCTIVE_NOUNS
from summarizer.text.words import Role, Word


class Kind(IntEnum):
    CHAIN = auto()  # 交換し、
    CONTRAST = auto()  # 求めたが、
    REASON = auto()  # 工事のため、
    OCCASION = auto()  # 点検していたところ、 作業中、
    CONDITION = auto()  # 超えた場合は, 続けると, 着用せずに
    CONNECTIVE = auto()  # また、
    SOURCE = auto()  # 担当者によると、
    TOPIC = auto()  # 主軸は
    SUBJECT = auto()  # 主軸が
    OBJECT = auto()  # 主軸を
    CASE = auto()  # に, と, から, まで, より, について and the like
    QUOTE = auto()  # 休止すると
    TIME = auto()  # 18日に
    SETTING = auto()  # 倉庫で, 契約に基づいて
    GENITIVE = auto()  # 主軸の
    RELATIVE = auto()  # 納入した(部品), and the predicate that ends a sentence
    OTHER = auto()  # an adverb, an item of a list, an amount


LINKS = frozenset([Kind.CHAIN, Kind.CONTRAST, Kind.REASON, Kind.OCCASION])
SUBJECTS = frozenset([Kind.TOPIC, Kind.SUBJECT])
MODIFIERS = frozenset([Kind.GENITIVE, Kind.RELATIVE])

_BY_PARTICLE = {"は": Kind.TOPIC, "も": Kind.TOPIC, "が": Kind.SUBJECT, "を": Kind.OBJECT, "の": Kind.GENITIVE}
_BY_CONJUNCTION = {
    "て": Kind.CHAIN,
    "が": Kind.CONTRAST,
    "けれど": Kind.CONTRAST,
    "から": Kind.REASON,
    "し": Kind.CHAIN,
}
_SETTINGS = (
    "で",
    "では",
    "にて",
    "おいて",
    "於いて",
    "により",
    "によって",
    "基づいて",
    "基づき",
    "通じて",
    "通じ",
    "際し",
)
_PUNCTUATION = frozenset("、。,.!?")
_FUNCTION = ("助詞", "助動詞", "補助記号")
_SHORT_REMARK_CHARS = 10


class Form(NamedTuple):
    """`text` is normalized, without remarks in parentheses and closing punctuation; `last` is its last word's place.

    `key` names the phrase's noun or verb in the lexicon. `remarks` are the parentheses that set no limit.
    """

    kind: Kind
    text: str
    key: str
    last: int
    comma: bool
    predicate: bool
    past: bool
    negated: bool
    passive: bool
    named: bool
    formal: bool
    person: bool
    restricted: bool
    narrowing: bool
    ranked: bool
    refers_back: bool
    remarks: tuple[Pair, ...]


@lru_cache(maxsize=8_000)
def form_of(whole: tuple[Word, ...]) -> Form:
    pairs = bracket_pairs(whole)
    places = list(outside_asides(whole, pairs) if pairs else range(len(whole))) or [0]
    remarks, caveat = _remarks(whole, places) if pairs else ((), False)
    comma = whole[places[-1]].surface in COMMAS
    while len(places) > 1 and whole[places[-1]].surface in _PUNCTUATION:
        places.pop()
    words = [whole[at] for at in places]
    text = "".join([word.surface for word in words])
    own = _before_postposition(words, text)
    stop = len(own)
    while stop > 1 and own[stop - 1].fields[0] in _FUNCTION and own[stop - 1].surface not in "」』":
        stop -= 1
    noun, quoted = own[stop - 1], own[stop - 1].surface in "」』"
    outside = own[stop - 1 :] if quoted else own
    inflected = [word.fields[5] for word in outside if word.fields[4] and not word.fields[4].startswith("語幹")]
    # The で of 倉庫で is tagged now as a particle, now as a copula.
    predicate = bool(inflected) and not (inflected == ["だ"] and text.endswith(("で", "では")))
    restricted = not quoted and bool(grammar.RESTRICTION.search(text))
    return Form(
        kind=_kind(words, text, noun, predicate, comma, is_postposed=len(own) < len(words)),
        text=text,
        key=_key(own, stop, predicate),
        last=places[-1],
        comma=comma,
        predicate=predicate,
        past="た" in inflected or "居る" in inflected[1:] or "おる" in inflected[1:],
        negated=not grammar.NEGATIONS.isdisjoint(inflected) or noun.fields[5] == "無し",
        passive=not grammar.PASSIVES.isdisjoint(inflected),
        named=quoted or any(map(_is_a_name, own[max(stop - 3, 0) : stop])),
        formal=_is_formal(own[:stop]),
        person=noun.fields[2] == "人名" or noun.surface.endswith(grammar.PERSONS),
        restricted=restricted,
        narrowing=restricted or caveat or (not quoted and bool(grammar.NARROWING.search(text))),
        ranked=not quoted and bool(grammar.RANKING.search(text)),
        refers_back=bool(grammar.REFERS_BACK.match(text)) or (text[-1] == "も" and stop == len(words) - 1),
        remarks=remarks,
    )


def _is_formal(noun: Sequence[Word]) -> bool:
    """こと, 際 or 際等, which say nothing without a modifier."""
    first = noun[0]
    if first.role == Role.OTHER or (
        len(noun) == 2 and noun[1].surface == "等" and first.fields[5] in CONJUNCTIVE_NOUNS
    ):
        return True
    return len(noun) == 1 and first.role in (Role.TIME, Role.SUFFIX, Role.COUNTER)


def _is_a_name(word: Word) -> bool:
    """The dictionary takes many a machine part for a foreign first name (コレット), and acronyms for firms."""
    return word.role == Role.NAME and not (word.fields[2] == "人名" and "ァ" <= word.surface[0] <= "ヺ")


def _before_postposition(words: list[Word], text: str) -> list[Word]:
    found = grammar.POSTPOSITION.search(text, max(len(text) - 8, 1))
    stop, length = len(words), len(text)
    while found and stop > 1 and length > found.start():
        stop -= 1
        length -= len(words[stop].surface)
    return words[:stop]


def _key(words: Sequence[Word], stop: int, predicate: bool) -> str:
    """A verb by its first word (交換 of 交換した); a noun by its last, with a dash if that ends a compound."""
    if predicate:
        first = next(at for at, word in enumerate(words) if word.fields[4])
        return words[first - (first > 0 and words[first].fields[5] in ("為る", "だ"))].fields[5]
    return "-" * (stop > 1) + words[stop - 1].fields[5]


def _remarks(whole: Sequence[Word], outside: Sequence[int]) -> tuple[tuple[Pair, ...], bool]:
    """The parentheses that give a measure or another name, and whether any says "only" or "except"."""
    found, restricts = [], False
    for before, after in zip([-1, *outside], [*outside, len(whole)], strict=True):
        if inner := whole[before + 2 : after - 1] if after - before > 2 else ():
            text = "".join([word.surface for word in inner])
            restricts |= bool(grammar.RESTRICTION.search(text))
            tells = len(text) < _SHORT_REMARK_CHARS and any(word.role in "oj" for word in inner)
            if before >= 0 and not grammar.CAVEAT.search(text) and not (tells and not any(map(str.isdigit, text))):
                found.append((before + 1, after))
    return tuple(found), restricts


def _kind(words: Sequence[Word], text: str, noun: Word, predicate: bool, comma: bool, is_postposed: bool) -> Kind:
    last = words[-1]
    pos1, _, _, _, form, lemma = last.fields
    if grammar.CONNECTIVE.match(text):
        return Kind.CONNECTIVE
    if grammar.SOURCE.search(text):
        return Kind.SOURCE
    if text.endswith(grammar.COORDINATORS) and last.surface not in "やと":
        return Kind.OTHER
    if text[-1] != "の" and grammar.DATE.fullmatch(text):
        return Kind.TIME
    if grammar.REASON.search(text):
        return Kind.REASON
    if text.endswith("ものの") or (predicate and text.endswith("のに") and comma):
        return Kind.CONTRAST
    is_a_plain_noun = not predicate and noun.role in (Role.NOUN, Role.NAME) and pos1 == "助詞" and "なら" not in text
    is_a_place = not predicate and noun.role == Role.SUFFIX and text.endswith("上で")  # 荷台上で
    if grammar.CONDITION.search(text) and not (is_a_plain_noun or is_a_place) and not is_postposed:
        return Kind.CONDITION
    is_conjunctive = noun.fields[5] in CONJUNCTIVE_NOUNS and noun.fields[5] != "上"
    if (
        is_conjunctive
        and (last is noun or last.surface in "にで")
        and not is_postposed
        and (comma or (predicate and noun.fields[5] != "状態"))
    ):
        return Kind.OCCASION
    if text.endswith(_SETTINGS) and not predicate and not text.endswith(("まで", "までは")):
        return Kind.SETTING
    if is_postposed:
        if last.surface == "の" or form.startswith(("連体", "終止")):
            return Kind.RELATIVE if predicate else Kind.GENITIVE
        return Kind.QUOTE if predicate else Kind.CASE
    if predicate and (kind := _clause_kind(words, comma)):
        return kind
    if pos1 == "助詞":
        if last.surface == "と" and noun.surface in "」』":
            return Kind.QUOTE
        if last.surface in "はも" and len(words) > 1 and words[-2].fields[1] == "格助詞":
            return Kind.CASE
        return _BY_PARTICLE.get(lemma, Kind.CASE)
    return Kind.RELATIVE if pos1 == "連体詞" else Kind.OTHER


def _clause_kind(words: Sequence[Word], comma: bool) -> Kind | None:
    """The kind of a phrase that holds a predicate; None where a case particle makes a noun of it."""
    pos1, pos2, _, _, form, lemma = words[-1].fields
    if form.startswith("仮定") or (lemma == "も" and words[-2].fields[5] == "て"):
        return Kind.CONDITION
    if lemma == "も" and words[-2].fields[0] in ("動詞", "助動詞") and words[-2].fields[4].startswith(("終止", "連体")):
        return Kind.CONTRAST  # 搬送されるも
    if lemma == "と":
        return Kind.CONDITION if pos2 == "接続助詞" else Kind.QUOTE
    if pos2 == "接続助詞":
        return _BY_CONJUNCTION.get(lemma, Kind.CONDITION)
    if form.startswith("連用") or (lemma == "ず" and comma):
        is_verbal = pos1 == "動詞" or lemma in ("れる", "られる", "せる", "させる")
        return Kind.CHAIN if is_verbal or (comma and words[-1].surface != "に") else Kind.OTHER
    return Kind.RELATIVE if form else None
