"""What a store indexes of a text.

Each sentence gives a chain of keys, one for each word, particles included, so that a store can match a phrase.
After the chains come loose keys: other spellings of the words, and what the text denies.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import itemgetter

from summarizer.text.codes import CODE, PART, SERIAL, part_term, serial_term
from summarizer.text.denials import denial_keys
from summarizer.text.loanwords import KATAKANA, compound_parts
from summarizer.text.normalization import normalize
from summarizer.text.numerals import numerals
from summarizer.text.sentences import split_sentences
from summarizer.text.tokens import Tokenizer, tokenizer_for
from summarizer.text.words import LETTERS, MAX_TERM_CHARS, Role, Word, term_of

Located = tuple[str, int, int]  # a key, and where it starts and ends
Tagged = tuple[str, list[Word]]  # a normalized sentence, and its words

BREAK = " 。 "  # no phrase runs across it

_NOT_A_CODE = re.compile(f"[^\\W{LETTERS}0-9_]+")
_CODE_OR_NUMERAL = re.compile(f"[{LETTERS}0-9〇一二三四五六七八九十百千万億兆]")
_DASHED = re.compile("[-‐‒–—―−][0-9]")
_TO_RESPELL = re.compile(r"[\W_ヶケヵカかノ之]")
_KA = re.compile("(?<=[一-鿿])[ヶケヵカか](?=[一-鿿])|^[ヶヵ]$")
_NO = re.compile("(?<=[一-鿿])[ノ之](?=[一-鿿])|^ノ$")
_NOUN_AND_VERB = re.compile("([一-鿿]+)([一-鿿][ぁ-ゖ]{1,2})")
_PERSONS = {"一人": "1", "二人": "2"}
_ID_SEGMENT = re.compile(r"[^\W_]+")
_MIN_ID_PART_CHARS = 4
_MAX_ID_SEGMENTS = 6


def tag(text: str, tokenizer: Tokenizer) -> list[Tagged]:
    return [(plain := normalize(each.text).text, tokenizer.words(plain)) for each in split_sentences(text)]


def text_keys(sentences: Sequence[Tagged]) -> str:
    """Joined by spaces. A key is in lower case, without white space, and has at most 100 characters."""
    chains = [_joined_chain(*sentence) for sentence in sentences]
    distinct = dict.fromkeys([word for _, words in sentences for word in words])
    loose = [key for others in map(_others_of, distinct) for key, _, _ in others]
    loose += [serial_term(serial) for text, _ in sentences if _DASHED.search(text) for serial in SERIAL.findall(text)]
    loose += denial_keys([words for _, words in sentences])
    return BREAK.join([*chains, " ".join(dict.fromkeys(loose))] if loose else chains)


def _joined_chain(normalized: str, words: list[Word]) -> str:
    """Offsets serve only to put codes and numbers in their places, so most sentences need none."""
    if _CODE_OR_NUMERAL.search(normalized):
        return " ".join([key for key, _, _ in chain(normalized, words)])
    return " ".join(filter(None, map(_joined_keys_of, words)))


@lru_cache(maxsize=60_000)
def _joined_keys_of(word: Word) -> str:
    return " ".join([key for key, _, _ in _keys_of(word)])


def field_keys(id_: str, values: Iterable[str], tokenizer: Tokenizer) -> str:
    """The keys of a document's id and metadata."""
    return BREAK.join([*(_value_keys(value, tokenizer) for value in values), *_id_keys(id_)])


@lru_cache(maxsize=4096)
def _value_keys(value: str, tokenizer: Tokenizer) -> str:
    return text_keys(tag(value, tokenizer))


def _id_keys(id_: str) -> list[str]:
    """The id and its longer endings. Its pieces would let 3m find every hash that has those characters."""
    segments = _ID_SEGMENT.findall(normalize(id_).text)
    endings = [whole_key("-".join(segments[-count:])) for count in range(1, min(len(segments), _MAX_ID_SEGMENTS))]
    return [
        key for key in (whole_key("-".join(segments)), *(e for e in endings if len(e) >= _MIN_ID_PART_CHARS)) if key
    ]


