"""Which other sentences a sentence is never shown without."""

import re

from summarizer.pruning.grammar import CONNECTIVE
from summarizer.report.persons import has_a_person, names_its_topic
from summarizer.roles.facts import drill_in
from summarizer.roles.labels import Role
from summarizer.roles.texts import Text
from summarizer.text import cues, guesses
from summarizer.text.sentences import TRAILING_HEDGE
from summarizer.text.words import tells_of_harm

# Under such a heading a line is no plain fact, and 素手で触る alone would read as its opposite.
_GOVERNING = re.compile(
    "禁止|厳禁|いけな|ならな|ないで|しないこと|不可|NG|ＮＧ|悪い|誤った|対象外|除外|予定|[^提]案\\W{0,3}$|候補|推定|仮説|想定|場合|見送|却下"
)
_QUALIFIES = re.compile(
    "ただし|但し|ただ[、，]|もっとも[、，]|(?:しかし|だが|ところが|でも)?[、，]?(?:実際は|正しくは|訂正)|.{0,20}(?:誤報|誤り[でだ]|撤回)"
)
_THEN = re.compile("その(?:後|場で)[、，]?|同日")
_MAX_LIST_LINES, _CONNECTIVE_CHARS = 50, 10


def qualifiers(text: Text, number: int) -> list[int]:
    """The heading that governs the sentence's list, and a proviso, a hedge or a retraction that follows it."""
    sentences, found = text.sentences, []
    own = sentences[number].sentence
    if (own.list_item or own.text[-1] != "。") and (above := _above_the_list(text, number)) is not None:
        each = sentences[above].sentence
        found += [above] * bool((each.heading or own.list_item) and _GOVERNING.search(each.text))
    if number + 1 < len(sentences) and not text.stock[number + 1]:
        following = sentences[number + 1].sentence.text
        qualifies = _QUALIFIES.match(following) or is_a_hedge(following) or guesses.rules_out(following, own.text)
        found += [number + 1] * bool(qualifies)
    return found


def doubts_in(text: Text) -> dict[tuple[Role, ...], int]:
    """By the roles that it casts doubt on, the first sentence that calls the cause, or it all, a guess or a drill."""
    found: dict[tuple[Role, ...], int] = {}
    if (drill := drill_in(text)) is not None:
        found[tuple(Role)] = drill
    for number, each in enumerate(text.sentences if guesses.GUESS.search(text.body) else ()):
        wording = each.sentence.text
        if guesses.doubts_the_cause(wording):
            found.setdefault((Role.CAUSE,), number)
        elif guesses.doubts_the_account(wording) and not (number and is_a_hedge(wording)):
            found.setdefault((Role.EVENT, Role.CAUSE), number)
    return found


def _above_the_list(text: Text, number: int) -> int | None:
    """A heading, or the sentence that brings the list in. Not one that only goes on with an earlier item's line."""
    is_an_item, found = text.sentences[number].sentence.list_item, None
    for above in range(number - 1, max(number - _MAX_LIST_LINES, -1), -1):
        each = text.sentences[above].sentence
        if each.list_item and not each.heading:
            found = None
        elif found is None and (each.heading or is_an_item or each.text[-1] == "。"):
            found = above
        if found is not None and (each.heading or text.opens_a_line(above)):
            break
    return found


def leans(text: Text, number: int) -> bool:
    """Whether the sentence refers to the one before, other than by a connective that can be left out."""
    wording = text.sentences[number].sentence.text
    return number > 0 and (cues.leans_on_previous(wording[opening_length(wording) :]) or is_a_hedge(wording))


def follows_on(text: Text, number: int, shown: int) -> bool:
    """Whether 同日死亡した is as true after sentence `shown`: nobody else and no other illness has come between."""
    wording, between = text.sentences[number].sentence.text, range(shown + 1, number)
    if shown > number or cues.leans_on_previous(_THEN.sub("", wording)):
        return False
    is_the_same_person = names_its_topic(text, number) or not any(has_a_person(text, each) for each in between)
    harms = (tells_of_harm(text.sentences[each].words) for each in between)
    return is_the_same_person and ("同日" in wording or not any(harms))


def opening_length(wording: str) -> int:
    """Of a connective such as そのため、 without which the sentence is as true; else 0."""
    opening, comma, _ = wording[:_CONNECTIVE_CHARS].replace("，", "、").partition("、")
    return len(opening) + 1 if comma and CONNECTIVE.match(opening) else cues.connective_length(wording)


def is_a_hedge(wording: str) -> bool:
    """A （推定） that stands after the full stop."""
    return wording.startswith(("（", "(")) and bool(TRAILING_HEDGE.fullmatch(wording.rstrip("。")))
