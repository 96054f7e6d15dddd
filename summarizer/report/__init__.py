"""Summaries of one document: the default method, and the paper's by name."""

from typing import TYPE_CHECKING

from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.report.default import summarize_by_default
from summarizer.roles.lesson import Lesson
from summarizer.summary import Card, Summary, SummarySentence
from summarizer.text.cues import field_label
from summarizer.text.sentences import split_sentences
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
) -> Summary:
    """Summarize one document in at most `max_chars` characters, each traceable to its place in the body.

    Where no sound summary fits, the summary is empty and its `reason` says why. `dictionary` lists terms that are to
    be read as single words. `models` and `frequencies` replace the bundled ones of the paper's methods.
    """
    if not isinstance(document, Document):
        raise InputError(f"A report must be a Document, not {type(document).__name__}: pass Document(id=…, body=…).")
    if not isinstance(max_chars, int) or isinstance(max_chars, bool) or max_chars < 1:
        raise InputError(f"max_chars must be a whole number of at least 1, not {max_chars!r}.")
    if method not in METHODS:
        raise InputError(f"There is no report method {method!r}. Choose one of: {', '.join(METHODS)}.")
    tokenizer = tokenizer_for(dictionary)
    if method == "default":
        if models is not None or frequencies is not None:
            raise InputError("The default method takes no models or frequencies. Name one of the paper's methods.")
        return summarize_by_default(document, max_chars, tokenizer)
    from summarizer.report.paper import summarize_by_paper

    return summarize_by_paper(
        document, method=method, max_chars=max_chars, tokenizer=tokenizer, models=models, frequencies=frequencies
    )


def report_card(document: Document, *, dictionary: tuple[str, ...] = (), lesson: Lesson | None = None) -> Card:
    """What went wrong, why, what was done and what will keep it from recurring, where the writer labelled them."""
    names = {"現象": "event", "原因": "cause", "処置": "action", "対策": "prevention"}
    lines: dict[str, SummarySentence] = {}
    for sentence in split_sentences(document.body):
        if (field := field_label(sentence.text)) and field[0] in names:
            span = (sentence.start + field[1], sentence.end)
            lines.setdefault(names[field[0]], SummarySentence(document.body[slice(*span)], document.id, (span,)))
    return Card(**lines)


def summary_and_card(
    document: Document,
    *,
    max_chars: int = 60,
    method: str = "default",
    dictionary: tuple[str, ...] = (),
    lesson: Lesson | None = None,
) -> tuple[Summary, Card]:
    summary = summarize_report(document, max_chars=max_chars, method=method, dictionary=dictionary)
    return summary, report_card(document, dictionary=dictionary, lesson=lesson)
