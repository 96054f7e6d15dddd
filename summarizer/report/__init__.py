"""Summaries of one document: the default method, and the paper's by name."""

from typing import TYPE_CHECKING

from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.report.card import card_of
from summarizer.report.default import summarize_by_default
from summarizer.report.material import Material
from summarizer.roles.lesson import Lesson
from summarizer.summary import Card, Summary
from summarizer.text.tokens import tokenizer_for

if TYPE_CHECKING:
    from summarizer.report.paper import DocumentFrequencies, Models

# Part of a store's recipe: raise it when the same document would get another summary.
METHOD_VERSION = 2
METHODS: tuple[str, ...] = ("default", "lead", "tfidf", "ga", "ga-tfidf", "svm")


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
        return summarize_by_default(Material(document, tokenizer, lesson), max_chars)
    from summarizer.report.paper import summarize_by_paper

    return summarize_by_paper(
        document, method=method, max_chars=max_chars, tokenizer=tokenizer, models=models, frequencies=frequencies
    )


def report_card(document: Document, *, dictionary: tuple[str, ...] = (), lesson: Lesson | None = None) -> Card:
    """What went wrong, why, what was done, and what will keep it from recurring: a quotation for each, or None."""
    _check(document)
    return card_of(Material(document, tokenizer_for(dictionary), lesson))


def summary_and_card(
    document: Document,
    *,
    max_chars: int = 60,
    method: str = "default",
    dictionary: tuple[str, ...] = (),
    lesson: Lesson | None = None,
) -> tuple[Summary, Card]:
    """Both, from one reading of the text."""
    _check(document, max_chars, method)
    material = Material(document, tokenizer_for(dictionary), lesson)
    if method == "default":
        return summarize_by_default(material, max_chars), card_of(material)
    return summarize_report(document, max_chars=max_chars, method=method, dictionary=dictionary), card_of(material)


def _check(document: Document, max_chars: int = 1, method: str = "default") -> None:
    if not isinstance(document, Document):
        raise InputError(f"A report must be a Document, not {type(document).__name__}: pass Document(id=…, body=…).")
    if not isinstance(max_chars, int) or isinstance(max_chars, bool) or max_chars < 1:
        raise InputError(f"max_chars must be a whole number of at least 1, not {max_chars!r}.")
    if method not in METHODS:
        raise InputError(f"There is no report method {method!r}. Choose one of: {', '.join(METHODS)}.")
