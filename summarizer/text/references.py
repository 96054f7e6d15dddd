"""Pointers to a note or a figure: 破損し（写真1）、. They claim nothing, and would hide the verb from its comma."""

import re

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
    """A sentence that is nothing else stays as it is."""
    text = sentence.text
    if _OPENERS.isdisjoint(text):
        return sentence
    pieces, references, resume, gone = [], [], 0, 0
    for found in _REFERENCE.finditer(text, sentence.marker):
        if text[found.start() - 1 : found.start()].isdigit() and text[found.end() : found.end() + 1].isdigit():
            continue  # two numbers would become one
        pieces.append(text[resume : found.start()])
        references.append((found.start() - gone, found[0]))
        resume, gone = found.end(), gone + len(found[0])
    kept = "".join([*pieces, text[resume:]])
    if not references or not any(map(str.isalnum, kept[sentence.marker :])):
        return sentence
    return sentence._replace(text=kept, references=tuple(references))
