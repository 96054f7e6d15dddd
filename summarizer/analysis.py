"""All that a topic summary needs of a document's text, worked out once, when the document is indexed."""

import json
import re
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import tanh
from typing import Final, NamedTuple, Self

from summarizer.document import Document
from summarizer.gist import gist_of
from summarizer.roles.labels import Role as PartRole
from summarizer.roles.lesson import Lesson
from summarizer.roles.reading import Reading, read_in_batches
from summarizer.roles.texts import Text
from summarizer.text import cues
from summarizer.text.clauses import Tagged
from summarizer.text.keys import field_keys, tag, text_keys
from summarizer.text.normalization import normalize
from summarizer.text.phrases import noun_phrases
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
    POINT: Final = 16  # tells a part of the report, or a text's main point
    UNCLOSED: Final = 32  # has no full stop
    NEGATED: Final = 64
    TROUBLE: Final = 128  # stands under a label such as 現象, 被害 or 原因
    REMEDY: Final = 256  # stands under a label such as 処置 or 対策
    DATED: Final = 512  # says on what day, as a sentence that sets the scene does


_OF_ALL_ITS_PARTS = Trait.BOILERPLATE | Trait.LABEL
_BY_SECTION: dict[PartRole | None, int] = {
    **dict.fromkeys([PartRole.EVENT, PartRole.HARM, PartRole.CAUSE], Trait.TROUBLE),
    **dict.fromkeys([PartRole.ACTION, PartRole.PREVENTION], Trait.REMEDY),
}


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


class Part(NamedTuple):
    """A clause that plays a role, which is a value of `summarizer.roles.labels.Role`."""

    role: int
    start: int
    end: int
    chance: int  # in hundredths
    terms: str  # content terms, joined by spaces


# A search decodes thousands, and a named tuple's own constructor is a Python function.
_as_statement, _as_part = partial(tuple.__new__, Statement), partial(tuple.__new__, Part)


@dataclass(frozen=True, slots=True)
class Analysis:
    """A document's sentences in order, and the content terms of its title, joined by spaces.

    `parts` are in the order of their roles, and each role's best comes first. For `gist`, see gist.py.
    """

    statements: tuple[Statement, ...]
    title_terms: str
    parts: tuple[Part, ...]
    gist: str

    def encode(self) -> str:
        fields = [self.statements, self.title_terms, self.parts, self.gist]
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def decode(cls, data: str) -> Self:
        statements, title_terms, parts, gist = json.loads(data)
        return cls(tuple(map(_as_statement, statements)), title_terms, tuple(map(_as_part, parts)), gist)


def analyze(document: Document, tokenizer: Tokenizer, lesson: Lesson | None = None) -> Analysis:
    return analyze_all([document], tokenizer, lesson)[0]


def analyze_all(documents: Iterable[Document], tokenizer: Tokenizer, lesson: Lesson | None = None) -> list[Analysis]:
    batches = read_in_batches(documents, tokenizer, lesson)
    return [each for batch in batches for each, _ in _analyses(batch, tokenizer)]


def analyze_for_search(
    documents: Iterable[Document], tokenizer: Tokenizer, lesson: Lesson | None = None
) -> Iterator[tuple[Analysis, str, str, str]]:
    """For each, the analysis, and the search keys of the title, of the body, and of the id and metadata."""
    for batch in read_in_batches(documents, tokenizer, lesson):
        titles = [text_keys(tag(each.title, tokenizer)) if each.title else "" for each, _ in batch]
        analyses, written = zip(*_analyses(batch, tokenizer), strict=True)
        bodies = [text_keys([(each.normalized.text, each.words) for each in own]) for own in written]
        fields = [field_keys(each.id, each.metadata.values(), tokenizer) for each, _ in batch]
        yield from zip(analyses, titles, bodies, fields, strict=True)


def text_terms(text: str, tokenizer: Tokenizer) -> list[str]:
    """The content terms of a title, a query or a phrase, as an analysis spells them."""
    normalized = normalize(text).text
    return content_terms(normalized, tokenizer.words(normalized))


def _analyses(batch: Sequence[tuple[Document, Reading]], tokenizer: Tokenizer) -> list[tuple[Analysis, list[Tagged]]]:
    """Each with its sentences as they were written."""
    gists = [gist_of(reading) for _, reading in batch]
    written = [reading.text.as_written(tokenizer) for _, reading in batch]
    return [(_analyze(*each, own, gist, tokenizer), own) for each, own, gist in zip(batch, written, gists, strict=True)]


def _analyze(document: Document, reading: Reading, written: list[Tagged], gist: str, tokenizer: Tokenizer) -> Analysis:
    text = reading.text
    traits = [
        is_stock * Trait.BOILERPLATE
        | each.sentence.heading * Trait.LABEL
        | (section.role is not None) * Trait.POINT
        | _BY_SECTION.get(section.role, 0) * (section.skip < len(each.sentence.text))
        for each, section, is_stock in zip(text.sentences, text.sections, text.stock, strict=True)
    ]
    parts = []
    for role, numbers in reading.parts.items():
        for number in numbers:
            clause, odds = text.clauses[number], reading.odds.item(number, role)
            terms = " ".join([word.content for word in text.words(clause) if word.content])
            parts.append(Part(int(role), *text.span(clause), round(50 + 50 * tanh(odds / 2)), terms))
            traits[clause.sentence] |= Trait.POINT * (odds > 0)
    statements = tuple(map(_statement, written, _of_the_written(text, traits)))
    title_terms = " ".join(text_terms(document.title, tokenizer)) if document.title else ""
    return Analysis(statements, title_terms, tuple(parts), gist)


def _of_the_written(text: Text, traits: list[int]) -> list[int]:
    """A quotation that was opened has the traits of all its sentences, though it is not stock for a greeting in it."""
    if len(text.written) == len(traits):
        return traits
    starts, merged = [each.start for each in text.written], [_OF_ALL_ITS_PARTS] * len(text.written)
    for each, own in zip(text.sentences, traits, strict=True):
        at = bisect_right(starts, each.sentence.start) - 1
        merged[at] = (merged[at] | own) & ~_OF_ALL_ITS_PARTS | (merged[at] & own)
    return merged


def _statement(tagged: Tagged, traits: int) -> Statement:
    sentence, normalized, offsets, words = tagged.sentence, tagged.normalized.text, tagged.offsets, tagged.words
    text = sentence.text[sentence.marker :]
    opener = cues.connective_length(text) % len(text)  # a connective alone is kept
    start, proper = offsets[sentence.marker], offsets[sentence.marker + opener]
    if sentence.marker or opener:
        normalized, words = _after(len(normalize(sentence.text[: sentence.marker + opener]).text), normalized, words)
    wording = zlib.crc32("".join([word.plain for word in words]).encode())
    if source := cues.source_length(normalized):
        normalized, words = _after(source, normalized, words)
    roles = "".join([word.role for word in words])
    traits |= (
        cues.is_record_field(text) * Trait.LABEL
        | (cues.leans_on_previous(text) or cues.is_elliptical(text) or cues.counts_from_previous(text)) * Trait.LEANS
        | (sentence.start > 0 and cues.opens_with_a_count(text)) * Trait.LEANS
        | (text.count("「") != text.count("」") or text.endswith(("？", "?", "か。"))) * Trait.FRAGMENT
        | (text[-1] not in "。．.｡！!") * Trait.UNCLOSED
        | bool(_DAY.search(normalized)) * Trait.DATED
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
