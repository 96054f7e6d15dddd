"""Sentences with true offsets into the original text."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from summarizer.summary import Span
from summarizer.text.lines import BLANK, BREAKS, LIST_MARKER, logical_lines
from summarizer.text.run_on import SLASHES, gaps_between_sentences
from summarizer.text.tokens import Token, Tokenizer

_OPENER_OF = dict(zip("」』）)】”｣》〉〟", "「『（（【“｢《〈〝", strict=True))
_STRAIGHT_QUOTES = '"＂'
_BRACKET = re.compile(f"[({''.join(_OPENER_OF)}{''.join(_OPENER_OF.values())}{_STRAIGHT_QUOTES}]")
_MAX_BRACKETED_CHARS = 400  # a longer "quotation" is more likely two stray brackets
_STOP = re.compile(r"[。｡．.！？!?][。｡．.！？!?]*[」』）)】”｣]*")
_NOT_BLANK = re.compile(f"[^{BLANK}]")
_BLANK = re.compile(f"[{BLANK}]")
_WRAP = re.compile(rf"(?<!\s)[^\S{BREAKS}]*+[{BREAKS}]\s*")
# The mark was part of a name or of a quotation without brackets: モーニング娘。の新曲, 本当か？と尋ねた
_SENTENCE_GOES_ON = re.compile(
    r"[、，,を]|[がはのにとで][^ぁ-ん、，]|と(?:いう|いっ|のこと|して|し、|の[^ぁ-ん]|、)|って|など"
)
_QUOTATION_GOES_ON = re.compile(r"\s*[ぁ-ん、，,。「『（(]|等")
IS_A_GUESS = (
    "(?:すべて|全て|あくまで|一部)?推[定測察](?:である|です|による|を含む|となる|した(?:もの|内容)(?:である|です)?)?"
)
# After a full stop, this speaks of the sentence before it.
TRAILING_HEDGE = re.compile(
    f"[（(][^（()）。｡．.！？!?]{{0,8}}(?:{IS_A_GUESS}|(?:見込み|未確認|暫定)(?:である|です|による)?)[)）]"
)
_ANOTHER_BOX = re.compile("[□■].{1,60}[□■☐☑☒]|[○◯].{1,60}●|●.{1,60}\\s[○◯][^○◯]")  # then the first is no bullet
_OPENS_IN_ENGLISH = re.compile(r"(?<=[\"”]) [A-Z]")
_ABBREVIATION = re.compile(
    r"(?<![A-Za-z])(?:[A-Z]|No|no|NO|Mr|Mrs|Ms|Dr|St|Co|Inc|Ltd|Fig|Vol|Ver|Rev|vs|approx|e\.g|i\.e)$"
)


class Quoted(NamedTuple):
    """Places in the body, of お客様より「…」との申し出があった。 `cost` counts the marks and との申し出."""

    start: int
    opening: int
    closing: int
    noun_end: int
    end: int
    cost: int


class Sentence(NamedTuple):
    """`text` is `body[start:end]` with wrapped lines rejoined, less what is not read.

    Those are the `references` to figures, and unticked items, each with its place in it.
    """

    start: int
    end: int
    text: str
    whole_line: bool = False
    marker: int = 0  # the length of the bullet or number that `text` opens with, and of the space after it
    heading: bool = False
    references: tuple[tuple[int, str], ...] = ()
    pauses: tuple[int, ...] = ()  # the spaces that are read as commas
    quoted: Quoted | None = None  # the quotation that it was taken out of
    is_unticked: bool = False  # a form's choice that was not made

    @property
    def list_item(self) -> bool:
        return self.marker > 0


def split_sentences(body: str) -> list[Sentence]:
    """Every character of `body`, white space and control characters apart, is in exactly one sentence."""
    sentences = []
    for line in logical_lines(body):
        source = body[line.start : line.end]
        wrapped = not source.isprintable() and _WRAP.search(source)
        for start, end in sentence_spans(source):
            text = rejoined(source[start:end]) if wrapped else source[start:end]
            whole = end - start == len(source)
            marker = found.end() if (found := LIST_MARKER.match(text)) and found.end() < len(text) else 0
            marker *= not _ANOTHER_BOX.match(text)
            if not marker and start > 0 and text[0] in SLASHES and len(text) > 1:
                marker = 1
            sentences.append(
                Sentence(line.start + start, line.start + end, text, whole, marker, whole and line.heading)
            )
    return sentences


def rejoined(source: str) -> str:
    """Without its line breaks; one between two Latin words leaves a space."""
    return _WRAP.sub(_glue, source)


def body_offsets(body: str, sentence: Sentence) -> range | list[int]:
    """Where each character of `sentence.text` stands in `body`."""
    source = body[sentence.start : sentence.end]
    if len(source) == len(sentence.text):
        return range(sentence.start, sentence.end)
    dropped = {at for found in _WRAP.finditer(source) for at in range(found.start() + len(_glue(found)), found.end())}
    written = (sentence.start + at for at in range(len(source)) if at not in dropped)
    offsets: list[int] = []
    for place, reference in sentence.references:
        offsets += list(islice(written, place - len(offsets) + len(reference)))[: -len(reference)]
    return [*offsets, *written]


def sentence_tokens(body: str, sentence: Sentence, tokenizer: Tokenizer) -> list[Token]:
    """The sentence's tokens with offsets into `body`. A word that a wrap cut in two is one token."""
    offsets = body_offsets(body, sentence)
    return [
        Token(token.surface, offsets[token.start], offsets[token.end - 1] + 1, *token[3:])
        for token in tokenizer.tokenize(sentence.text)
    ]


