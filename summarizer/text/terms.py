"""Normalized terms: what a store indexes, what a query asks for, and what a summary counts.

A text gives every term that could find it, a query only the most specific. So a store needs nothing more than
to match all, or any, of a query's terms.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from summarizer.summary import Span
from summarizer.text.codes import CODE, code_term, code_terms
from summarizer.text.normalization import normalize
from summarizer.text.numerals import Numeral, numerals
from summarizer.text.sentences import body_offsets, split_sentences
from summarizer.text.tokens import Token, Tokenizer, tokenizer_for, with_ends
from summarizer.text.words import MAX_TERM_CHARS, Role, Word, is_asked_for, is_content, role_of, term_of

Located = tuple[str, int, int]  # a term, and where it starts and ends

NOUN_RUN = re.compile(r"[nNtldcpsq](?:[nNtldcpsq]|-(?=[ld]))*")  # over the roles of words
_UNIT_ROLES = (Role.COUNTER, Role.SUFFIX)
_NOUN_ROLES = (*_UNIT_ROLES, Role.NOUN, Role.NAME, Role.TIME)
_TWO_KANJI = re.compile("[一-鿿]{2}")
_FINAL_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)*$")


def search_terms(text: str, tokenizer: Tokenizer) -> list[str]:
    """What a store indexes: in order, with repeats; lower case, without white space, at most 100 characters."""
    terms: list[str] = []
    for sentence in split_sentences(text):
        normalized = normalize(sentence.text).text
        terms += sentence_search_terms(normalized, tokenizer.words(normalized), tokenizer)
    return terms


def sentence_search_terms(normalized: str, words: list[Word], tokenizer: Tokenizer) -> list[str]:
    return [term for term, _, _ in _sentence_terms(normalized, words, tokenizer)]


def query_terms(query: str, tokenizer: Tokenizer) -> list[str]:
    """The distinct terms that a match must have among its search terms. Nothing in a query is syntax."""
    normalized = normalize(query).text
    words = tokenizer.words(normalized)
    in_kanji = list(numerals(normalized, words))
    rest = _blanked(normalized, in_kanji)
    codes = [*in_kanji, *((code_term(code[0]), *code.span()) for code in CODE.finditer(rest))]
    asked = {start: [term] for term, start, _ in codes}
    numbers = {end: (term, start) for term, start, end in codes if _FINAL_NUMBER.fullmatch(term)}
    for word, end in with_ends(words):
        start = end - len(word.surface)
        if rest[start] == " ":
            continue
        if word.role in _UNIT_ROLES and start in numbers:
            number, number_start = numbers[start]
            asked[number_start] = [_measure(number, word)]
            asked[start] = [word.term] if len(word.surface) > 1 and word.term else []
        elif word.from_user:
            asked[start] = _asked_for_user_term(word)
        elif is_asked_for(word):
            asked.setdefault(start, []).append(word.term)
    terms = [term for start in sorted(asked) for term in asked[start]]
    # Alone, a word may be taken for an adverb or the like.
    return list(dict.fromkeys(terms or [word.term for word in words if word.term and word.role != Role.NEGATION]))


def term_spans(text: str, terms: Collection[str], tokenizer: Tokenizer) -> list[Span]:
    """Where the terms stand in `text`: in order, with spans that touch or overlap made one."""
    wanted = frozenset(terms)
    found: list[Span] = []
    for sentence in split_sentences(text) if wanted else ():
        normalized = normalize(sentence.text)
        offsets = body_offsets(text, sentence)
        for term, *place in _sentence_terms(normalized.text, tokenizer.words(normalized.text), tokenizer):
            if term in wanted:
                start, end = normalized.span(*place)
                found.append((offsets[start], offsets[end - 1] + 1))
    spans: list[Span] = []
    for start, end in sorted(found):
        if spans and start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def content_terms(normalized: str, words: list[Word]) -> list[str]:
    """The terms that carry a sentence's meaning, with repeats: those of its words, then its codes and numbers."""
    words, codes = words_and_codes(normalized, words)
    return [word.content for word in words if word.content] + codes


def words_and_codes(normalized: str, words: list[Word]) -> tuple[list[Word], list[str]]:
    """The words without those that spell a number in kanji; the terms of the codes, then of those numbers."""
    if in_kanji := list(numerals(normalized, words)):
        normalized = _blanked(normalized, in_kanji)
        words = [word for word, end in with_ends(words) if normalized[end - 1] != " "]
    return words, [*map(code_term, CODE.findall(normalized)), *[each.figures for each in in_kanji]]


def content_term(token: Token) -> str:
    """The token's term if it carries meaning, else "". Of a code such as KX-240B, each piece has its own."""
    return _content_term(token.surface, token.pos1, token.pos2, token.pos3, token.ctype, token.lemma)


