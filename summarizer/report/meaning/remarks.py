"""Remarks in parentheses: which only give another name, which add a detail, and which limit what is said."""

import re
from typing import NamedTuple

from summarizer.report.meaning import lexicon
from summarizer.summary import Span
from summarizer.text.brackets import bracket_pairs
from summarizer.text.tokens import Token

_ALIAS = re.compile("[A-Za-z][A-Za-z .&-]+|[ぁ-ん・ー]+|[0-9]{1,3}")
_KATAKANA = re.compile("[ァ-ヺー]+")
_HUMAN = re.compile("(?:男|女|男性|女性|少年|少女|[男女]児|[社職店]員|氏|さん|容疑者|被告|選手|監督)$")
# After an amount, a remark may say what it is an amount of: 3万円(1人あたり). These only restate it or break it down.
_OF_AN_AMOUNT = re.compile("日本円|うち|(?:約|およそ)?[0-9][0-9.,万億兆]*円$|[0-9~]+歳")
_AMOUNT = re.compile("[0-9][万億兆]?(?:[^0-9]{0,2}|[ァ-ヺー]+|[A-Za-z/]+)$")
_DOUBT = re.compile(
    "[?]|自称|による|当時の|元$|候補|模擬|試[作験算]|相当|換算|参考|目標|最[大小高低]|一部|[分側用]$|向け$|号|ライン"
    "|型|[品機]番|ロット|製造"
)


class Remarks(NamedTuple):
    """`tokens` are those outside the parentheses. `aged`: a remark gives someone's age; `limited`: one limits."""

    tokens: tuple[Token, ...]
    glosses: tuple[Span, ...]
    asides: tuple[Span, ...]
    aged: bool = False
    limited: bool = False


def read_remarks(tokens: tuple[Token, ...]) -> Remarks:
    kept: list[Token] = []
    glosses, asides, aged, limited, resume = [], [], False, False, 0
    for opening, closing in sorted(bracket_pairs(tokens)):
        if opening < resume or not opening or tokens[opening].surface != "(":
            continue
        kept += tokens[resume:opening]
        resume = closing + 1
        inside = tokens[opening + 1 : closing]
        remark = "".join(token.surface for token in inside)
        before = "".join(token.surface for token in kept)
        human = bool(_HUMAN.search(before)) or kept[-1].pos3 == "人名"
        name = human or kept[-1].pos2 == "固有名詞" or before[-1] in "」』" or lexicon.ORGANIZATION.search(before)
        aged = aged or (human and remark[:1].isdigit())
        limited = limited or bool(lexicon.RESTRICTION.search(remark))
        # ㈱ expands to three tokens that share one character, and a quotation is given as it was said.
        separable = tokens[opening].end <= tokens[closing].start and before.count("「") == before.count("」")
        fuses = resume < len(tokens) and _KATAKANA.fullmatch(before[-1] + tokens[resume].surface[0])
        if not separable or fuses or lexicon.CAVEAT.search(remark):
            continue
        span = (tokens[opening].start, tokens[closing].end)
        alias = _ALIAS.fullmatch(remark) and (name or (remark.isupper() and remark.isalpha() and len(before) > 5))
        if alias or lexicon.GLOSS.match(remark):
            glosses.append(span)
        elif kept[-1].pos1 not in ("助詞", *lexicon.INFLECTED) and _adds_a_detail(before, remark, inside, bool(name)):
            asides.append(span)
    return Remarks((*kept, *tokens[resume:]), tuple(glosses), tuple(asides), aged, limited)


def _adds_a_detail(before: str, remark: str, inside: tuple[Token, ...], of_a_name: bool) -> bool:
    """After a common noun, a remark says which one is meant: 点滴(通常の半量)."""
    if _AMOUNT.search(before):
        return bool(_OF_AN_AMOUNT.match(remark))
    is_a_statement = any(token.pos1 in lexicon.INFLECTED for token in inside[-2:])
    in_doubt = _DOUBT.search(remark) or lexicon.HEDGE.search(remark)
    is_known = of_a_name or bool(lexicon.SITE.search(before))
    return is_known and len(remark) > 1 and not (is_a_statement or in_doubt)
