"""Summaries of one document: the default method, and the paper's by name."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.report.card import USUAL_CHARS, card_of
from summarizer.report.default import summarize_by_default
from summarizer.report.material import Material, materials
from summarizer.roles.lesson import Lesson
from summarizer.summary import Card, Summary
from summarizer.text.tokens import Tokenizer, tokenizer_for

if TYPE_CHECKING:
    from summarizer.report.paper import DocumentFrequencies, Models

# Part of a store's recipe: raise it when the same document would get another summary.
METHOD_VERSION = 11
METHODS: tuple[str, ...] = ("default", "lead", "tfidf", "ga", "ga-tfidf", "svm")

_MAX_KEPT_CHARS = 10_000


def summarize_report(
    document: Document,
    *,
    max_chars: int = 60,
    method: str = "default",
    dictionary: tuple[str, ...] = (),
    models: "Models | None" = None,
    frequencies: "DocumentFrequencies | None" = None,
    lesson: Lesson | None = None,
) -> Summary:
    """Summarize one document in at most `max_chars` characters, each traceable to its place in the body.

    Where no sound summary fits, the summary is empty and its `reason` says why. `dictionary` lists terms that are to
    be read as single words. `models` and `frequencies` replace the bundled ones of the paper's methods.
    """
    _check(document, max_chars, method)
    tokenizer = tokenizer_for(dictionary)
    if method == "default":
        if models is not None or frequencies is not None:
            raise InputError("The default method takes no models or frequencies. Name one of the paper's methods.")
        return summarize_by_default(_material(document, tokenizer, lesson), max_chars)
    from summarizer.report.paper import summarize_by_paper

    return summarize_by_paper(
        document, method=method, max_chars=max_chars, tokenizer=tokenizer, models=models, frequencies=frequencies
    )


def report_card(document: Document, *, dictionary: tuple[str, ...] = (), lesson: Lesson | None = None) -> Card:
    """What went wrong, why, what was done, and what will keep it from recurring: a quotation for each, or None."""
    _check(document)
    return card_of(_material(document, tokenizer_for(dictionary), lesson))


def report_cards(documents: Sequence[Document], dictionary: tuple[str, ...], lesson: Lesson | None) -> list[Card]:
    found = materials(documents, tokenizer_for(dictionary), lesson, USUAL_CHARS)
    return [card_of(each) for batch in found for each in batch]


def summaries_and_cards(
    documents: Sequence[Document],
    *,
    max_chars: int = 60,
    method: str = "default",
    dictionary: tuple[str, ...] = (),
    lesson: Lesson | None = None,
) -> list[tuple[Summary, Card]]:
    """Both, from one reading of each text."""
    for document in documents:
        _check(document, max_chars, method)
    found: list[tuple[Summary, Card]] = []
    for batch in materials(documents, tokenizer_for(dictionary), lesson, max_chars):
        summaries = [
            summarize_by_default(each, max_chars)
            if method == "default"
            else summarize_report(each.document, max_chars=max_chars, method=method, dictionary=dictionary)
            for each in batch
        ]
        found += zip(summaries, map(card_of, batch), strict=True)
    return found


def _material(document: Document, tokenizer: Tokenizer, lesson: Lesson | None) -> Material:
    """The last short report is kept, since whoever asks for its summary often asks for its card next."""
    return (_read_once if len(document.body) <= _MAX_KEPT_CHARS else _read)(document, tokenizer, lesson)


def _read(document: Document, tokenizer: Tokenizer, lesson: Lesson | None) -> Material:
    ((material,),) = materials([document], tokenizer, lesson, USUAL_CHARS)
    return material


_read_once = lru_cache(maxsize=1)(_read)


def _check(document: Document, max_chars: int = 1, method: str = "default") -> None:
    if not isinstance(document, Document):
        raise InputError(f"A report must be a Document, not {type(document).__name__}: pass Document(id=…, body=…).")
    if not isinstance(max_chars, int) or isinstance(max_chars, bool) or max_chars < 1:
        raise InputError(f"max_chars must be a whole number of at least 1, not {max_chars!r}.")
    if method not in METHODS:
        raise InputError(f"There is no report method {method!r}. Choose one of: {', '.join(METHODS)}.")
