"""What may go from inside a phrase that stays."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import CLAUSE_ROLES, SUBJECT_ROLES, Phrase, Role
from summarizer.report.meaning.scope import Reading, Scope
from summarizer.summary import Span
from summarizer.text.tokens import Token

_KANJI_NAME = re.compile("[一-鿿々]{2,3}")
_FOREIGN_NAME = re.compile("([ァ-ヺー]{3,}・)[ァ-ヺー]{3,}([^ァ-ヺー・]+)")
_LOCATED_AT = re.compile("で|において|にて")
_DIVISIONS = ("都", "府", "県", "市", "州")
# Even in news, these read as a state, a plan or an order when left bare: 予定。 注意。
_NO_EVENT_ALONE = re.compile(
    "予定|計画|想定|予想|希望|期待|注意|用意|禁止|徹底|検討|確認|点検|意味|存在|関係|位置|一致"
)


def trimmings(reading: Reading, index: int) -> list[Span]:
    """In order, and none within another."""
    phrase = reading.phrases[index]
    found = [*phrase.glosses, *idle_comma(reading.phrases, index)]
    if reading.long:
        if phrase.person:
            found += given_name(phrase)
        if phrase.person or reading.scopes[index] <= Scope.PLAN:
            found += phrase.asides
        if reading.scopes[index] is Scope.EVENT:
            found += address_detail(reading, index)
        found += (*nickname(reading.phrases, index), *legal_form(phrase))
    apart: list[Span] = []
    for span in sorted(found):
        if not apart or apart[-1][1] <= span[0]:
            apart.append(span)
    return apart


def idle_comma(phrases: Sequence[Phrase], index: int) -> Iterator[Span]:
    """A comma that keeps the phrase from no other predicate."""
    phrase = phrases[index]
    last = phrase.tokens[-1]
    if phrase.comma and phrase.end - last.end == 1 and last.surface in ("は", "が", "を", "に", "で"):
        between = phrases[index + 1 : phrase.head]
        if phrase.role is Role.TOPIC or not (
            phrase.predicate or phrase.role in CLAUSE_ROLES or any(each.predicate for each in between)
        ):
            yield last.end, phrase.end


def pauses(phrases: Sequence[Phrase]) -> Iterator[Span]:
    """From a comma to its phrase's head. Where all between them is cut, the comma goes too: 男を、逮捕した."""
    for index, phrase in enumerate(phrases):
        bound = phrase.role in (Role.SUBJECT, Role.OBJECT, Role.QUOTE, Role.RELATIVE, Role.GENITIVE)
        if bound and phrase.comma and phrase.head > index + 1 and phrase.end - phrase.tokens[-1].end == 1:
            yield phrase.end, phrases[phrase.head].start


def given_name(person: Phrase) -> Iterator[Span]:
    """A family name with its title names the person: the given name may go."""
    tokens = person.tokens
    if foreign := _FOREIGN_NAME.fullmatch(person.stem):
        dot = next((token for token in tokens if token.surface == "・"), None)
        if dot and lexicon.OFFICE.fullmatch(foreign[2]):
            yield tokens[0].start, dot.end
        return
    names = [at for at, token in enumerate(tokens) if token.pos3 == "人名"]
    if len(names) == 2 and names[1] == names[0] + 1 and all(_KANJI_NAME.fullmatch(tokens[at].surface) for at in names):
        through_name = sum(len(token.surface) for token in tokens[: names[1] + 1])
        # A reading in parentheses spells the whole name.
        has_reading = any(start == tokens[names[1]].end for start, _ in (*person.glosses, *person.asides))
        if lexicon.OFFICE.fullmatch(person.stem, through_name) and not has_reading:
            yield tokens[names[1]].start, tokens[names[1]].end


def legal_form(phrase: Phrase) -> Iterator[Span]:
    """株式会社 before or after a name."""
    form = lexicon.LEGAL_FORM.search(phrase.stem)
    if (
        form
        and len(phrase.stem) > len(form[0]) + 2
        and form[0] in (phrase.stem[: form.end()], phrase.stem[form.start() :])
    ):
        ends = list(accumulate(len(token.surface) for token in phrase.tokens))
        if form.end() in ends and form.start() in (0, *ends):
            yield phrase.tokens[bisect_right(ends, form.start())].start, phrase.tokens[ends.index(form.end())].end


def address_detail(reading: Reading, index: int) -> Iterator[Span]:
    """What took place in a town took place in its prefecture."""
    phrase = reading.phrases[index]
    tokens = phrase.tokens
    if len(tokens) < 4 or tokens[0].pos3 != "地名" or tokens[1].surface not in _DIVISIONS or tokens[2].pos3 != "地名":
        return
    place = reading.head_of(index) if phrase.text == phrase.stem + "の" else phrase
    located = place.role is Role.SETTING and _LOCATED_AT.fullmatch(place.text, len(place.stem))
    if located and lexicon.SITE.search(place.stem) and lexicon.ADDRESS_END.search(phrase.stem):
        yield tokens[2].start, next(token.start for token in tokens if token.pos1 in ("助詞", "助動詞"))


def nickname(phrases: Sequence[Phrase], index: int) -> Iterator[Span]:
    """After 第3号 the number says which one is meant, and the name in quotation marks adds nothing."""
    phrase = phrases[index]
    if index and has_nickname(phrases[index - 1], phrase):
        yield phrase.start, next(token.end for token in phrase.tokens if token.surface in ("」", "』"))


def has_nickname(label: Phrase, following: Phrase) -> bool:
    return (
        label.role is Role.NOUN
        and not label.comma
        and bool(lexicon.NUMBERED.search(label.text) and lexicon.ONE_QUOTATION.fullmatch(following.stem))
        and following.role in SUBJECT_ROLES | {Role.OBJECT, Role.GENITIVE}
        and following.text != following.stem
    )


def headline_ending(reading: Reading, tense: Span | None) -> list[Span]:
    """The した of a last verb such as 逮捕した. With its subject shown, 逮捕。 still tells what took place.

    In minutes or a procedure, 担当者が交換。 is as often a task as a deed: an act keeps its ending outside the news.
    """
    root = reading.phrases[-1]
    tokens = [token for token in root.tokens if token.end <= root.end]
    noun = next((at for at in reversed(range(len(tokens))) if tokens[at].pos1 == "名詞"), None)
    if noun is None or not _is_verbal_noun(tokens[noun]) or _NO_EVENT_ALONE.search(root.text):
        return []
    is_news = any(each.role is Role.SOURCE and lexicon.PRESS.search(each.text) for each in reading.phrases)
    if not (is_news or lexicon.UNPLANNED.search(tokens[noun].surface)):
        return []
    ending = "".join(token.surface for token in tokens[noun + 1 :])
    if ending not in (("し",) if tense else ("した", "しました")) or tokens[noun].end != tokens[noun + 1].start:
        return []
    if reading.scopes[-1] is not Scope.EVENT or not reading.roles_under(-1) & SUBJECT_ROLES:
        return []
    # Only its tense tells 出れば成功した, which did not happen, from 出れば成功, which still may.
    if any(each.role is Role.CONDITION and lexicon.SUPPOSITION.search(each.text) for each in reading.phrases):
        return []
    return [(tokens[noun + 1].start, tokens[-1].end), *([tense] if tense else [])]


def _is_verbal_noun(token: Token) -> bool:
    return token.pos3.startswith("サ変") and len(token.surface) > 1
