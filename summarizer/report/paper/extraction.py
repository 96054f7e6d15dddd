"""Sentence extraction by TF-IDF and by the lead method (§3.2)."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from summarizer.document import Document
from summarizer.report.paper.reading import Line, read_lines
from summarizer.text.tokens import tokenizer_for

# The paper names the favoured places but gives no weights.
_FIRST, _AFTER_HEADING, _LAST = 2.0, 1.5, 1.25


@dataclass(frozen=True, slots=True)
class DocumentFrequencies:
    """How many documents a collection has, and how many of them hold each noun."""

    documents: int
    counts: Mapping[str, int]

    @classmethod
    def of(cls, documents: Iterable[Document], dictionary: tuple[str, ...] = ()) -> Self:
        tokenizer = tokenizer_for(dictionary)
        return cls.of_nouns(
            [noun for line in read_lines(document.body, tokenizer) for noun in line.nouns] for document in documents
        )

    @classmethod
    def of_nouns(cls, documents: Iterable[Iterable[str]]) -> Self:
        counts: Counter[str] = Counter()
        size = 0
        for nouns in documents:
            counts.update(set(nouns))
            size += 1
        return cls(size, counts)

    def idf(self, noun: str) -> float:
        """Smoothed, so that a noun of every document, or of none, has a positive and finite weight."""
        return 1 + math.log((1 + self.documents) / (1 + self.counts.get(noun, 0)))


def tf_idf(lines: Sequence[Line], frequencies: DocumentFrequencies | None) -> dict[str, float]:
    """The weight of each noun. Without a collection, the document's sentences stand in for its documents."""
    nouns = [line.nouns for line in lines]
    frequencies = frequencies or DocumentFrequencies.of_nouns(nouns)
    counts = Counter(noun for each in nouns for noun in each)
    return {noun: count * frequencies.idf(noun) for noun, count in counts.items()}


def importance(line: Line, weights: Mapping[str, float]) -> float:
    """The sum of the TF-IDF of a sentence's nouns (§4.3)."""
    return sum(weights[noun] for noun in line.nouns)


def lead_weight(line: Line, candidates: Sequence[Line], lines: Sequence[Line]) -> float:
    """Favours the first candidate, one that follows a heading, and the last, in that order."""
    if line is candidates[0]:
        return _FIRST
    if lines[line.number - 1].sentence.heading:
        return _AFTER_HEADING
    return _LAST if line is candidates[-1] else 1.0
