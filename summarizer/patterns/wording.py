"""A group's quotation, in one of its reports' own words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.analysis import Analysis
from summarizer.document import Document
from summarizer.gist import Wording
from summarizer.patterns.grouping import Group
from summarizer.patterns.table import Claims
from summarizer.ranking.vectors import Ints, count_vectors, unit_vectors
from summarizer.ranking.walk import cluster_strength, walk
from summarizer.summary import SummarySentence
from summarizer.text import cues
from summarizer.text.notes import ARROWS
from summarizer.text.sentences import Sentence, rejoined
from summarizer.text.tokens import Tokenizer

EVENT_CHARS = 45

_CLAUSES_WALKED = 20
_MAX_PRUNED_CHARS, _MAX_CARD_CHARS = 2_000, 70
_MAX_CLAUSE_CHARS = 120
_QUOTABLE, _MAIN = 6.0, 2.0
_TELLING_TERMS = 6
_LAMBDA, _TOLERANCE = 0.5, 1e-2


class Source(NamedTuple):
    document: Document
    analysis: Analysis


def _own_rows(claims: Claims, rows: Ints) -> Ints:
    """Those that have the commonest of the near-synonyms."""
    predicates = claims.predicates.numbers[rows]
    own: Ints = rows[predicates == np.bincount(predicates).argmax()]
    return own


def central_rows(claims: Claims, groups: Sequence[Group], terms: Sequence[str]) -> list[int]:
    """For each group, the claim whose event clause ClusterCMRW's walk ranks first, the groups being its clusters."""
    candidates = [_own_rows(claims, each.rows)[:_CLAUSES_WALKED] for each in groups]
    if not candidates:
        return []
    rows, clusters = np.concatenate(candidates), np.arange(len(groups)).repeat([len(each) for each in candidates])
    clauses = [terms[owner] or "-" for owner in claims.owners[rows].tolist()]
    units = unit_vectors(count_vectors(clauses)[0])
    is_main = np.diff(claims.owners, prepend=-1)[rows] > 0
    is_quotable = np.array([claims.wording(row).is_quotable for row in rows.tolist()])
    # The most central clause is often the barest: 被災者が墜落した.
    detail = np.minimum([each.count(" ") + 1 for each in clauses], _TELLING_TERMS) / _TELLING_TERMS
    fitness = (1 + _QUOTABLE * is_quotable) * (1 + _MAIN * is_main) * detail**2
    scores = walk(units, cluster_strength(units, clusters), fitness, _LAMBDA, _TOLERANCE) * fitness
    return [int(rows[np.argmax(scores * (clusters == number))]) for number in range(len(groups))]


def plainest_row(claims: Claims, group: Group) -> int:
    rows: list[int] = _own_rows(claims, group.rows)[:_CLAUSES_WALKED].tolist()
    return max(rows, key=lambda row: claims.wording(row).is_quotable)


def quote_clause(source: Source, wording: Wording) -> SummarySentence:
    """The claim's clause. It runs on to the end of its sentence if that is near, or holds a doubt about it."""
    document, (start, end), sentence = source.document, *_places(source, wording)
    if sentence.end - start <= EVENT_CHARS or cues.is_guessed(document.body[end : sentence.end]):
        end = sentence.end
    elif document.body[end - 1 : end] in {*"、，,/／", *ARROWS}:
        end -= 1
    return SummarySentence(rejoined(document.body[start:end]), document.id, ((start, end),))


def quote_event(source: Source, wording: Wording, tokenizer: Tokenizer) -> SummarySentence:
    """The claim's sentence if that is short, or its clause if that stands alone, or else the report's pruned event."""
    document, (_, sentence) = source.document, _places(source, wording)
    if len(sentence.text) <= EVENT_CHARS:
        return SummarySentence(sentence.text, document.id, ((sentence.start, sentence.end),))
    if not wording.is_quotable and source.analysis.statements[-1].end <= _MAX_PRUNED_CHARS:
        from summarizer.report import report_card  # loads the parser

        line = report_card(document, dictionary=tokenizer.dictionary).event
        if (
            line
            and len(line.text) <= _MAX_CARD_CHARS
            and any(a <= wording.start + wording.split < b for a, b in line.spans)
        ):
            return line
    return quote_clause(source, wording)


def is_in(source: Source, wording: Wording) -> bool:
    """False where the document has changed since its gist was read."""
    return any(each.start <= wording.start < each.end for each in source.analysis.statements) and (
        source.document.body[wording.start : wording.start + 1] == wording.text[:1]
    )


def _places(source: Source, wording: Wording) -> tuple[tuple[int, int], Sentence]:
    """The claim's clause, and its sentence. A step to the event plays no role itself, and runs on to the end."""
    part = next((each for each in source.analysis.parts if each.start <= wording.start < each.end), None)
    statement = next(each for each in source.analysis.statements if wording.start < each.end)
    opening = min(statement.start + statement.opener, wording.start)
    start, end = (max(part.start, opening), part.end) if part else (wording.start, statement.end)
    if end - start > _MAX_CLAUSE_CHARS:
        start = wording.start
    return (start, end), Sentence(opening, statement.end, rejoined(source.document.body[opening : statement.end]))
