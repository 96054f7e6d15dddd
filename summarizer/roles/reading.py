"""A text read into clauses, each with the chance that it plays each role. Where the writer labelled, labels decide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.roles.features import Clause, Floats, clauses_of
from summarizer.roles.labels import Role, Section, sections
from summarizer.roles.lesson import Lesson, bundled_network
from summarizer.roles.mentions import mentions_in
from summarizer.roles.network import Network, Pass, role_pass, term_pass
from summarizer.roles.parts import told_parts
from summarizer.summary import Span
from summarizer.text import cues
from summarizer.text.clauses import Tagged, tag
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Word

# A longer text goes through the network in blocks, which keeps its memory flat.
BLOCK_CLAUSES = 256
_NONE_THERE = tuple(
    "は" + ending
    for ending in (
        "ない",
        "なく",
        "なし",
        "なかった",
        "無かった",
        "いない",
        "いなかった",
        "ありません",
        "ありませんでした",
    )
)
_SURE = 4.0
_IN_ANOTHER_SECTION = 3.0


@dataclass(frozen=True, eq=False)
class Text:
    """The clauses leave out labels, bullets, and `stock` sentences such as greetings and links."""

    body: str
    sentences: list[Tagged]
    sections: list[Section]
    stock: list[bool]
    clauses: list[Clause]

    def span(self, clause: Clause) -> Span:
        return self.sentences[clause.sentence].span(clause.first, clause.stop)

    def words(self, clause: Clause) -> list[Word]:
        return self.sentences[clause.sentence].words[clause.first : clause.stop]

    def blocks(self) -> Iterator[tuple[int, list[Clause]]]:
        for at in range(0, len(self.clauses), BLOCK_CLAUSES):
            yield at, self.clauses[at : at + BLOCK_CLAUSES]

    def passes(self, network: Network) -> Iterator[Pass]:
        for at, block in self.blocks():
            inputs = network.describer.inputs(self.sentences, block, at, len(self.clauses) - at - len(block))
            yield role_pass(network.weights, inputs)


def read_text(body: str, tokenizer: Tokenizer) -> Text:
    sentences = tag(body, tokenizer)
    plain = [each.sentence for each in sentences]
    placed, stock = sections(plain), cues.boilerplate(plain)
    clauses = [
        clause
        for number, (each, section) in enumerate(zip(sentences, placed, strict=True))
        if not stock[number] and section.skip < len(each.sentence.text) and any(map(str.isalnum, each.sentence.text))
        for clause in clauses_of(number, each, each.word_at(section.skip))
    ]
    return Text(body, sentences, placed, stock, clauses)


class Reading:
    """`odds` has a row for each clause of `text`, with the log odds of each role."""

    def __init__(self, text: Text, lesson: Lesson | None = None) -> None:
        self.text = text
        self._only_pass = list(text.passes(bundled_network())) if len(text.clauses) <= BLOCK_CLAUSES else None
        self.odds = _stacked(self._passes())
        for roles, network, _ in lesson.parts if lesson else ():
            self.odds[:, roles] = _stacked(text.passes(network))[:, roles]
        for number in np.flatnonzero(self.odds[:, Role.HARM] > -_SURE).tolist():
            if _is_an_all_clear(text.words(text.clauses[number])):
                self.odds[number, Role.HARM] = -_SURE
        if any(section.role is not None for section in text.sections):
            _follow_labels(self.odds, [text.sections[clause.sentence].role for clause in text.clauses])
        self.parts = told_parts(self.odds)

    def mentions(self) -> Iterator[tuple[tuple[int, int], str, float]]:
        """Each mention of a term: its sentence and word, the term, and the chance that a one-line summary has it."""
        for (_, block), done in zip(self.text.blocks(), self._passes(), strict=True):
            terms, mentions = mentions_in(self.text.sentences, block)
            if terms:
                chances = 0.5 + 0.5 * np.tanh(term_pass(bundled_network().weights, done, mentions)[1] / 2)
                words = [(sentence, word) for sentence, first, stop in block for word in range(first, stop)]
                yield from zip(
                    [words[at] for at in mentions.views[:, 1].tolist()], terms, chances.tolist(), strict=True
                )

    def _passes(self) -> Iterator[Pass]:
        return self.text.passes(bundled_network()) if self._only_pass is None else iter(self._only_pass)


def _is_an_all_clear(words: Sequence[Word]) -> bool:
    """けが人はなかった has the words of a harm, and denies it."""
    return "".join([word.surface for word in words[-7:]]).rstrip("。、,.").endswith(_NONE_THERE)


def _stacked(passes: Iterator[Pass]) -> Floats:
    return np.concatenate([np.zeros((0, len(Role)), np.float32), *(each.odds for each in passes)])


def _follow_labels(odds: Floats, labels: Sequence[Role | None]) -> None:
    """A labelled role is found under its label and nowhere else. The model only says which clause there is best."""
    under = np.array([-1 if label is None else label for label in labels])
    # What came of the event is part of it.
    odds -= (
        _IN_ANOTHER_SECTION
        * (under >= 0)[:, None]
        * ~((under == Role.EVENT)[:, None] & (np.arange(len(Role)) == Role.HARM))
    )
    for role in set(labels) - {None}:
        own = under == role
        odds[own, role] += _SURE - odds[own, role].max()
        odds[~own, role] = np.minimum(odds[~own, role], 0) - 2 * _SURE
