"""Bunsetsu as the rules see them: each with the part that it plays in its sentence."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from summarizer.report.meaning import lexicon
from summarizer.summary import Span
from summarizer.text.parser import Bunsetsu
from summarizer.text.parser.brackets import bracket_pairs
from summarizer.text.tokens import Token


class Role(IntEnum):
    ROOT = auto()
    CONNECTIVE = auto()  # また、
    SOURCE = auto()  # 担当者によると、
    TOPIC = auto()  # 主軸は
    SUBJECT = auto()  # 主軸が
    OBJECT = auto()  # 主軸を
    CASE = auto()  # に, と, から, まで, より, について and the like
    QUOTE = auto()  # 休止すると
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


class Phrase(NamedTuple):
    """A bunsetsu, or several that stand or fall together, such as a quotation.

    `text` is normalized, without closing punctuation and parentheses; `stem` is `text` without its particles and
    auxiliaries. `glosses` are the parentheses that may be cut.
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
    glosses: tuple[Span, ...]


_FUNCTION = frozenset(["助詞", "助動詞"])
_INFLECTED = frozenset(["動詞", "形容詞", "助動詞"])
_PUNCTUATION = frozenset("、。,.!?")
_CASE_ROLES = {"は": Role.TOPIC, "も": Role.TOPIC, "が": Role.SUBJECT, "を": Role.OBJECT, "の": Role.GENITIVE}
_SOURCE = re.compile("(?:によると|によれば|によりますと|の話では|の説明では)$")
_CONDITIONAL = re.compile(
    "(?:ば|たら|だら|なら|[てで][もは]|ずに|ないで|なくて|[てで]から|ものの|のに|ながら|つつ|まで|かかわらず)$"
)
_ALIAS = re.compile("[A-Za-z][A-Za-z .&-]+|[ぁ-ん・ー]+|[0-9]{1,3}")
_HUMAN = re.compile("(?:男|女|男性|女性|少年|少女|[男女]児|[社職店]員|氏|さん|容疑者|被告|選手|監督)$")


def read_phrases(chunks: Sequence[Bunsetsu]) -> list[Phrase]:
    tokens = [token for chunk in chunks for token in chunk.tokens]
    pairs = bracket_pairs(tokens)
    starts = _phrase_starts(chunks, pairs)
    owner = [-1] * (len(chunks) + 1)
    bounds = list(zip(starts, [*starts[1:], len(chunks)], strict=True))
    for index, (first, last) in enumerate(bounds):
        owner[first:last] = [index] * (last - first)
    return [
        _phrase(
            tuple(token for chunk in chunks[first:last] for token in chunk.tokens),
            owner[chunks[last - 1].head],
            bool(pairs),
        )
        for first, last in bounds
    ]


def _phrase_starts(chunks: Sequence[Bunsetsu], pairs: Sequence[tuple[int, int]]) -> list[int]:
    """The bunsetsu that start a phrase: not those in brackets, nor the later half of a word or of a date."""
    texts = ["".join([token.surface for token in chunk.tokens]) for chunk in chunks]
    starts, position = [0], 0
    for index in range(1, len(chunks)):
        position += len(chunks[index - 1].tokens)
        before, first, text = chunks[index - 1].tokens[-1], chunks[index].tokens[0], texts[index].rstrip("、,")
        joined = (
            first.pos1 in ("助詞", "助動詞", "接尾辞")
            or before.pos1 == "接頭辞"
            or first.start < before.end
            or (before.pos1 == "助詞" and lexicon.POSTPOSITION.match(before.surface + text))
            or (lexicon.POINT_IN_TIME.match(texts[index - 1]) and lexicon.POINT_IN_TIME.match(text.partition("(")[0]))
            or (pairs and any(opening < position <= closing for opening, closing in pairs))
        )
        if not joined:
            starts.append(index)
    return _with_source_whole(starts, chunks, texts)


def _with_source_whole(starts: list[int], chunks: Sequence[Bunsetsu], texts: Sequence[str]) -> list[int]:
    """An opening list of sources is one phrase: the parser tends to hang its first names on the predicate."""
    for place, (first, last) in enumerate(zip(starts, starts[1:], strict=False)):
        text = "".join(texts[first:last]).rstrip("、,")
        if _SOURCE.search(text):
            return [0, *starts[place + 1 :]]
        ending = next((token for token in reversed(chunks[last - 1].tokens) if token.pos2 != "読点"), None)
        if ending is None or ending.surface in ("は", "が", "で", "を", "も") or ending.pos1 in _INFLECTED:
            break
    return starts


