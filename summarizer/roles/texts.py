"""A text cut into the sentences and clauses that roles are read from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from summarizer.roles.features import Block, Clause, clauses_of
from summarizer.roles.sections import Section, sections
from summarizer.summary import Span
from summarizer.text import cues
from summarizer.text.boxes import as_ticked, unread_in
from summarizer.text.clauses import Tagged, tag_sentences
from summarizer.text.guesses import with_its_remark_apart
from summarizer.text.lines import BREAKS
from summarizer.text.run_on import pauses_in
from summarizer.text.sentences import Sentence, split_sentences
from summarizer.text.testimony import opened
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Word

# A longer text goes through the network in blocks, which keeps its memory flat.
BLOCK_CLAUSES = 256


@dataclass(frozen=True, eq=False)
class Text:
    """The clauses leave out labels, bullets, and `stock` sentences such as greetings and links.

    `sentences` are those that were `written`, without references or unticked choices, and with a long quotation opened.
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

    def opens_a_line(self, number: int) -> bool:
        start = self.sentences[number].sentence.start
        return not number or any(each in BREAKS for each in self.body[self.sentences[number - 1].sentence.end : start])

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
    sentences = [
        (body, _with_its_label_apart(each, section.skip) if section.is_spaced else each)
        for body, own, outline in zip(bodies, split, placed, strict=True)
        for each, section in zip(own, outline, strict=True)
    ]
    tagged = iter(tag_sentences(sentences, tokenizer))
    return list(map(_text, bodies, written, [list(islice(tagged, len(own))) for own in split], placed, stock))


def _with_its_label_apart(sentence: Sentence, skip: int) -> Sentence:
    """Read as a comma, the space stays with the label, whatever is cut after it."""
    is_a_space = sentence.text[skip - 1].isspace()
    return sentence._replace(pauses=tuple(sorted({*sentence.pauses, skip - 1}))) if is_a_space else sentence


def _as_read(body: str, written: Iterable[Sentence]) -> list[Sentence]:
    apart = [part for each in written for part in with_its_remark_apart(body, each)]
    unread = unread_in(body)
    parts = [as_ticked(body, part, unread) for each in apart for part in opened(body, each)]
    return [each._replace(pauses=pauses) if (pauses := pauses_in(each.text)) else each for each in parts]


def _text(
    body: str, written: list[Sentence], sentences: list[Tagged], placed: list[Section], stock: list[bool]
) -> Text:
    clauses = [
        clause
        for number, (each, section) in enumerate(zip(sentences, placed, strict=True))
        if not stock[number] and any(map(str.isalnum, each.sentence.text[section.skip :]))
        for clause in clauses_of(number, each, each.word_at(section.skip))
    ]
    return Text(body, written, sentences, placed, stock, clauses)