@lru_cache(maxsize=100_000)
def _content_term(surface: str, pos1: str, pos2: str, pos3: str, ctype: str, lemma: str) -> str:
    carries_meaning = is_content(role_of(surface, pos1, pos2, pos3, lemma), pos1, pos2)
    return term_of(surface, pos1, pos2, ctype, lemma) if carries_meaning else ""


def _blanked(text: str, found: list[Numeral]) -> str:
    chars = list(text)
    for _, start, end in found:
        chars[start:end] = " " * (end - start)
    return "".join(chars)


def _sentence_terms(normalized: str, words: list[Word], tokenizer: Tokenizer) -> list[Located]:
    located = _located_terms(normalized, words, tokenizer)
    ends = list(accumulate([word.width for word in words]))
    for run in NOUN_RUN.finditer("".join([word.role for word in words])):
        first, stop = run.span()
        start = ends[first] - len(words[first].surface)
        if others := _read_alone(normalized[start : ends[stop - 1]], tuple(words[first:stop]), tokenizer):
            located += ((term, start + a, start + b) for term, a, b in others)
    return located


@lru_cache(maxsize=50_000)
def _read_alone(phrase: str, in_sentence: tuple[Word, ...], tokenizer: Tokenizer) -> tuple[Located, ...]:
    """The further terms that a phrase, or two of its single kanji, has as a query: 国/内 in a sentence, 国内 alone."""
    further: list[Located] = []
    alone = tokenizer.words(phrase)
    if [(word.term, word.role) for word in alone] != [(word.term, word.role) for word in in_sentence]:
        held = {term for word in in_sentence for term in word.found_by} | {term for term, _, _ in code_terms(phrase)}
        wanted = set(query_terms(phrase, tokenizer)) - held
        further += (each for each in _located_terms(phrase, alone, tokenizer) if each[0] in wanted)
    for first, second in pairwise(in_sentence):
        pair = first.surface + second.surface
        if _TWO_KANJI.fullmatch(pair) and Role.NUMBER not in (first.role, second.role) and pair in phrase:
            whole, *more = tokenizer.words(pair)
            further += [(whole.term, at := phrase.index(pair), at + 2)] if whole.term and not more else []
    return tuple(dict.fromkeys(further))


def _located_terms(normalized: str, words: list[Word], tokenizer: Tokenizer) -> list[Located]:
    located: list[Located] = [*numerals(normalized, words), *code_terms(normalized)]
    numbers = {end: (term, start) for term, start, end in reversed(located) if _FINAL_NUMBER.fullmatch(term)}
    end = 0
    for word in words:
        previous_end, end = end, end + word.width
        if word.term:
            start = end - len(word.surface)
            located += ((term, start, end) for term in word.found_by)
            if previous_end in numbers and word.role in _NOUN_ROLES:
                number, number_start = numbers[previous_end]
                located.append((_measure(number, word), number_start, start + 1))
            if word.from_user:
                located += ((term, start + a, start + b) for term, a, b in _inner_terms(word.surface, tokenizer))
    return sorted(located, key=lambda each: each[1])


def _measure(number: str, unit: Word) -> str:
    """120台. The unit's first character is enough, and lets 3年 find 3年間."""
    return (number + unit.surface[0].lower())[:MAX_TERM_CHARS]


@lru_cache(maxsize=10_000)
def _inner_terms(user_term: str, tokenizer: Tokenizer) -> tuple[Located, ...]:
    """What a part of a user's term would ask for: its plain words, and the user's terms within it."""
    plain = tokenizer_for()
    codes = set(code_terms(user_term))
    inner = [each for each in _located_terms(user_term, plain.words(user_term), plain) if each not in codes]
    for start, end in _stretches(len(user_term)):
        if user_term[start:end] in tokenizer.user_terms:
            inner.append((term_of(user_term[start:end], "名詞", "", "", ""), start, end))
    whole = term_of(user_term, "名詞", "", "", "")
    return tuple(each for each in dict.fromkeys(inner) if each[0] != whole)


def _stretches(length: int) -> Iterator[Span]:
    return ((start, end) for start in range(length) for end in range(start + 1, length + 1))


def _asked_for_user_term(word: Word) -> list[str]:
    """The term itself where plain words would be shreds (面, 粗, 度); else those, which find its variants too."""
    plain = tokenizer_for()
    parts = query_terms(word.surface, plain)
    shredded = len(words := plain.words(word.surface)) > 1 and any(len(each.surface) == 1 for each in words)
    return [word.term] if word.term and (not parts or (shredded and not CODE.search(word.surface))) else parts
