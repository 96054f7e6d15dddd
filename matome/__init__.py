"""Summaries of Japanese documents in which every word points to its source.

Names load on first use, and from `summarizer` alone: importing matome is free, and the calling program may
have a `worker` or an `indexer` of its own.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from summarizer.document import Document
    from summarizer.errors import InputError, LimitError, MatomeError
    from summarizer.patterns import Pattern, find_patterns
    from summarizer.report import report_card, summarize_report
    from summarizer.report.paper import DocumentFrequencies, Models
    from summarizer.similar import find_similar
    from summarizer.summary import Card, Subtopic, Summary, SummarySentence
    from summarizer.text.dictionary import read_dictionary
    from summarizer.topic import summarize_topic

__version__ = "0.2.9"
__all__ = [
    "Card",
    "Document",
    "DocumentFrequencies",
    "InputError",
    "LimitError",
    "MatomeError",
    "Models",
    "Pattern",
    "Subtopic",
    "Summary",
    "SummarySentence",
    "find_patterns",
    "find_similar",
    "read_dictionary",
    "report_card",
    "summarize_report",
    "summarize_topic",
]

_HOMES = {
    "Card": "summary",
    "Document": "document",
    "DocumentFrequencies": "report.paper",
    "InputError": "errors",
    "LimitError": "errors",
    "MatomeError": "errors",
    "Models": "report.paper",
    "Pattern": "patterns",
    "Subtopic": "summary",
    "Summary": "summary",
    "SummarySentence": "summary",
    "find_patterns": "patterns",
    "find_similar": "similar",
    "read_dictionary": "text.dictionary",
    "report_card": "report",
    "summarize_report": "report",
    "summarize_topic": "topic",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'matome' has no attribute {name!r}")
    return getattr(import_module(f"summarizer.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
