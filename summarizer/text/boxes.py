"""A form's boxes: □油漏れ ■異音. What is not ticked did not happen."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

from summarizer.summary import Span
from summarizer.text.lines import BREAKS
from summarizer.text.references import references_in, without, without_references
from summarizer.text.sentences import Sentence, body_offsets

_EMPTY, _TICKED = "□☐○◯", "■☑☒✓✔●"
_CIRCLES = frozenset("○◯●")
_BOX = f"[{_EMPTY}{_TICKED}]"
_ANY_EMPTY = re.compile(f"[{_EMPTY}]")
_WORD = rf"(?:[^\s、。(（{_EMPTY}{_TICKED}]|(?<=[A-Za-z]) (?=[a-z])|[(（][^)）{BREAKS}]{{0,30}}[)）])"
_MARK = rf"{_BOX}[\ufe0f 　]{{0,2}}"
# An item runs on past a comma only if it opens its line.
_ITEM = re.compile(
    rf"(?:(?P<opens>(?<![^{BREAKS}]))|(?<!{_BOX}))(?P<box>{_MARK})"
    rf"(?:{_WORD}|(?(opens)、|、(?=\s?{_BOX}))){{1,60}}+。?[ \t　]*+"
)
_LINE = re.compile(f"[^{BREAKS}]+")
_LABEL_ENDS = ":：】"
_AFTER_A_LABEL = re.compile(rf"[{_LABEL_ENDS}]\s*$")
_MORE_TEXT = re.compile(r"\r?\n\S")
_LABEL_REACH = 8


def unread_in(body: str) -> list[Span]:
    """Each item that is not ticked, and the box of one that is, unless only that parts it from the one before."""
    found: list[Span] = []
    for run in _runs(body) if _ANY_EMPTY.search(body) else ():
        kept, end = " ", 0
        for item in run if _is_a_choice(body, run) else ():
            kept = kept if item.start() == end else " "
            if item[0][0] in _EMPTY:
                found.append(item.span())
            else:
                found += [item.span("box")] * (not kept[-1].isalnum())
                kept = item[0]
            end = item.end()
    return found


def as_ticked(body: str, sentence: Sentence, unread: Sequence[Span]) -> Sentence:
    """Without its references, and what is `unread` of it. A choice is no heading, though it opens with ■."""
    own = unread[bisect_right(unread, sentence.start, key=itemgetter(1)) : bisect_left(unread, (sentence.end,))]
    if not own:
        return without_references(sentence)
    offsets = body_offsets(body, sentence)
    spans = [(bisect_left(offsets, start), bisect_left(offsets, end)) for start, end in own]
    plain = sentence._replace(marker=sentence.marker * (spans[0][0] > 0), heading=False)
    read = without(plain, sorted([*spans, *references_in(plain)]))
    is_unticked = not read.references or read.text.rstrip()[-1] in _LABEL_ENDS
    return read._replace(whole_line=read.whole_line and spans[0][0] > 0, is_unticked=is_unticked)


def _runs(body: str) -> Iterator[list[re.Match[str]]]:
    """Items with no more than a line break between them. A line with its boxes after the words is left as it is."""
    run: list[re.Match[str]] = []
    for line in _LINE.finditer(body):
        if line[0].rstrip()[-1:] in _EMPTY + _TICKED:
            continue
        for item in _ITEM.finditer(body, *line.span()):
            if run and _are_apart(run[-1], item):
                yield run
                run = []
            run.append(item)
    if run:
        yield run


def _are_apart(one: re.Match[str], other: re.Match[str]) -> bool:
    """Circles are bullets too, so they are choices only side by side. A ■ above a ☐ is its heading."""
    gap, boxes = one.string[one.end() : other.start()], {one[0][0], other[0][0]}
    if not _CIRCLES.isdisjoint(boxes):
        return bool(gap) or not boxes <= _CIRCLES
    return bool(gap.strip()) or gap.count("\n") > 1 or (bool(gap) and boxes == {"■", "☐"})


def _is_a_choice(body: str, run: list[re.Match[str]]) -> bool:
    """□ is also a bullet under the heading ■, and the sign for a square bar: □50."""
    boxes = [item[0][0] for item in run]
    share_a_line = any(one.end() == other.start() for one, other in pairwise(run))
    share_a_line &= all("。" not in item[0] for item in run)  # ○…した。●…と推定される。 is a list of findings
    is_labelled = bool(_AFTER_A_LABEL.search(body, max(run[0].start() - _LABEL_REACH, 0), run[0].start()))
    if boxes[0] in _CIRCLES:
        return is_labelled and share_a_line and 0 < boxes.count("●") < len(boxes)
    if set(_TICKED).isdisjoint(boxes):
        return (share_a_line and not run[0][0][1].isdigit()) or (is_labelled and "□" not in boxes)
    if not {"□", "■"}.issuperset(boxes):
        return True
    are_alike = len({"。" in item[0] for item in run}) == 1
    heads_a_text = boxes[-1] == "■" and bool(_MORE_TEXT.match(body, run[-1].end()))
    opens = is_labelled or (boxes[0] == "□" and not heads_a_text)
    return "□" in boxes and (share_a_line or (are_alike and opens))
