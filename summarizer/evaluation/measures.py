"""ROUGE (Lin, 2004) and the cosine measure of Sakai and Fukumoto, on Japanese words."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from summarizer.text.terms import content_term
from summarizer.text.tokens import Tokenizer

MEASURES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L", "cosine": "Cosine"}
Statistic = Literal["recall", "precision", "f1"]


@dataclass(frozen=True, slots=True)
class Wording:
    """A text's lemmas without punctuation, their pairs within a line, and its content terms."""

    words: tuple[str, ...]
    pairs: tuple[tuple[str, str], ...]
    terms: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Overlap:
    shared: int
    in_summary: int
    in_reference: int

    def score(self, statistic: Statistic) -> float:
        mean = (self.in_summary + self.in_reference) / 2
        whole = {"recall": self.in_reference, "precision": self.in_summary, "f1": mean}[statistic]
        return self.shared / whole if whole else 0.0


def wording(text: str, tokenizer: Tokenizer) -> Wording:
    lines = [[token for token in tokenizer.tokenize(line) if token.pos1 != "補助記号"] for line in text.splitlines()]
    # A name's lemma is its reading, which different names share.
    words = [[(token.surface if token.pos2 == "固有名詞" else token.lemma).lower() for token in line] for line in lines]
    return Wording(
        tuple(word for line in words for word in line),
        tuple(pair for line in words for pair in pairwise(line)),
        tuple(term for line in lines for term in map(content_term, line) if term),
    )


def rouge_n(summary: Sequence[Hashable], reference: Sequence[Hashable]) -> Overlap:
    """Of two lists of n-grams. Each counts at most as often as the other list has it."""
    return Overlap((Counter(summary) & Counter(reference)).total(), len(summary), len(reference))


def rouge_l(summary: Sequence[str], reference: Sequence[str]) -> Overlap:
    """The longest common subsequence, by the bit-vector method: each 0 in `row` is a step up in the usual table."""
    places: dict[str, int] = {}
    for position, word in enumerate(reference):
        places[word] = places.get(word, 0) | 1 << position
    row = ones = (1 << len(reference)) - 1
    for word in summary:
        matched = row & places.get(word, 0)
        row = ((row + matched) | (row - matched)) & ones
    return Overlap(len(reference) - row.bit_count(), len(summary), len(reference))


def cosine(summary: Sequence[str], reference: Sequence[str]) -> float:
    """Of the two texts' vectors of counts."""
    ours, theirs = Counter(summary), Counter(reference)
    squares = math.prod(sum(count * count for count in counts.values()) for counts in (ours, theirs))
    return sum(count * theirs[term] for term, count in ours.items()) / math.sqrt(squares) if squares else 0.0


def measure(summary: Wording, reference: Wording, statistic: Statistic = "recall") -> dict[str, float]:
    """Each of MEASURES. A reference too short to have content terms or pairs is compared by its words instead."""
    words = summary.words, reference.words
    terms = (summary.terms, reference.terms) if reference.terms else words
    pairs = rouge_n(summary.pairs, reference.pairs) if reference.pairs else rouge_n(*words)
    return {
        "rouge1": rouge_n(*terms).score(statistic),
        "rouge2": pairs.score(statistic),
        "rougeL": rouge_l(*words).score(statistic),
        "cosine": cosine(*terms),
    }
