"""The other ways in which the tagger may have read a query's words, where they stand in a document.

Alone, はさまれ is a form of 挟まる; in a sentence it is 挟む and a passive. Each reading is asked for as a phrase, so
it finds little but those very characters.
"""

import re
from itertools import islice

from summarizer.query.conditions import Condition, all_of
from summarizer.text.keys import chain, whole_key
from summarizer.text.loanwords import KATAKANA
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Role, Word

_LIKELIEST = 16
_MAX_CHARS = 60
_KANJI = re.compile("[一-鿿]+")
_COMPOUND = re.compile("([一-鿿])([ぁ-ん])([一-鿿][ぁ-ん]?)")
_TWO_HALVES = re.compile("[一-鿿][ぁ-ん] [一-鿿][ぁ-ん]?")
_SPAN_OF_TIME = re.compile(r"(?:^| )[0-9.]+ [年日分秒週]$")


def phrase_of(text: str, words: list[Word]) -> str:
    return " ".join(key for key, _, _ in chain(text, words))


def other_readings(text: str, known: list[list[str]], tokenizer: Tokenizer, most: int) -> list[Condition]:
    """At most `most` readings that are not found already, and the text as one word.

    `known` has the phrases that are asked for each unit of the text, its own first.
    """
    if len(text) > _MAX_CHARS or not most:
        return []
    found: dict[str, Condition] = {}
    for words in tokenizer.readings(text, _LIKELIEST, _is_likely_beside):
        phrase = phrase_of(text, words)
        spellings = _as_spelled(words, phrase.split())
        is_new = not all(any(f" {each} " in f" {phrase} " for each in unit) for unit in known)
        # A single word in this spelling is found as one word.
        if phrase and is_new and (len(words) > 1 or not spellings):
            found.setdefault(phrase, all_of([phrase, *spellings]))
    own, others = " ".join(unit[0] for unit in known), list(islice(found, most))
    compounds = [key for each in others if _TWO_HALVES.fullmatch(each) and (key := whole_key(each))]  # 吊荷 is 吊り荷
    return [*map(found.__getitem__, others), *compounds, *_as_one_word(text, own), *_as_two_words(own, tokenizer)]


def _as_two_words(phrase: str, tokenizer: Tokenizer) -> list[Condition]:
    """Without its inner kana a compound falls apart: 締付け into 締め and 付け, and 吊荷 into 釣り and 荷."""
    if not (halves := _COMPOUND.fullmatch(phrase)):
        return []
    words = tokenizer.words(short := halves[1] + halves[3])
    bare = phrase_of(short, words)
    is_apart = len(words) == 2 and words[0].surface == halves[1]
    return [f"{halves[1]}{halves[2]} {halves[3]}", *[all_of([bare, *_as_spelled(words, bare.split())])] * is_apart]


def _is_likely_beside(best: list[Word], words: list[Word]) -> bool:
    """In a sentence, a compound of kanji may lose an affix (国/内), but hardly falls apart otherwise."""
    new = [word for word in words if word not in best]
    if len(words) > len(best) + 1 or any(map(_is_far_fetched, new)):
        return False
    is_cut_finer = len(words) > len(best) and all(_KANJI.fullmatch(word.surface) for word in new)
    has_affix = any(word.role in (Role.PREFIX, Role.SUFFIX, Role.NUMBER, Role.COUNTER) for word in new)
    return not is_cut_finer or (has_affix and all(word.term == word.surface for word in new))


def _is_far_fetched(word: Word) -> bool:
    """Any text can be spelled in names, cries, single kana and shreds of katakana."""
    pos1, pos2, _, ctype, _, lemma = word.fields
    if pos1 in ("感動詞", "記号") or ctype.startswith("文語"):
        return True
    if KATAKANA.fullmatch(word.surface):
        return lemma == word.surface or len(word.surface) < 3
    return len(word.surface) == 1 and (pos2 == "固有名詞" or (pos1 == "名詞" and word.surface < "ゟ"))


def _as_spelled(words: list[Word], keys: list[str]) -> list[str]:
    """A short word has many homophones, so the document must spell it as the query does: ひび is not 日々."""
    spellings = (
        whole_key(word.surface) for word in words if word.term and len(word.surface) < 3 and word.role != Role.NUMBER
    )
    return [spelling for spelling in spellings if spelling and spelling not in keys]


def _as_one_word(text: str, phrase: str) -> list[Condition]:
    """An id, a name, or a compound that the dictionary has only in another spelling: 油もれ for 油漏れ."""
    if " " in text:
        return []
    spans = [f"{phrase}間"] if _SPAN_OF_TIME.search(phrase) else []  # 3年 finds 3年間
    keys = [whole_key(text)] if text[-1].isalnum() else []
    if phrase.count(" ") == 1 and not phrase.isascii():
        keys.append(whole_key(phrase))
    return [*(key for key in keys if key and key != phrase), *spans]