def whole_key(normalized: str) -> str:
    """The text as one key, as it is spelled. Only a hyphen between two short numbers counts: 1-2 is not 12."""
    if not _TO_RESPELL.search(normalized):
        return normalized.lower()[:MAX_TERM_CHARS]
    key = ""
    for segment in _ID_SEGMENT.findall(SERIAL.sub(lambda found: serial_term(found[0]), normalized)):
        key += "-" + segment if key[-1:].isdigit() and segment[0].isdigit() else segment
    return _NO.sub("の", _KA.sub("が", key)).lower()[:MAX_TERM_CHARS]


def term_phrase(term: str) -> str:
    """The phrase of keys that finds a content term of an analysis."""
    return " ".join(map(part_term, PART.findall(term))) if CODE.fullmatch(term) else whole_key(term)


def chain(normalized: str, words: list[Word]) -> list[Located]:
    """A sentence's keys in order. Punctuation has none, a code one for each part, and a number in kanji its figures."""
    ends = accumulate([word.width for word in words])
    keys = [(key, end + a, end + b) for word, end in zip(words, ends, strict=True) for key, a, b in _keys_of(word)]
    keys += [(part_term(part[0]), *part.span()) for part in PART.finditer(normalized)]
    if in_kanji := list(numerals(normalized, words)):
        covered = {at for _, start, end in in_kanji for at in range(start, end)}
        keys = [key for key in keys if key[1] not in covered] + list(in_kanji)
    keys.sort(key=itemgetter(1))
    return keys


def loose_keys(normalized: str, words: list[Word]) -> list[Located]:
    ends = accumulate([word.width for word in words])
    keys = [(key, end + a, end + b) for word, end in zip(words, ends, strict=True) for key, a, b in _others_of(word)]
    return keys + [(serial_term(found[0]), *found.span()) for found in SERIAL.finditer(normalized)]


@lru_cache(maxsize=60_000)
def _keys_of(word: Word) -> tuple[Located, ...]:
    """Offsets count back from the word's end. Latin letters and digits are left to the code that they are part of."""
    surface, (pos1, pos2, _, ctype, _, lemma) = word.surface, word.fields
    size = len(surface)
    if word.from_user:
        plain = chain(surface, tokenizer_for().words(surface))
        return tuple((key, a - size, b - size) for key, a, b in plain if not PART.match(surface, a))
    if not _NOT_A_CODE.fullmatch(surface):
        return tuple(
            (whole_key(each[0]), each.start() - size, each.end() - size) for each in _NOT_A_CODE.finditer(surface)
        )
    if lemma in _PERSONS:
        return (_PERSONS[lemma], -size, 0), ("人", -size, 0)
    if pos2 == "普通名詞" and KATAKANA.fullmatch(surface) and (parts := compound_parts(surface, lemma)):
        return tuple((key, a - size, b - size) for key, a, b in parts)
    key = whole_key(
        surface if size == 1 and surface in "ヶヵノ" else word.term or term_of(surface, pos1, pos2, ctype, lemma)
    )
    return ((key, -size, 0),) if key and pos1 != "補助記号" else ()


@lru_cache(maxsize=60_000)
def _others_of(word: Word) -> tuple[Located, ...]:
    """The word whole, as it is spelled here too, and the halves of one such as 油漏れ."""
    if not word.term:
        return ()
    size = len(word.surface)
    others = [(whole_key(each), -size, 0) for each in dict.fromkeys([word.surface, word.term])]
    if word.role == Role.NOUN and (halves := _NOUN_AND_VERB.fullmatch(word.surface)):
        read = [tokenizer_for().words(half) for half in halves.groups()]
        if all(len(each) == 1 and each[0].content for each in read) and read[0][0].role == Role.NOUN:
            cut = halves.end(1) - size
            others += [(whole_key(read[0][0].term), -size, cut), (whole_key(read[1][0].term), cut, 0)]
    own = {key for key, _, _ in _keys_of(word)}
    return tuple(other for other in others if other[0] and other[0] not in own)
