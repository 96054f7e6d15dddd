"""A document as the paper's methods see it: numbered sentences with their words."""

from dataclasses import dataclass

from summarizer.text.sentences import Sentence, sentence_tokens, split_sentences
from summarizer.text.terms import content_term
from summarizer.text.tokens import Token, Tokenizer


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence, a heading or a list item. `number` counts them from 0, and `first_word` the words before this one."""

    number: int
    first_word: int
    sentence: Sentence
    tokens: tuple[Token, ...]

    @property
    def nouns(self) -> list[str]:
        return list(filter(None, map(noun_term, self.tokens)))


def noun_term(token: Token) -> str:
    return content_term(token) if token.pos1 == "名詞" else ""


def read_lines(body: str, tokenizer: Tokenizer) -> list[Line]:
    """Leaves out what has no letter or digit, such as a ruled line."""
    lines: list[Line] = []
    words = 0
    for sentence in split_sentences(body):
        if any(map(str.isalnum, sentence.text)) and (tokens := sentence_tokens(body, sentence, tokenizer)):
            lines.append(Line(len(lines), words, sentence, tuple(tokens)))
            words += len(tokens)
    return lines