def _glue(wrap: re.Match[str]) -> str:
    around = wrap.string[wrap.start() - 1 : wrap.start()] + wrap.string[wrap.end() : wrap.end() + 1]
    return " " if around.isascii() else ""


def sentence_spans(line: str) -> Iterator[Span]:
    gaps = gaps_between_sentences(line)
    if not gaps:
        yield from _stopped_spans(line)
        return
    enclosed = {at for pair in _outer_brackets(line) for at in range(pair[0] + 1, pair[1])}
    gaps = [gap for gap in reversed(gaps) if gap[0] not in enclosed]
    for start, end in _stopped_spans(line):
        while gaps and gaps[-1][1] < end:
            before, after = gaps.pop()
            if before > start:
                yield start, before
                start = after
        yield start, end


def _stopped_spans(line: str) -> Iterator[Span]:
    start = 0
    brackets = _outer_brackets(line)
    for stop in _STOP.finditer(line):
        at, end = stop.span()
        while brackets and brackets[-1][1] <= at:
            brackets.pop()
        if brackets and brackets[-1][0] < at:
            opened, closed = brackets[-1]
            end += closed == end + 1 and line[end] in _STRAIGHT_QUOTES
            if closed == end and _OPENS_IN_ENGLISH.match(line, end):
                opened = start
            if opened != start or closed > end or _QUOTATION_GOES_ON.match(line, end):
                continue
        elif not _ends_sentence(line, start, at, end):
            continue
        following = _NOT_BLANK.search(line, end)
        if following is None:
            break
        yield start, end
        start = following.start()
        hedge = TRAILING_HEDGE.match(line, start)
        following = hedge and _NOT_BLANK.search(line, hedge.end())
        if hedge and following and not (_SENTENCE_GOES_ON.match(line, hedge.end()) or _STOP.match(following[0])):
            yield hedge.span()
            start = following.start()
    yield start, len(line)


def _ends_sentence(line: str, start: int, at: int, end: int) -> bool:
    if _SENTENCE_GOES_ON.match(line, end):
        return False
    mark, before, after = line[at], line[at - 1 : at], line[end : end + 1]
    if "。" in line[at:end] or mark == "｡":
        return True
    spaced = bool(_BLANK.match(after))
    if mark in "！？!?":
        return spaced or not (before.isascii() or after == "→")  # not in Yahoo!ニュース, a URL or なぜ？→
    if at - start <= 2 and line[start:at].isdigit():  # the number of a list item
        return False
    if line[at : at + 2] in ("..", "．．") or (_is_latin(before) and _is_latin(after)):
        return False
    if mark == "．":
        return not (before.isdigit() and after.isdigit())
    if not before.isascii():
        return spaced or not after.isascii()
    opens = not line[end + 1 : end + 2].islower() if spaced else before.islower() and not after.isascii()
    return opens and not _ABBREVIATION.search(line[max(0, at - 8) : at])


def _is_latin(char: str) -> bool:
    return char.isalnum() and (char.isascii() or "０" <= char <= "ｚ")


def _outer_brackets(line: str) -> list[Span]:
    """The outermost matched pairs, last first. A bracket without a partner encloses nothing."""
    pairs: list[Span] = []
    waiting: dict[str, list[int]] = {}
    for found in _BRACKET.finditer(line):
        char, at = found[0], found.start()
        if char in _STRAIGHT_QUOTES and not waiting.get(char):
            if not line[at - 1 : at].isdigit():  # 3/4" is in inches
                waiting[char] = [at]
        elif char not in _OPENER_OF and char not in _STRAIGHT_QUOTES:
            waiting.setdefault("（" if char == "(" else char, []).append(at)
        elif (openers := waiting.get(_OPENER_OF.get(char, char))) and at - (
            opened := openers.pop()
        ) <= _MAX_BRACKETED_CHARS:
            while pairs and pairs[-1][0] > opened:
                pairs.pop()
            pairs.append((opened, at + 1))
    return pairs[::-1]
