"""Pointers to a note or a figure: 破損し（写真1）、. They claim nothing, and would hide the verb from its comma."""

import re
from collections.abc import Iterable, Iterator

from summarizer.summary import Span
from summarizer.text.sentences import Sentence

_NUMBER = r"[\d①-⑳]{1,3}(?:[-－‐.．]\d{1,3})?"
_ITEM = rf"(?:[注※*＊図表]|写真|別[紙添図表]|(?:添付)?資料|添付|Fig\.?|Photo)[- 　－.．]?(?:No\.?)?{_NUMBER}"
_ITEMS = rf"{_ITEM}(?:[、，,・~〜～] ?(?:{_ITEM}|{_NUMBER})){{0,5}}"
_IN_BRACKETS = rf"[（(［\[〔](?:{_ITEMS}|[注※]|[^（()）、。ぁ-ん]{{1,16}}を?ご?参照(?:のこと)?)[）)］\]〕]"
_BARE = r"(?:[［\[]\d{1,3}[］\]]|※\d{1,2}(?!\d)){1,5}"
_PLACES = (
    rf"(?<=[^をにはがのでとも、，\s]){_IN_BRACKETS}",
    rf"{_IN_BRACKETS}(?![ぁ-ん])",  # but 詳細を（図1）に示す has it as a noun
    rf"(?<=[ぁ-ん」』）)]){_BARE}(?![ぁ-ん])",  # but レジスタ[5] has an index
    rf"(?<=[一-鿿]){_BARE}(?=[、，。．])",
)
_REFERENCE = re.compile(rf"(?=[（(［\[〔※])(?:{'|'.join(_PLACES)})")
_OPENERS = frozenset("（(［[〔※")


def without_references(sentence: Sentence) -> Sentence:
    return sentence if _OPENERS.isdisjoint(sentence.text) else without(sentence, references_in(sentence))


def references_in(sentence: Sentence) -> Iterator[Span]:
    text = sentence.text
    for found in _REFERENCE.finditer(text, sentence.marker):
        start, end = found.span()
        if not (text[start - 1 : start].isdigit() and text[end : end + 1].isdigit()):  # two numbers would become one
            yield start, end


def without(sentence: Sentence, spans: Iterable[Span]) -> Sentence:
    """These places in its text, which are in order. A sentence that is nothing else stays as it is."""
    text = sentence.text
    pieces, references, resume, gone = [], [], 0, 0
    for start, end in spans:
        if start >= resume:
            pieces.append(text[resume:start])
            references.append((start - gone, text[start:end]))
            resume, gone = end, gone + end - start
    kept = "".join([*pieces, text[resume:]])
    if not references or not any(map(str.isalnum, kept[sentence.marker :])):
        return sentence
    return sentence._replace(text=kept, references=tuple(references))
