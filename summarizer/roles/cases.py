"""A report of several troubles, each with its own cause. The cause of one must not pass for that of another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from summarizer.roles.features import Floats
from summarizer.roles.labels import Role
from summarizer.roles.parts import LEAST
from summarizer.roles.texts import Text

_AN_EVENT = -2.5  # log odds, low since the network expects one event, and expects it early
_SAME_STYLE = str.maketrans("②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳", "①" * 19, "0123456789０１２３４５６７８９ \t　")


def cases_in(text: Text, odds: Floats) -> dict[int, int]:
    """For each sentence that belongs to one case alone, the first sentence of that case. Most reports have none."""
    for starts in _openings(text):
        stops = [*starts[1:], _end_of_the_last(text, starts)]
        cases = {each: start for start, stop in zip(starts, stops, strict=True) for each in range(start, stop)}
        events, causes, open_with_a_cause = set(), set(), set()
        for clause, row in zip(text.clauses, odds.tolist(), strict=True):
            case, label = cases.get(clause.sentence), text.sections[clause.sentence].role
            if label is Role.EVENT or (label is None and row[Role.EVENT] > _AN_EVENT):
                events.add(case)
            if label is Role.CAUSE or (label is None and row[Role.CAUSE] > LEAST[Role.CAUSE]):
                causes.add(case)
            if label is None and row[Role.CAUSE] > 0 and clause.sentence != case and case not in open_with_a_cause:
                events.add(case)  # what an item goes on to explain is a trouble, however unlike one it reads
            if clause.sentence == case and row[Role.CAUSE] > LEAST[Role.CAUSE]:
                open_with_a_cause.add(case)
        if len((events & causes) - {None}) > 1:
            return cases
    return {}


def _openings(text: Text) -> Iterator[list[int]]:
    """Where cases may start: at the items of each list, or wherever a form begins again."""
    lists: dict[str, list[int]] = {}
    last, chapters = None, set()
    for number, (tagged, section) in enumerate(zip(text.sentences, text.sections, strict=True)):
        if marker := tagged.sentence.text[: tagged.sentence.marker]:
            lists.setdefault(style := marker.translate(_SAME_STYLE), []).append(number)
            if section.role is not None and section.skip == len(tagged.sentence.text):
                chapters.add(style)  # 2. 事象 and 3. 原因 are parts of one case
        if section.role is Role.EVENT and last is not Role.EVENT:
            lists.setdefault("", []).append(number)
        last = section.role
    return (starts for style, starts in lists.items() if len(starts) > 1 and style not in chapters)


def _end_of_the_last(text: Text, starts: Sequence[int]) -> int:
    """After cases of one line each, a further line speaks of them all."""
    end = len(text.sentences)
    if any(text.opens_a_line(each) for start, stop in pairwise(starts) for each in range(start + 1, stop)):
        return end
    return next(filter(text.opens_a_line, range(starts[-1] + 1, end)), end)
