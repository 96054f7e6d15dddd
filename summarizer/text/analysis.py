"""All that a topic summary needs of a document's text, worked out once, when the document is indexed."""

import json
import re
from dataclasses import dataclass
from enum import IntFlag
from typing import Self

from summarizer.document import Document
from summarizer.text import cues
from summarizer.text.normalization import normalize
from summarizer.text.sentences import Sentence, body_offsets, split_sentences
from summarizer.text.terms import content_terms, search_terms, sentence_search_terms
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Word

ANALYSIS_VERSION = 1


class Trait(IntFlag):
    BOILERPLATE = 1  # stock wording, links, mail headers
    LABEL = 2  # a heading, or a field that only files the document
    LEANS = 4  # needs the sentence before it
    FRAGMENT = 8  # a question, or half of a quotation
    POINT = 16  # names a trouble, cause, remedy or decision
    UNCLOSED = 32  # has no full stop


@dataclass(frozen=True, slots=True)
class Analysis:
    """Parallel tuples with one entry a sentence, and the content terms of the title.

    A sentence's span leaves out its list marker. `openers` is the length of a connective that may be dropped.
    `terms` and `phrases` hold its content terms and its noun phrases, each joined by spaces.
    """

    starts: tuple[int, ...]
    ends: tuple[int, ...]
    openers: tuple[int, ...]
    traits: tuple[int, ...]
    terms: tuple[str, ...]
    phrases: tuple[str, ...]
    title_terms: str

    def encode(self) -> str:
        columns = [self.starts, self.ends, self.openers, self.traits, self.terms, self.phrases, self.title_terms]
        return json.dumps(columns, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def decode(cls, data: str) -> Self:
        starts, ends, openers, traits, terms, phrases, title_terms = json.loads(data)
        return cls(tuple(starts), tuple(ends), tuple(openers), tuple(traits), tuple(terms), tuple(phrases), title_terms)


def analyze(document: Document, tokenizer: Tokenizer) -> Analysis:
    return _analyze(document, tokenizer)[0]


def analyze_for_search(document: Document, tokenizer: Tokenizer) -> tuple[Analysis, list[str], list[str]]:
    """The analysis, and the search terms of the title and of the body, from one pass of the tagger."""
    analysis, tagged = _analyze(document, tokenizer)
    body_terms = [term for text, words in tagged for term in sentence_search_terms(text, words, tokenizer)]
    return analysis, search_terms(document.title, tokenizer), body_terms


def text_terms(text: str, tokenizer: Tokenizer) -> list[str]:
    """The content terms of a title or a query, as an analysis spells them."""
    normalized = normalize(text).text
    return content_terms(normalized, tokenizer.words(normalized))


def _analyze(document: Document, tokenizer: Tokenizer) -> tuple[Analysis, list[tuple[str, list[Word]]]]:
    sentences = split_sentences(document.body)
    tagged = [(text := normalize(sentence.text).text, tokenizer.words(text)) for sentence in sentences]
    starts, openers, traits, terms, phrases = [], [], [], [], []
    for sentence, (text, words), is_boilerplate in zip(sentences, tagged, cues.boilerplate(sentences), strict=True):
        offsets = body_offsets(document.body, sentence)
        statement = sentence.text[sentence.marker :]
        opener = cues.connective_length(statement)
        starts.append(offsets[sentence.marker])
        openers.append(offsets[sentence.marker + opener] - starts[-1] if opener < len(statement) else 0)
        traits.append(_traits(sentence, statement, is_boilerplate))
        if sentence.marker:
            words = tokenizer.words(text := normalize(statement).text)
        terms.append(" ".join(content_terms(text, words)))
        phrases.append(" ".join(_noun_phrases(words)))
    ends = tuple(sentence.end for sentence in sentences)
    title_terms = " ".join(text_terms(document.title, tokenizer))
    return Analysis(
        tuple(starts), ends, tuple(openers), tuple(traits), tuple(terms), tuple(phrases), title_terms
    ), tagged


def _traits(sentence: Sentence, statement: str, is_boilerplate: bool) -> int:
    unbalanced = statement.count("「") != statement.count("」")
    return (
        is_boilerplate * Trait.BOILERPLATE.value
        | (sentence.heading or cues.is_record_field(statement)) * Trait.LABEL.value
        | cues.leans_on_previous(statement) * Trait.LEANS.value
        | (unbalanced or statement.endswith(("？", "?", "か。"))) * Trait.FRAGMENT.value
        | cues.states_the_point(statement) * Trait.POINT.value
        | (statement[-1] not in "。．.｡！!」") * Trait.UNCLOSED.value
    )


_NOUN_RUN = re.compile(r"[nNtldcpsq](?:[nNtldcpsq]|-(?=[ld]))*")
_PHRASE = re.compile(r"(?:p*[nNlq]|t[nN]|d[cs]+[nN]|dc+s)(?:.*[nNlsdc])?(?<!q)")


def _noun_phrases(words: list[Word]) -> list[str]:
    """Whole runs of nouns, other than bare dates and amounts."""
    roles = "".join([word.role for word in words])
    return [
        "".join([word.surface for word in words[run.start() : run.end()]])
        for run in _NOUN_RUN.finditer(roles)
        if _PHRASE.fullmatch(run[0])
    ]
