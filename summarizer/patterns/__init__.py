"""Counted, cited patterns among many reports. See docs/patterns.md."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from numbers import Integral

import numpy as np

from summarizer.analysis import Analysis, analyze_all, text_terms
from summarizer.cases import Cases, encode_case
from summarizer.document import Document, checked_documents
from summarizer.errors import InputError
from summarizer.patterns.facets import Values
from summarizer.patterns.finding import Findings, group_cases
from summarizer.patterns.incidents import MIN_INCIDENTS, cover_enough, may_be_incidents
from summarizer.patterns.pattern import Pattern
from summarizer.patterns.rises import count_in
from summarizer.patterns.wording import Source
from summarizer.roles.lesson import Lesson
from summarizer.text.tokens import Tokenizer, tokenizer_for

__all__ = ["MAX_PATTERNS", "USUAL_PATTERNS", "Pattern", "check_max_patterns", "find_patterns", "incident_patterns"]

USUAL_PATTERNS, MAX_PATTERNS = 8, 100


def find_patterns(
    documents: Iterable[Document],
    query: str | None = None,
    max_patterns: int = USUAL_PATTERNS,
    *,
    dictionary: tuple[str, ...] = (),
    lesson: Lesson | None = None,
) -> list[Pattern]:
    """What keeps happening in these reports, largest first. A report is in one pattern at most.

    `query` is what they were found by, and is kept out of the labels. A rise is measured among `documents`.
    """
    check_max_patterns(max_patterns)
    if query is not None and not isinstance(query, str):
        raise InputError(f"query must be text, not {type(query).__name__}.")
    listed, tokenizer = checked_documents(documents), tokenizer_for(dictionary)
    analyses = analyze_all(listed, tokenizer, lesson)
    return list(patterns_among(listed, analyses, query or "", max_patterns, tokenizer))


def patterns_among(
    documents: Sequence[Document], analyses: Sequence[Analysis], query: str, most: int, tokenizer: Tokenizer
) -> tuple[Pattern, ...]:
    sources = {each.id: Source(each, analysis) for each, analysis in zip(documents, analyses, strict=True)}
    cases = _cases(documents, analyses)
    branches, dates = group_cases(cases, text_terms(query, tokenizer), most), Counter(filter(None, cases.dates))
    findings = Findings(cases, branches, np.ones(len(cases), dtype=bool), dates, lambda _: sources, tokenizer)
    return findings.patterns(Values.of(cases.metadata), partial(count_in, cases))


def incident_patterns(
    documents: Sequence[Document], analyses: Sequence[Analysis], query: str, tokenizer: Tokenizer
) -> tuple[Pattern, ...]:
    """The patterns that a summary should follow. There are none unless the documents are separate incidents."""
    if len(documents) < MIN_INCIDENTS or not may_be_incidents(_cases(documents, analyses), analyses):
        return ()
    patterns = patterns_among(documents, analyses, query, USUAL_PATTERNS, tokenizer)
    return patterns if cover_enough(sum(each.count for each in patterns), len(documents)) else ()


def _cases(documents: Sequence[Document], analyses: Sequence[Analysis]) -> Cases:
    return Cases.decode(map(encode_case, documents, [each.gist for each in analyses]))


def check_max_patterns(value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= MAX_PATTERNS:
        raise InputError(
            "The number of patterns is from 1 to {most}, not {value}.", most=MAX_PATTERNS, value=repr(value)
        )
