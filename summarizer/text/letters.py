"""A letter for each word of a clause, so that regular expressions can state the grammar of its claims."""

import re
from collections.abc import Sequence
from functools import lru_cache

from summarizer.text.notes import ARROWS
from summarizer.text.words import Role, Word

_BY_LEMMA = {
    "為る": "S",
    "致す": "S",
    "出来る": "D",
    "有る": "E",
    "居る": "I",
    "因る": "Y",
    "起因": "Y",
    "れる": "R",
    "られる": "R",
    "だ": "c",
    "です": "c",
    **dict.fromkeys(["成る", "至る", "陥る"], "B"),
    # These only say that what a noun names took place, or was done.
    **dict.fromkeys(["発生", "生ずる", "生じる", "起こる", "起きる", "起こす", "出る", "続く", "行う", "実施"], "O"),
    **dict.fromkeys(["負う", "発症", "与える", "来す", "完了", "済み", "済", "有り"], "O"),
    # These only say how it came to be known.
    **dict.fromkeys(["確認", "発見", "判明", "認める", "見付かる", "見付ける", "分かる", "発覚", "見る"], "F"),
    **dict.fromkeys(["推定", "推測", "推察", "考える", "思う", "判断", "言う", "伴う", "関わる", "対する"], "-"),
    **dict.fromkeys(["事", "物", "所", "為", "恐れ", "虞", "場合", "状態", "際", "侭", "様", "模様", "可能"], "f"),
    **dict.fromkeys(["理由", "原因", "要因", "影響", "状況", "程度", "共", "伴"], "f"),
    **dict.fromkeys(["不能", "不可"], "u"),
    **dict.fromkeys("不未無非", "!"),
    **dict.fromkeys(["等", "毎", "など"], "_"),
}
_PARTICLES = {"が": "g", "は": "h", "も": "h", "を": "o", "に": "i", "と": "t", "の": "N"}
_PARTICLES |= {"から": "K", "より": "K", "へ": "k", "で": "k"}
_BY_ROLE = {Role.NEGATION: "x", Role.ADJECTIVE: "a", Role.QUALITY: "q", Role.AUXILIARY: "y"}
_BY_ROLE |= (
    dict.fromkeys("nN", "n")
    | dict.fromkeys("l-", "l")
    | {Role.PREFIX: "p", Role.SUFFIX: "z"}
    | {Role.NUMBER: "d", Role.COUNTER: "C", Role.TIME: "m"}
)

_MARKS = {"(": "(", ")": ")", "。": "."} | dict.fromkeys(["、", ",", "/", *ARROWS], ",")
_ASIDE = re.compile(r"\([^()]{0,20}\)")
_MODEL = re.compile("(?<=[nsz])l{1,3}d[ld]{0,6}")
_UNITS = frozenset(["m", "cm", "mm", "km", "g", "kg", "t", "l"])
_PERSON = frozenset("者員人名手主僚士客男女")


def letters_of(words: Sequence[Word], first: int, stop: int) -> str:
    """Padded, so that a place in it is a place among the words."""
    kinds = " " * first + "".join(map(_kind, words[first:stop]))
    if "l" in kinds:  # ポンプP-204 is a pump
        kinds = _MODEL.sub(lambda model: "_" * len(model[0]), kinds).replace("l", "n")
    kinds = kinds.replace("nr", "nn").replace("sr", "sn").replace("r", "-")  # verbal nouns: 配管つまり, 寸法外れ
    # 機 and 部 count only after a number. Elsewhere they end a name: 原動機.
    kinds = kinds.replace("es", "ps").replace("e", "d")  # the 一 of 一酸化 is a prefix
    kinds = kinds.replace("dCC", "mmm").replace("dCz", "mmm").replace("dC", "mm").replace("C", "z").replace("d", "m")
    if "(" in kinds:
        kinds = _ASIDE.sub(lambda aside: "_" * len(aside[0]), kinds)
    return kinds


@lru_cache(maxsize=50_000)
def _kind(word: Word) -> str:
    pos1, pos2, pos3, _, _, lemma = word.fields
    if pos1 == "助詞" and lemma != "など":
        if pos2 == "接続助詞":
            return "T" if lemma == "て" else "j"
        return "f" if pos2 == "準体助詞" else _PARTICLES.get(word.surface, "j")
    if (lemma.startswith("そう-様態") and pos2 == "助動詞語幹") or (lemma == "掛ける" and word.surface[0] == "か"):
        return "A"
    if lemma in _BY_LEMMA:
        return "i" if word.surface == "に" else _BY_LEMMA[lemma]
    if pos1 in ("名詞", "接尾辞") and (word.surface[-1] in _PERSON or word.shape == "person"):
        return "P"
    if word.role == Role.LATIN and len(word.surface) < 3 and word.surface.lower() in _UNITS:
        return "m"
    if word.role == Role.NUMBER and word.surface in "一二三四":
        return "e"
    if word.role == Role.OTHER and (lemma == "詰まり" or (pos1 == "接尾辞" and lemma[-1] == "れ")):
        return "r"
    if word.role == Role.VERB:
        return "w" if pos2 == "非自立可能" else "v"
    if word.role == Role.SYMBOL:
        return _MARKS.get(word.surface, "-")
    return "s" if pos3.startswith("サ変") and word.role != Role.SUFFIX else _BY_ROLE.get(word.role, "-")
