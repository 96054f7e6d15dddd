"""What a phrase is by its own words: how it attaches, and what it denies, narrows or names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from summarizer.pruning import grammar
from summarizer.text.brackets import BRACKETS, Pair, bracket_pairs, outside_asides
from summarizer.text.clauses import COMMAS, CONJUNCTIVE_NOUNS, FUNCTION_PARTS, LINKERS
from summarizer.text.words import Role, Word, tells_of_harm, wording_of


class Kind:
    """How a phrase attaches. Not an enum, whose members take five times as long to look up."""

    CHAIN: Final = 1  # 交換し、
    CONTRAST: Final = 2  # 求めたが、
    REASON: Final = 3  # 工事のため、
    OCCASION: Final = 4  # 点検していたところ、 作業中、
    CONDITION: Final = 5  # 超えた場合は, 続けると, 着用せずに
    CONNECTIVE: Final = 6  # また、
    SOURCE: Final = 7  # 担当者によると、
    TOPIC: Final = 8  # 主軸は
    SUBJECT: Final = 9  # 主軸が
    OBJECT: Final = 10  # 主軸を
    CASE: Final = 11  # に, と, から, まで, より, について and the like
    QUOTE: Final = 12  # 休止すると
    TIME: Final = 13  # 18日に
    SETTING: Final = 14  # 倉庫で, 契約に基づいて
    GENITIVE: Final = 15  # 主軸の
    RELATIVE: Final = 16  # 納入した(部品), and the predicate that ends a sentence
    OTHER: Final = 17  # an adverb, an item of a list, an amount


LINKS = frozenset([Kind.CHAIN, Kind.CONTRAST, Kind.REASON, Kind.OCCASION])
SUBJECTS = frozenset([Kind.TOPIC, Kind.SUBJECT])
ARGUMENTS = SUBJECTS | {Kind.OBJECT}
MODIFIERS = frozenset([Kind.GENITIVE, Kind.RELATIVE])

_BY_PARTICLE = {"は": Kind.TOPIC, "も": Kind.TOPIC, "が": Kind.SUBJECT, "を": Kind.OBJECT, "の": Kind.GENITIVE}
_SURE_CASES = frozenset("がをの")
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
_SHORT_REMARK_CHARS, _SHORT_HARM_CHARS = 10, 20


@dataclass(slots=True, eq=False)
class Form:
    """`text` is normalized, without remarks in parentheses and closing punctuation; `last` is its last word's place.

    `key` names the phrase's noun or verb in the lexicon, with a dash if it ends a compound. `sense` is its shape.
    `remarks` are the parentheses that set no limit.
    """

    kind: Final[int]
    text: Final[str]
    key: Final[str]
    sense: Final[str]
    last: Final[int]
    comma: Final[bool]
    predicate: Final[bool]
    past: Final[bool]
    negated: Final[bool]
    passive: Final[bool]
    named: Final[bool]
    formal: Final[bool]
    person: Final[bool]
    restricted: Final[bool]
    narrowing: Final[bool]
    ranked: Final[bool]
    refers_back: Final[bool]
    remarks: Final[tuple[Pair, ...]]


@lru_cache(maxsize=8_000)
def form_of(whole: tuple[Word, ...]) -> Form:
    places: Sequence[int] = range(len(whole))
    remarks: tuple[Pair, ...] = ()
    surfaces, caveat = [word.surface for word in whole], False
    if not BRACKETS.isdisjoint(surfaces) and (pairs := bracket_pairs(whole)):
        places = outside_asides(whole, pairs) or [0]
        remarks, caveat = _remarks(whole, places)
        whole, surfaces = tuple([whole[at] for at in places]), [surfaces[at] for at in places]
    comma, size = surfaces[-1] in COMMAS, len(surfaces)
    while size > 1 and surfaces[size - 1] in _PUNCTUATION:
        size -= 1
    words, text = whole[:size], "".join(surfaces[:size])
    own = _before_postposition(words, text)
    stop = len(own)
    while stop > 1 and own[stop - 1].fields[0] in FUNCTION_PARTS and own[stop - 1].surface not in "」』":
        stop -= 1
    noun, quoted = own[stop - 1], own[stop - 1].surface in "」』"
    outside = own[stop - 1 :] if quoted else own
    inflected = [word.fields[5] for word in outside if word.fields[4] and not word.fields[4].startswith("語幹")]
    # The で of 倉庫で is tagged now as a particle, now as a copula.
    predicate = bool(inflected) and not (inflected == ["だ"] and text.endswith(("で", "では")))
    restricted = not quoted and bool(grammar.RESTRICTION.search(text))
    main_noun = _main_noun(own[:stop])
    main = _main_verb(own) if predicate else main_noun
    return Form(
        kind=_kind(words, text, noun, predicate, comma, is_postposed=len(own) < size),
        text=text,
        key=main.fields[5] if predicate else "-" * (stop > 1) + noun.fields[5],
        sense=main.shape,
        last=places[size - 1],
        comma=comma,
        predicate=predicate,
        past=bool(inflected) and ("た" in inflected or "居る" in inflected[1:] or "おる" in inflected[1:]),
        negated=not grammar.NEGATIONS.isdisjoint(inflected) or noun.fields[5] == "無し",
        passive=not grammar.PASSIVES.isdisjoint(inflected),
        named=quoted or _has_a_name(own[:stop][-3:]),
        formal=_is_formal(own[:stop]),
        person=_is_a_person(main_noun),
        restricted=restricted,
        narrowing=restricted or caveat or (not quoted and grammar.narrows(text)),
        ranked=not quoted and bool(grammar.RANKING.search(text)),
        refers_back=bool(grammar.REFERS_BACK.match(text)) or (text[-1] == "も" and stop == size - 1),
        remarks=remarks,
    )


def is_a_supposition(form: Form) -> bool:
    """As 超えた場合は is. Not 見に行くと、, which may only tell an occasion."""
    return form.kind == Kind.CONDITION and bool(grammar.SUPPOSITION.search(form.text))


def _is_formal(noun: Sequence[Word]) -> bool:
    """こと, 際 or 際等, which say nothing without a modifier."""
    first = noun[0]
    if first.role == Role.OTHER or (
        len(noun) == 2 and noun[1].surface == "等" and first.fields[5] in CONJUNCTIVE_NOUNS
    ):
        return True
    return len(noun) == 1 and first.role in (Role.TIME, Role.SUFFIX, Role.COUNTER)


def _has_a_name(words: Sequence[Word]) -> bool:
    """The dictionary takes many a machine part for a foreign first name (コレット), and acronyms for firms."""
    for word in words:
        if word.role == Role.NAME and not (word.fields[2] == "人名" and "ァ" <= word.surface[0] <= "ヺ"):
            return True
    return False


def _before_postposition(words: Sequence[Word], text: str) -> Sequence[Word]:
    if not (found := grammar.POSTPOSITION.search(text, len(text) - 8 if len(text) > 8 else 1)):
        return words
    stop, length = len(words), len(text)
    while stop > 1 and length > found.start():
        stop -= 1
        length -= len(words[stop].surface)
    return words[:stop]


def _main_verb(words: Sequence[Word]) -> Word:
    """交換 of 交換した."""
    first = next(at for at, word in enumerate(words) if word.fields[4])
    return words[first - (first > 0 and words[first].fields[5] in ("為る", "だ"))]


def _main_noun(words: Sequence[Word]) -> Word:
    """The last word, but 者 of 作業者A and of 作業者ら."""
    last = words[-1]
    return words[-2] if len(words) > 1 and (last.role == Role.LATIN or last.surface in grammar.PLURALS) else last


def _is_a_person(noun: Word) -> bool:
    is_a_suffix = noun.fields[0] == "接尾辞" and noun.surface in grammar.PERSON_SUFFIXES
    return noun.shape == "person" or is_a_suffix or noun.surface == "名" or noun.fields[2] == "人名"


def _remarks(whole: Sequence[Word], outside: Sequence[int]) -> tuple[tuple[Pair, ...], bool]:
    """The parentheses that give a measure or another name, and whether any says "only" or "except".

    うち1名死亡 is no remark: without it, the harm would seem less.
    """
    found, restricts = [], False
    for before, after in zip([-1, *outside], [*outside, len(whole)], strict=True):
        if inner := whole[before + 2 : after - 1] if after - before > 2 else ():
            text = wording_of(inner)
            restricts |= bool(grammar.RESTRICTION.search(text))
            counts = any(map(str.isdigit, text))
            tells = len(text) < _SHORT_REMARK_CHARS and not counts and any(word.role in "oj" for word in inner)
            if len(text) < _SHORT_HARM_CHARS and tells_of_harm(inner):
                tells |= counts or not tells_of_harm(whole[: before + 1])
            if before >= 0 and not tells and not grammar.CAVEAT.search(text):
                found.append((before + 1, after))
    return tuple(found), restricts


def _kind(words: Sequence[Word], text: str, noun: Word, predicate: bool, comma: bool, is_postposed: bool) -> int:
    last = words[-1]
    pos1, pos2, _, _, form, lemma = last.fields
    if (
        pos2 == "格助詞"
        and lemma in _SURE_CASES
        and not (is_postposed or text.endswith(("ものの", "だが", "ところが")))
    ):
        return _BY_PARTICLE[lemma]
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
    if predicate and text.endswith(LINKERS) and (comma or text[-1] == "に"):
        return Kind.OCCASION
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


def _clause_kind(words: Sequence[Word], comma: bool) -> int | None:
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
