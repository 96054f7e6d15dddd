"""A group's label: a phrase from one of its reports, cut down to what the others say too."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from summarizer.gist import Wording
from summarizer.patterns.grouping import Group
from summarizer.patterns.kinship import usual_form
from summarizer.patterns.table import Claims
from summarizer.text.claims import DENIED, STATE

_WORDINGS_COMPARED, _TRIED = 24, 4
_PER_CHAR = 0.8
_NEARLY_ALL, _MOST, _SOME = 0.8, 0.65, 0.3
_PARTICLES = "がはもをにへとのでからより"
# A noun; any aside or further item; its particle; and whatever stands between that and the predicate.
_ARGUMENT = re.compile(
    r"(.{1,16}?)(?:[（(][^）)]{0,30}[）)]|(?:[、，,や]|及び|および).{1,16}?)?(から|より|[がはもをにへとので](?![ぁ-ん]))[、，,]?(.{0,40})"
)
_FINDER = re.compile("(?<=[をで])[^ぁ-ん]{1,12}[にが](?=[^ぁ-ん])")
_OUTCOME = re.compile("によ(?:り|って)[、，,]?(.)")
_BARE, _RUNS_ON, _FINISHED = range(3)


class _Phrase(NamedTuple):
    """The predicate starts at `verb` in `text`, and the noun that the label needs at `least`, if it `names` one."""

    names: bool
    finish: int
    text: str
    least: int
    verb: int
    split: int

    @property
    def ending(self) -> str:
        return self.text[self.verb :]


def label_of(claims: Claims, group: Group) -> str:
    """A common, short and finished wording, with as much before its predicate as nearly all members have."""
    phrases = [_phrase(claims, row, group.noun) for row in group.rows[:_WORDINGS_COMPARED].tolist()]
    # The first of near-synonyms is the widest: one 横転した does not speak for many 転倒し.
    widest = [each for each in phrases if each.ending.startswith(group.predicate[:2])]
    rivals = widest if len(widest) > len(phrases) / 2 else phrases
    best = max(each[:2] for each in rivals)
    stems, endings = Counter([each.ending[:1] for each in phrases]), Counter([each.ending for each in phrases])
    heads = Counter(each.text[each.least : each.verb] for each in phrases)

    def merit(phrase: _Phrase) -> tuple[int, float]:
        uses = endings[phrase.ending] * heads[phrase.text[phrase.least : phrase.verb]]
        return stems[phrase.ending[:1]], uses * _PER_CHAR ** (len(phrase.text) - phrase.least)

    merits = {each: merit(each) for each in rivals if each[:2] == best}
    fit = sorted(merits, key=merits.__getitem__, reverse=True)
    enough = _NEARLY_ALL * len(phrases)
    if group.predicate.startswith(DENIED) and not group.noun:
        # 適合しない says little without what was not met, which those that leave it out mean too.
        enough = max(_MOST * sum(each.verb > 0 for each in phrases), _SOME * len(phrases))
    else:
        fit = [each for each in fit if merits[each] == merits[fit[0]]]
    starts = ((each, _shared_start(each, phrases, max(enough, min(2, len(phrases))))) for each in fit[:_TRIED])
    chosen, start = next(((each, at) for each, at in starts if at < each.least), (fit[0], fit[0].least))
    # 火災が発生し is left hanging, and 火災が発生 is how a report's heading would put it.
    is_hanging = (
        chosen.finish == _RUNS_ON and min(chosen.text[-3:-1], default="") >= "一" and "が" in chosen.text[start:]
    )
    return _without_details(chosen, start, phrases, group.predicate).removesuffix("し" * is_hanging)


def _without_details(phrase: _Phrase, start: int, all_: Sequence[_Phrase], predicate: str) -> str:
    """Not all who fell through an opening fell 3.8 m, nor were all found by their employer."""

    def is_shared(part: str) -> bool:
        return sum([part in each.text for each in all_]) >= _NEARLY_ALL * len(all_)

    opening, head, ending = phrase.text[start : phrase.least], phrase.text[phrase.least : phrase.verb], phrase.ending
    if not is_shared(head) and (parts := _ARGUMENT.fullmatch(head)):
        noun, particle, between = parts.groups()
        if predicate.startswith(DENIED) or is_shared(between):  # 正常に作動しない claims less than 作動しない
            head = noun + particle + between
        elif particle in "のと" or (particle == "から" and between[-1] == "で"):  # 先端から6mの位置で折れた
            opening = head = ""
        else:
            head = noun + particle
    if predicate.endswith(STATE) and (finder := _FINDER.search(ending)) and not is_shared(finder[0]):
        ending = ending.replace(finder[0], "")
    if (outcome := _OUTCOME.search(ending)) and not is_shared(outcome[1]):
        ending = ending[: outcome.start()]
    return opening + head + ending


def _phrase(claims: Claims, row: int, noun: str) -> _Phrase:
    wording, predicate = claims.wording(row), claims.predicates.names[claims.predicates.numbers[row]]
    text, split = wording.text, wording.split
    verb = max(text.find(predicate.lstrip(DENIED)[:1], split), split)
    verb -= verb > split and text[verb - 1] in "不未無非"
    finish = _finish(wording, verb, predicate)
    if not noun:
        finish -= _FINISHED * bool(usual_form(predicate)[1])  # 漏水 does not speak for leaks of gas
        # 折損 alone would be a bare noun.
        return _Phrase(False, finish, text, 0 if finish == _BARE and len(text) - verb <= 2 else verb, verb, split)
    if usual_form(predicate)[1]:  # エンスト names the engine
        return _Phrase(True, finish, text, verb, verb, split)
    own = claims.subjects.names[claims.subjects.numbers[row]]
    places = (text.rfind(each.removesuffix("を")[:2], 0, verb + 1) for each in (noun, own) if each)
    least = next((at for at in places if at >= 0), 0 if own and split and _may_spell(text[:split], own) else -1)
    return _Phrase(least >= 0, finish, text, verb if least < 0 else least, verb, split)


def _may_spell(text: str, noun: str) -> bool:
    """As 取回し and とり回し spell 取り回し. The subject may also have stood too far off to be in the wording."""
    return any(char in text for char in noun if not "ぁ" <= char <= "ん") or not re.search("[一-鿿]", text)


def _finish(wording: Wording, verb: int, predicate: str) -> int:
    # 倒れている tells less than 倒れていた, and that less than 倒れているのを発見された.
    if predicate.endswith(STATE) and max(wording.text[verb + 2 :], default="") < "一":
        return _RUNS_ON if wording.text.endswith("た") else _BARE
    return _FINISHED if wording.is_sentence else int("ぁ" <= wording.text[-1:] <= "ん")


def _shared_start(phrase: _Phrase, all_: Sequence[_Phrase], enough: float) -> int:
    """制動力が低下する, though one report has ブレーキ制動力; but 基準に適合しない, since all have 基準."""
    text, least = phrase.text, phrase.least
    after_kana = (at for at in range(1, least) if text[at - 1] in _PARTICLES and not "ぁ" <= text[at] <= "ん")
    texts = [each.text for each in all_]
    for start in sorted({0, phrase.split, *after_kana, *[text.find(each[:2]) for each in texts]} if least else ()):
        shared = text[start:least].rstrip(_PARTICLES) if start >= 0 else ""
        if shared and sum([shared in each for each in texts]) >= enough:
            return start
    return least
