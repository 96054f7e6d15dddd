"""The few lines of a hit that show why it matched."""

from collections.abc import Sequence
from dataclasses import dataclass

from indexer.store.records import Record
from summarizer.analysis import Analysis, Trait
from summarizer.query.conditions import Condition, phrases_in
from summarizer.query.marks import term_spans
from summarizer.summary import Span
from summarizer.text.tokens import Tokenizer

SNIPPET_CHARS = 120
_LEAD_IN_CHARS = 30
_SEARCHED_CHARS = 2_000
_NOT_PROSE = Trait.BOILERPLATE | Trait.LABEL


@dataclass(frozen=True, slots=True)
class Snippet:
    """`marks` are offsets into `text`. An ellipsis stands wherever a sentence was cut."""

    text: str
    marks: tuple[Span, ...]


def snippet(record: Record, terms: Sequence[Condition], tokenizer: Tokenizer) -> Snippet:
    """Text from the first sentence with the most of the terms. The stored terms find it, so little is tokenized."""
    statements = Analysis.decode(record.analysis).statements
    if not statements:
        return Snippet(record.document.body[:SNIPPET_CHARS].strip(), ())
    keys = {key for phrase in phrases_in(terms) for key in phrase.split()}
    best = max(statements, key=lambda each: (len(keys.intersection(each.terms.split())), not each.traits & _NOT_PROSE))
    closing = max([best.end, *(each.end for each in statements if each.end <= best.start + SNIPPET_CHARS)])
    passage = record.document.body[best.start : closing]
    marks = term_spans(passage[:_SEARCHED_CHARS], terms, tokenizer)

    start = 0
    if marks and marks[0][1] > SNIPPET_CHARS:
        start = min(marks[0][0] - _LEAD_IN_CHARS, len(passage) - SNIPPET_CHARS)
    start = max(start, 0)
    end = start + SNIPPET_CHARS
    before, after = "…" * (start > 0), "…" * (end < len(passage))
    shift = len(before) - start
    return Snippet(
        before + passage[start:end] + after,
        tuple((a + shift, min(b, end) + shift) for a, b in marks if start <= a < end),
    )
