"""The noun phrases of a sentence that could name a theme."""

import re

from summarizer.text.terms import NOUN_RUN
from summarizer.text.words import Word, wording_of

_MIN_CHARS, _MAX_CHARS = 2, 16
_CUT_WORD = re.compile("[一-鿿々ァ-ヺ]")
_PHRASE = re.compile(r"(?:p*[nNlq]|t[nN]|d[cs]+[nN]|dc+s)(?:.*[nNlsdc])?(?<!q)")
# A figure is no theme (給水車22台), but a number may be part of a name (台風8号, 第2工場, KX-240B).
_NUMBERED_NAME = re.compile(
    r"(?<!\d)\d+(?:号|系|型|形|番)|第\d+|(?<![A-Za-z])(?!UTC|GMT)[A-Z]{1,6}-?\d[A-Z\d]*(?![.\d])"
)
_DIGIT = re.compile(r"\d")
_VAGUE = re.compile(
    r"[同両各本当].|同[社氏市県省].*|.*(?:関係者|担当者|可能性|以[上下降内外]|程度|現在|時点|時間|付近|[前後中頃製])|(?:すべて|全て|それぞれ|ほとんど).*|[ぁ-ん]{1,2}|.*[ヶヵ].?"
    r"|.*(?:新聞|ニュース)|テレビ..|(?:共同|時事|ロイター)通信|まとめ|.{1,2}者|[a-z]+|UTC|GMT|JST"
)


def noun_phrases(words: list[Word], roles: str) -> list[str]:
    """Whole runs of nouns, other than dates, amounts, sources, and the tail of a word that the tagger misread."""
    runs = [
        wording_of(words[run.start() : run.end()])
        for run in NOUN_RUN.finditer(roles)
        if _PHRASE.fullmatch(run[0]) and not (run.start() and _CUT_WORD.match(words[run.start() - 1].surface[-1]))
    ]
    return list(dict.fromkeys(filter(_names_a_theme, runs)))


def _names_a_theme(phrase: str) -> bool:
    if not _MIN_CHARS <= len(phrase) <= _MAX_CHARS or _VAGUE.fullmatch(phrase):
        return False
    return not (_DIGIT.search(phrase) and _DIGIT.search(_NUMBERED_NAME.sub("", phrase)))
