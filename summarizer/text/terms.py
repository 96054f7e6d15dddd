"""The terms that carry a sentence's meaning, which a summary counts."""

import re
from functools import lru_cache

from summarizer.text.codes import CODE, code_term
from summarizer.text.numerals import Numeral, numerals
from summarizer.text.tokens import Token, with_ends
from summarizer.text.words import Word, is_content, role_of, term_of

NOUN_RUN = re.compile(r"[nNtldcpsq](?:[nNtldcpsq]|-(?=[ld]))*")  # over the roles of words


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
