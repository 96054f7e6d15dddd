"""Rules for when, where and how: the phrases that a statement of an event can often do without."""

import re

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import (
    SUBJECT_ROLES,
    Role,
    has_happened,
    text_of,
)
from summarizer.report.meaning.scope import Reading, Scope

_OPENING_ROLES = SUBJECT_ROLES | {Role.SOURCE, Role.CONNECTIVE, Role.GENITIVE, Role.NOUN, Role.CASE}
_CALENDAR_DATE = re.compile("[0-9][年月日]")
_RATE = re.compile("約?[0-9一二三四五六七八九十数]+[^0-9年月日時]")
_COMPARISON = re.compile("(?:[^に]より|比べて?|比で)$|%")


def narrowing_scope(reading: Reading, index: int) -> bool:
    """Under a negation, a condition, a rule or a totality, every circumstance limits the claim."""
    phrase, scope = reading.phrases[index], reading.scope_of(index)
    venue = scope is Scope.PLAN and phrase.role is Role.SETTING and reading.head_of(index).role is Role.RELATIVE
    return scope is not Scope.EVENT and not (
        venue and phrase.specific and reading.head_of(reading.phrases[index].head).specific
    )


def standing_date(reading: Reading, index: int) -> bool:
    """The date of a plan, a rule or a denial is part of it. That of an event or an announcement is not."""
    phrase, root = reading.phrases[index], reading.phrases[-1]
    if lexicon.FUTURE.search(text_of(reading.phrases[reading.first_under(index) : index + 1])):
        return True
    opens = all(earlier.role in _OPENING_ROLES for earlier in reading.phrases[:index])
    if reading.long and opens and phrase.comma and has_happened(root) and not root.negated:
        return False
    if reading.scope_of(index) is Scope.PLAN and _CALENDAR_DATE.search(phrase.text):
        return doubtful_scope(reading, index)
    return reading.scope_of(index) not in (Scope.EVENT, Scope.TOTALITY) or doubtful_scope(reading, index)


def doubtful_scope(reading: Reading, index: int) -> bool:
    """The parser may have passed over the negation or condition to which the phrase belongs."""
    phrase = reading.phrases[index]
    between = reading.phrases[index + 1 : phrase.head]
    return not phrase.comma and any(other.negated or other.role is Role.CONDITION for other in between)


def partial(reading: Reading, index: int) -> bool:
    """一部の地域で, 訓練で, 仮の: what would be cut confines the claim."""
    under = reading.phrases[max(index - 2, reading.first_under(index)) : index + 1]
    return any(lexicon.PARTIAL.search(phrase.text) for phrase in under)


def departure(reading: Reading, index: int) -> bool:
    """改訂前のトルクで, 無断で, 誤った: what was not as it should be is the point of a report."""
    under = reading.phrases[max(index - 2, reading.first_under(index)) : index + 1]
    return any(lexicon.DEPARTURE.search(phrase.text) for phrase in under)


def measured_circumstance(reading: Reading, index: int) -> bool:
    """A figure or a comparison holds for its place and period: 1日に3回, 北工場で5%増えた."""
    phrase = reading.phrases[index]
    if phrase.text.endswith("に") and _RATE.match(reading.phrases[index + 1].text):
        return True
    for other in reading.phrases[index + 1 : phrase.head + 1]:
        if _COMPARISON.search(other.text):
            return True
        if other.role in (Role.NOUN, Role.ROOT) and other.stem[:1].isdigit() and not (reading.long and phrase.comma):
            return True
    return False


def date_as_complement(reading: Reading, index: int) -> bool:
    """5月に延期した; and 3日遅れた, where the date is a length of time."""
    phrase = reading.phrases[index]
    if phrase.text.endswith("に"):
        return bool(lexicon.DATED_PREDICATE.search(reading.head_of(index).text))
    following = reading.phrases[index + 1]
    head = reading.head_of(index)
    return not (head.predicate or head.comma) or (not phrase.comma and following.predicate and len(phrase.text) < 4)


def manner_or_contrast(reading: Reading, index: int) -> bool:
    """で is cut only as a place or an occasion: not 手動で, 無償で, nor 試験では, which hints at elsewhere."""
    phrase = reading.phrases[index]
    if phrase.text.endswith("は"):
        speaks = not reading.roles_under(phrase.head) & SUBJECT_ROLES  # 記事では…としている
        return speaks or not lexicon.INQUIRY.search(phrase.stem)
    if not reading.long and any(char.isdigit() for char in phrase.stem):  # 第3工区で tells the event from its likes
        return True
    if reading.long and lexicon.SCORE.fullmatch(phrase.stem):
        return not lexicon.OUTCOME.search(reading.head_of(index).stem.removesuffix("し"))
    if reading.long and len(phrase.stem) > 2 and not lexicon.MANNER.search(phrase.stem):
        return False
    return not (phrase.named or lexicon.PLACE_OR_OCCASION.search(phrase.stem))


def copula(reading: Reading, index: int) -> bool:
    """In 会場は本社で、百人が来た the で is a predicate, and the topic its subject."""
    phrase = reading.phrases[index]
    if any(reading.phrases[each].role in SUBJECT_ROLES for each in reading.dependents[index]):
        return True
    if any(lexicon.EACH.match(other.text) for other in reading.phrases[:index]):
        return True
    return (
        phrase.comma
        and not lexicon.INQUIRY.search(phrase.stem)
        and any(other.role is Role.TOPIC for other in reading.phrases[:index])
        and any(reading.phrases[each].role in SUBJECT_ROLES for each in reading.later_siblings(index))
    )


def degree(reading: Reading, index: int) -> bool:
    """ほとんど, 危うく, 一時的に, 正常に: an adverb stays unless it only colours the event."""
    phrase, head = reading.phrases[index], reading.head_of(index)
    return not lexicon.COLOURING.match(phrase.text) or head.tokens[0].lemma in ("成る", "為る")
