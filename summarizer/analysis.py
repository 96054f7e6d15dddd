"""All that a topic summary needs of a document's text, worked out once, when the document is indexed."""

import json
import re
import zlib
from dataclasses import dataclass
from itertools import starmap
from typing import Final, NamedTuple, Self

from summarizer.document import Document
from summarizer.text import cues
from summarizer.text.keys import field_keys, tag, text_keys
from summarizer.text.normalization import normalize
from summarizer.text.phrases import noun_phrases
from summarizer.text.sentences import Sentence, body_offsets, split_sentences
from summarizer.text.terms import content_terms, words_and_codes
from summarizer.text.tokens import Tokenizer, with_ends
from summarizer.text.usage import usage
from summarizer.text.words import Role, Word

ANALYSIS_VERSION = 3

_DENYING = frozenset("不未無非")
_DAY = re.compile(r"\d日(?![間目分後前])|\d/\d\d?(?![\d.])|[昨本]日")


class Trait:
    """Bits that describe a sentence."""

    BOILERPLATE: Final = 1  # stock wording, links, mail headers
    LABEL: Final = 2  # a heading, or a field that only files the document
    LEANS: Final = 4  # needs the sentence before it
    FRAGMENT: Final = 8  # a question, or half of a quotation
    POINT: Final = 16  # names a trouble, cause, remedy or decision
    UNCLOSED: Final = 32  # has no full stop
    NEGATED: Final = 64
    TROUBLE: Final = 128  # a field such as 現象：…
    REMEDY: Final = 256  # a field such as 対策：…
    DATED: Final = 512  # says on what day, as a sentence that sets the scene does


class Statement(NamedTuple):
    """A sentence without its list marker. Its text proper starts after `opener`, a connective that may be dropped."""

    start: int
    end: int
    opener: int
    length: int  # of the text proper, with wrapped lines rejoined
    traits: int
    wording: int  # a checksum that spelling variants and politeness do not change
    terms: str  # content terms, joined by spaces
    usage: str  # a letter for each of those terms
    phrases: str  # noun phrases that could name a theme, joined by spaces


@dataclass(frozen=True, slots=True)
class Analysis:
    """A document's sentences in order, and the content terms of its title, joined by spaces."""

    statements: tuple[Statement, ...]
    title_terms: str

    def encode(self) -> str:
        return json.dumps([self.statements, self.title_terms], ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def decode(cls, data: str) -> Self:
        statements, title_terms = json.loads(data)
        return cls(tuple(starmap(Statement, statements)), title_terms)


def analyze(document: Document, tokenizer: Tokenizer) -> Analysis:
    return _analyze(document, tokenizer)[0]


def analyze_for_search(document: Document, tokenizer: Tokenizer) -> tuple[Analysis, str, str, str]:
    """The analysis, and the search keys of the title, of the body, and of the id and metadata."""
    analysis, tagged = _analyze(document, tokenizer)
    fields = field_keys(document.id, document.metadata.values(), tokenizer)
    return analysis, text_keys(tag(document.title, tokenizer)), text_keys(tagged), fields


def text_terms(text: str, tokenizer: Tokenizer) -> list[str]:
    """The content terms of a title, a query or a phrase, as an analysis spells them."""
    normalized = normalize(text).text
    return content_terms(normalized, tokenizer.words(normalized))


def _analyze(document: Document, tokenizer: Tokenizer) -> tuple[Analysis, list[tuple[str, list[Word]]]]:
    sentences = split_sentences(document.body)
    tagged = [(text := normalize(sentence.text).text, tokenizer.words(text)) for sentence in sentences]
    statements = tuple(
        _statement(document.body, sentence, text, words, is_boilerplate)
        for sentence, (text, words), is_boilerplate in zip(sentences, tagged, cues.boilerplate(sentences), strict=True)
    )
    return Analysis(statements, " ".join(text_terms(document.title, tokenizer))), tagged


def _statement(body: str, sentence: Sentence, normalized: str, words: list[Word], is_boilerplate: bool) -> Statement:
    text = sentence.text[sentence.marker :]
    opener = cues.connective_length(text) % len(text)  # a connective alone is kept
    offsets = body_offsets(body, sentence)
    start, proper = offsets[sentence.marker], offsets[sentence.marker + opener]
    if sentence.marker or opener:
        normalized, words = _after(len(normalize(sentence.text[: sentence.marker + opener]).text), normalized, words)
    wording = zlib.crc32("".join([word.plain for word in words]).encode())
    if source := cues.source_length(normalized):
        normalized, words = _after(source, normalized, words)
    roles = "".join([word.role for word in words])
    traits = (
        is_boilerplate * Trait.BOILERPLATE
        | (sentence.heading or cues.is_record_field(text)) * Trait.LABEL
        | (cues.leans_on_previous(text) or cues.is_elliptical(text) or cues.counts_from_previous(text)) * Trait.LEANS
        | (text.count("「") != text.count("」") or text.endswith(("？", "?", "か。"))) * Trait.FRAGMENT
        | cues.states_the_point(text) * Trait.POINT
        | (text[-1] not in "。．.｡！!") * Trait.UNCLOSED
        | bool(_DAY.search(normalized)) * Trait.DATED
        | cues.is_trouble_field(text) * Trait.TROUBLE
        | cues.is_remedy_field(text) * Trait.REMEDY
        | (Role.NEGATION in roles or any(word.surface in _DENYING for word in words)) * Trait.NEGATED
    )
    phrases = " ".join(noun_phrases(words, roles))
    words, codes = words_and_codes(normalized, words)
    terms = " ".join([word.content for word in words if word.content] + codes)
    length = len(text) - opener
    return Statement(start, sentence.end, proper - start, length, traits, wording, terms, usage(words, codes), phrases)


def _after(offset: int, normalized: str, words: list[Word]) -> tuple[str, list[Word]]:
    """The text and the words from the word at `offset` on."""
    for at, (word, end) in enumerate(with_ends(words)):
        if end > offset:
            return normalized[end - word.width :], words[at:]
    return "", []
