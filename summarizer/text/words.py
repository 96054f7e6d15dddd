"""One line of the tagger's output: a word without a position, with its term and its role worked out once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from summarizer.text.senses import senses

# surface with the spaces before it, pos1, pos2, pos3, cType, cForm, lemma, orth
KNOWN_FORMAT = r"%M\t%f[0]\t%f[1]\t%f[2]\t%f[4]\t%f[5]\t%f[7]\t%f[8]\n"
UNKNOWN_FORMAT = r"%M\t%f[0]\t%f[1]\t%f[2]\t\t\t\t\n"
USER_MARK = "user-term"  # stands in the orth column of a user dictionary's rows
MAX_TERM_CHARS = 100
LETTERS = "a-zA-ZÀ-ÖØ-öø-ɏΑ-ωЀ-ӿ"


class Role:
    """One letter for each kind of word, so that a regular expression can match a sequence of words."""

    NOUN: Final = "n"
    NAME: Final = "N"
    TIME: Final = "t"  # a noun that also serves as an adverb: 午後, 今回, 場合
    LATIN: Final = "l"
    NUMBER: Final = "d"
    COUNTER: Final = "c"
    PREFIX: Final = "p"
    SUFFIX: Final = "s"
    QUALITY: Final = "q"  # an adjectival noun: 安全, 重大
    VERB: Final = "v"
    ADJECTIVE: Final = "a"
    NEGATION: Final = "x"
    GENITIVE: Final = "o"
    PARTICLE: Final = "j"
    AUXILIARY: Final = "y"  # also the light verbs
    JOINER: Final = "-"
    SYMBOL: Final = "."
    OTHER: Final = "_"


_CONTENT_ROLES = frozenset("nNtldcqva")
_AFFIX_ROLES = frozenset("ps")
_LIGHT_VERBS = frozenset(
    [
        "為る",
        "有る",
        "居る",
        "成る",
        "言う",
        "因る",
        "出来る",
        "行う",
        "致す",
        "御座る",
        "頂く",
        "下さる",
        "つく",
        "於く",
    ]
)
_FORMAL_NOUNS = frozenset(["事", "物", "為", "様", "所", "訳", "筈", "内", "他", "侭", "儘"])
_EMPTY_AFFIXES = frozenset(["御", "達", "等", "さん", "様", "ちゃん", "君", "殿", "さ", "的"])
_NEGATIONS = frozenset(["ない", "無い", "ず", "まい", "無し"])
_PLAIN_AUXILIARIES = {"ます": "", "です": "だ", "ず": "ない"}
_LATIN = re.compile(f"[{LETTERS}0-9]+")
_KATAKANA = re.compile("[ァ-ヺー]+")
_CONTINUATIVE = dict(zip("うくぐすつぬぶむる", "いきぎしちにびみり", strict=True))
_VOWEL_STEM_ENDS = frozenset("いきぎじちにびみりえけげせぜてでねへべめれ")


@dataclass(slots=True, eq=False)
class Word:
    """`width` counts the spaces before the word too. `term` is "" for a word that no search can ask for.

    `content` is `term` for a word that carries meaning, else "". Both are "" for Latin letters and digits, whose
    terms come from the whole run (`codes.py`): the tagger cuts KX-240B and 3.5mm to pieces.
    `counted` is what the word adds to a one-line summary: its `content`, or such a piece.
    `shape` is what it has in common with words of other trades: its sense, or else its role. Grammar keeps its lemma.
    """

    surface: Final[str]
    width: Final[int]
    fields: Final[tuple[str, str, str, str, str, str]]
    role: Final[str]
    term: Final[str]
    content: Final[str]
    counted: Final[str]
    plain: Final[str]  # the word's part in a sentence's wording, where spelling and politeness do not count
    shape: Final[str]
    from_user: Final[bool]


def read_word(line: str) -> Word:
    spaced, pos1, pos2, pos3, ctype, cform, lemma, orth = line.split("\t")
    surface = spaced.lstrip(" ")
    if not lemma:
        pos1, pos2, pos3 = _part_of_speech_of_unknown(surface, pos1, pos2, pos3)
        lemma = surface
    role = role_of(surface, pos1, pos2, pos3, lemma)
    silent = role in "oj.-y" or pos1 == "助動詞" or _LATIN.fullmatch(surface)
    term = "" if silent else term_of(surface, pos1, pos2, ctype, lemma)
    content = term if is_content(role, pos1, pos2) else ""
    fields = (pos1, pos2, pos3, ctype, cform, lemma)
    counted = content or (surface.lower() if role in (Role.LATIN, Role.NUMBER) else "")
    plain = _plain(surface, term, fields)
    shape = _shape(role, lemma.partition("-")[0])
    return Word(surface, len(spaced), fields, role, term, content, counted, plain, shape, orth == USER_MARK)


def wording_of(words: Iterable[Word]) -> str:
    """As normalized, and without the spaces between them."""
    return "".join([word.surface for word in words])


def tells_of_harm(words: Iterable[Word]) -> bool:
    return any(word.shape == "harm" for word in words)


def is_content(role: str, pos1: str, pos2: str) -> bool:
    return role in _CONTENT_ROLES and pos1 != "接尾辞" and pos2 != "非自立可能"


def is_asked_for(word: Word) -> bool:
    """Whether a query that has this word wants documents that have it too."""
    return bool(word.term) and (word.role in _CONTENT_ROLES or word.role in _AFFIX_ROLES)


def role_of(surface: str, pos1: str, pos2: str, pos3: str, lemma: str) -> str:
    if _LATIN.fullmatch(surface):
        return Role.NUMBER if surface.isdigit() else Role.LATIN
    if lemma in _NEGATIONS:
        return Role.NEGATION
    if pos1 in ("補助記号", "空白"):
        return Role.JOINER if surface in ("-", ".", "・", "‐", "−", "+") else Role.SYMBOL
    if pos1 == "助詞":
        return Role.GENITIVE if surface == "の" and pos2 == "格助詞" else Role.PARTICLE
    if pos1 == "助動詞" or pos2 == "助動詞語幹" or (pos1 == "動詞" and lemma in _LIGHT_VERBS):
        return Role.AUXILIARY
    if pos1 in ("接頭辞", "接尾辞"):
        if lemma in _EMPTY_AFFIXES or (pos1 == "接尾辞" and pos2 != "名詞的"):
            return Role.OTHER
        return Role.PREFIX if pos1 == "接頭辞" else Role.COUNTER if pos3 == "助数詞" else Role.SUFFIX
    if pos1 in ("名詞", "記号"):
        return _noun_role(pos2, pos3, lemma)
    return {"動詞": Role.VERB, "形容詞": Role.ADJECTIVE, "形状詞": Role.QUALITY}.get(pos1, Role.OTHER)


def term_of(surface: str, pos1: str, pos2: str, ctype: str, lemma: str) -> str:
    """The spelling that a word shares with its variants and inflections."""
    term = lemma.partition("-")[0] or surface
    if _LATIN.search(surface) or pos2 == "数詞" or (pos2 == "固有名詞" and not _KATAKANA.fullmatch(surface)):
        term = surface  # a name's lemma is its reading, which 仙台 shares with 川内
    elif pos1 == "動詞":
        term = _continuative(term, ctype)
    if len(term) > 3 and _KATAKANA.fullmatch(term):
        term = term.removesuffix("ー")  # JIS Z 8301 long allowed both サーバ and サーバー
    return term.lower()[:MAX_TERM_CHARS]


def _plain(surface: str, term: str, fields: tuple[str, ...]) -> str:
    pos1, _, _, _, cform, lemma = fields
    if pos1 == "補助記号":
        return "" if surface in "、。" else surface
    if pos1 == "助動詞":
        lemma = _PLAIN_AUXILIARIES.get(lemma, lemma)
    mood = cform[:2] if cform.startswith(("命令", "意志", "仮定")) else ""
    return (surface if _LATIN.fullmatch(surface) else term or lemma) + mood


def _shape(role: str, lemma: str) -> str:
    if role in (Role.NAME, Role.NUMBER, Role.LATIN):
        return role
    return lemma if role in "ojxy.-p" else senses().get(lemma) or (lemma if role == Role.OTHER else role)


def _noun_role(pos2: str, pos3: str, lemma: str) -> str:
    if pos2 == "固有名詞":
        return Role.NAME
    if pos2 == "数詞":
        return Role.NUMBER
    if lemma in _FORMAL_NOUNS:
        return Role.OTHER
    return {"助数詞可能": Role.COUNTER, "副詞可能": Role.TIME}.get(pos3, Role.NOUN)


def _continuative(lemma: str, ctype: str) -> str:
    """A verb as its noun, since the tagger reads 振れ and 引っ越し now as the one, now as the other."""
    if len(lemma) < 2 or not ctype.startswith(("五段", "上一段", "下一段")):
        return lemma
    # A potential form such as 取れる inflects by 下一段 but has the lemma 取る.
    if "一段" in ctype and lemma[-1] == "る" and (lemma[-2] in _VOWEL_STEM_ENDS or "ラ行" not in ctype):
        return lemma[:-1]
    return lemma[:-1] + _CONTINUATIVE.get(lemma[-1], lemma[-1])


def _part_of_speech_of_unknown(surface: str, pos1: str, pos2: str, pos3: str) -> tuple[str, str, str]:
    """The tagger's guess goes by character class, and takes ASCII marks for words and rare kanji for marks."""
    if not any(char.isalnum() for char in surface):
        return "補助記号", "読点" if surface == "," else "一般", ""
    if pos1 in ("補助記号", "記号", "空白"):
        return "名詞", "普通名詞", "一般"
    return pos1, pos2, pos3
