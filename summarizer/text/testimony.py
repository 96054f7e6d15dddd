"""A report that is told inside quotation marks: お客様より「……。……」との申し出があった。

Read as one phrase it could be neither judged nor cut, so it is read as sentences. Each is shown within its marks.
"""

import re

from summarizer.text.cues import field_label
from summarizer.text.sentences import Quoted, Sentence, body_offsets, sentence_spans

_LEAST_CHARS, _MOST_BEFORE = 50, 30
_QUOTATION = re.compile(r'「(?:[^「」]|「[^「」]*」)+」|『[^『』]+』|“[^“”]+”|"[^"]+"')
# The noun says what kind of words these are (申し出, 噂), so it is always shown.
_FRAME = re.compile(
    r"(?P<noun>と(?:の|いう)(?:こと|[おご]?[一-鿿ァ-ヶ][一-鿿ァ-ヶーしいわせえき]{0,6}))"
    r"(?:[がを]?(?:あ|受け|いただ|頂|寄せられ|入|で|だ)[いきりるっましたす]{0,4})?(?:[。．]?$|(?P<more>(?<=[りけきれで])[、，]))"
    r"|[。．]?(?:[ 　]*[（(][^（()）]{1,20}[)）])?$"
)


def opened(body: str, sentence: Sentence) -> list[Sentence]:
    """The sentences that are read for this one: itself, or else any label, those quoted, and any that goes on."""
    text = sentence.text
    if len(text) < _LEAST_CHARS or not (found := _QUOTATION.search(text, sentence.marker)):
        return [sentence]
    (opening, closing), label = found.span(), field_label(text)
    start = label[1] if label and label[1] <= opening else sentence.marker
    frame = _FRAME.match(text, closing)
    is_alone = frame and not frame["noun"]
    if not frame or closing - opening < _LEAST_CHARS or opening - start > (0 if is_alone else _MOST_BEFORE):
        return [sentence]
    offsets = body_offsets(body, sentence)

    def part(first: int, stop: int, quoted: Quoted | None = None) -> Sentence:
        own = text[first:stop].strip()
        first = text.index(own, first)
        return Sentence(offsets[first], offsets[first + len(own) - 1] + 1, own, quoted=quoted)

    noun = max(frame.end("noun"), closing)
    end = noun if frame["more"] or is_alone else frame.end()
    places = offsets[start], offsets[opening], offsets[closing - 1], offsets[noun - 1] + 1, offsets[end - 1] + 1
    quoted, inner = Quoted(*places, 2 + noun - closing), opening + 1
    said = [
        part(inner + first, inner + stop, quoted)
        for first, stop in sentence_spans(text[inner : closing - 1])
        if text[inner + first : inner + stop].strip()
    ]
    before = [part(sentence.marker, start)._replace(whole_line=True, heading=True)] if start > sentence.marker else []
    after = [part(frame.end(), len(text))] if text[frame.end() :].strip() else []
    return [*before, *said, *after] if said else [sentence]
