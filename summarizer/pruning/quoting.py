"""Some words of a sentence as they were written, with their places in the body."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from summarizer.pruning.grammar import CONJUNCTIONS
from summarizer.summary import Span
from summarizer.text.clauses import COMMAS, Tagged

Piece = tuple[int, int]  # the first word, and the one after the last

# These join what follows to something that is not shown.
_STRANDED = re.compile(f"(?:{'|'.join(CONJUNCTIONS)})?[、，]+|[→⇒]\\s*")


class Quotation(NamedTuple):
    text: str
    spans: tuple[Span, ...]


class Source(NamedTuple):
    """`cuts` are those of `tagged`."""

    tagged: Tagged
    cuts: Sequence[int]

    def quote(self, pieces: Sequence[Piece], start: int) -> Quotation:
        joined: list[Piece] = []
        for first, stop in pieces:
            if (first := max(first, start)) >= stop:
                continue
            if joined and joined[-1][1] == first:
                first = joined.pop()[0]
            elif joined and self._is_a_pause(*joined[-1]):
                joined[-1] = (joined[-1][0], joined[-1][1] - 1)
            joined.append((first, stop))
        source, cuts = self.tagged.sentence.text, self.cuts
        texts: list[str] = []
        spans: list[Span] = []
        for first, stop in joined:
            text = source[cuts[first] : (end := cuts[stop])].lstrip()
            if not texts and (stranded := _STRANDED.match(text)):
                text = text[stranded.end() :]
            if start and stop == len(self.tagged.words) and source[0] == source[-1] == "|":  # a row without its label
                end -= len(text) - len(text := text.rstrip("| "))
            if text:
                texts.append(text)
                spans += self._spans(end - len(text), end)
        return Quotation("".join(texts), tuple(spans))

    def _spans(self, start: int, end: int) -> list[Span]:
        """Of these characters, around the references that stood among them."""
        offsets, references = self.tagged.offsets, self.tagged.sentence.references
        if not references:
            return [(offsets[start], offsets[end - 1] + 1)]
        gaps = sorted({place for place, _ in references if start < place < end})
        return [(offsets[first], offsets[stop - 1] + 1) for first, stop in pairwise([start, *gaps, end])]

    def _is_a_pause(self, first: int, stop: int) -> bool:
        """The comma of 男を、 goes with what it set off."""
        words = self.tagged.words
        return stop - first > 2 and words[stop - 1].surface in COMMAS and words[stop - 2].surface == "を"
