"""What each group of words is, by its parts of speech and lemmas alone."""

import re
from collections.abc import Sequence

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.grouping import regroup
from summarizer.report.meaning.phrases import (
    Phrase,
    Role,
)
from summarizer.report.meaning.remarks import Remarks, read_remarks
from summarizer.text.parser import Bunsetsu
from summarizer.text.tokens import Token

# A compound this long is as good as a name: 地方議会選挙.
_NAME_CHARS = 6
# As often a kind of thing as a name, whatever the dictionary says: PLC, UPS, HDD.
_ACRONYM = re.compile("[A-Z]{2,4}")
_FUNCTION = frozenset(["助詞", "助動詞"])
_PUNCTUATION = frozenset("、。,.!?")
_CASE_ROLES = {"は": Role.TOPIC, "も": Role.TOPIC, "が": Role.SUBJECT, "を": Role.OBJECT, "の": Role.GENITIVE}
_CONDITIONAL = re.compile(
    "(?:ば|たら|だら|なら|[てで][もは]|ずに|ないで|なくて|[てで]から|ものの|のに|ながら|つつ|まで|かかわらず)$"
)
_ADNOMINAL = lexicon.ending_in("による 対する 関する おける に伴う 基づく 巡る めぐる という といった")
_ONE_KATAKANA_WORD = re.compile("[^・]*[ァ-ヺー]")


def read_phrases(parsed: Sequence[Bunsetsu]) -> list[Phrase]:
    return [_phrase(group.tokens, group.head) for group in regroup(parsed)]


def _phrase(whole: tuple[Token, ...], head: int) -> Phrase:
    has_brackets = "(" in [token.surface for token in whole]
    tokens, glosses, asides, aged, limited = read_remarks(whole) if has_brackets else Remarks(whole, (), ())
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
    predicate = not lexicon.INFLECTED.isdisjoint([token.pos1 for token in outside])
    # The dictionary takes many a machine part for a foreign first name: コレット, チャック.
    proper = last.pos2 == "固有名詞" and not (last.pos3 == "人名" and _ONE_KATAKANA_WORD.fullmatch(stem))
    proper = proper and not _ACRONYM.fullmatch(stem)
    person = aged or (proper and last.pos3 == "人名") or bool(lexicon.TITLE.search(stem))
    person = person or (stem[-1] in "長相" and any(token.pos3 == "人名" for token in tokens))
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
        negated=not lexicon.NEGATIONS.isdisjoint([token.lemma for token in outside]),
        named=person or quoted or proper or bool(lexicon.ORGANIZATION.search(stem)),
        person=person,
        specific=len(stem) >= _NAME_CHARS or proper or "固有名詞" in [token.pos2 for token in tokens[: end - 1]],
        limited=limited or bool(lexicon.RESTRICTION.search(text)),
        glosses=glosses,
        asides=asides,
    )


def _role(tokens: Sequence[Token], text: str, stem: str, predicate: bool, comma: bool) -> Role:
    last = tokens[-1]
    if lexicon.CONNECTIVE.match(text) and (comma or last.pos1 == "接続詞"):
        return Role.CONNECTIVE
    if lexicon.SOURCE.search(text):
        return Role.SOURCE
    if text.endswith(("または", "又は", "もしくは", "あるいは", "および", "及び", "ならびに", "並びに")):
        return Role.NOUN
    if lexicon.POINT_IN_TIME.match(text):
        return Role.TIME
    if lexicon.REASON.search(text) or (comma and lexicon.BACKGROUND.match(text)) or lexicon.COMMENT.search(text):
        return Role.CHAIN if text.startswith("受け") and not comma else Role.REASON
    if lexicon.MEANS.search(text):
        return Role.MEANS
    if text.endswith(("において", "にて")):
        return Role.SETTING
    if _ADNOMINAL.search(text):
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
        verbal = last.pos1 == "動詞" or last.lemma in ("れる", "られる", "せる", "させる")
        return Role.CHAIN if verbal or (comma and last.surface != "に") else Role.ADVERB
    return Role.RELATIVE if last.pos1 in lexicon.INFLECTED else None