def _phrase(whole: tuple[Token, ...], head: int, has_brackets: bool) -> Phrase:
    tokens, glosses, aged = _without_remarks(whole) if has_brackets else (whole, (), False)
    comma = tokens[-1].surface in ("、", ",")
    end = len(tokens)
    while end > 1 and tokens[end - 1].surface in _PUNCTUATION:
        end -= 1
    tokens = tokens[:end]
    surfaces = [token.surface for token in tokens]
    text = "".join(surfaces)
    postposition = lexicon.POSTPOSITION.search(text)
    if postposition and postposition.start():
        while end > 1 and len("".join(surfaces[:end])) > postposition.start():
            end -= 1
    own = tokens[:end]
    while end > 1 and tokens[end - 1].pos1 in _FUNCTION:
        end -= 1
    stem = "".join(surfaces[:end])
    last = tokens[end - 1]
    quoted = last.surface in ("」", "』", "”")
    outside = own[end - 1 :] if quoted else own
    predicate = any(token.pos1 in _INFLECTED for token in outside)
    person = aged or last.pos3 == "人名" or bool(lexicon.TITLE.search(stem))
    person = person or (end > 1 and last.pos1 == "名詞" and tokens[end - 2].pos3 == "人名" and stem[-1] in "長相督手")
    return Phrase(
        tokens=tokens,
        start=whole[0].start,
        end=whole[-1].end,
        head=head,
        role=Role.ROOT if head < 0 else _role(tokens, text, stem, predicate, comma),
        text=text,
        stem=stem,
        comma=comma,
        predicate=predicate,
        negated=any(token.lemma in lexicon.NEGATIONS for token in outside),
        named=person or quoted or last.pos2 == "固有名詞" or bool(lexicon.ORGANIZATION.search(stem)),
        person=person,
        glosses=glosses,
    )


def _without_remarks(tokens: tuple[Token, ...]) -> tuple[tuple[Token, ...], tuple[Span, ...], bool]:
    """The tokens outside parentheses, the spans of the remarks that are mere glosses, and whether one gives an age."""
    kept: list[Token] = []
    glosses, aged, resume = [], False, 0
    for opening, closing in bracket_pairs(tokens):
        if opening < resume or not opening or tokens[opening].surface != "(":
            continue
        kept += tokens[resume:opening]
        resume = closing + 1
        remark = "".join(token.surface for token in tokens[opening + 1 : closing])
        before = "".join(token.surface for token in kept)
        # ㈱ expands to three tokens that share one character, and a quotation is given as it was said.
        separable = tokens[opening].end <= tokens[closing].start and before.count("「") == before.count("」")
        human = bool(_HUMAN.search(before)) or kept[-1].pos3 == "人名"
        name = human or kept[-1].pos2 == "固有名詞" or before[-1] in "」』" or lexicon.ORGANIZATION.search(before)
        aged = aged or (human and remark[:1].isdigit())
        alias = _ALIAS.fullmatch(remark) and (name or (remark.isupper() and remark.isalpha() and len(before) > 5))
        if separable and (alias or lexicon.GLOSS.match(remark)) and not lexicon.CAVEAT.search(remark):
            glosses.append((tokens[opening].start, tokens[closing].end))
    return (*kept, *tokens[resume:]), tuple(glosses), aged


def _role(tokens: Sequence[Token], text: str, stem: str, predicate: bool, comma: bool) -> Role:
    last = tokens[-1]
    if lexicon.CONNECTIVE.match(text) and (comma or last.pos1 == "接続詞"):
        return Role.CONNECTIVE
    if _SOURCE.search(text):
        return Role.SOURCE
    if lexicon.POINT_IN_TIME.match(text):
        return Role.TIME
    if lexicon.REASON.search(text) or (comma and lexicon.BACKGROUND.match(text)) or lexicon.COMMENT.search(text):
        return Role.CHAIN if text.startswith("受け") and not comma else Role.REASON
    if lexicon.MEANS.search(text):
        return Role.MEANS
    if text.endswith(("において", "にて")):
        return Role.SETTING
    if text.endswith(
        ("による", "対する", "関する", "おける", "に伴う", "基づく", "巡る", "めぐる", "という", "といった")
    ):
        return Role.RELATIVE if predicate or text.endswith("という") else Role.GENITIVE
    if last.surface != "の" and lexicon.CONDITION_NOUN.match(text):
        return Role.CONDITION
    if text.endswith("として") and predicate:
        return Role.MEANS if comma else Role.QUOTE
    if lexicon.POSTPOSITION.search(text) and last.surface != "の":
        return Role.CASE
    if predicate and (role := _clause_role(tokens, text, comma)):
        return role
    if last.pos1 == "助詞" or last.surface == "で":
        if text[len(stem) :] in ("で", "では"):
            return Role.SETTING
        if last.surface == "と" and stem[-1] in "」』":
            return Role.QUOTE
        if last.surface in ("は", "も") and text[len(stem) : -1] not in ("", "など", "の", "だけ"):
            return Role.CASE
        return _CASE_ROLES.get(last.surface, Role.CASE)
    if last.pos1 == "連体詞":
        return Role.RELATIVE
    return Role.ADVERB if last.pos1 in ("副詞", "接続詞", "形状詞", "感動詞") else Role.NOUN


def _clause_role(tokens: Sequence[Token], text: str, comma: bool) -> Role | None:
    """The role of a phrase that holds a predicate; None where a case particle makes a noun of it."""
    last = tokens[-1]
    if _CONDITIONAL.search(text) or last.cform.startswith("仮定") or last.lemma == "ず":
        return Role.CONDITION
    if last.surface == "と":
        return Role.CONDITION if last.pos2 == "接続助詞" else Role.QUOTE
    if last.pos2 == "接続助詞":
        if last.surface in ("が", "けど", "けれど", "けれども"):
            return Role.CONTRAST
        return Role.REASON if last.surface == "から" else Role.CHAIN if last.lemma == "て" else Role.CONDITION
    if last.cform.startswith("連用"):
        if last.surface == "で" and len(tokens) > 1 and tokens[-2].pos1 in ("名詞", "接尾辞"):
            return Role.SETTING
        return Role.CHAIN if last.pos1 == "動詞" or (comma and last.surface != "に") else Role.ADVERB
    return Role.RELATIVE if last.pos1 in _INFLECTED else None
