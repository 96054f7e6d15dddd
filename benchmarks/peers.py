"""sumy's LexRank and TextRank, given our sentences and terms, since its own Japanese splitter drops text."""

from collections.abc import Callable, Iterable, Sequence
from types import SimpleNamespace
from typing import Any

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer

from summarizer.document import Document
from summarizer.text.sentences import split_sentences
from summarizer.text.terms import content_term
from summarizer.text.tokens import tokenizer_for

Ranker = Callable[[Sequence[Sequence[str]]], list[int]]


def sentences_and_terms(documents: Iterable[Document]) -> tuple[list[str], list[list[str]]]:
    """The sentences that have content terms, and those terms."""
    texts = [sentence.text for document in documents for sentence in split_sentences(document.body)]
    terms = [list(filter(None, map(content_term, tokenizer_for().tokenize(text)))) for text in texts]
    return [text for text, each in zip(texts, terms, strict=True) if each], list(filter(None, terms))


def lexrank(terms: Sequence[Sequence[str]]) -> list[int]:
    """Positions of the sentences, best first."""
    return _rank(LexRankSummarizer(), terms)


def textrank(terms: Sequence[Sequence[str]]) -> list[int]:
    """Positions of the sentences, best first."""
    return _rank(TextRankSummarizer(), terms)


def _rank(summarizer: Any, terms: Sequence[Sequence[str]]) -> list[int]:
    # sumy tells sentences apart by their text, so each one's text is its position.
    words = SimpleNamespace(to_words=lambda position: tuple(terms[int(position)]))
    paragraph = Paragraph([Sentence(str(position), words) for position in range(len(terms))])
    order: list[int] = []

    def note_order(best_first: Iterable[Any]) -> list[Any]:
        order.extend(each.order for each in best_first)
        return []

    summarizer(ObjectDocumentModel([paragraph]), note_order)
    return order
