"""A text read into clauses, each with the chance that it plays each role. Where the writer labelled, labels decide."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from summarizer.batches import batches
from summarizer.document import Document
from summarizer.roles.features import Block, Clause, Floats, clauses_of
from summarizer.roles.labels import Role, Section, sections
from summarizer.roles.lesson import Lesson
from summarizer.roles.parts import told_parts
from summarizer.roles.relations import SURE, Relations
from summarizer.roles.sheets import Mention, Sheet
from summarizer.summary import Span
from summarizer.text import cues
from summarizer.text.clauses import Tagged, tag_sentences
from summarizer.text.references import without_references
from summarizer.text.run_on import pauses_in
from summarizer.text.sentences import Sentence, split_sentences
from summarizer.text.testimony import opened
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Word

# A longer text goes through the network in blocks, which keeps its memory flat.
BLOCK_CLAUSES = 256
_BATCH_TEXTS, _BATCH_CHARS = 50, 8_000
_NO_ODDS = np.zeros((0, len(Role)), np.float32)
_IN_ANOTHER_SECTION = 3.0


@dataclass(frozen=True, eq=False)
class Text:
    """The clauses leave out labels, bullets, and `stock` sentences such as greetings and links.

    `sentences` are those that were `written`, without references to figures, and with a long quotation opened.
    """

    body: str
    written: list[Sentence]
    sentences: list[Tagged]
    sections: list[Section]
    stock: list[bool]
    clauses: list[Clause]

    def span(self, clause: Clause) -> Span:
        return self.sentences[clause.sentence].span(clause.first, clause.stop)

    def words(self, clause: Clause) -> list[Word]:
        return self.sentences[clause.sentence].words[clause.first : clause.stop]

    def as_written(self, tokenizer: Tokenizer) -> list[Tagged]:
        same = {id(each.sentence): each for each in self.sentences}
        others = [(self.body, each) for each in self.written if id(each) not in same]
        tagged = iter(tag_sentences(others, tokenizer) if others else ())
        return [same.get(id(each)) or next(tagged) for each in self.written]

    def blocks(self) -> Iterator[Block]:
        for at in range(0, len(self.clauses), BLOCK_CLAUSES):
            own = self.clauses[at : at + BLOCK_CLAUSES]
            yield Block(self.sentences, own, at, len(self.clauses) - at - len(own))


def read_text(body: str, tokenizer: Tokenizer) -> Text:
    return read_texts([body], tokenizer)[0]


def read_texts(bodies: Sequence[str], tokenizer: Tokenizer) -> list[Text]:
    written = list(map(split_sentences, bodies))
    split = list(map(_as_read, bodies, written))
    placed, stock = list(map(sections, split)), list(map(cues.boilerplate, split))
    sentences = [(body, each) for body, own in zip(bodies, split, strict=True) for each in own]
    tagged = iter(tag_sentences(sentences, tokenizer))
    return list(map(_text, bodies, written, [list(islice(tagged, len(own))) for own in split], placed, stock))


def _as_read(body: str, written: Iterable[Sentence]) -> list[Sentence]:
    parts = [without_references(part) for each in written for part in opened(body, each)]
    return [each._replace(pauses=pauses) if (pauses := pauses_in(each.text)) else each for each in parts]


def _text(
    body: str, written: list[Sentence], sentences: list[Tagged], placed: list[Section], stock: list[bool]
) -> Text:
    clauses = [
        clause
        for number, (each, section) in enumerate(zip(sentences, placed, strict=True))
        if not stock[number] and section.skip < len(each.sentence.text) and any(map(str.isalnum, each.sentence.text))
        for clause in clauses_of(number, each, each.word_at(section.skip))
    ]
    return Text(body, written, sentences, placed, stock, clauses)


class Reading:
    """`odds` has a row for each clause of `text`, with the log odds of each role."""

    def __init__(self, text: Text, blocks: Sequence[tuple[Sheet, int]]) -> None:
        self.text, self._blocks = text, blocks
        self.odds: Floats = np.concatenate([_NO_ODDS, *[sheet.odds[at] for sheet, at in blocks]])
        if text.clauses:
            Relations(self.odds, text.sentences, text.clauses).revise()
        if any(section.role is not None for section in text.sections):
            _follow_labels(self.odds, [text.sections[clause.sentence].role for clause in text.clauses])
        self.parts = told_parts(self.odds)

    def mentions(self) -> list[list[Mention]]:
        """For each clause, its mentions of terms."""
        return [own for sheet, at in self._blocks for own in sheet.mentions[at]]


def read_roles(texts: Sequence[Text], lesson: Lesson | None = None) -> list[Reading]:
    found: list[list[tuple[Sheet, int]]] = [[] for _ in texts]
    blocks = ((own, block) for own, text in zip(found, texts, strict=True) for block in text.blocks())
    for group in batches(blocks, BLOCK_CLAUSES, lambda each: len(each[1].clauses) / BLOCK_CLAUSES):
        sheet = Sheet([block for _, block in group], lesson)
        for at, (own, _) in enumerate(group):
            own.append((sheet, at))
    return list(map(Reading, texts, found))


def read_in_batches(
    documents: Iterable[Document], tokenizer: Tokenizer, lesson: Lesson | None
) -> Iterator[list[tuple[Document, Reading]]]:
    """Each step is quicker when it is taken for some dozens of documents at once."""
    for batch in batches(documents, _BATCH_TEXTS, lambda each: len(each.body) / _BATCH_CHARS):
        yield list(zip(batch, read_roles(read_texts([each.body for each in batch], tokenizer), lesson), strict=True))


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
        odds[own, role] += SURE - odds[own, role].max()
        odds[~own, role] = np.minimum(odds[~own, role], 0) - 2 * SURE
