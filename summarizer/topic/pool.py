"""The sentences of a topic's documents, side by side."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from summarizer.analysis import Analysis, Statement, Trait
from summarizer.document import Document
from summarizer.ranking.vectors import (
    Flags,
    Ints,
    Mentions,
    Sparse,
    distinct,
    row_of_entry,
    term_mentions,
    unit_vectors,
)
from summarizer.summary import SummarySentence
from summarizer.text.sentences import rejoined
from summarizer.text.usage import FIRST_LETTER

MAX_SENTENCES = 50_000


@dataclass(frozen=True, slots=True)
class Pool:
    """One row for each sentence that has a content term, in reading order: by date, then by position."""

    documents: Sequence[Document]
    analyses: Sequence[Analysis]
    statements: Sequence[Statement]
    owners: Ints  # each row's document
    positions: Ints  # its place among all the sentences of that document
    starts: Ints  # this and the next six are fields of the statements
    ends: Ints
    openers: Ints
    lengths: Ints
    traits: Ints
    wordings: Ints
    terms: Sequence[str]
    mentions: Mentions
    usage: Ints  # for each of the mentions, its letter of usage, counted from the first
    counts: Sparse
    units: Sparse
    cell_keys: Ints  # document × len(columns) + column, for each term of each document, sorted
    cells: Ints  # for each entry of `counts`, its place in `cell_keys`
    columns: dict[str, int]
    complete: bool  # False where sentences past MAX_SENTENCES were left out

    def __len__(self) -> int:
        return len(self.statements)

    def having(self, traits: int) -> Flags:
        flags: Flags = (self.traits & traits) != 0
        return flags

    def follows(self, row: int) -> bool:
        """Whether the row before is the sentence before, in the same document."""
        return bool(
            row > 0 and self.owners[row - 1] == self.owners[row] and self.positions[row - 1] + 1 == self.positions[row]
        )

    def title_cells(self) -> Flags:
        """For each cell, whether its document's title has the term."""
        titles = [analysis.title_terms.split() for analysis in self.analyses]
        columns = np.fromiter(map(self.columns.get, chain(*titles), repeat(-1)), np.int64)
        keys = (np.repeat(np.arange(len(titles)), [*map(len, titles)]) * len(self.columns) + columns)[columns >= 0]
        cells = np.searchsorted(self.cell_keys, keys) % len(self.cell_keys)
        found = np.zeros(len(self.cell_keys), dtype=bool)
        found[cells[self.cell_keys[cells] == keys]] = True
        return found

    def document(self, row: int) -> Document:
        return self.documents[int(self.owners[row])]

    def text(self, row: int) -> str:
        statement = self.statements[row]
        return rejoined(self.document(row).body[statement.start + statement.opener : statement.end])

    def count_distinct(self, rows: Iterable[int]) -> int:
        return len(set(map(self.terms.__getitem__, rows)))

    def quote(self, row: int, also_in: tuple[str, ...], *, with_opener: bool) -> SummarySentence:
        statement, document = self.statements[row], self.document(row)
        span = (statement.start + (0 if with_opener else statement.opener), statement.end)
        return SummarySentence(rejoined(document.body[slice(*span)]), document.id, (span,), also_in)

    def also_in(self, rows: Iterable[int]) -> Iterator[tuple[str, ...]]:
        """For each row, the other documents with the same words in the same order, spelling and politeness apart."""
        for row in rows:
            alike = np.flatnonzero((self.wordings == self.wordings[row]) & (self.owners != self.owners[row]))
            yield tuple(dict.fromkeys(self.document(at).id for at in alike.tolist() if self.say_the_same(row, at)))

    def say_the_same(self, row: int, other: int) -> bool:
        """同社は謝罪した。 says the same twice only where what goes before it does too."""
        while True:
            first, second = self.statements[row], self.statements[other]
            if (first.wording, first.terms) != (second.wording, second.terms):
                return False
            if not first.traits & Trait.LEANS or not (self.follows(row) and self.follows(other)):
                return not first.traits & Trait.LEANS or self.follows(row) == self.follows(other)
            row, other = row - 1, other - 1


def gather(documents: Sequence[Document], analyses: Sequence[Analysis]) -> Pool:
    """Undated documents come last. Documents of one date keep the order in which they were given."""
    order = sorted(range(len(documents)), key=lambda at: documents[at].date or datetime.date.max)
    documents, analyses = [documents[at] for at in order], [analyses[at] for at in order]
    statements = [statement for analysis in analyses for statement in analysis.statements]
    sizes = np.array([len(analysis.statements) for analysis in analyses], dtype=np.int64)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    positions = np.arange(len(statements)) - (np.cumsum(sizes) - sizes)[owners]
    rows = np.flatnonzero([bool(statement.terms) for statement in statements])
    complete = len(rows) <= MAX_SENTENCES
    if not complete:
        rows = np.sort(rows[np.argsort(positions[rows], kind="stable")[:MAX_SENTENCES]])
    if len(rows) < len(statements):
        statements = [statements[row] for row in rows.tolist()]
    *numbers, terms, usages, _ = zip(*statements, strict=True) if statements else [()] * len(Statement._fields)
    starts, ends, openers, lengths, traits, wordings = (np.fromiter(each, np.int64, len(each)) for each in numbers)
    mentions = term_mentions(terms)
    usage = np.frombuffer("".join(usages).encode(), np.uint8)
    counts = mentions.counts(len(statements))
    return Pool(
        documents,
        analyses,
        statements,
        owners[rows],
        positions[rows],
        starts,
        ends,
        openers,
        lengths,
        traits,
        wordings,
        terms,
        mentions,
        usage.astype(np.int64) - FIRST_LETTER,
        counts,
        unit_vectors(counts),
        *distinct(owners[rows][row_of_entry(counts)] * len(mentions.columns) + counts.indices),
        mentions.columns,
        complete,
    )
